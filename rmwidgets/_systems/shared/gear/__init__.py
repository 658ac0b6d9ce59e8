"""Gear and money, in any system: using, trading, looting, and what fights and days use up."""
