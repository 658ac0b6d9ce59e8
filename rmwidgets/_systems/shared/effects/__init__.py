"""Effects in play, in any system: applying them, what they leave on a combatant, and how that runs out."""
