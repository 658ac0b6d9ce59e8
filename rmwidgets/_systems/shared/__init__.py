"""The actions that are the same in every system."""
