"""The three systems of rules."""
