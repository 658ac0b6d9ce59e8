"""What RMSS and Arms Law have in common: sheets, wounds and the reading of tables."""
