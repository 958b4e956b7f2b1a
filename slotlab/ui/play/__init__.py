"""Play: a human against the auto-players."""
