"""The booth: an exhibit, and its staff's desk."""
