"""A label for every theme and area: distinctive, unlike any other, and steady while its theme is."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import polars as pl

from themeline.analyses.labels.phrases import read_phrases
from themeline.analyses.labels.ranking import Candidate, rank_phrases
from themeline.analyses.themes.view import LEVELS, View, leaders
from themeline.core.corpus import Corpus

SCHEMA = pl.Schema({"level": str, "snapshot": pl.Int32, "id": pl.Int32, "label": str, "phrases": list[str]})

# Of a larger snapshot, about so many titles are read, but never fewer a theme than the second figure.
_TITLES, _TITLES_A_THEME = 300_000, 20
# So many abstracts a snapshot show how words are cased.
_ABSTRACTS, _ABSTRACTS_A_THEME = 1500, 3
# So many phrases are listed, and so many tried in pairs for a label.
_PHRASES, _PAIRED = 8, 14
_LONGEST_LABEL = 52
# A second phrase must score this share of the first.
_SECOND = {"theme": 0.33, "area": 0.15}
# A label's first and second phrase stay while they score this share of the best for their place.
_FIRST_STAYS, _SECOND_STAYS = 0.45, 0.3
_CAUGHT_UP = 0.75

_Group = tuple[str, int]


class _Label(NamedTuple):
    text: str
    keys: tuple[str, ...]


def label_themes(corpus: Corpus, views: Sequence[View]) -> pl.DataFrame:
    """The label and the characteristic phrases of each theme and area in each snapshot.

    The phrases of titles and keywords are ranked by how many of a theme's papers use them and how few others
    do (`rank_phrases`). A label is the best one or two that no other theme has taken, and it stays from one
    snapshot to the next until another phrase does far better. It may fit only part of a mixed theme.
    """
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
    for view, sample in zip(views, samples, strict=True):
        ranked = rank_phrases(phrases, sample)
        groups = {
            (level, key): ranked.get((level, key), [])
            for level in reversed(LEVELS)
            for key in sample[level].unique().sort()
            if key >= 0
        }
        if nameless := _relabel(labels, groups):
            labels |= _after_papers(corpus, view, nameless)
        for group, candidates in groups.items():
            rows.append((group[0], view.year, group[1], labels[group].text, _distinct(candidates)))
    return pl.DataFrame(rows, schema=SCHEMA, orient="row")


def _sample(view: View) -> pl.DataFrame:
    """The papers whose words are read: all of them, or an even spread of each theme's."""
    sizes = np.bincount(view.theme[view.theme >= 0])
    count, most = max(1, int(np.count_nonzero(sizes))), len(view.theme)
    if sizes.sum() > _TITLES:
        most = max(_TITLES_A_THEME, _TITLES // count)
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
            "abstract": ranks <= max(_ABSTRACTS_A_THEME, _ABSTRACTS // count),
        }
    )


def _relabel(labels: dict[_Group, _Label], groups: dict[_Group, list[Candidate]]) -> list[_Group]:
    """Gives a label to each group that has none that still fits, and returns those for which none is left.

    `labels` also holds the last labels of themes that are gone, and those are not given again.
    """
    kept = {group: _still_fitting(labels[group], groups[group]) for group in groups if group in labels}
    for group, keys in kept.items():
        if keys != labels[group].keys or _says_too_little(keys, groups[group]):
            del labels[group]
    taken = {frozenset(label.keys) for label in labels.values()}
    leads = {(group[0], keys[0]): group for group, keys in kept.items() if keys}
    nameless = []
    # Themes choose before areas, and the one with the strongest claim first.
    strength = {
        group: groups[group][0].score if groups[group] else 0 for group in groups if group not in labels
    }
    for group in sorted(strength, key=lambda group: (group[0] == "area", -strength[group])):
        free = [
            candidate for candidate in groups[group] if leads.get((group[0], candidate.key), group) == group
        ]
        choices = _choices(group[0], free, kept.get(group, ()))
        if choice := next((c for c in choices if frozenset(part.key for part in c) not in taken), None):
            keys, texts = tuple(part.key for part in choice), "; ".join(part.text for part in choice)
            labels[group] = _Label(_capitalised(texts), keys)
            taken.add(frozenset(keys))
            leads[group[0], keys[0]] = group
        else:
            nameless.append(group)
    return nameless


def _still_fitting(label: _Label, candidates: list[Candidate]) -> tuple[str, ...]:
    """The label's phrases, from the first on, as long as no other would do far better in their place."""
    by_key = {candidate.key: candidate for candidate in candidates}
    for place, key in enumerate(label.keys):
        if key not in by_key:
            return label.keys[:place]
        for rival in candidates:
            # The label's own second phrase must lead by as much as any rival for second place.
            share = _SECOND_STAYS if place or rival.key in label.keys else _FIRST_STAYS
            outdone = share * rival.score > by_key[key].score
            if outdone and (not place or _go_together(by_key[label.keys[0]], rival)):
                return label.keys[:place]
    return label.keys


def _says_too_little(keys: tuple[str, ...], candidates: list[Candidate]) -> bool:
    """Whether a phrase that stands alone has been caught up by another."""
    first = next(candidate for candidate in candidates if candidate.key == keys[0])
    close = (other for other in candidates if other.score >= _CAUGHT_UP * first.score)
    return len(keys) == 1 and any(_go_together(first, other) for other in close)


def _choices(
    level: str, candidates: list[Candidate], kept: tuple[str, ...]
) -> Iterator[tuple[Candidate, ...]]:
    """Possible labels, best first: a phrase of several words, maybe with a phrase or word that adds to it."""

    def merit(choice: tuple[Candidate, ...]) -> tuple[bool, bool, float]:
        first, last = choice[0], choice[-1]
        # An area's two phrases had better come from different themes.
        variety = 1 if last.home == first.home else 1.5
        second = _SECOND[level] * first.score if last is first else variety * last.score
        return first.several or last.several, first.key in kept or last.key in kept, first.score + second

    def precedence(part: Candidate) -> tuple[bool, float]:
        return part.key not in kept, -part.score * (1.5 if part.several else 1)

    choices: list[tuple[Candidate, ...]] = [*combinations(candidates[:_PAIRED], 2), *zip(candidates)]
    for choice in sorted(choices, key=merit, reverse=True):
        if len(choice) == 1 or _go_together(*choice):
            yield tuple(sorted(choice, key=precedence))


def _go_together(one: Candidate, other: Candidate) -> bool:
    fit = len(one.text) + len(other.text) + 2 <= _LONGEST_LABEL
    return fit and (one.several or other.several) and not _repeats(one, other) and not _repeats(other, one)


def _repeats(one: Candidate, other: Candidate) -> bool:
    """Whether a word of `one` lies in `other`, or is an abbreviation of it."""
    if one.key in other.key or any(stem in other.key for stem in one.stems if len(stem) > 3):
        return True
    initials = [word[:1] for word in re.split("[ -]", other.text.lower())]
    capitals = (set(short.lower()) for short in re.findall("[A-Z]{2,}", one.text))
    return any(len(letters.intersection(initials)) >= max(2, len(letters) - 1) for letters in capitals)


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
    return text[0].upper() + text[1:] if re.match(r"[a-z]{3,}\b", text) else text


def _after_papers(corpus: Corpus, view: View, groups: list[_Group]) -> dict[_Group, _Label]:
    """Labels for groups without words: the id of the most cited paper."""
    names = {}
    for level in LEVELS:
        papers, _ = leaders(view.level(level), view.cited, 1)
        for key, name in zip(view.level(level)[papers].tolist(), corpus.ids.gather(papers), strict=True):
            names[level, key] = f"{level.capitalize()} around {name}"
    return {group: _Label(names[group], (names[group],)) for group in groups}
