"""The vendors' reference strings, taken apart a column at a time."""

from themeline.ingest.sources.cited.scopus import scopus_references
from themeline.ingest.sources.cited.wos import spaced, wos_references

__all__ = ["scopus_references", "spaced", "wos_references"]
