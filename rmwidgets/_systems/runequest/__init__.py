"""The RuneQuest variant: so far, blows in strike-rank order."""
