"""What a GM prepares before play: combatants, maps and encounters. Making one writes no file."""
