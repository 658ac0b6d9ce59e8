"""The play log and the players' recap."""
