"""Themes and their evolution."""
