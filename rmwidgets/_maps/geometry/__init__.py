"""Hexes, walls, lines of sight and paths."""
