"""Attack tables, worded tables and creature lists."""
