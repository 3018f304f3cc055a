"""Notations that several databases share. These modules know no database."""
