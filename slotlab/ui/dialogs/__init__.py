"""Forms and questions that open over the window."""
