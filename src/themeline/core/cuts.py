"""The years at which a corpus is cut into snapshots."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

_MOST_SNAPSHOTS = 6
_LEAST_PAPERS = 60
_LEAST_HALVED, _LEAST_HALF = 100, 20
_LEAST_SHARE = 0.04
_SUBSTANTIAL = 0.2
_STRAGGLERS = 0.01


def last_substantial_year(years: NDArray[np.int32]) -> int:
    """The last year that has a fifth as many papers as the fullest of the five before.

    Windows are anchored on it, so that a few early-access records do not add a nearly empty year to them.

    >>> last_substantial_year(np.repeat([2019, 2020, 2021], [90, 100, 3]))
    2020
    """
    calendar, counts = np.unique(years, return_counts=True)
    for last in reversed(range(len(calendar))):
        if counts[last] >= _SUBSTANTIAL * counts[:last][-5:].max(initial=0):
            return int(calendar[last])
    return 0


def choose_cuts(years: NDArray[np.int32]) -> tuple[int, ...]:
    """Up to six evenly spaced years, each adding at least 60 papers and 4% of the corpus.

    `years` holds each paper's year, ascending. The cuts are counted back from the last substantial year.
    The last one moves on until the papers after it are under 1% of all, or fewer than five. If that gives a
    single cut, a corpus of 100 papers or more is also cut as near its middle as leaves 20 on either side.

    >>> choose_cuts(np.repeat(np.arange(2001, 2013), 100))
    (2002, 2004, 2006, 2008, 2010, 2012)
    """
    last = last_substantial_year(years)
    whole = years[years <= last]
    least = max(_LEAST_PAPERS, int(_LEAST_SHARE * len(whole)))
    enough = max(5, math.ceil(_STRAGGLERS * len(years)))
    cuts = [last if len(years) - len(whole) < enough else int(years[-enough])]
    first = int(years[min(least, len(years)) - 1])
    step = max(1, round((last - first) / (_MOST_SNAPSHOTS - 1)))
    for year in range(last - step, first - 1, -step):
        size, later = np.searchsorted(years, [year, cuts[-1]], side="right")
        if later - size >= least and len(cuts) < _MOST_SNAPSHOTS:
            cuts.append(year)
    if len(cuts) == 1 and len(years) >= _LEAST_HALVED:
        cuts += _middle(years[years <= cuts[0]])
    return tuple(reversed(cuts))


def _middle(years: NDArray[np.int32]) -> list[int]:
    calendar, counts = np.unique(years, return_counts=True)
    smaller = np.minimum(counts.cumsum(), len(years) - counts.cumsum())
    return [int(calendar[smaller.argmax()])] if smaller.max() >= _LEAST_HALF else []


def usable_cuts(cuts: tuple[int, ...], years: NDArray[np.int32]) -> tuple[int, ...]:
    """The ascending cuts that add a paper to the snapshot before.

    >>> usable_cuts((1990, 2001, 2002, 2005), np.array([2000, 2004]))
    (2001, 2005)
    """
    added = np.diff(np.searchsorted(years, cuts, side="right"), prepend=0)
    return tuple(cut for cut, papers in zip(cuts, added, strict=True) if papers)


def extended_cuts(cuts: tuple[int, ...], years: NDArray[np.int32]) -> tuple[int, ...]:
    """Earlier cuts, and one for the years after them, or more if those span several of the usual steps.

    >>> years = np.repeat(np.arange(2001, 2013), 100)
    >>> extended_cuts((2005, 2011), years), extended_cuts((2003, 2007), years)
    ((2005, 2011, 2012), (2003, 2007, 2010, 2012))
    """
    chosen = choose_cuts(years)
    steps = [cut for before, cut in pairwise(chosen[:-1]) if before >= cuts[-1]]
    return (*cuts, *steps, chosen[-1]) if chosen[-1] > cuts[-1] else cuts
