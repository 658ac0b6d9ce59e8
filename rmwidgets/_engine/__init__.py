"""The journal, and how a command becomes one of its records."""
