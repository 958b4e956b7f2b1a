"""Everything that is written to disk: the library of games, exports and scenario files."""
