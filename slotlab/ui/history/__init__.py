"""History: the saved games."""
