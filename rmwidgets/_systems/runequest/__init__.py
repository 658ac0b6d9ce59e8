"""The RuneQuest variant."""
