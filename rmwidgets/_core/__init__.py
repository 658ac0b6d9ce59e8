"""What every system is built from: dice, modifiers, state, steps, effects and facts."""
