"""Languages other than English: which passages are in which, and how each is read."""
