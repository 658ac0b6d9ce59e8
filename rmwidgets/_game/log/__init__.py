"""The play log and the recap, as cells hold them."""
