"""One identity for each work: duplicate records are merged, and references are resolved."""
