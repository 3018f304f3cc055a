"""The user's decisions, read from plain files."""
