"""The evening between fights on one map: walking, noticing, searching, and who is fighting at all."""
