"""The second half of a game: the human's rule against UCB, for 100,000 pulls."""
