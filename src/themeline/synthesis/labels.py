"""A label for every theme and area: distinctive, unlike any other, and steady while its theme is."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from themeline.corpus import Corpus
from themeline.kernels import Ints
from themeline.synthesis.phrases import read_phrases
from themeline.synthesis.ranking import Candidate, rank_phrases
from themeline.synthesis.view import LEVELS, View, leaders

SCHEMA = pl.Schema(
    {
        "level": pl.String(),
        "snapshot": pl.Int32(),
        "id": pl.Int32(),
        "label": pl.String(),
        "phrases": pl.List(pl.String),
    }
)

# Of a larger snapshot, about so many titles are read, but never fewer a theme than the second figure.
_TITLES, _TITLES_A_THEME = 300_000, 30
_ABSTRACTS_A_THEME = 8
_PHRASES = 8
_LONGEST_LABEL = 52
# A second phrase must score this share of the first, and a label stays while it scores this share of the best.
_SECOND = {"theme": 0.4, "area": 0.15}
_STAYS = 0.5

_Group = tuple[str, int]


class _Label(NamedTuple):
    text: str
    keys: tuple[str, ...]


def label_themes(corpus: Corpus, views: Sequence[View], cited: Sequence[Ints]) -> pl.DataFrame:
    """The label and the characteristic phrases of each theme and area in each snapshot."""
    samples = [_sample(view) for view in views]
    titles, abstracts = np.zeros((2, len(corpus.reference_lists.starts)), np.bool_)
    for sample in samples:
        titles[sample["paper"].to_numpy()] = True
        abstracts[sample.filter("abstract")["paper"].to_numpy()] = True
    if not titles.any():
        return SCHEMA.to_frame()
    phrases = read_phrases(corpus, titles, abstracts)
    rows = []
    labels: dict[_Group, _Label] = {}
    for view, sample, counts in zip(views, samples, cited, strict=True):
        ranked = rank_phrases(phrases, sample)
        groups = {
            (level, key): ranked.get((level, key), [])
            for level in reversed(LEVELS)
            for key in sample[level].unique().sort()
            if key >= 0
        }
        if nameless := _relabel(labels, groups):
            labels |= _after_papers(corpus, view, counts, nameless)
        for group, candidates in groups.items():
            rows.append((group[0], view.year, group[1], labels[group].text, _distinct(candidates)))
    return pl.DataFrame(rows, schema=SCHEMA, orient="row")


def _sample(view: View) -> pl.DataFrame:
    """The papers whose words are read: all of them, or an even spread of each theme's."""
    sizes = np.bincount(view.theme[view.theme >= 0])
    most = len(view.theme)
    if sizes.sum() > _TITLES:
        most = max(_TITLES_A_THEME, _TITLES // np.count_nonzero(sizes))
    # Multiples of the golden ratio spread evenly over the years, and pick the same papers in every snapshot.
    papers, ranks = leaders(view.theme, np.arange(len(view.theme)) * (5**0.5 - 1) / 2 % 1, most)
    size = sizes[view.theme[papers]]
    return pl.DataFrame(
        {
            "paper": papers.astype(np.int32),
            "theme": view.theme[papers],
            "area": view.area[papers],
            # Whole numbers add up alike in any order.
            "weight": 100 * size // np.minimum(size, most),
            "abstract": ranks <= _ABSTRACTS_A_THEME,
        }
    )


def _relabel(labels: dict[_Group, _Label], groups: dict[_Group, list[Candidate]]) -> list[_Group]:
    """Gives a label to each group that has none that still fits, and returns those for which none is left.

    `labels` also holds the last labels of themes that are gone, and those are not given again.
    """
    for group, candidates in groups.items():
        if group in labels and not _still_fits(labels[group], candidates):
            del labels[group]
    taken = {frozenset(label.keys) for label in labels.values()}
    leads = {(group[0], labels[group].keys[0]) for group in groups if group in labels}
    nameless = []
    # Themes choose before areas, and the one with the strongest claim first.
    waiting = [group for group in groups if group not in labels]
    for group in sorted(
        waiting, key=lambda g: (g[0] == "area", -max((c.score for c in groups[g]), default=0))
    ):
        for choice in _choices(group[0], groups[group]):
            keys = tuple(candidate.key for candidate in choice)
            if frozenset(keys) not in taken and (len(keys) > 1 or (group[0], keys[0]) not in leads):
                labels[group] = _Label(
                    "; ".join([_capitalised(choice[0].text), *(c.text for c in choice[1:])]), keys
                )
                taken.add(frozenset(keys))
                leads.add((group[0], keys[0]))
                break
        else:
            nameless.append(group)
    return nameless


def _still_fits(label: _Label, candidates: list[Candidate]) -> bool:
    scores = {candidate.key: candidate.score for candidate in candidates}
    best = [candidate.score for candidate in candidates if candidate.several][: len(label.keys)]
    return all(key in scores for key in label.keys) and sum(
        scores[key] for key in label.keys
    ) >= _STAYS * sum(best)


def _choices(level: str, candidates: list[Candidate]) -> Iterator[tuple[Candidate, ...]]:
    """Possible labels, best first: a phrase of several words, and maybe another that adds to it."""
    for first in sorted(candidates, key=lambda candidate: not candidate.several):
        others = [
            other
            for other in candidates
            if not _overlap(first, other)
            and (other.several or other.text != other.text.lower())
            and len(first.text) + len(other.text) + 2 <= _LONGEST_LABEL
        ]
        if level == "area":
            others.sort(key=lambda other: -other.score * (1 if other.home == first.home else 2))
        strong = [other for other in others if other.score >= _SECOND[level] * first.score]
        yield from ((first, other) for other in strong)
        yield (first,)
        yield from ((first, other) for other in others if other not in strong)


def _overlap(one: Candidate, other: Candidate) -> bool:
    """Whether two phrases share a word, or one is the other's initials."""
    return any(
        any(stem in b.key for stem in a.stems if len(stem) > 3)
        or a.key in b.key
        or any(len(stem) > 1 and stem in _initials(b.text) for stem in a.stems)
        for a, b in ((one, other), (other, one))
    )


def _initials(text: str) -> str:
    return "".join(word[:1] for word in re.split("[ -]", text.lower()))


def _distinct(candidates: list[Candidate]) -> list[str]:
    """The best phrases of several words, without those that lie within a better one or around it."""
    kept: list[Candidate] = []
    for candidate in candidates:
        if candidate.several and not any(
            candidate.key in other.key or other.key in candidate.key for other in kept
        ):
            kept.append(candidate)
            if len(kept) == _PHRASES:
                break
    return [candidate.text for candidate in kept]


def _capitalised(text: str) -> str:
    """Leaves alone first words whose case has a meaning, such as fMRI and p-adic."""
    return text[0].upper() + text[1:] if re.match(r"[a-z]{3}[a-z'-]*(?: |$)", text) else text


def _after_papers(corpus: Corpus, view: View, cited: Ints, groups: list[_Group]) -> dict[_Group, _Label]:
    """Labels for groups without words: the id of the most cited paper."""
    names = {}
    for level in LEVELS:
        papers, _ = leaders(view.level(level), cited, 1)
        for key, name in zip(view.level(level)[papers].tolist(), corpus.ids.gather(papers), strict=True):
            names[level, key] = f"{level.capitalize()} around {name}"
    return {group: _Label(names[group], (names[group],)) for group in groups}
