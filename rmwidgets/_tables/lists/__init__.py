"""Lists of spells, items and talents: reading them, and the built-in ones."""
