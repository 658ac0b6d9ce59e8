"""Reading creature lists as the books print them."""
