"""Watch: auto-players at the levers."""
