"""The auto-players: one short file per algorithm, all listed in `catalog`."""
