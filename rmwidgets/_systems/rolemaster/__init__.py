"""The rules that RMSS and Arms Law have in common: sheets, wounds, tables, attacks, spells and maneuvers."""
