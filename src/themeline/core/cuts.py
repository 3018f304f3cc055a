"""The years at which a corpus is cut into snapshots."""

import numpy as np
from numpy.typing import NDArray

_MOST_SNAPSHOTS = 6
_LEAST_PAPERS = 60
_LEAST_SHARE = 0.04


def choose_cuts(years: NDArray[np.int32]) -> tuple[int, ...]:
    """Up to six evenly spaced years, each adding at least 60 papers and 4% of the corpus.

    `years` holds each paper's year, ascending. The last cut is always the last year.

    >>> choose_cuts(np.repeat(np.arange(2001, 2013), 100))
    (2002, 2004, 2006, 2008, 2010, 2012)
    """
    least = max(_LEAST_PAPERS, int(_LEAST_SHARE * len(years)))
    cuts = [int(years[-1])]
    if len(years) < 2 * least:
        return tuple(cuts)
    # A stray paper dated far ahead must not stretch the spacing.
    first, last = int(years[least - 1]), int(years[int(0.99 * len(years))])
    step = max(1, round((last - first) / (_MOST_SNAPSHOTS - 1)))
    for year in range(last - step, first - 1, -step):
        size, later = np.searchsorted(years, [year, cuts[-1]], side="right")
        if later - size >= least and len(cuts) < _MOST_SNAPSHOTS:
            cuts.append(year)
    return tuple(reversed(cuts))


def usable_cuts(cuts: tuple[int, ...], years: NDArray[np.int32]) -> tuple[int, ...]:
    """The ascending cuts that add a paper to the snapshot before.

    >>> usable_cuts((1990, 2001, 2002, 2005), np.array([2000, 2004]))
    (2001, 2005)
    """
    added = np.diff(np.searchsorted(years, cuts, side="right"), prepend=0)
    return tuple(cut for cut, papers in zip(cuts, added, strict=True) if papers)
