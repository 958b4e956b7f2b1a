"""The pages and parts of the booth."""
