"""What a DOI looks like, for the readers and for matching."""

DOI = r"10\.[0-9]{4,9}(?:\.[0-9]+)*/\S+"
# A value that is one DOI and nothing else. Its group is the bare DOI.
ONLY_DOI = rf"(?i)^\s*(?:doi:\s*|https?://(?:dx\.)?doi\.org/)?({DOI})\s*$"
