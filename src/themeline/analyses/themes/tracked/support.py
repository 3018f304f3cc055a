"""How far the resamples bear out each theme, each event and each paper's placement."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from themeline.analyses.themes.tracked.consensus import Ensemble
from themeline.analyses.themes.tracking import compare
from themeline.core.kernels import Floats, Ints, Longs, kernel
from themeline.graph.adjacency import at_once
from themeline.graph.louvain import Graph, Rows
from themeline.graph.partitions import padded, sizes

# One for each of a link's random bits.
_HALVES = 16
# The bits of each byte. Looked up, eight are added at once.
_BITS = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.float32)


class Support:
    """A partition set beside the resamples.

    A real theme should turn up again when the evidence is disturbed. In each resample, a theme T's match is
    the cluster C with the highest Jaccard index |T ∩ C| / |T ∪ C|, and T's support is the mean of that index
    over the resamples [1].

    The themes were made from these same resamples, so support shows how firmly the evidence gives a result.
    It is no probability that the result is right.

    Attributes:
        themes: Each theme's support, by id.

    References:
        [1] Hennig (2007). Cluster-wise assessment of cluster stability. Computational Statistics & Data
            Analysis 52, 258–271.
    """

    def __init__(self, ensemble: Ensemble, themes: Ints) -> None:
        self.partition, self._ensemble = themes, ensemble
        self._match, self._jaccard = _matches(ensemble, themes)
        self.themes = {
            int(theme): float(self._jaccard[:, theme].mean()) for theme in np.flatnonzero(sizes(themes))
        }

    def agreement(self) -> Floats:
        """For each paper, the share of resamples where its cluster matches its theme or is mostly of it."""
        themes, agreed = self.partition, np.zeros(len(self.partition))
        if self.themes:
            main = np.append(self._ensemble.shared(themes).argmax(0)[:-1], -1)
            for clusters, match in zip(self._ensemble.clusters.T, self._match, strict=True):
                agreed += (match[themes] == clusters) | (main[clusters] == themes)
        return np.where(themes < 0, np.nan, agreed / len(self._match))

    def papers(self, graph: Graph, hashes: Longs) -> Floats:
        """Each paper's agreement, times the share of random halves of its links that prefer its theme.

        The resamples leave out too few of any one paper's links to show how narrowly it was placed.
        """
        preferred = np.zeros(graph.size)
        themes = self.partition
        at_once(_halve, graph.size, graph.rows, hashes.astype(np.int32), themes, themes.max() + 2, preferred)
        return self.agreement() * preferred

    def births(self, before: Ints) -> dict[int, float]:
        """For each new theme, its mean Jaccard index, counting zero where its match is also its parent's."""
        step, found = compare(before, self.partition), {}
        for theme in self.themes:
            if not step.continuing[theme]:
                parent = step.map2[theme]
                apart = parent < 0 or self._match[:, theme] != self._match[:, step.map1[parent]]
                found[theme] = float(np.where(apart, self._jaccard[:, theme], 0).mean())
        return found

    def absorptions(self, before: Ints, supports: Mapping[int, float]) -> dict[int, float]:
        """For each theme that is gone, its support times the share of resamples that join it to its heir."""
        step = compare(before, self.partition)
        match, _ = _matches(self._ensemble, padded(before, len(self.partition)), by_overlap=True)
        return {
            theme: support * float((match[:, theme] == self._match[:, step.map1[theme]]).mean())
            for theme, support in supports.items()
            if not step.stable[theme] and step.map1[theme] >= 0
        }


def _matches(ensemble: Ensemble, themes: Ints, by_overlap: bool = False) -> tuple[NDArray[np.intp], Floats]:
    """Resamples by themes: the matching cluster or -1, and its Jaccard index."""
    shared, papers = ensemble.shared(themes), sizes(themes)
    jaccard = np.zeros((len(ensemble.partitions), len(papers)))
    match = np.full(jaccard.shape, -1)
    for resample, labels in enumerate(ensemble.partitions):
        both = shared[:, ensemble.firsts[resample] : ensemble.firsts[resample + 1]]
        if both.size:
            index = both / (papers[:, None] + sizes(labels) - both)
            best = (both if by_overlap else index).argmax(1)
            jaccard[resample] = index[np.arange(len(papers)), best]
            match[resample] = np.where(jaccard[resample] > 0, best + ensemble.firsts[resample], -1)
    return match, jaccard


@kernel
def _halve(
    start: int, stop: int, rows: Rows, hashes: Ints, themes: Ints, room: int, preferred: Floats
) -> None:
    starts, neighbours, weights = rows
    to_theme, margins = np.zeros(room), np.zeros(_HALVES, np.float32)
    for paper in range(start, stop):
        own, rival, most = themes[paper], -1, 0.0
        links = range(starts[paper], starts[paper + 1])
        for at in links:
            theme = themes[neighbours[at]]
            to_theme[theme] += weights[at]
            if theme >= 0 and theme != own and to_theme[theme] > most:
                rival, most = theme, to_theme[theme]
        for at in links:
            theme, bits = themes[neighbours[at]], np.int64(hashes[paper]) * hashes[neighbours[at]] >> 24
            to_theme[theme] = 0
            weight = weights[at] * np.float32((theme == own) - (0 <= theme == rival))
            low, high = _BITS[bits & 255], _BITS[bits >> 8 & 255]
            for half in range(8):
                margins[half] += weight * low[half]
                margins[half + 8] += weight * high[half]
        for half in range(_HALVES):
            preferred[paper] += (margins[half] > 0) / _HALVES
            margins[half] = 0
