"""The default method's parts, against answers worked out on paper and against slow, obvious twins."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np
import polars as pl
import pytest
import scipy.sparse as sp
from hypothesis import given
from small_graphs import NODES, NONE, graph_of, ints, networks, partitions

import themeline
from themeline.analyses.themes.tracked import tuning
from themeline.analyses.themes.tracked.areas import area_count, group_themes
from themeline.analyses.themes.tracked.consensus import Ensemble
from themeline.analyses.themes.tracked.likeness import closeness, likeness, products
from themeline.analyses.themes.tracked.placement import reindex
from themeline.analyses.themes.tracked.resampling import _merge_cross_citing
from themeline.analyses.themes.tracked.support import Support
from themeline.analyses.themes.tracked.words import count_words
from themeline.analyses.themes.tracking import compare, within_rules
from themeline.graph.partitions import contingency
from themeline.graph.sampling import node_hashes
from themeline.text.words import stem


def words_of(titles):
    frame = pl.DataFrame({"id": [f"{n:03}" for n in range(len(titles))], "year": 2000, "title": titles})
    return count_words(themeline.read(frame)).toarray().astype(int)


def test_words_ignore_case_plurals_punctuation_and_function_words():
    counts = words_of(["The Solar–cells of glass", "solar cell, with GLASS", "cell: solar"])
    # A title counts twice, so each shared word adds 4. The pair "solar cell" adds 1.
    assert (counts @ counts.T).tolist() == [[13, 13, 8], [13, 13, 8], [8, 8, 8]]


def test_words_are_found_in_a_script_without_spaces():
    counts = words_of(["燃料電池", "電池"])
    assert (counts @ counts.T).tolist() == [[17, 9], [9, 9]]


def test_word_counts_equal_their_slow_twin():
    random = np.random.default_rng(0)
    titles = [
        "x " + " ".join(random.choice(["cell", "cells", "quark", "3", "q", "gluon", "quark-gluon"], 12))
        for _ in range(40)
    ]
    slow = []
    for title in titles:
        words = [stem(w) if len(w) > 1 else "" for w in re.findall(r"\w+", title)]
        slow.append(Counter([*filter(None, 2 * words), *(a + b for a, b in pairwise(words) if a and b)]))
    counts = words_of(titles)
    assert (counts @ counts.T).tolist() == [[sum(a[w] * b[w] for w in a) for b in slow] for a in slow]


def test_groups_that_cite_each_other_like_themselves_are_joined():
    links = np.kron([[1, 1, 0.1], [1, 1, 0.1], [0.1, 0.1, 1]], np.ones((6, 6))) * (1 - np.eye(18))
    citations = graph_of(links)._replace(node_weights=links.sum(0))
    assert _merge_cross_citing(citations, np.repeat(ints(0, 1, 2), 6)).tolist() == [0] * 12 + [1] * 6


def test_a_majority_joins_themes_and_the_past_tips_a_near_tie():
    apart, joined = ints(0, 0, 1, 1), ints(0, 0, 0, 0)
    assert Ensemble([joined] * 3 + [apart] * 2, 1).consensus(apart, NONE).tolist() == [0, 0, 0, 0]
    assert Ensemble([joined] * 2 + [apart] * 3, 1).consensus(apart, NONE).tolist() == [0, 0, 1, 1]
    assert Ensemble([joined] * 2 + [apart] * 3, 1).consensus(apart, joined).tolist() == [0, 0, 0, 0]
    assert Ensemble([apart] * 5, 1).consensus(apart, joined).tolist() == [0, 0, 1, 1]


@given(partitions, partitions)
def test_the_rules_are_those_that_tmc_counts(before, after):
    flows = contingency(before, after).toarray()
    if flows.any():
        broken = 100 * flows[~within_rules(flows)].sum() / flows.sum()
        assert broken == pytest.approx(compare(before, after).tmc())


def test_a_dissolved_theme_has_no_heir():
    assert within_rules(np.array([[5, 0], [0, 0], [0, 5]]))[1].tolist() == [False, False]


@given(networks, partitions, partitions, partitions)
def test_reindexing_equals_its_slow_twin(links, themes, resample, past):
    themes[0], areas = 3, ints(0, 0, 1, 1)
    inertia, pull = np.random.default_rng(0).random((5, 4)), np.random.default_rng(1).random((NODES, 2))
    members = themes[:, None] == np.arange(4)
    consensus = (np.equal.outer(resample, resample) & (resample >= 0)) @ (members / members.sum(0).clip(1))
    reach = np.eye(4) + tuning.AREA_LINK_WEIGHT * np.equal.outer(areas, areas)
    chance, slow = links.sum(0) @ members / (links.sum() or 1), themes.copy()
    for paper in range(NODES):
        to_theme = links[paper] @ (slow[:, None] == np.arange(4))
        scores = (to_theme - to_theme.sum() * chance) @ reach + 2 * consensus[paper] + inertia[past[paper]]
        scores += pull[paper, areas]
        slow[paper] = np.where(to_theme > 0, scores, -np.inf).argmax() if to_theme.any() else -1
    moves = np.count_nonzero(slow != themes)
    assert reindex(graph_of(links), Ensemble([resample], 1), themes, areas, 2.0, past, inertia, pull) == moves
    assert np.array_equal(themes, slow)


def test_areas_are_at_most_20_even_if_no_theme_is_linked_to_another():
    themes = np.arange(80, dtype=np.int32)
    apart = Ensemble([themes], 1)
    areas = group_themes(graph_of(np.zeros((80, 80))), apart, themes, area_count(apart, 80, 1), NONE, 1, 0)
    assert np.bincount(areas).tolist() == [4] * 20


def test_the_past_decides_between_equally_good_areas():
    ring, themes = graph_of(np.roll(np.eye(4), 1, 0) + np.roll(np.eye(4), -1, 0)), ints(0, 1, 2, 3)
    for earlier in (ints(0, 0, 1, 1), ints(0, 1, 1, 1)):
        broad = Ensemble([ints(0, 0, 1, 1), ints(0, 1, 1, 1)], 1)
        areas = group_themes(ring, broad, themes, 2, earlier, 1, 5)
        assert np.array_equal(np.equal.outer(areas, areas), np.equal.outer(earlier, earlier))


def test_words_that_everyone_uses_make_no_themes_alike():
    # The first word is everyone's. The next two are shared by a pair each.
    vectors = sp.csr_array(np.hstack([np.full((4, 1), 5.0), np.repeat(np.eye(2), 2, 0), np.eye(4) / 2]))
    alike = likeness(products(vectors, ints(0, 1, 2, 3)), np.ones(4))
    assert alike == pytest.approx(np.kron(np.eye(2), [[0, 1], [1, 0]]))


def test_a_paper_is_closest_to_the_cluster_that_uses_its_words():
    vectors = sp.csr_array([[1.0, 0], [1, 0], [0, 1], [0.6, 0.8]])
    assert closeness(vectors, ints(0, 0, 1, -1)) == pytest.approx(vectors.toarray() / 0.95)


@given(partitions, partitions, partitions)
def test_company_equals_its_slow_twin(themes, one, other):
    themes[0] = 3
    members = themes[:, None] == np.arange(4)
    together = np.mean([np.equal.outer(labels, labels) & (labels >= 0) for labels in (one, other)], 0)
    slow = together @ members / members.sum(0).clip(1)
    assert Ensemble([one, other], 1).company(themes) == pytest.approx(slow)


def test_support_worked_out_on_paper():
    split, whole = ints(1, 1, 1, 1, 2, 2), ints(1, 1, 1, 1, 1, 1)
    ensemble = Ensemble([split, split, whole, ints(1, 1, 1, 2, 2, 2)], 1)
    two, one = Support(ensemble, split), Support(ensemble, whole)
    assert two.themes == pytest.approx({1: (2 + 4 / 6 + 3 / 4) / 4, 2: (2 + 2 / 6 + 2 / 3) / 4})
    assert two.agreement().tolist() == [1, 1, 1, 0.75, 1, 1]
    assert two.births(one.partition) == pytest.approx({2: (2 + 0 + 2 / 3) / 4})
    assert one.absorptions(two.partition, two.themes) == pytest.approx({2: two.themes[2] / 4})


@given(networks, partitions)
def test_halving_equals_its_slow_twin(links, themes):
    # Unequal weights, so that no two rivals tie.
    links = (links > 0) * 2.0 ** np.arange(NODES)
    hashes = node_hashes(np.arange(NODES, dtype=np.uint64), 1)
    found = Support(Ensemble([themes], 1), themes).papers(graph_of(links), hashes)
    assert np.array_equal(np.isnan(found), themes < 0)
    for paper in np.flatnonzero(themes >= 0):
        members = themes[:, None] == np.arange(5)
        rival = np.where(members[paper], -1, links[paper] @ members).argmax()
        signed = links[paper] * (1 * (themes == themes[paper]) - (themes == rival))
        halves = [signed @ (hashes[paper] * hashes >> 24 + half & 1) > 0 for half in range(16)]
        assert found[paper] == np.mean(halves)
