"""Lotka's law of authors and Bradford's law of venues."""

from typing import Any

import numpy as np
import polars as pl
from scipy.special import chdtrc, zeta

from themeline.analyses.actors.tables import BRADFORD_ZONES, LAWS, PRODUCTIVITY
from themeline.core.kernels import Floats, Longs
from themeline.core.tables import Tables
from themeline.stats.intervals import Z
from themeline.stats.power_law import LEAST_SAMPLE

CLASSIC = 2.0
ZONES = 3
_EXPONENTS = np.arange(1010, 15_000, 2) / 1000
_LEAST_EXPECTED = 5


def fit_laws(sizes: dict[str, Longs]) -> Tables:
    """The tables `laws` and `productivity`, from the papers of each actor of some kinds.

    By Lotka's law [1], the share of authors with x papers is x^−α / ζ(α), with α = 2. Bradford's law says the
    same of venues, in other words [2]. Here α maximises the likelihood −n ln ζ(α) − α Σ ln x, which a line
    through the logarithms does not [3], and its interval is that of the likelihood ratio.

    The whole range is fitted, since that is what the laws claim; `stats.power_law` seeks a tail that fits.
    The interval and the test take the actors as independent. Co-authors are not, so where teams are large
    the interval is too narrow and the test too strict.

    References:
        [1] Lotka (1926). The frequency distribution of scientific productivity. Journal of the Washington
            Academy of Sciences 16, 317–323.
        [2] Egghe (1985). Consequences of Lotka's law for the law of Bradford. Journal of Documentation 41,
            173–189.
        [3] Clauset, Shalizi and Newman (2009). Power-law distributions in empirical data. SIAM Review 51,
            661–703.
    """
    laws: list[dict[str, Any]] = []
    frames = []
    for kind, papers in sizes.items():
        values, observed = np.unique(papers, return_counts=True)
        exponent = np.nan
        if len(papers) >= LEAST_SAMPLE and len(values) > 1:
            laws.append({"kind": kind} | _fit(papers))
            exponent = laws[-1]["exponent"]
        fitted, classic = (len(papers) * values**-power / zeta(power) for power in (exponent, CLASSIC))
        counts = {"papers": values, "observed": observed, "fitted": fitted, "classic": classic}
        frames.append(pl.DataFrame(counts).with_columns(kind=pl.lit(kind)).fill_nan(None))
    return {"laws": LAWS.from_rows(laws), "productivity": PRODUCTIVITY.of(*frames)}


def _fit(papers: Longs) -> dict[str, Any]:
    likelihood = -len(papers) * np.log(zeta(_EXPONENTS)) - _EXPONENTS * np.log(papers).sum()
    exponent, near = _EXPONENTS[likelihood.argmax()], _EXPONENTS[likelihood >= likelihood.max() - Z**2 / 2]
    sizes = np.arange(1, papers.max() + 1)
    observed = np.bincount(papers)[1:].cumsum() / len(papers)
    chi_square, classes = pearson(papers, exponent)
    classic, classic_classes = pearson(papers, CLASSIC)
    law = {
        "sample": len(papers),
        "exponent": exponent,
        "low": near[0],
        "high": near[-1],
        "distance": np.abs(observed - (sizes**-exponent).cumsum() / zeta(exponent)).max(),
        "classic_p": chdtrc(classic_classes - 1, classic),
    }
    if freedom := max(0, classes - 2):
        return law | {"chi_square": chi_square, "freedom": freedom, "p": chdtrc(freedom, chi_square)}
    return law


def pearson(papers: Longs, exponent: float) -> tuple[float, int]:
    """Σ (observed − expected)² / expected under a power law, and the number of classes.

    The classes are 1, 2, 3–4, 5–8 and so on. The last is open, and each expects five or more.
    """
    starts = np.append(1, 2 ** np.arange(31) + 1)
    beyond: Floats = len(papers) * zeta(exponent, starts) / zeta(exponent)
    classes = 1 + int(np.sum((beyond[1:] >= _LEAST_EXPECTED) & (-np.diff(beyond) >= _LEAST_EXPECTED)))
    expected = -np.diff(beyond[:classes], append=0)
    observed = np.bincount(np.searchsorted(starts[:classes], papers, "right") - 1, minlength=classes)
    return float(np.sum((observed - expected) ** 2 / expected)), classes


def with_zones(venues: pl.DataFrame) -> pl.DataFrame:
    """The venues, largest first, each with the third of the papers in which its own begin as its `zone` [1].

    References:
        [1] Bradford (1934). Sources of information on specific subjects. Engineering 137, 85–86.
    """
    papers = pl.col("papers").cast(pl.Int64)
    zone = 1 + ZONES * (papers.cum_sum() - papers) // papers.sum()
    return venues.with_columns(zone=pl.when(zone.n_unique() == ZONES).then(zone))


def sum_zones(venues: pl.DataFrame) -> pl.DataFrame:
    """The table `bradford_zones`. By the law, both multipliers are the same."""
    zones = venues.drop_nulls("zone").group_by("zone").agg(pl.sum("papers"), venues=pl.len()).sort("zone")
    return BRADFORD_ZONES.of(zones.with_columns(multiplier=pl.col("venues") / pl.col("venues").shift()))
