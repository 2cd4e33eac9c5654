from inbox_tray.cli import main

raise SystemExit(main())
