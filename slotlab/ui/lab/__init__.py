"""The Lab: thousands of games as a slider moves."""
