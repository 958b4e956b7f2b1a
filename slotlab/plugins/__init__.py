"""Users' own algorithms."""
