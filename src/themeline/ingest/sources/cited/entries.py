"""What the parsers of reference strings share."""

import polars as pl

from themeline.ingest.sources.batch import REFERENCES

YEAR = r"(?:1[0-9]|20)[0-9]{2}"


def trimmed(frame: pl.DataFrame) -> pl.DataFrame:
    """The entries that are not blank, without the separators around them."""
    text = pl.col("text").cast(pl.String).str.strip_chars(" \t\r\n;")
    return frame.select("record", text).filter(pl.col("text") != "")


def as_references(frame: pl.DataFrame) -> pl.DataFrame:
    """The frame with exactly the columns of `REFERENCES`, and null for what is empty."""
    return frame.select(
        (pl.col(name).cast(pl.String).replace("", None) if name in frame else pl.lit(None))
        .cast(kind)
        .alias(name)
        for name, kind in REFERENCES.items()
    )
