"""The booth's rules: one visit, and a day of them."""
