"""Reindexing: each paper goes to the theme that its links, the resamples and its past speak for."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from themeline.analyses.themes.tracked.consensus import Votes
from themeline.analyses.themes.tracked.louvain import Graph
from themeline.analyses.themes.tracked.sparse import sizes
from themeline.core.kernels import Floats, Ints, Longs, kernel

# What a link into a theme's area counts, beside one into the theme.
_AREA_PULL = 1.5


class Forces(NamedTuple):
    """What draws on a paper besides its links, in units of link weight.

    Attributes:
        trust: The worth of a theme all of whose papers all resamples put with this one.
        areas: Each theme's area.
        past: Each paper's earlier theme, or -1.
        bonus: Earlier by later themes: the reward for going there.
    """

    trust: float
    areas: Ints
    past: Ints
    bonus: Floats


def within_rules(flows: Floats) -> NDArray[np.bool_]:
    """Earlier by later themes: whether going from one to the other keeps the indexing rules, given the flows.

    >>> within_rules(np.array([[9, 4, 1], [0, 1, 8]]))
    array([[ True,  True, False],
           [False, False,  True]])
    """
    if not flows.size:
        return flows > 0
    map1, map2 = flows.argmax(1), flows.argmax(0)
    old, new = np.ogrid[: len(map1), : len(map2)]
    stable, continuing = map2[map1[old]] == old, map1[map2[new]] == new
    broke_away = stable & (map2[new] == old) & (flows > 0)
    return np.asarray(np.where(continuing, map1[old] == new, broke_away))


def reindex(graph: Graph, votes: Votes, themes: Ints, forces: Forces) -> int:
    """Moves each paper in turn to the best theme that it is linked to, in place, and counts the moves.

    A theme scores the paper's links into it and into its area, less what chance would give, plus the forces.
    """
    trust, areas, past, bonus = forces
    company = votes.count(themes)
    company *= trust / len(votes.partitions) / sizes(themes).clip(1)[:, None]
    chance = np.bincount(themes + 1, graph.masses)[1:] / (graph.masses.sum() or 1)
    chance += _AREA_PULL * np.bincount(areas, chance)[areas]
    return _reindex(*graph[:3], votes.groups, company, chance, bonus, past, areas, themes)


@kernel
def _reindex(
    starts: Longs,
    others: Ints,
    weights: NDArray[np.float32],
    groups: Ints,
    company: NDArray[np.float32],
    chance: Floats,
    bonus: Floats,
    past: Ints,
    areas: Ints,
    themes: Ints,
) -> int:
    pull, area_pull = np.zeros(len(areas)), np.zeros(len(areas))
    met, moves = np.zeros(len(areas) + 1, np.int64), 0
    for paper in range(len(themes)):
        touched, total = 0, 0.0
        for at in range(starts[paper], starts[paper + 1]):
            theme = themes[others[at]]
            if theme >= 0:
                met[touched] = theme
                touched += pull[theme] == 0
                pull[theme] += weights[at]
                area_pull[areas[theme]] += weights[at]
                total += weights[at]
        best, most = -1, -np.inf
        for at in range(touched):
            theme = met[at]
            score = pull[theme] + _AREA_PULL * area_pull[areas[theme]] - total * chance[theme]
            score += bonus[past[paper], theme]
            for voter in range(groups.shape[1]):
                score += company[theme, groups[paper, voter]]
            if score > most:
                best, most = theme, score
        for at in range(touched):
            pull[met[at]] = area_pull[areas[met[at]]] = 0
        moves += best != themes[paper]
        themes[paper] = best
    return moves
