"""Algorithms on graphs, from arrays to arrays."""
