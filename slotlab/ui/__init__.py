"""The window: the only package that imports Qt. Widgets show state and emit intentions."""
