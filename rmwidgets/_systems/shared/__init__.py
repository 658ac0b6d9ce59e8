"""The rules and actions that are the same in every system."""
