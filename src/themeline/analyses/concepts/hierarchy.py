"""The containment DAG: which concept extends which."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from themeline.analyses.concepts.vocabulary import Concept
from themeline.text.lexicon import listed_part
from themeline.text.words import (
    CARRIERS,
    FILLER,
    FUNCTION_WORDS,
    NEGATIONS,
    WRAPPERS,
    head_of,
    is_adjective,
    key_of,
    stems_of,
    words_of,
)

_NEGATIONS = (*NEGATIONS, "not", "no")
_PREFIXES = frozenset((*_NEGATIONS, "meta", "super"))
# What is semi-supervised is neither supervised nor its opposite, and there is no "hair theorem".
_NO_KIND = ("semi", "quasi", "pseudo", "no")
_COUNTS = ("single", "multiple")
_MOST_MODIFIED = 5
_STANDING = 0.35
_VERSION = re.compile(r"[a-z]?\d+[a-z]?")
_IDLE = FILLER | WRAPPERS
_SUFFIXES = ("based", "free", "like", "type")


class Link(NamedTuple):
    """Concept number `child` extends `parent`, which is its `head`, its `modifier` or its `contrast`."""

    child: int
    parent: int
    relation: str


class Span(NamedTuple):
    """The words of a name from `start` to before `stop`, which name the concept `parent`."""

    start: int
    stop: int
    parent: int
    relation: str


# The number of the concept with a key, if there is one that can be a parent.
Lookup = Callable[[str], int | None]
Parents = Callable[[str, Lookup, Sequence[Concept]], list[Span]]


def extends(concepts: Sequence[Concept], parents: Parents) -> list[Link]:
    """Links each concept to the nearest concepts whose words lie, in order and adjacent, within its own.

    Shorter children come first, so a parent's own links precede those to it.
    """
    numbers = {key_of(form): number for number, concept in enumerate(concepts) for form in concept.forms}
    numbers |= {phrase.key: number for number, concept in enumerate(concepts) for phrase in concept.members}
    # A parent is shorter than its child. With synonyms that needs saying, and it rules out cycles.
    lengths = [max(len(key_of(form)) for form in concept.forms) for concept in concepts]
    ancestors: dict[int, set[int]] = {}
    links = []

    def shorter(child: int, key: str) -> int | None:
        number = numbers.get(key)
        return number if number is not None and lengths[number] < lengths[child] else None

    for child in sorted(range(len(concepts)), key=lengths.__getitem__):
        relations: dict[int, str] = {}
        for form in concepts[child].forms:
            for span in parents(form, partial(shorter, child), concepts):
                relations[span.parent] = min(span.relation, relations.get(span.parent, span.relation))
        above = set().union(*(ancestors[parent] for parent in relations))
        ancestors[child] = above | relations.keys()
        links += [Link(child, parent, relations[parent]) for parent in sorted(relations.keys() - above)]
    return links


def contained(form: str, concept_of: Lookup, concepts: Sequence[Concept]) -> list[Span]:
    """Every run of the name's words that is a concept."""
    stems, head = stems_of(form), head_of(form)
    spans = []
    for start, stop, key in _runs(stems):
        if (parent := concept_of(key)) is not None:
            negated = (start and stems[start - 1] in _NEGATIONS) or stems[stop : stop + 1] == ("free",)
            spans.append(
                Span(start, stop, parent, "contrast" if negated else "head" if stop == head else "modifier")
            )
    return spans


def _runs(stems: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    return (
        (start, stop, "".join(stems[start:stop])) for start, stop in combinations(range(len(stems) + 1), 2)
    )


def constituents(form: str, concept_of: Lookup, concepts: Sequence[Concept]) -> list[Span]:
    """The concepts that are parts of the name, and not words that merely stand side by side in it."""
    stems = stems_of(form)
    spans = contained(form, concept_of, concepts) + [
        Span(start, stop, parent, "contrast")
        for start, stop, key in _runs(stems)
        for prefix in NEGATIONS
        if key.startswith(prefix) and (parent := concept_of(key.removeprefix(prefix))) is not None
    ]
    words = words_of(form)
    # A subspecies follows its species: "Cervus elaphus nelsoni".
    if len(words) == 3 and form == form.capitalize() and "-" not in form and not any(map(listed_part, words)):
        return [span._replace(relation="head") for span in spans if (span.start, span.stop) == (0, 2)]
    # "Net-50" is a "Net", and a short form that is spelled out may leave its last word twice.
    if _VERSION.fullmatch(stems[-1]) or stems[-2:-1] == stems[-1:]:
        spans = [
            span._replace(relation="head")
            if (span.stop, span.relation) == (len(stems) - 1, "modifier")
            else span
            for span in spans
        ]
    # A parent may bring its own preposition: a "Bayesian mixture of experts" is a "mixture of experts".
    spans = [
        span._replace(relation="head")
        if span.relation == "modifier" and span.start < head_of(form) < span.stop == len(stems)
        else span
        for span in spans
    ]
    compounds = [number for number, part in enumerate(form.split()) for _ in words_of(part)]

    def papers(span: Span) -> int:
        return concepts[span.parent].members[0].uses.papers

    def is_a_thing(span: Span) -> bool:
        """Whether it often ends a phrase, as "continuous-time" and "Chern-Simons" do not."""
        uses = concepts[span.parent].members[0].uses
        return uses.closed + uses.keywords >= _STANDING * uses.brief

    def is_part(span: Span) -> bool:
        start, stop = span.start, span.stop
        if start and stems[start - 1] in _NO_KIND:
            return False
        # "Classification and regression trees" are no regression trees, nor is "shape-from-shading" shading.
        if start and span.relation == "head" and stems[start - 1] in FUNCTION_WORDS - _PREFIXES:
            return False
        # "Non-rigid object tracking" is not the opposite of "rigid object".
        if span.relation == "contrast" and stop != head_of(form) and "free" not in stems:
            return False
        if span.relation == "modifier" and not (len(form.split()) <= _MOST_MODIFIED and is_a_thing(span)):
            return False
        # "Single image" in "single image deblurring" only counts.
        if span.relation == "modifier" and stems[start] in _COUNTS and stop - start == 2:
            return False
        # "State-space model" is no "space model".
        if start and compounds[start - 1] == compounds[start] != compounds[stop - 1]:
            return stems[start - 1] in _PREFIXES
        # Nor has "stochastic variance-reduced gradient" a "stochastic variance".
        if stop < len(stems) and compounds[start] != compounds[stop - 1] == compounds[stop]:
            return stems[stop] in _SUFFIXES or span.relation == "head"
        parent = concepts[span.parent].members[0]
        # A "path integral treatment" is no new thing.
        if span.relation == "modifier" and (start, stop) == (0, len(stems) - 1) and stems[-1] in _IDLE:
            return False
        # A name that is short for a longer one by itself need not be so before another noun.
        if span.relation == "modifier" and parent.stems[:-1] == stems[start:stop]:
            return False
        if not parent.is_written_in(form):
            return False
        if stop - start > 1 or len(parent.stems) > 1 or span.relation == "contrast":
            return True
        if "abbreviation" in concepts[span.parent].sources and "and" not in stems:
            return True
        # One word is easily another sense of itself: a "Steller sea lion" is no lion. So it must be half
        # of the name, and in front of a real noun only if authors single it out.
        if compounds[-1] > 1 and head_of(form) == len(stems):
            return False
        if start and words[start].istitle() and parent.name.islower():
            return False
        singled_out = 5 * parent.uses.keywords >= parent.uses.papers and not stems[start].endswith("ic")
        return span.relation == "head" or (singled_out and stems[-1] not in CARRIERS)

    spans = list(filter(is_part, spans))

    def is_outweighed(span: Span) -> bool:
        # In "Bayesian model averaging" the adjective goes with all that follows.
        is_loose = span.stop - span.start == 2 and is_adjective(stems[span.start])
        return any(
            papers(other) > 5 * papers(span) or (is_loose and other.relation == "head")
            for other in spans
            if other.start < span.start < other.stop < span.stop
            or span.start < other.start < span.stop < other.stop
        )

    spans = [span for span in spans if not is_outweighed(span)]
    return [
        span
        for span in spans
        if not any(
            other.start <= span.start
            and span.stop <= other.stop
            and other.stop - other.start > span.stop - span.start
            for other in spans
        )
    ]
