"""The theme, plain controls and helpers that every screen is built from."""
