"""What prep cells build. These are values: making one writes nothing."""
