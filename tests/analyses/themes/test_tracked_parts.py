"""The default method's parts, against answers worked out on paper and against slow, obvious twins."""

import re
from collections import Counter
from itertools import product

import numpy as np
import polars as pl
import pytest
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import themeline
from themeline.analyses.themes.tracked.areas import group_themes
from themeline.analyses.themes.tracked.consensus import Votes
from themeline.analyses.themes.tracked.louvain import Graph, contract, louvain
from themeline.analyses.themes.tracked.neighbours import nearest, unit_vectors
from themeline.analyses.themes.tracked.placement import Forces, reindex, within_rules
from themeline.analyses.themes.tracked.resampling import _join_mingled, _thinned, draw_luck, paper_keys
from themeline.analyses.themes.tracked.sparse import overlaps
from themeline.analyses.themes.tracked.support import Support
from themeline.analyses.themes.tracked.words import count_words
from themeline.analyses.themes.tracking import compare

NODES = 10
NONE = np.empty(0, np.int32)
networks = arrays(np.int64, (NODES, NODES), elements=st.sampled_from([0, 0, 1, 3]), fill=st.nothing()).map(
    lambda links: np.triu(links, 1) + np.triu(links, 1).T
)
partitions = arrays(np.int32, NODES, elements=st.integers(-1, 3), fill=st.nothing())


def ints(*values):
    return np.array(values, np.int32)


def graph_of(links):
    return Graph.of(sp.csr_array(np.asarray(links, np.float32)))


def dense(graph):
    return sp.csr_array((graph.weights, graph.others, graph.starts), (len(graph.masses),) * 2).toarray()


def words_of(titles):
    frame = pl.DataFrame({"id": [f"{n:03}" for n in range(len(titles))], "year": 2000, "title": titles})
    return count_words(themeline.read(frame)).toarray().astype(int)


def test_words_ignore_case_plurals_punctuation_and_function_words():
    counts = words_of(["The Solar–cells of glass", "solar cell, with GLASS", "太陽電池", "電池"])
    # A title counts twice, so each shared word adds 4.
    assert (counts @ counts.T).tolist() == [[12, 12, 0, 0], [12, 12, 0, 0], [0, 0, 16, 8], [0, 0, 8, 8]]


def test_word_counts_equal_their_slow_twin():
    random = np.random.default_rng(0)
    titles = ["x " + "".join(random.choice(list("kzés3 -"), 60)) for _ in range(40)]
    found = (re.findall(r"[^\W\d]\w*", title) for title in titles)
    slow = [
        Counter(
            re.sub(r"(?<!s)s$", "", w) if len(w.encode()) > 3 else w for w in words if len(w.encode()) > 1
        )
        for words in found
    ]
    counts = words_of(titles)
    assert (counts @ counts.T).tolist() == [[4 * sum(a[w] * b[w] for w in a) for b in slow] for a in slow]


@given(arrays(np.uint8, (8, 6), elements=st.integers(0, 3), fill=st.nothing()), st.integers(1, 6))
def test_unit_vectors_equal_their_slow_twin(counts, most):
    holders = (counts > 0).sum(0)
    weights = np.sqrt(counts.astype(float)) * np.round(16 * np.log(10 / holders.clip(2)))
    weights = np.floor(255 * weights / np.sqrt((weights**2).sum(1, keepdims=True) + 1) + 0.5) * (holders > 1)
    np.put_along_axis(weights, np.argsort(-weights, 1, kind="stable")[:, most:], 0, 1)
    assert np.array_equal(unit_vectors(sp.csr_array(counts), 1, most).toarray(), weights)


@given(arrays(np.uint8, (3, 9, 3), elements=st.integers(0, 2), fill=st.nothing()), st.integers(1, 9))
def test_nearest_equals_its_slow_twin(kinds, longest):
    found, similarity, reasons = nearest([sp.csr_array(kind) for kind in kinds], 2, 3, longest)
    listed = kinds.astype(int)
    np.put_along_axis(listed, np.argsort(-listed, 1, kind="stable")[:, longest:], 0, 1)
    products = kinds @ listed.transpose(0, 2, 1)
    for row in range(2, 9):
        total = products.sum(0)[row]
        best = sorted((n for n in range(9) if n != row and total[n]), key=lambda n: -total[n])[:3]
        assert found[row - 2].tolist() == best + [-1] * (3 - len(best))
        assert similarity[row - 2, : len(best)] == pytest.approx(total[best] / 255**2)
        assert reasons[row - 2, : len(best)].tolist() == products[:, row, best].argmax(0).tolist()


@given(networks, partitions)
def test_contraction_equals_a_matrix_product(links, groups):
    members = (groups[:, None] == np.arange(groups.max() + 1)).astype(int)
    expected = members.T @ links @ members
    np.fill_diagonal(expected, 0)
    small = contract(graph_of(links), groups)
    assert np.array_equal(dense(small), expected)
    assert small.masses == pytest.approx(graph_of(links).masses @ members)


def test_louvain_finds_the_best_of_all_partitions_of_two_joined_triangles():
    links = np.kron(np.eye(2), 1 - np.eye(3))
    links[2, 3] = links[3, 2] = 1
    surplus = (links - np.outer(links.sum(0), links.sum(0)) / 14) / 14
    best = max(surplus[np.equal.outer(groups, groups)].sum() for groups in product(range(3), repeat=6))
    groups = louvain(graph_of(links), 1, np.arange(6, dtype=np.int32))
    assert surplus[np.equal.outer(groups, groups)].sum() == pytest.approx(best) == 5 / 14


def test_a_resample_keeps_its_share_of_links_both_ways_whatever_other_papers_there_are():
    def kept(ids):
        whole, luck = graph_of(1 - np.eye(len(ids))), draw_luck(paper_keys(ids), 7)
        return dense(_thinned(whole, luck, 0.9, np.zeros(len(ids), np.int32)))

    ids = [f"p{n}" for n in range(100)]
    assert np.array_equal(kept(ids), kept(ids).T)
    assert kept(ids).sum() / 9900 == pytest.approx(0.9, abs=0.02)
    assert np.array_equal(kept(ids)[5:, 5:], kept(ids[5:]))


def test_groups_that_cite_each_other_like_themselves_are_joined():
    links = np.kron([[1, 1, 0.1], [1, 1, 0.1], [0.1, 0.1, 1]], np.ones((6, 6))) * (1 - np.eye(18))
    citations = graph_of(links)._replace(masses=links.sum(0))
    assert _join_mingled(citations, np.repeat(ints(0, 1, 2), 6)).tolist() == [0] * 12 + [1] * 6


def test_a_majority_joins_themes_and_the_past_tips_a_near_tie():
    apart, joined = ints(0, 0, 1, 1), ints(0, 0, 0, 0)
    assert Votes([joined] * 3 + [apart] * 2, 1).merge(apart, NONE).tolist() == [0, 0, 0, 0]
    assert Votes([joined] * 2 + [apart] * 3, 1).merge(apart, NONE).tolist() == [0, 0, 1, 1]
    assert Votes([joined] * 2 + [apart] * 3, 1).merge(apart, joined).tolist() == [0, 0, 0, 0]
    assert Votes([apart] * 5, 1).merge(apart, joined).tolist() == [0, 0, 1, 1]


@given(partitions, partitions)
def test_the_rules_are_those_that_tmc_counts(before, after):
    flows = overlaps(before, after).toarray()
    if flows.any():
        broken = 100 * flows[~within_rules(flows)].sum() / flows.sum()
        assert broken == pytest.approx(compare(before, after).tmc())


@given(networks, partitions, partitions, partitions)
def test_reindexing_equals_its_slow_twin(links, themes, voter, past):
    themes[0], areas = 3, ints(0, 0, 1, 1)
    bonus = np.random.default_rng(0).random((5, 4))
    members = themes[:, None] == np.arange(4)
    company = (np.equal.outer(voter, voter) & (voter >= 0)) @ (members / members.sum(0).clip(1))
    reach = np.eye(4) + 1.5 * np.equal.outer(areas, areas)
    chance, slow = links.sum(0) @ members / (links.sum() or 1), themes.copy()
    for paper in range(NODES):
        pull = links[paper] @ (slow[:, None] == np.arange(4))
        scores = (pull - pull.sum() * chance) @ reach + 2 * company[paper] + bonus[past[paper]]
        slow[paper] = np.where(pull > 0, scores, -np.inf).argmax() if pull.any() else -1
    moves = np.count_nonzero(slow != themes)
    assert reindex(graph_of(links), Votes([voter], 1), themes, Forces(2.0, areas, past, bonus)) == moves
    assert np.array_equal(themes, slow)


def test_areas_are_at_most_25_even_if_no_theme_is_linked_to_another():
    graph = graph_of(np.zeros((80, 80)))._replace(masses=np.ones(80))
    assert len(set(group_themes(graph, np.empty(0)))) == 25


def test_the_past_decides_between_equally_good_areas():
    ring = graph_of(np.roll(np.eye(4), 1, 0) + np.roll(np.eye(4), -1, 0))._replace(masses=np.ones(4))
    for earlier in ([0, 0, 1, 1], [0, 1, 1, 0]):
        areas = group_themes(ring, 10 * np.eye(2)[earlier])
        assert np.array_equal(np.equal.outer(areas, areas), np.equal.outer(earlier, earlier))


def test_support_worked_out_on_paper():
    split, whole = ints(1, 1, 1, 1, 2, 2), ints(1, 1, 1, 1, 1, 1)
    votes = Votes([split, split, whole, ints(1, 1, 1, 2, 2, 2)], 1)
    two, one = Support(votes, split), Support(votes, whole)
    assert two.themes == pytest.approx({1: (2 + 4 / 6 + 3 / 4) / 4, 2: (2 + 2 / 6 + 2 / 3) / 4})
    assert two.agreement().tolist() == [1, 1, 1, 0.75, 1, 1]
    assert two.births(one) == pytest.approx({2: (2 + 0 + 2 / 3) / 4})
    assert one.absorptions(two) == pytest.approx({2: two.themes[2] / 4})


@given(networks, partitions)
def test_halving_equals_its_slow_twin(links, themes):
    # Unequal weights, so that no two rivals tie.
    links = (links > 0) * 2.0 ** np.arange(NODES)
    luck = draw_luck(np.arange(NODES, dtype=np.uint64), 1)
    found = Support(Votes([themes], 1), themes).papers(graph_of(links), luck)
    assert np.array_equal(np.isnan(found), themes < 0)
    for paper in np.flatnonzero(themes >= 0):
        members = themes[:, None] == np.arange(5)
        rival = np.where(members[paper], -1, links[paper] @ members).argmax()
        signed = links[paper] * (1 * (themes == themes[paper]) - (themes == rival))
        halves = [signed @ (luck[paper] * luck >> 24 + half & 1) > 0 for half in range(16)]
        assert found[paper] == np.mean(halves)
