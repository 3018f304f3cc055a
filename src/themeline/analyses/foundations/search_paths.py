"""Search path counts, and the heaviest paths, in a citation network. Time is linear in the citations."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from themeline.core.kernels import Flags, Floats, Ints, Longs


class Citations(NamedTuple):
    """Citations of earlier years, in rounds: one for each citing year, the latest first."""

    citing: Ints
    cited: Ints
    ends: Longs
    papers: int

    @classmethod
    def of(cls, citing: Ints, cited: Ints, years: Ints) -> "Citations":
        """Keeps the citations of an earlier year, which can form no cycle.

        Those within a year would also let a path wind through each year's exchanges, and since the longest
        chains have the most search paths, it would pass by the works that the following years built on.
        """
        kept = np.flatnonzero(years[cited] < years[citing])
        kept = kept[np.argsort(-years[citing[kept]], kind="stable")]
        sizes = np.unique(-years[citing[kept]], return_counts=True)[1]
        return cls(citing[kept], cited[kept], np.append(0, sizes.cumsum()), len(years))

    def only(self, kept: Flags) -> "Citations":
        ends = np.unique(np.append(0, kept.cumsum())[self.ends])
        return Citations(self.citing[kept], self.cited[kept], ends, self.papers)

    def ways(self, back: bool) -> tuple[Ints, Ints, list[slice]]:
        """Where each citation leads from and to, and the rounds in turn: `back` in time, or forward."""
        rounds = [slice(*ends) for ends in pairwise(self.ends.tolist())]
        return (self.citing, self.cited, rounds) if back else (self.cited, self.citing, rounds[::-1])


def search_path_counts(citations: Citations, groups: Ints) -> tuple[Floats, Floats]:
    """Each citation's share of the search paths of its group, and the log of each group's number of paths.

    A search path runs along citations from a paper that cites none to one that none cites [1]. The paths
    through a citation are those that reach the cited paper times those that go on from the citing one [2].
    Their number grows exponentially with the length of the paths, so it is kept as a logarithm.

    `groups` has each paper's group, from 0. No citation may join two groups.

    References:
        [1] Hummon and Doreian (1989). Connectivity in a citation network: the development of DNA theory.
            Social Networks 11, 39–63.
        [2] Batagelj (2003). Efficient algorithms for citation network analysis. arXiv:cs/0309023.

    >>> fork = Citations.of(np.array([1, 2, 3]), np.array([0, 1, 1]), np.array([2000, 2001, 2002, 2002]))
    >>> fork.citing.tolist(), search_path_counts(fork, np.zeros(4, int))[0].tolist()
    ([2, 3, 1], [0.5, 0.5, 1.0])
    """
    before, after = _log_paths(citations, back=False), _log_paths(citations, back=True)
    through, group = before[citations.cited] + after[citations.citing], groups[citations.cited]
    first = np.bincount(citations.citing, minlength=citations.papers)[citations.cited] == 0
    totals = np.full(groups.max(initial=0) + 1, -np.inf)
    np.logaddexp.at(totals, group[first], through[first])
    # Rounded, so that equal counts tie.
    return np.exp(through - totals[group]).astype(np.float32).astype(float), totals


def _log_paths(citations: Citations, back: bool) -> Floats:
    source, target, rounds = citations.ways(back)
    paths = np.zeros(citations.papers)
    paths[target] = -np.inf
    for links in rounds:
        np.logaddexp.at(paths, target[links], paths[source[links]])
    return paths


class Routes:
    """The heaviest search path through each citation, by the sum of the `weights` along it.

    Through the heaviest citations these are the global key routes, and the heaviest of all is the global
    main path. Of equal ways on, the first is taken.

    References:
        Liu and Lu (2012). An integrated approach for main path analysis: development of the Hirsch index as
        an example. Journal of the American Society for Information Science and Technology 63, 528–542.
    """

    def __init__(self, citations: Citations, weights: Floats) -> None:
        self.sums, self._steps = weights.copy(), []
        for back in (False, True):
            source, target, rounds = citations.ways(back)
            best, step = np.zeros(citations.papers), np.full(citations.papers, len(weights))
            for links in rounds:
                np.maximum.at(best, target[links], best[source[links]] + weights[links])
            taken = np.flatnonzero(best[source] + weights == best[target])
            np.minimum.at(step, target[taken], taken)
            self.sums += best[source]
            self._steps.append((source, step))

    def through(self, links: Longs) -> Longs:
        """All citations on the routes through these."""
        found = [links]
        for source, step in self._steps:
            ends = links
            while len(ends := (following := step[source[ends]])[following < len(self.sums)]):
                found.append(ends)
        return np.unique(np.concatenate(found))
