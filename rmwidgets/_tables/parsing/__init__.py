"""Parsing what is written in a table's cells, whichever kind of file they came from."""
