"""Estimators and tests, from arrays to numbers."""
