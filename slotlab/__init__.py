"""A slot-machine game that teaches exploration against exploitation."""
