"""Hex maps: their geometry, their place in a game's state, their files and their pictures."""
