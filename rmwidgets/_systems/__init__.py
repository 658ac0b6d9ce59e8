"""The systems of rules, and the actions that they share."""
