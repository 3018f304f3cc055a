"""The public functions on concepts."""
