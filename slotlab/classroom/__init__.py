"""A whole room playing from its phones."""
