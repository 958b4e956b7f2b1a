"""The game and its arithmetic, with no Qt, numba, files or skins."""
