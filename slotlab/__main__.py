from slotlab.cli import main

raise SystemExit(main())
