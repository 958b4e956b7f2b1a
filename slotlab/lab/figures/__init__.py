"""Results as figures: plain data that the window draws, and that can be saved."""
