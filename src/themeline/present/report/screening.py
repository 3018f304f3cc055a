"""The page's content on what became of the records."""

import polars as pl

from themeline.core.tables import Tables
from themeline.present.figures.prisma import named_steps
from themeline.store.data import StudyData

_MOST_DUPLICATED = 2000


def screening_tables(study: StudyData) -> Tables:
    """The diagram's lines, and the papers that were read most often. The view says if there are more."""
    copies = study.table("merges").group_by("paper").agg(copies=pl.len()).filter(pl.col("copies") > 1)
    duplicated = copies.sort("copies", "paper", descending=[True, False]).head(_MOST_DUPLICATED)
    return {"prisma": named_steps(study), "duplicated": duplicated.collect()}
