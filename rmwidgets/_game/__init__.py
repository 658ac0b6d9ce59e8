"""`Game` and `Character`, with their commands and results."""
