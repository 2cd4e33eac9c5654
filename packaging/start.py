"""Set up what is missing, then run `inbox-tray` with the same arguments."""

import os
import subprocess
import sys

from environment import SCRIPTS, install_python, install_system, missing_packages

has_display = "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
if has_display and not sys.argv[1:]:
    install_system(missing_packages())
install_python("requirements.lock")
command = [str(SCRIPTS / "inbox-tray"), *sys.argv[1:]]
if os.name == "nt":  # there, exec returns to the shell at once
    sys.exit(subprocess.call(command))
os.execv(command[0], command)
