"""The New game form."""
