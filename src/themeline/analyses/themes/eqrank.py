"""EqRank with reindexing, as in "EqRank: Theme Evolution in Citation Graphs"."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.analyses.themes.links import Links, Rows
from themeline.analyses.themes.snapshot import Snapshot
from themeline.analyses.themes.tracking import lasting_ids
from themeline.core import runtime
from themeline.core.corpus import ReferenceLists
from themeline.core.kernels import Ints, Longs, kernel
from themeline.graph.adjacency import at_once, in_turn
from themeline.graph.components import components

_EVIDENCE = pl.Series(["citations", None], dtype=pl.Enum(["citations"]))
# A paper with this many links inside its theme, and no others, has a typicality of one half.
_TYPICAL_LINKS = 5
_UNKNOWN_LEAD = -(1 << 62)


def eqrank_themes(lists: ReferenceLists, sizes: Sequence[int], mix: float, least_size: int) -> list[Snapshot]:
    """The themes of each snapshot, given by its number of papers.

    A paper belongs with the paper to which it is most strongly tied. The link between a citing and a cited
    paper weighs

        w(x, y) = mix · (papers that cite both) + (1 − mix) · (papers that both cite) + ε.

    `eqrank` follows each paper's heaviest link to a first partition, and `reindex` corrects it by all links.

    No partition depends on another, so themes that last are evidence of a lasting structure. But only
    citations within the collection count, and papers without any stay unplaced.

    References:
        Pivovarov and Trunov (2005). EqRank: Theme evolution in citation graphs. arXiv:cs/0512080.
    """
    with runtime.using(seconds={}):
        _load_kernels()
    with runtime.timed("clustering"):
        links = Links(lists, sizes[-1], mix)
    found, firsts = [], []
    for size in runtime.steps(sizes, "Finding themes"):
        with runtime.timed("clustering"):
            links.grow(size)
            chains = eqrank(heaviest_links(links))
            themes, moves = reindex(links, chains, least_size)
        evidence = _EVIDENCE.gather((themes < 0).astype(np.uint32))
        found.append(Snapshot(themes, evidence, _typicality(links, themes), moves))
        firsts.append(chains)
    del links
    named = zip(found, lasting_ids(snapshot.theme for snapshot in found), lasting_ids(firsts), strict=True)
    return [replace(snapshot, theme=theme, before_reindexing=first) for snapshot, theme, first in named]


def heaviest_links(links: Links) -> Ints:
    """Each paper's heaviest neighbour, the first on a tie, or -1 if it has no link."""
    heaviest = np.empty(links.size, np.int32)
    in_turn(_heaviest, links.size, links.rows, heaviest)
    return heaviest


def eqrank(heaviest: Ints) -> Ints:
    """Papers whose chains of heaviest links end in the same cycle form a theme.

    Each paper has one such link, so these are the connected components. Weights are symmetric and ties go to
    the first paper, so every cycle is a pair. Themes are numbered in the order of their pairs' first papers.

    >>> eqrank(np.array([1, 0, 3, 2, 1, -1]))
    array([ 0,  0,  1,  1,  0, -1], dtype=int32)
    """
    papers = np.flatnonzero(heaviest >= 0)
    chosen = heaviest[papers]
    component = components(len(heaviest), papers, chosen)
    firsts = papers[(heaviest[chosen] == papers) & (chosen > papers)]
    themes = np.full(len(heaviest), -1, np.int32)
    themes[component[firsts]] = np.arange(len(firsts))
    return themes[component]


def reindex(links: Links, themes: Ints, least_size: int) -> tuple[Ints, list[int]]:
    """Dissolves small themes and moves each paper in turn to the theme to which its links weigh most.

    A paper x goes to the theme T with the largest Σ w(x, y) over y in T, and stays on a tie. Both steps are
    repeated until neither changes anything. Returns the partition and the moves of each round.

    The paper moves all papers at once, and some then swap for ever. Moved in turn they always come to rest,
    since weights are symmetric and so each move adds to the weight within themes.
    """
    themes, count = themes.copy(), int(themes.max(initial=0)) + 1
    # A lower bound on how far a paper's own theme leads; only a negative one calls for a new look.
    lead = np.full(len(themes), _UNKNOWN_LEAD)
    totals, adjacent = np.zeros(count + 1, np.int64), np.empty(count + 2, np.int32)
    moves: list[int] = []
    while True:
        small = (np.bincount(themes + 1)[themes + 1] < least_size) & (themes >= 0)
        themes[small], lead[small] = -1, _UNKNOWN_LEAD
        settled = len(moves)
        while moved := sum(in_turn(_move, links.size, links.rows, themes, lead, totals, adjacent)):
            moves.append(moved)
        if len(moves) == settled:
            return themes, [*moves, 0]


def _typicality(links: Links, themes: Ints) -> NDArray[np.float32]:
    """The share of a paper's links in its theme, each counting one plus its weight, damped if few."""
    typicality = np.zeros(links.size, np.float32)
    at_once(_typical, links.size, links.rows, links.unit, themes, typicality)
    return typicality


def _load_kernels() -> None:
    """Compiles or loads the loops on a graph of two papers, so that the timed work is clustering alone."""
    links = Links(ReferenceLists(np.array([0, 0, 1], np.int64), np.zeros(1, np.int32)), 2, 1)
    links.grow(2)
    reindex(links, eqrank(heaviest_links(links)), 1)


@kernel
def _heaviest(start: int, stop: int, rows: Rows, heaviest: Ints) -> None:
    starts, ends, neighbours, weights = rows
    for x in range(start, stop):
        best, most = -1, -1
        for link in range(starts[x], ends[x]):
            if weights[link] > most or (weights[link] == most and neighbours[link] < best):
                best, most = neighbours[link], weights[link]
        heaviest[x] = best


@kernel
def _move(start: int, stop: int, rows: Rows, themes: Ints, lead: Longs, totals: Longs, adjacent: Ints) -> int:
    starts, ends, neighbours, weights = rows
    moved = 0
    for x in range(start, stop):
        if lead[x] >= 0:
            continue
        # Links to unplaced papers add up in the spare last total.
        count = 0
        for link in range(starts[x], ends[x]):
            theme = themes[neighbours[link]]
            adjacent[count] = theme
            count += totals[theme] == 0
            totals[theme] += weights[link] + 1
        totals[-1] = 0
        own, rival, most, second = themes[x], -1, 0, 0
        held = totals[own]
        for place in range(count):
            theme = adjacent[place]
            total, totals[theme] = totals[theme], 0
            if theme == own:
                continue
            if total > most or (total == most and theme < rival):
                rival, most, second = theme, total, most
            elif total > second:
                second = total
        if most <= held:
            lead[x] = held - most
            continue
        themes[x], lead[x] = rival, most - (held if held > second else second)
        moved += 1
        for link in range(starts[x], ends[x]):
            y = neighbours[link]
            # The move may strengthen a rival of y's theme, and it adds to or takes from that theme itself.
            loss = -1 if themes[y] == rival else 2 if themes[y] == own else 1
            lead[y] -= loss * (weights[link] + 1)
    return moved


@kernel
def _typical(
    start: int, stop: int, rows: Rows, unit: int, themes: Ints, typicality: NDArray[np.float32]
) -> None:
    starts, ends, neighbours, weights = rows
    for x in range(start, stop):
        inside, total, count = 0, 0, 0
        for link in range(starts[x], ends[x]):
            same = themes[neighbours[link]] == themes[x]
            total += weights[link] + unit
            inside += same * (weights[link] + unit)
            count += same
        if count:
            typicality[x] = inside / total * count / (count + _TYPICAL_LINKS)
