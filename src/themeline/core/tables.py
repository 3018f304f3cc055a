"""What stages hand to each other: named data frames.

Within the stages a `paper` column holds row numbers of `Corpus.papers`, and a `work` column the
numbers of `Corpus.reference_lists`. A study shows both as ids.
"""

import polars as pl

Tables = dict[str, pl.DataFrame]


def notes(section: str, *texts: str) -> pl.DataFrame:
    """Rows of the `notes` table: sentences that tell the reader what was left out or bent, and why."""
    return pl.DataFrame(
        {"section": [section] * len(texts), "text": texts}, schema={"section": pl.String, "text": pl.String}
    )


def combine(*parts: Tables) -> Tables:
    """All the tables of `parts`; those of one name, such as `notes`, are stacked."""
    names = dict.fromkeys(name for part in parts for name in part)
    return {name: pl.concat(part[name] for part in parts if name in part) for name in names}
