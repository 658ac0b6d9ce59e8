"""Exact odds, from the same tables and rules as play."""
