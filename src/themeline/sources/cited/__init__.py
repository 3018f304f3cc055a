"""The vendors' reference strings, taken apart a column at a time."""

from themeline.sources.cited.scopus import scopus_references
from themeline.sources.cited.wos import wos_references

__all__ = ["scopus_references", "wos_references"]
