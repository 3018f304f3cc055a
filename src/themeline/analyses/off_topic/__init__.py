"""Areas that a search dragged in, and that have little to do with the rest."""

import polars as pl

from themeline.core.corpus import Corpus
from themeline.core.tables import IN_LAST_SNAPSHOT, flag, number, texts

# The columns that `areas` gains.
STRAYING = {
    "off_topic": flag("Whether it hardly resembles the rest, and hardly cites what they cite"),
    "likeness": number("In the last snapshot: how far its titles use the rest's common words, from 0 to 1"),
    "lacks": texts("If it is off topic there: up to three of those words that it hardly uses"),
}


def flag_areas(corpus: Corpus, memberships: pl.DataFrame) -> pl.DataFrame:
    """`STRAYING` for each `snapshot` and `area`.

    The last snapshot is judged, since a young field may be the minority of an earlier one.
    An area that is gone by then is off topic if most of its papers ended in one that is.
    """
    # Importing SciPy's sparse matrices would slow every command that only opens a study.
    from themeline.analyses.off_topic.strays import find_strays

    last = memberships.filter(IN_LAST_SNAPSHOT)
    judged = find_strays(corpus, last["area"].fill_null(-1).to_numpy())
    stray = last.filter(pl.col("area").is_in(judged.filter("off_topic")["area"].implode()))["paper"]
    groups = memberships.drop_nulls("area").group_by("snapshot", "area")
    areas = groups.agg(mostly=pl.col("paper").is_in(stray.implode()).mean() > 0.5).join(
        judged, "area", "left"
    )
    latest = pl.when(IN_LAST_SNAPSHOT)
    areas = areas.with_columns(
        pl.col("off_topic").fill_null(pl.col("mostly")), latest.then(pl.col("likeness", "lacks"))
    )
    return areas.select("snapshot", "area", *STRAYING)
