"""The year in which a share of the papers rose for good."""

from typing import NamedTuple

import numpy as np
import scipy  # Its subpackages load when first used.

from themeline.core.kernels import Floats, Longs
from themeline.stats.shares import Counts, Flags, compare_shares, discoveries

# A take-off multiplies the share by at least so much.
TAKE_OFF = 4
# What is there by the second year may always have been there.
_YEARS_BEFORE = 2
# Twice the fall in log-likelihood that bounds a change point's 95% interval (Siegmund 1988).
_NEARLY_AS_GOOD = 7.35


class TakeOffs(NamedTuple):
    """Each row's best candidate, with years as column numbers, and whether it is `found` to be a take-off."""

    year: Longs
    low: Longs
    high: Longs
    peak: Longs
    before: Flags
    after: Flags
    found: Flags


def find_take_offs(counts: Counts, papers: Counts) -> TakeOffs:
    """The change point in each row's share of the `papers`; one column a year.

    The years up to the one after the peak are cut in two where two constant shares fit best, the later one
    being higher. That is a take-off if the later share is four times the earlier, and `compare_shares` finds
    the rise once its p-value is multiplied by the number of years that were tried.

    The interval spans the cuts that fit nearly as well [1]. It is widened by the lack of fit, so that a
    slow rise, which no cut describes, gets a wide one.

    References:
        [1] Siegmund (1988). Confidence sets in change-point problems. International Statistical Review 56,
            31–48.

    >>> found = find_take_offs(np.array([[1, 0, 1, 30, 40, 5], [20, 22, 19, 21, 20, 18]]), np.full(6, 200))
    >>> found.found.tolist(), int(found.year[0]), int(found.peak[0])
    ([True, False], 3, 4)
    """
    position = np.arange(len(papers))
    # One odd year must not end the rise, so here the peak is of three years together.
    threes, all_threes = (scipy.ndimage.convolve1d(a, np.ones(3), mode="constant") for a in (counts, papers))
    rising = position <= ((threes - np.sqrt(threes)) / all_threes).argmax(-1)[:, None] + 1
    own, all_papers = counts * rising, papers * rising
    b, m = own.cumsum(-1) - own, all_papers.cumsum(-1) - all_papers
    a, n = own.sum(-1, keepdims=True) - b, all_papers.sum(-1, keepdims=True) - m
    fit = np.where(a * m > b * n, _likelihood(a, n) + _likelihood(b, m), -np.inf)
    year, best = fit.argmax(-1), fit.max(-1)
    rises = np.isfinite(best)
    deviance = 2 * (_likelihood(own, all_papers).sum(-1) - np.where(rises, best, 0))
    lack_of_fit = np.maximum(1, deviance / np.maximum(rising.sum(-1) - 2, 1))
    near = fit >= (best - lack_of_fit * _NEARLY_AS_GOOD / 2)[:, None]
    before = position < year[:, None]
    change = compare_shares(counts, papers, before, rising & ~before)
    found = rises & (year >= _YEARS_BEFORE) & (change.ratio >= TAKE_OFF) & discoveries(change.p * len(papers))
    low, high = near.argmax(-1), position[-1] - near[:, ::-1].argmax(-1)
    peak = np.where(before & found[:, None], -np.inf, (counts - np.sqrt(counts)) / papers).argmax(-1)
    return TakeOffs(year, low, high, peak, before, rising & ~before, found)


def _likelihood(counts: Counts, papers: Counts) -> Floats:
    """The Poisson log-likelihood at the share that the counts have, but for terms that all cuts share."""
    return np.asarray(scipy.special.xlogy(counts, counts / np.maximum(papers, 1)))
