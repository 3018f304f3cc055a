"""Areas: a few groups of themes, of high modularity and close to the areas before."""

import numpy as np

from themeline.analyses.themes.tracked import tuning
from themeline.analyses.themes.tracking import within_rules
from themeline.core.kernels import Floats, Ints
from themeline.graph.louvain import Graph, louvain
from themeline.graph.partitions import renumber
from themeline.graph.sparse import rows


def group_themes(graph: Graph, earlier: Floats, starts: int | None = None) -> Ints:
    """Each theme's area, given the graph of the themes and how many papers each has from each earlier area.

    The areas are the grouping of themes that scores best in

        modularity − AREA_MIXING_COST · (the share of old papers that break the indexing rules for areas).

    The candidates are several runs of the Louvain method, the earlier areas, and their intersections.
    Each is improved by merging areas greedily [1], which also enforces the limit on their number, and then by
    moving single themes. Many groupings score nearly alike, so areas vary more with the seed than themes do.

    References:
        [1] Newman (2004). Fast algorithm for detecting community structure in networks. Physical Review
            E 69, 066133.
    """
    count, resolution = graph.size, tuning.AREA_RESOLUTION
    if not count:
        return np.empty(0, np.int32)
    links = rows(graph.weights, graph.neighbours, graph.starts, count).toarray()
    expected = resolution * np.outer(graph.node_weights, graph.node_weights)
    # The modularity matrix: what each pair of themes adds to modularity by being in one area.
    modularity = (links - expected) / (graph.node_weights.sum() ** 2 or 1)
    np.fill_diagonal(modularity, 0)
    earlier = (
        tuning.AREA_MIXING_COST * earlier / (earlier.sum() or 1) if earlier.size else np.zeros((count, 1))
    )
    inherited, most = earlier.argmax(1), min(tuning.MOST_AREAS, max(1, int(count / tuning.THEMES_PER_AREA)))
    random = np.random.default_rng(0)
    orders = [random.permutation(count).astype(np.int32) for _ in range(starts or tuning.AREA_STARTS)]
    found = [louvain(graph, resolution, order) for order in orders]
    if earlier.any():
        found += [inherited, *(areas * earlier.shape[1] + inherited for areas in found)]
    found = [_move_themes(modularity, earlier, _merge(modularity, renumber(areas), most)) for areas in found]
    return max(found, key=lambda areas: _score(modularity, earlier, areas))


def _indicator(areas: Ints) -> Floats:
    """Themes by areas: 1 where the theme is in the area."""
    return np.eye(areas.max() + 1)[areas]


def _merge(modularity: Floats, areas: Ints, most: int) -> Ints:
    """Merges the best pair of areas while that adds to modularity, or there are too many."""
    members, areas = _indicator(areas), areas.copy()
    gains = members.T @ modularity @ members
    np.fill_diagonal(gains, -np.inf)
    for left in range(len(gains), 1, -1):
        one, other = divmod(int(gains.argmax()), len(gains))
        if left <= most and gains[one, other] <= 0:
            break
        gains[one] = gains[:, one] = gains[one] + gains[other]
        gains[other] = gains[:, other] = -np.inf
        areas[areas == other] = one
    return renumber(areas)


def _continuity(earlier: Floats, members: Floats) -> Floats:
    """Themes by areas: the theme's papers that would keep the indexing rules in that area."""
    return earlier @ within_rules(earlier.T @ members)


def _score(modularity: Floats, earlier: Floats, areas: Ints) -> float:
    members = _indicator(areas)
    return float(((modularity @ members + _continuity(earlier, members)) * members).sum())


def _move_themes(modularity: Floats, earlier: Floats, areas: Ints) -> Ints:
    """Makes the best move of a theme to another area, while there is a good one."""
    themes, members = np.arange(len(areas)), _indicator(areas)
    scores = 2 * modularity @ members + _continuity(earlier, members)
    for _ in themes:
        gains = scores - scores[themes, areas][:, None]
        theme, area = divmod(int(gains.argmax()), gains.shape[1])
        if gains[theme, area] < 1e-9:
            break
        scores[:, areas[theme]] -= 2 * modularity[theme]
        scores[:, area] += 2 * modularity[theme]
        areas[theme] = area
    return renumber(areas)
