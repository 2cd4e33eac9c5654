"""What a frozen build does first, even before PyInstaller's own start-up code loads Qt."""

import os
import sys

# A frozen build has no Python to run the agents' hook with, so it runs the hook itself.
if sys.argv[1:2] == ["hook"]:
    sys.path.insert(0, sys.argv[2])
    __import__("inbox_tray_hook").main(*sys.argv[2:])

# The loader has read this by now. git and the agents must find the system's libraries, not the build's.
os.environ.pop("LD_LIBRARY_PATH", None)
if usual := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
    os.environ["LD_LIBRARY_PATH"] = usual
