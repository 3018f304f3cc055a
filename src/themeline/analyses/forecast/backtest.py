"""How the forecast would have fared at earlier cut-offs, beside two baselines."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.analyses.forecast.predictor import Window, predict
from themeline.analyses.forecast.tables import BACKTEST, CALIBRATION, YOUNG_BACKTEST
from themeline.analyses.forecast.vintage import HORIZON
from themeline.core.kernels import Floats
from themeline.core.tables import Tables, notes

LEAST_EXTENDED = 10
_BASELINES = {"children so far": "children", "recent mentions": "recent"}
_BINS = (0.0, 0.01, 0.03, 0.1, 0.3, 0.6, 1.0)


class Backtest(NamedTuple):
    """The `backtest` and `calibration` tables with the verdict in words, and whether the forecast passed."""

    tables: Tables
    passed: bool


def average_precision(truth: NDArray[np.bool_], score: Floats) -> float:
    """The mean, over the true cases, of the precision among all that score as high. Ties count together.

    >>> average_precision(np.array([True, False, False, True]), np.array([3.0, 2.0, 1.0, 1.0]))
    0.75
    """
    as_high = len(score) - np.searchsorted(np.sort(score), score[truth])
    true_as_high = truth.sum() - np.searchsorted(np.sort(score[truth]), score[truth])
    return float((true_as_high / as_high).mean())


def backtest(windows: Sequence[Window]) -> Backtest:
    """Forecasts each window from the earlier ones alone. It passes if it beats both baselines overall."""
    young_rows = []
    rows, chances, outcomes = [], [np.empty(0)], [np.empty(0, bool)]
    for at, (vintage, extended) in enumerate(windows):
        chances.append(predict(vintage, windows[:at])["probability"].to_numpy())
        outcomes.append(extended)
        scores = {"forecast": chances[-1]} | {m: vintage.facts[c].to_numpy() for m, c in _BASELINES.items()}
        counts = len(extended), extended.sum(), chances[-1].sum()
        rows += [
            (method, vintage.cutoff, *counts, average_precision(extended, score))
            for method, score in scores.items()
            if extended.any()
        ]
        young = vintage.facts["young"].to_numpy()
        counts = young.sum(), extended[young].sum(), chances[-1][young].sum()
        young_rows += [
            (method, vintage.cutoff, *counts, average_precision(extended[young], score[young]))
            for method, score in scores.items()
            if extended[young].any()
        ]
    tables = {"backtest": BACKTEST.from_rows(sorted(rows))}
    tables["young_backtest"] = YOUNG_BACKTEST.from_rows(sorted(young_rows))
    chance, outcome = np.concatenate(chances), np.concatenate(outcomes)
    bins = np.digitize(chance, _BINS[1:-1])
    tables["calibration"] = CALIBRATION.from_rows(
        (low, high, inside.sum(), chance[inside].mean(), outcome[inside].mean())
        for at, (low, high) in enumerate(pairwise(_BINS))
        if (inside := bins == at).any()
    )
    passed, verdict = _verdict(tables["backtest"], len(windows), chance.sum(), int(outcome.sum()))
    return Backtest(tables | {"notes": notes("forecast", verdict)}, passed)


def _verdict(scores: pl.DataFrame, windows: int, expected: float, seen: int) -> tuple[bool, str]:
    refusal = "No forecast is offered"
    if not windows:
        why = f"a back-test needs concepts that were known {HORIZON} years before the last"
        return False, f"{refusal}: {why}."
    if seen < LEAST_EXTENDED:
        return False, (
            f"{refusal}: too little history. A back-test needs {LEAST_EXTENDED} concepts that gained a child "
            f"within {HORIZON} years, and found {seen}."
        )
    ours, children, mentions = (
        np.average(own["average_precision"], weights=own["extended"])
        for own in (scores.filter(method=method) for method in ("forecast", *_BASELINES))
    )
    cutoffs = ", ".join(map(str, scores["cutoff"].unique().sort()))
    result = (
        f"Back-tested from {cutoffs}, the forecast has an average precision of {ours:.2f}, against "
        f"{children:.2f} for children so far and {mentions:.2f} for recent mentions. It expected "
        f"{expected:,.0f} concepts to gain a child, and {seen:,} did."
    )
    if ours <= max(children, mentions):
        return False, f"{refusal}: it does no better than a baseline. {result}"
    return True, result
