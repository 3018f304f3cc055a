"""The steps of time over which shares are drawn: single years, or several where papers are few."""

import polars as pl

from themeline.core.tables import Table, integer

# A small collection makes do with fewer papers a step, so that it has about so many steps.
_ENOUGH_PAPERS, _FEWEST_STEPS = 30, 6
# A run of years is left out if it has so many times fewer papers than a step and than the fullest run.
_STRAYS = 3
STEPS = Table(
    "river_steps",
    "A step of time in the river and the family tree: a year, or several years of few papers. Years "
    "without papers are in no step, and nor are a few papers that such years cut off from the rest.",
    first_year=integer("Its first year"),
    last_year=integer("Its last"),
    drawn_from=integer(
        "Its first year, or for the first step its papers' mean year, since a stray may be old"
    ),
    papers=integer("Its papers that are in a theme"),
)


def pool_years(shares: pl.DataFrame) -> pl.DataFrame:
    """Years are pooled from the latest back, until they have enough papers for a share to mean something.

    No step reaches across a year without papers. A few papers that are cut off by such years are in no step.

    >>> year, papers = [1950, 1995, 2001, 2002, 2003], [1, 12, 50, 60, 3]
    >>> few = pl.DataFrame({"level": "theme", "year": year, "papers": papers})
    >>> pool_years(few)["first_year", "last_year", "papers"].rows()
    [(1995, 1995, 12), (2001, 2001, 50), (2002, 2003, 63)]
    """
    years = shares.filter(level="theme").group_by("year").agg(pl.sum("papers")).filter(pl.col("papers") > 0)
    enough = min(_ENOUGH_PAPERS, int(years["papers"].sum()) / _FEWEST_STEPS)
    # A run is of years that follow each other. The latest is run 0.
    years = years.sort("year", descending=True).with_columns(
        run=(pl.col("year") + pl.int_range(pl.len())).rle_id()
    )
    in_run = pl.col("papers").sum().over("run")
    years = years.filter((pl.col("run") == 0) | (_STRAYS * in_run >= pl.min_horizontal(in_run.max(), enough)))
    further = pl.col("papers").cum_sum(reverse=True).over("run") - pl.col("papers")
    steps, step, held = [], 0, 0
    for papers, left in years.select("papers", left=further).rows():
        steps.append(step)
        held += papers
        if not left or min(held, left) >= enough:
            step, held = step + 1, 0
    pooled = years.group_by(step=pl.Series(steps, dtype=pl.Int32)).agg(
        first_year=pl.min("year"),
        last_year=pl.max("year"),
        mean=(pl.col("year").cast(pl.Int64) * pl.col("papers")).sum() // pl.sum("papers"),
        papers=pl.sum("papers"),
    )
    is_first = pl.col("first_year") == pl.min("first_year")
    pooled = pooled.with_columns(drawn_from=pl.when(is_first).then("mean").otherwise("first_year"))
    return STEPS.of(pooled).sort("first_year")


def by_step(shares: pl.DataFrame, steps: pl.DataFrame) -> pl.DataFrame:
    """The `papers` and the `share` of each `id` of one level in every step, in order of time."""
    placed = shares.filter(pl.col("papers") > 0).sort("year")
    placed = placed.join_asof(steps.select("first_year", "last_year"), left_on="year", right_on="first_year")
    placed = placed.filter(pl.col("year") <= pl.col("last_year"))
    counts = placed.group_by("id", "first_year").agg(pl.sum("papers"))
    every = shares.select(pl.col("id").unique()).join(steps.rename({"papers": "all"}), how="cross")
    every = every.join(counts, on=["id", "first_year"], how="left").with_columns(
        pl.col("papers").fill_null(0)
    )
    return every.with_columns(share=pl.col("papers") / pl.col("all")).drop("all").sort("id", "first_year")
