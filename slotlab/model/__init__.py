"""The rules and the arithmetic. No Qt, no numba, and no I/O beyond reading a scenario."""
