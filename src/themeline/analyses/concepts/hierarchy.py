"""The containment DAG: which concept extends which."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from themeline.analyses.concepts.vocabulary import Concept
from themeline.text.words import CARRIERS, head_of, is_adjective, key_of, stems_of, words_of

_NEGATIONS = ("non", "not", "no", "anti", "un")
_PREFIXES = frozenset((*_NEGATIONS, "semi", "quasi", "pseudo", "self", "meta", "sub", "super", "hyper", "co"))


class Link(NamedTuple):
    """Concept number `child` extends `parent`, which is its `head`, its `modifier` or its `contrast`."""

    child: int
    parent: int
    relation: str


class _Span(NamedTuple):
    start: int
    stop: int
    parent: int
    relation: str


def extends(concepts: Sequence[Concept], *, published: bool) -> list[Link]:
    """Links each concept to the nearest concepts whose words lie, in order and adjacent, within its own.

    Shorter children come first, so a parent's own links precede those to it.
    """
    numbers = {key_of(form): number for number, concept in enumerate(concepts) for form in concept.forms}
    numbers |= {phrase.key: number for number, concept in enumerate(concepts) for phrase in concept.members}
    # A parent is shorter than its child. With synonyms that needs saying, and it rules out cycles.
    lengths = [max(len(key_of(form)) for form in concept.forms) for concept in concepts]
    ancestors: dict[int, set[int]] = {}
    links = []
    for child in sorted(range(len(concepts)), key=lengths.__getitem__):
        relations: dict[int, str] = {}
        for form in concepts[child].forms:
            spans = [
                span for span in _spans(form, numbers, published) if lengths[span.parent] < lengths[child]
            ]
            for span in spans if published else _constituents(form, spans, concepts):
                relations[span.parent] = min(span.relation, relations.get(span.parent, span.relation))
        above = set().union(*(ancestors[parent] for parent in relations))
        ancestors[child] = above | relations.keys()
        links += [Link(child, parent, relations[parent]) for parent in sorted(relations.keys() - above)]
    return links


def _spans(form: str, numbers: Mapping[str, int], published: bool) -> Iterator[_Span]:
    stems = stems_of(form)
    head = head_of(form)
    for start in range(len(stems)):
        key = ""
        for stop in range(start + 1, len(stems) + 1):
            key += stems[stop - 1]
            if key in numbers:
                negated = (start and stems[start - 1] in _NEGATIONS) or stems[stop : stop + 1] == ("free",)
                relation = "contrast" if negated else "head" if stop == head else "modifier"
                yield _Span(start, stop, numbers[key], relation)
            if not published and key.startswith(_NEGATIONS):
                for positive in (key.removeprefix(prefix) for prefix in ("non", "un", "anti")):
                    if positive != key and positive in numbers:
                        yield _Span(start, stop, numbers[positive], "contrast")


def _constituents(form: str, spans: list[_Span], concepts: Sequence[Concept]) -> list[_Span]:
    """The spans that are parts of the name, and not words that merely stand side by side in it."""
    stems = stems_of(form)
    words = words_of(form)
    compounds = [number for number, part in enumerate(form.split()) for _ in words_of(part)]

    def papers(span: _Span) -> int:
        return concepts[span.parent].members[0].uses.papers

    def is_part(span: _Span) -> bool:
        start, stop = span.start, span.stop
        # "State-space model" is no "space model".
        if start and compounds[start - 1] == compounds[start] != compounds[stop - 1]:
            return stems[start - 1] in _PREFIXES
        parent = concepts[span.parent].members[0]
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

    def is_outweighed(span: _Span) -> bool:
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


def shape(count: int, links: Sequence[Link]) -> tuple[list[int | None], list[int]]:
    """Each concept's hierarchy, numbered from the largest, and the length of its longest path to a root."""
    depths, roots = [0] * count, list(range(count))

    def root(concept: int) -> int:
        while roots[concept] != concept:
            roots[concept] = roots[roots[concept]]
            concept = roots[concept]
        return concept

    for child, parent, _ in links:
        depths[child] = max(depths[child], depths[parent] + 1)
        low, high = sorted((root(child), root(parent)))
        roots[high] = low
    sizes = Counter(map(root, range(count)))
    ranks = {first: rank for rank, (first, size) in enumerate(sizes.most_common(), 1) if size > 1}
    return [ranks.get(root(concept)) for concept in range(count)], depths
