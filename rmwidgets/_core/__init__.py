"""Dice, hexes, state and steps: what every system is built from."""
