"""Class: the instructor's side of a room of phones."""
