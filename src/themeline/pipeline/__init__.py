"""Runs the analyses in the order of their needs, from files to a study."""
