"""The exact odds of a roll, as a GM asks for them."""
