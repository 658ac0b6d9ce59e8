"""Full RuneQuest characters."""
