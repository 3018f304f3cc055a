"""Whether a group has more or fewer papers in a theme than its years of publishing would give it."""

import numpy as np
import polars as pl

from themeline.core.kernels import Floats
from themeline.stats.earliness import LEAST_LABS
from themeline.stats.shares import Change, compare_shares

_SECOND = np.array([False, True])


def count_strengths(papers: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """Each group's `papers` and `labs` in each theme, the papers `expected`, and the size of their `lots`.

    Args:
        papers: The `paper`, `year`, `lab` and theme's `id` of each paper that has a theme and any group.
        members: Their distinct pairs of `paper` and `group`.

    A group that wrote a tenth of a year's papers is expected to have a tenth of each theme's papers of that
    year. Papers over expected is then the activity index [1], standardised for the year as a mortality
    ratio is for age.

    A lab stays with its theme, and with its country if not with a journal. So the count varies more than
    chance would have it, by the design effect 1 + r (m - 1) of [2]. Here m is a lab's usual number of papers
    in the theme, and r is the correlation of being in the group between two papers of one lab and theme.
    The expected count varies too, since one large lab can make the output of a group or of its rivals. That
    adds r f (M - 1), where f is the part of the group's papers that is expected in the theme, and M is a
    lab's usual number of papers in all themes.

    References:
        [1] Frame (1977). Mainstream research in Latin America and the Caribbean. Interciencia 2, 143–148.
        [2] Kish (1965). Survey Sampling. Wiley.
    """
    shares = (
        members.join(papers.with_columns(in_year=pl.len().over("year")), on="paper")
        .group_by("group", "year")
        .agg(share=pl.len() / pl.first("in_year"))
    )
    expected = (
        papers.group_by("id", "year")
        .len()
        .join(shares, on="year")
        # Sums of fractions depend on their order.
        .sort("year")
        .group_by("id", "group")
        .agg(expected=(pl.col("len") * pl.col("share")).sum().round(9))
    )
    whole = _labs(papers.with_columns(id=0), members)
    whole = whole.select("group", output="papers", M=_usual_lab(pl.col("papers") / pl.col("total")))
    # Over all pairs of papers of one lab and theme: how many have the first in the group, and how many both.
    pairs = (pl.col("squares") - pl.col("total")).sum().over("group")
    one, both = ((pl.col(name) - pl.col("papers")).sum().over("group") / pairs for name in ("mixed", "own"))
    r = ((both - one**2) / (one - one**2)).fill_nan(1).clip(0, 1)
    m, f = _usual_lab(pl.col("expected") / pl.col("total")), pl.col("expected") / pl.col("output")
    return (
        _labs(papers, members)
        .join(whole, on="group")
        .join(expected, on=["id", "group"], how="left")
        .with_columns(pl.col("expected").fill_null(0))
        .select(
            "id", "group", "papers", "labs", "expected", "total", lots=1 + r * (m - 1 + f * (pl.col("M") - 1))
        )
    )


def _labs(papers: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """For each theme and group, the squares and products of its labs' papers there and in the group."""
    size, inside = pl.col("size"), pl.col("inside")
    papers = papers.with_columns(size=pl.len().over("id", "lab").cast(pl.Int64))
    cells = (
        members.join(papers, on="paper")
        .group_by("id", "group", "lab")
        .agg(size.first(), inside=pl.len().cast(pl.Int64))
        .group_by("id", "group")
        .agg(papers=inside.sum(), labs=pl.len(), own=(inside**2).sum(), mixed=(inside * size).sum())
    )
    themes = papers.group_by("id").agg(total=pl.len().cast(pl.Int64), squares=size.sum())
    every = themes.join(cells.select("group").unique(), how="cross")
    return every.join(cells, on=["id", "group"], how="left").fill_null(0)


def _usual_lab(share: pl.Expr) -> pl.Expr:
    """How many papers a paper's lab has on average, for a group with this `share` of the papers.

    A large lab on the smaller side sways a comparison most, so each side weighs as the other's share. The
    result is never less than the plain average, since a side without papers could have had such a lab.
    """
    papers, total, squares, own = map(pl.col, ("papers", "total", "squares", "own"))
    others = (squares - 2 * pl.col("mixed") + own) / (total - papers).clip(1)
    return pl.max_horizontal(squares / total, (1 - share) * own / papers.clip(1) + share * others)


def judge_strengths(counted: pl.DataFrame) -> pl.DataFrame:
    """Adds the ratio, its interval and a verdict. False discoveries are controlled among all the rows.

    `compare_shares` holds the group's papers in the theme against everyone else's there. A strong group
    needs five labs. An absent one has no paper at all, where so many were expected that this is no chance.
    """
    is_open = (pl.col("expected") > 1e-6) & (pl.col("total") - pl.col("expected") > 1e-6)
    tested = counted.filter(is_open)
    papers, expected, total, lots = (
        tested[name].to_numpy() for name in ("papers", "expected", "total", "lots")
    )
    counts, exposure = (np.column_stack([total - part, part]) / lots[:, None] for part in (papers, expected))
    change: Change = compare_shares(counts, exposure, ~_SECOND, _SECOND)

    def over_expected(against_others: Floats) -> Floats:
        return np.asarray(total / (expected + (total - expected) / np.maximum(against_others, 1e-12)))

    ratio, direction = papers / expected, pl.col("direction")
    tested = tested.with_columns(
        ratio=ratio,
        low=np.minimum(over_expected(change.low), ratio),
        high=np.maximum(over_expected(change.high), ratio),
        p=change.p,
        direction=change.directions(),
    )
    verdict = (
        pl.when(direction > 0, pl.col("labs") >= LEAST_LABS)
        .then(pl.lit("strong"))
        .when(direction < 0, pl.col("papers") == 0)
        .then(pl.lit("absent"))
        .when(direction < 0)
        .then(pl.lit("weak"))
    )
    return pl.concat([tested.with_columns(verdict=verdict), counted.filter(~is_open)], how="diagonal")
