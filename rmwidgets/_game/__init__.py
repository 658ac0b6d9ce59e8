"""The game: its journal, its history, and what running a cell again does."""
