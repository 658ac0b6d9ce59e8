"""Arms Law played alone, with its own round of phases."""
