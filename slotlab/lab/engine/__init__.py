"""Compiles the model's own functions and plays many runs side by side. The only importer of numba.

docs/architecture.md walks through it.
"""
