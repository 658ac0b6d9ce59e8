"""What the players know, and what would give more away. The rules and the views both ask here."""
