"""Plots, bars and grids."""
