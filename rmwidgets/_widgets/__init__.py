"""The four widgets, and the console that holds them."""
