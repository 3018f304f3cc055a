import os
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from themeline.analyses.themes.eqrank import eqrank, eqrank_themes, heaviest_links, reindex
from themeline.analyses.themes.links import Links
from themeline.analyses.themes.view import times_cited
from themeline.core.corpus import ReferenceLists

EPSILON = Fraction(1, 10**9)


def lists_of(papers, citations):
    citing, cited = np.array(sorted(citations), np.int64).reshape(-1, 2).T
    return ReferenceLists(np.searchsorted(citing, np.arange(papers + 1)), cited.astype(np.int32))


def grown(papers, citations, mix=0.9):
    links = Links(lists_of(papers, citations), papers, mix)
    links.grow(papers)
    return links


def weights_of(links):
    """Without ε."""
    rows = [range(links.starts[x], links.ends[x]) for x in range(links.size)]
    found = [((x, links.neighbours[at]), links.weights[at]) for x, row in enumerate(rows) for at in row]
    assert len(dict(found)) == len(found)
    return {pair: Fraction(int(weight), links.unit) for pair, weight in found}


def slow_weights(size, citations, mix):
    a = np.zeros((size, size), int)
    for x, y in citations:
        if max(x, y) < size:
            a[x, y] = 1
    co_citation, coupling = a.T @ a, a @ a.T
    return {
        (x, y): mix * int(co_citation[x, y]) + (1 - mix) * int(coupling[x, y])
        for x, y in np.argwhere(a + a.T).tolist()
    }


def slow_heaviest(size, weights):
    rows = [[(-weight, y) for (z, y), weight in weights.items() if z == x] for x in range(size)]
    return [min(row)[1] if row else -1 for row in rows]


def slow_eqrank(heaviest):
    def cycle(paper):
        chain = []
        while paper not in chain:
            chain.append(paper)
            paper = heaviest[paper]
        return min(chain[chain.index(paper) :])

    ends = [cycle(paper) if heaviest[paper] >= 0 else None for paper in range(len(heaviest))]
    order = sorted(set(ends) - {None})
    return [-1 if end is None else order.index(end) for end in ends]


def slow_reindex(weights, themes, least):
    moves = []
    while True:
        sizes = Counter(themes)
        themes = [theme if sizes[theme] >= least else -1 for theme in themes]
        while True:
            moved = 0
            for x in range(len(themes)):
                totals = defaultdict(Fraction)
                for (z, y), weight in weights.items():
                    if z == x and themes[y] >= 0:
                        totals[themes[y]] += weight + EPSILON
                best = max(sorted(totals), key=totals.get, default=-1)
                if totals[best] > totals[themes[x]]:
                    themes[x] = best
                    moved += 1
            if not moved:
                break
            moves.append(moved)
        if all(size >= least for theme, size in Counter(themes).items() if theme >= 0):
            return themes, [*moves, 0]


@st.composite
def graphs(draw, most=30):
    """Any citations: mutual, to later papers, and to two works outside."""
    papers = draw(st.integers(1, most))
    density = draw(st.sampled_from([0.03, 0.08, 0.2, 0.6]))
    cites = np.random.default_rng(draw(st.integers(0, 10**6))).random((papers, papers + 2)) < density
    return papers, {(x, y) for x, y in np.argwhere(cites).tolist() if x != y}


def test_weights_worked_out_on_paper():
    # 2 and 3 cite both 0 and 1, and 1 cites 0. Papers 2 and 3 share references but no link.
    weights = weights_of(grown(4, {(1, 0), (2, 0), (2, 1), (3, 0), (3, 1)}))
    tenths = {(x, y): weight * 10 for (x, y), weight in weights.items() if x < y}
    assert tenths == {(0, 1): 18, (0, 2): 0, (0, 3): 0, (1, 2): 1, (1, 3): 1}


@settings(max_examples=150)
@given(graphs(), st.sampled_from(["9/10", "0", "1", "1/3"]), st.data())
def test_growing_weights_equal_the_matrix_products(graph, mix, data):
    papers, citations = graph
    sizes = sorted(data.draw(st.sets(st.integers(1, papers), min_size=1, max_size=4)))
    links = Links(lists_of(papers, citations), sizes[-1], float(Fraction(mix)))
    for size in sizes:
        links.grow(size)
        assert weights_of(links) == slow_weights(size, citations, Fraction(mix))


def test_a_long_reference_list_is_searched_with_the_same_result():
    citations = {(x, y) for x in (70, 130) for y in range(140) if y != x}
    citations |= {(x, (x * 7 + 1) % 140) for x in range(140)} | {(x, 70) for x in range(0, 140, 3)}
    links = Links(lists_of(140, citations), 140, 0.9)
    for size in (80, 140):
        links.grow(size)
        assert weights_of(links) == slow_weights(size, citations, Fraction(9, 10))


@settings(max_examples=150)
@given(graphs(), st.integers(1, 6))
def test_each_step_equals_its_slow_twin(graph, least):
    links, weights = grown(*graph), slow_weights(*graph, Fraction(9, 10))
    heaviest = heaviest_links(links)
    assert heaviest.tolist() == slow_heaviest(graph[0], weights)
    chains = eqrank(heaviest)
    assert chains.tolist() == slow_eqrank(heaviest.tolist())
    themes, moves = reindex(links, chains, least)
    assert (themes.tolist(), moves) == slow_reindex(weights, chains.tolist(), least)


@given(graphs(), st.integers(1, 4), st.integers(0, 1000))
def test_reindexing_from_any_start_equals_its_slow_twin(graph, least, seed):
    start = np.random.default_rng(seed).integers(-1, 6, graph[0], np.int32)
    themes, moves = reindex(grown(*graph), start, least)
    weights = slow_weights(*graph, Fraction(9, 10))
    assert (themes.tolist(), moves) == slow_reindex(weights, start.tolist(), least)


def all_partitions(papers):
    return (labels for labels in product(*(range(n + 1) for n in range(papers))))


@given(graphs(most=6))
def test_eqrank_is_the_finest_partition_that_keeps_each_paper_with_its_heaviest_neighbour(graph):
    heaviest = heaviest_links(grown(*graph))
    themes, linked = eqrank(heaviest), np.flatnonzero(heaviest >= 0)

    def obeys(labels):
        return all(labels[x] == labels[heaviest[x]] for x in linked)

    assert obeys(themes)
    together = [(x, y) for x, y in product(linked, linked) if themes[x] == themes[y]]
    for labels in filter(obeys, all_partitions(graph[0])):
        assert all(labels[x] == labels[y] for x, y in together)


def clique(papers):
    return {(x, y) for x in papers for y in papers if x > y}


def test_a_small_theme_joins_its_neighbour_and_a_small_component_stays_unplaced():
    citations = clique(range(5)) | clique(range(5, 8)) | {(7, 0)} | clique(range(8, 11))
    (found,) = eqrank_themes(lists_of(12, citations), [12], 0.9, 4)
    assert found.before_reindexing.tolist() == [1] * 5 + [2] * 3 + [3] * 3 + [-1]
    assert found.theme.tolist() == [1] * 8 + [-1] * 4
    assert found.moves == [1, 2, 0]
    assert found.evidence.to_list() == ["citations"] * 8 + [None] * 4
    # Paper 0 has five links and paper 5 two, all inside the theme.
    assert found.typicality[[0, 5]] == pytest.approx([5 / 10, 2 / 7])


def test_threads_and_call_sizes_change_nothing(monkeypatch):
    random = np.random.default_rng(0)
    citing = random.integers(0, 9000, 40_000)
    citations = {(x, y) for x, y in zip(citing, abs(citing - random.integers(-3, 30, 40_000)), strict=True)}
    lists = lists_of(9000, {(x, y) for x, y in citations if x != y})
    monkeypatch.setenv("THEMELINE_THREADS", "1")
    plain = eqrank_themes(lists, [4000, 9000], 0.9, 10)
    monkeypatch.setenv("THEMELINE_THREADS", "4")
    monkeypatch.setattr("themeline.graph.adjacency._MOST_NODES", 400)
    for one, other in zip(plain, eqrank_themes(lists, [4000, 9000], 0.9, 10), strict=True):
        assert one.theme.max() > 10
        assert (one.theme == other.theme).all()
        assert one.moves == other.moves


def test_hubs_are_weighed_exactly():
    # The last paper cites all the others, and each of them cites the first.
    count = 100_000
    links = grown(count + 1, {(x, 0) for x in range(1, count)} | {(count, x) for x in range(count)})
    tenths = links.weights * 10 // links.unit
    assert tenths[links.starts[5] : links.ends[5]].tolist() == [9, 1]
    assert set(eqrank(heaviest_links(links)).tolist()) == {0}


@given(graphs())
def test_batches_count_every_citation_once(graph):
    papers, citations = graph
    lists = lists_of(*graph)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("themeline.analyses.themes.view._BATCH", 7)
        cited = times_cited(lists, papers)
    assert cited.tolist() == [sum(y == paper for _, y in citations) for paper in range(papers)]


@pytest.mark.skipif(os.name != "posix", reason="needs sparse files")
def test_positions_past_two_to_the_31_do_not_overflow(tmp_path):
    def moved_far(values, name):
        far = np.memmap(tmp_path / name, values.dtype, "w+", shape=2**31 + len(values))
        (tmp_path / name).unlink()
        far[2**31 :] = values
        return np.asarray(far)

    citations = {
        (x, y) for x, y in product(range(12), repeat=2) if y < x and (x // 6 == y // 6 or x == y + 1)
    }
    near, lists = grown(12, citations), lists_of(12, citations)
    lists = ReferenceLists(lists.starts + 2**31, moved_far(lists.works, "works"))
    far = Links(lists, 12, 0.9)
    far.starts += 2**31
    far.ends += 2**31
    for name in ("neighbours", "weights", "_roles", "_twins"):
        setattr(far, name, moved_far(getattr(far, name), name))
    far.grow(12)
    assert weights_of(far) == weights_of(near)
    assert reindex(far, eqrank(heaviest_links(far)), 2)[0].tolist() == [0] * 6 + [1] * 6
    assert times_cited(lists, 12).sum() == len(citations)
