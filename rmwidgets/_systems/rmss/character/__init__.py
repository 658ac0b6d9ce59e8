"""Full RMSS characters, from creation to level-up."""
