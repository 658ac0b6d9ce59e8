"""Drawing a map as a still picture."""
