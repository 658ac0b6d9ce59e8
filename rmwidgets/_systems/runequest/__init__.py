"""The RuneQuest variant: its round, its rolls and its characters."""
