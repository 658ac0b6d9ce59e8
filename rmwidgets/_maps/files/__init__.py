"""Loading and saving maps."""
