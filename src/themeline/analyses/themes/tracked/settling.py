"""From one snapshot's resamples to its themes and areas."""

from typing import NamedTuple

import numpy as np

from themeline.analyses.themes.tracked.areas import group_themes
from themeline.analyses.themes.tracked.consensus import Votes
from themeline.analyses.themes.tracked.evidence import Evidence
from themeline.analyses.themes.tracked.louvain import Graph, contract
from themeline.analyses.themes.tracked.placement import Forces, reindex, within_rules
from themeline.analyses.themes.tracked.sparse import overlaps, renumber, through
from themeline.analyses.themes.tracked.support import Support
from themeline.core.kernels import Floats, Ints

# The link weight that the resamples' full agreement is worth: more, the less of the evidence is citations.
_LEAST_TRUST, _MOST_TRUST = 25.0, 140.0
# The gain needed to break the indexing rules, as shares of a typical paper's own links and of that trust.
_HOLD, _TRUST_HOLD = 0.68, 0.46
_AREA_HOLD = 0.3  # for the areas' rules, beside the themes'
_ROUNDS = 3
# A paper with no past and no citation fits nowhere if fewer resamples than this bear it out.
_LEAST_AGREEMENT = 0.3
# Doubt beyond this share of the papers lies with the borders, and is left to show as low support.
_MOST_MISFITS = 0.02


class Levels(NamedTuple):
    """Each paper's theme and area, or -1."""

    themes: Ints
    areas: Ints


def least_size(papers: int) -> float:
    """The fewest papers that make a theme: 5 of 600, 20 of 10,000, 200 of a million."""
    return max(5, float(np.sqrt(papers)) / 5)


def settle(evidence: Evidence, votes: Votes, before: Levels) -> tuple[Levels, list[int]]:
    """The snapshot's themes and areas, and the moves in each round of reindexing."""
    graph, papers = evidence.plain, len(votes.groups)
    least, trust = least_size(papers), _LEAST_TRUST + (_MOST_TRUST - _LEAST_TRUST) * evidence.outside
    themes, areas, moves = votes.cores(max(2, least / 4)), np.empty(0, np.int32), []
    past = np.pad(before.themes, (0, papers - len(before.themes)), constant_values=-1)
    # First the cores are joined and filled, with no regard to where any one paper was.
    for smallest in (1, least):
        if themes.max() >= 0:
            themes = renumber(votes.merge(themes, before.themes), smallest)
        if count := themes.max() + 1:
            free = Forces(trust, np.zeros(count, np.int32), past, np.zeros((past.max() + 2, count)))
            moves.append(reindex(graph, votes, themes, free))
            themes = renumber(themes)
    hold = _HOLD * _typical_strength(graph) * (1 - evidence.outside) + _TRUST_HOLD * trust
    hold *= len(before.themes) / papers  # the past holds less, the more the field has grown
    for _ in range(_ROUNDS):
        themes = renumber(themes, least)
        if themes.max() < 0:
            break
        areas = group_themes(contract(graph, themes), overlaps(themes, before.areas).toarray())
        moves.append(
            reindex(graph, votes, themes, Forces(trust, areas, past, hold * _steady(before, themes, areas)))
        )
    loose = (past < 0) & (np.diff(evidence.citations.indptr) == 0)
    agreement = Support(votes, themes).agreement()
    misfits = np.flatnonzero(loose & (agreement < _LEAST_AGREEMENT))
    themes[misfits[np.argsort(agreement[misfits], kind="stable")[: int(_MOST_MISFITS * papers)]]] = -1
    return Levels(themes, through(areas, themes)), moves


def _typical_strength(graph: Graph) -> float:
    return float(np.median(graph.masses) * graph.masses.sum())


def _steady(before: Levels, themes: Ints, areas: Ints) -> Floats:
    """Earlier by later themes: how far going there keeps the rules. A last row is for new papers."""
    area_of = np.zeros(before.themes.max(initial=-1) + 2, np.int32)
    area_of[before.themes] = before.areas
    same_theme = within_rules(overlaps(before.themes, themes).toarray())
    same_area = within_rules(overlaps(before.areas, through(areas, themes)).toarray())
    return np.vstack([same_theme + _AREA_HOLD * same_area[area_of[:-1]][:, areas], np.zeros(len(areas))])
