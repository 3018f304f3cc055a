"""Areas: a few groups of themes, of high modularity and close to the areas before."""

import numpy as np

from themeline.analyses.themes.tracked.louvain import Graph, louvain
from themeline.analyses.themes.tracked.placement import within_rules
from themeline.analyses.themes.tracked.sparse import renumber, rows
from themeline.core.kernels import Floats, Ints

_MOST_AREAS = 25
# The modularity that it would cost if every paper broke the indexing rules.
_STEADINESS = 0.2
_STARTS = 4
# Modularity is flat near its best, so a little more resolution keeps distinct areas apart at almost no cost.
_AREA_RESOLUTION = 1.1


def group_themes(graph: Graph, earlier: Floats, starts: int = _STARTS) -> Ints:
    """Each theme's area, given the graph of the themes and how many papers each has from each earlier area.

    Of several searches the one is taken that has the most modularity, less a charge for its mixing.
    There are at most 25 areas, and at most half as many as themes.
    """
    count = len(graph.masses)
    if not count:
        return np.empty(0, np.int32)
    links = rows(graph.weights, graph.others, graph.starts, count).toarray()
    surplus = (links - _AREA_RESOLUTION * np.outer(graph.masses, graph.masses)) / (
        graph.masses.sum() ** 2 or 1
    )
    np.fill_diagonal(surplus, 0)
    earlier = _STEADINESS * earlier / (earlier.sum() or 1) if earlier.size else np.zeros((count, 1))
    inherited, most = earlier.argmax(1), min(_MOST_AREAS, max(1, count // 2))
    random = np.random.default_rng(0)
    found = [
        louvain(graph, _AREA_RESOLUTION, random.permutation(count).astype(np.int32)) for _ in range(starts)
    ]
    if earlier.any():
        found += [inherited, *(areas * earlier.shape[1] + inherited for areas in found)]
    found = [_improve(surplus, earlier, _join(surplus, renumber(areas), most)) for areas in found]
    return max(found, key=lambda areas: _worth(surplus, earlier, areas))


def _members(areas: Ints) -> Floats:
    return np.eye(areas.max() + 1)[areas]


def _join(surplus: Floats, areas: Ints, most: int) -> Ints:
    """Joins the best pair of areas while that adds to modularity, or there are too many."""
    members, areas = _members(areas), areas.copy()
    gains = members.T @ surplus @ members
    np.fill_diagonal(gains, -np.inf)
    for left in range(len(gains), 1, -1):
        one, other = divmod(int(gains.argmax()), len(gains))
        if left <= most and gains[one, other] <= 0:
            break
        gains[one] = gains[:, one] = gains[one] + gains[other]
        gains[other] = gains[:, other] = -np.inf
        areas[areas == other] = one
    return renumber(areas)


def _steady(earlier: Floats, members: Floats) -> Floats:
    """Themes by areas: the theme's papers that would keep the indexing rules in that area."""
    return earlier @ within_rules(earlier.T @ members)


def _worth(surplus: Floats, earlier: Floats, areas: Ints) -> float:
    members = _members(areas)
    return float(((surplus @ members + _steady(earlier, members)) * members).sum())


def _improve(surplus: Floats, earlier: Floats, areas: Ints) -> Ints:
    """Makes the best move of a theme to another area, while there is a good one."""
    themes, members = np.arange(len(areas)), _members(areas)
    scores = 2 * surplus @ members + _steady(earlier, members)
    for _ in themes:
        gains = scores - scores[themes, areas][:, None]
        theme, area = divmod(int(gains.argmax()), gains.shape[1])
        if gains[theme, area] < 1e-9:
            break
        scores[:, areas[theme]] -= 2 * surplus[theme]
        scores[:, area] += 2 * surplus[theme]
        areas[theme] = area
    return renumber(areas)
