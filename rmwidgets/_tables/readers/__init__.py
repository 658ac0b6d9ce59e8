"""Reading a GM's table files, in whatever layout they have."""
