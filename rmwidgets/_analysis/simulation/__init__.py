"""Many fights, played by tactics with the real rules."""
