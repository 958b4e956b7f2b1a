"""The proof for UCB in four pictures."""
