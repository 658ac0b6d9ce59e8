"""How a game looks: data for the widgets, and static HTML for the notebook."""
