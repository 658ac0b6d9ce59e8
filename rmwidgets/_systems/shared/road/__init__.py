"""Journeys on a map in miles, and what is met on them."""
