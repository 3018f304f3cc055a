"""A study's folder: its tables, its finished stages and its older formats."""
