import re
from collections import Counter

import numpy as np
import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from themeline.text import scanning
from themeline.text.tokens import FIELD_END, Phrases, Text, distinct, keys_of
from themeline.text.words import key_of, words_of

WORDS = st.sampled_from(["sea", "Seas", "bed", "seabed", "map", "maps", "colour", "color", "ß", "Bay's"])
GAPS = st.sampled_from([" ", " ", "-", "\t", "\n", ", ", ". ", " - ", " ("])
DOCUMENTS = st.lists(
    st.lists(st.tuples(WORDS, GAPS), max_size=12).map(lambda pairs: "".join(map("".join, pairs)))
)
NAMES = st.lists(st.lists(WORDS, min_size=1, max_size=3).map(" ".join), max_size=6)


def text_of(documents):
    return Text(pl.Series(documents, dtype=pl.String) + FIELD_END)


@given(st.text(st.characters(codec="utf-8", max_codepoint=0x2FFF) | st.sampled_from("s'’ -1")))
def test_the_scanner_finds_the_words_that_a_pattern_finds(document):
    text = text_of([document])
    words = np.arange(len(text.starts))
    assert text.spellings(words, words) == words_of(document)


@given(DOCUMENTS, NAMES)
def test_the_search_finds_what_trying_every_run_of_words_finds(documents, names):
    wanted, expected = set(map(key_of, names)), []
    for row, document in enumerate(documents):
        for clause in re.split(r"[,.(\n]| - ", document):
            words = words_of(clause)
            runs = (words[a:b] for a in range(len(words)) for b in range(a + 1, len(words) + 1))
            expected += [(row, key) for run in runs if (key := key_of(" ".join(run))) in wanted]
    text = text_of(documents)
    firsts, lasts, _ = text.find(Phrases.of(keys_of(pl.Series(names, dtype=pl.String)).to_numpy()))
    assert list(zip(text.rows[firsts], map(key_of, text.spellings(firsts, lasts)), strict=True)) == expected


@given(st.lists(st.integers(0, 20) | st.integers(0, 2**64 - 1)))
def test_distinct_keys_are_numbered_as_they_come(keys):
    seen = list(dict.fromkeys(keys))
    numbers, firsts = distinct(np.array(keys, np.uint64))
    assert numbers.tolist() == [seen.index(key) for key in keys]
    assert firsts.tolist() == [keys.index(key) for key in seen]


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2), st.sampled_from([0, 1, 4, 5]))))
def test_each_paper_counts_once(occurrences):
    occurrences.sort(key=lambda occurrence: occurrence[0])
    expected = np.zeros((3, 3), np.int32)
    for bit in (0, 2):
        for (_, group), times in Counter((p, g) for p, g, mark in occurrences if mark >> bit & 1).items():
            expected[group, bit] += 1
            expected[group, 1] += bit == 0 and times > 1
    papers, groups, marks = np.array(occurrences, np.int32).reshape(-1, 3).T.copy()
    counts = np.zeros((3, 3), np.int32)
    scanning.count_once(groups, papers, marks, counts, np.full((3, 2), -1, np.int32))
    assert counts.tolist() == expected.tolist()


def test_units_lie_between_stop_words_and_punctuation():
    text = text_of(
        ["We propose a novel end-to-end speech model, for partially observable games significantly."]
    )
    units = text.spellings(*map(np.flatnonzero, text.edges()))
    assert units == ["end-to-end speech model", "partially observable games"]


def test_a_function_word_makes_no_compound():
    text = text_of(["A rise in variance.", "Scale in-variance."])
    firsts, _, _ = text.find(Phrases.of(keys_of(pl.Series(["invariance"])).to_numpy()))
    assert text.rows[firsts].tolist() == [1]
