"""Odds and simulation: what a fight will probably come to."""
