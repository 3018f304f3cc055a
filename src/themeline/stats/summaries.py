"""Summaries of samples in which NaN marks an unknown value."""

import math

import numpy as np

from themeline.core.kernels import Floats
from themeline.stats.intervals import CONFIDENCE


def bands(runs: Floats) -> Floats:
    """Each column's mean, 2.5% and 97.5% quantile, as three rows; NaN unless most of its values are known."""
    found = np.full((3, runs.shape[1]), np.nan)
    for at, column in enumerate(runs.T):
        if 2 * len(known := np.sort(column[np.isfinite(column)])) > len(column):
            places = np.array([1 - CONFIDENCE, 1 + CONFIDENCE]) / 2 * (len(known) - 1)
            found[:, at] = known.mean(), *np.interp(places, np.arange(len(known)), known)
    return found


def correlation(one: Floats, other: Floats) -> float:
    """Pearson's r where both are known; NaN for under five such points or a constant series."""
    known = np.isfinite(one) & np.isfinite(other)
    if known.sum() < 5 or not np.ptp(one[known]) or not np.ptp(other[known]):
        return math.nan
    return float(np.corrcoef(one[known], other[known])[0, 1])
