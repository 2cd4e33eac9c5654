"""A frozen build runs a command, or the headless app, here: before PyInstaller's start-up code loads Qt."""

import sys

if sys.argv[3 if sys.argv[1:2] == ["--home"] else 1 :]:
    from inbox_tray.cli import main

    sys.exit(main())
