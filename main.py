"""Starts slotlab from a checkout."""

from slotlab.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
