"""What the room sees: reports of a round, and their figures."""
