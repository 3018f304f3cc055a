"""How far the resamples bear out each theme, each event and each paper's placement."""

import numpy as np
from numpy.typing import NDArray

from themeline.analyses.themes.tracked.consensus import Votes
from themeline.analyses.themes.tracked.louvain import Graph
from themeline.analyses.themes.tracked.sparse import sizes
from themeline.analyses.themes.tracking import compare
from themeline.core.kernels import Floats, Ints, Longs, kernel

_HALVINGS = 16


class Support:
    """A partition set beside the resamples. In each, a theme's match is the group of highest Jaccard index.

    Attributes:
        themes: By id, the mean Jaccard index of the theme and its match (Hennig, 2007).
    """

    def __init__(self, votes: Votes, themes: Ints) -> None:
        self.partition, self._votes = themes, votes
        self._match, self._jaccard = _matches(votes, themes)
        self.themes = {
            int(theme): float(self._jaccard[:, theme].mean()) for theme in np.flatnonzero(sizes(themes))
        }

    def agreement(self) -> Floats:
        """For each paper, the share of resamples where its group matches its theme or is mostly of it."""
        themes, agreed = self.partition, np.zeros(len(self.partition))
        if self.themes:
            main = np.append(self._votes.count(themes).argmax(0)[:-1], -1)
            for groups, match in zip(self._votes.groups.T, self._match, strict=True):
                agreed += (match[themes] == groups) | (main[groups] == themes)
        return np.where(themes < 0, np.nan, agreed / len(self._match))

    def papers(self, graph: Graph, luck: Longs) -> Floats:
        """Each paper's agreement, times the share of random halves of its links that prefer its theme.

        The resamples leave out too few of any one paper's links to show how narrowly it was placed.
        """
        held = np.zeros(len(self.partition))
        _halve(*graph[:3], luck, self.partition, np.zeros(self.partition.max() + 2), held)
        return self.agreement() * held

    def births(self, before: "Support") -> dict[int, float]:
        """For each new theme, its mean Jaccard index, counting zero where its match is also its parent's."""
        step, found = compare(before.partition, self.partition), {}
        for theme in self.themes:
            if not step.continuing[theme]:
                parent = step.map2[theme]
                apart = parent < 0 or self._match[:, theme] != self._match[:, step.map1[parent]]
                found[theme] = float((self._jaccard[:, theme] * apart).mean())
        return found

    def absorptions(self, before: "Support") -> dict[int, float]:
        """For each theme that is gone, its support times the share of resamples that join it to its heir."""
        step = compare(before.partition, self.partition)
        earlier = np.pad(
            before.partition, (0, len(self.partition) - len(before.partition)), constant_values=-1
        )
        match, _ = _matches(self._votes, earlier, by_overlap=True)
        return {
            theme: support * float((match[:, theme] == self._match[:, step.map1[theme]]).mean())
            for theme, support in before.themes.items()
            if not step.stable[theme] and step.map1[theme] >= 0
        }


def _matches(votes: Votes, themes: Ints, by_overlap: bool = False) -> tuple[NDArray[np.intp], Floats]:
    """Resamples by themes: the matching group or -1, and its Jaccard index."""
    shared, papers = votes.count(themes), sizes(themes)
    match, jaccard = (
        np.full((len(votes.partitions), len(papers)), -1),
        np.zeros((len(votes.partitions), len(papers))),
    )
    for voter, groups in enumerate(votes.partitions):
        both = shared[:, votes.firsts[voter] : votes.firsts[voter + 1]]
        if both.size:
            index = both / (papers[:, None] + sizes(groups) - both)
            best = (both if by_overlap else index).argmax(1)
            jaccard[voter] = index[np.arange(len(papers)), best]
            match[voter] = np.where(jaccard[voter] > 0, best + votes.firsts[voter], -1)
    return match, jaccard


@kernel
def _halve(
    starts: Longs,
    others: Ints,
    weights: NDArray[np.float32],
    luck: Longs,
    themes: Ints,
    pull: Floats,
    held: Floats,
) -> None:
    margins = np.zeros(_HALVINGS, np.float32)
    for paper in range(len(themes)):
        own, rival, most = themes[paper], -1, 0.0
        links = range(starts[paper], starts[paper + 1])
        for at in links:
            theme = themes[others[at]]
            pull[theme] += weights[at]
            if theme >= 0 and theme != own and pull[theme] > most:
                rival, most = theme, pull[theme]
        for at in links:
            theme, bits = themes[others[at]], luck[paper] * luck[others[at]] >> 24
            pull[theme] = 0
            if theme == own or 0 <= theme == rival:
                weight = weights[at] if theme == own else -weights[at]
                for half in range(_HALVINGS):
                    margins[half] += weight * (bits >> half & 1)
        for half in range(_HALVINGS):
            held[paper] += (margins[half] > 0) / _HALVINGS
            margins[half] = 0
