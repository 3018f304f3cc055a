"""How a research field evolved, and what is emerging in it."""
