"""Names that say one thing in slightly different words."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import permutations

from themeline.analyses.concepts.naming import Phrase
from themeline.text.lexicon import listed_part
from themeline.text.words import (
    CARRIERS,
    EQUIVALENTS,
    FUNCTION_WORDS,
    GENERIC,
    NUMBER_WORDS,
    WRAPPERS,
    is_action,
    is_adjective,
    stems_of,
    words_of,
)

_NUMBER = re.compile(rf"\b({NUMBER_WORDS})(?:[- ]|(?=[a-z]{{4}}))", re.I | re.A)
_JOINT = re.compile(r"(?<=[a-z]{3})(?=[A-Z]{2})")
_DIMENSIONS = re.compile(
    r"\b(?:d ?= ?|(?-i:d))(\d+(?:\+\d)?)\b|\b(\d+(?:\+\d)?)[- ]?d(?:imensional)?\b(?!-)", re.I
)
_MODIFIER_ENDING = re.compile(r"(?<=.{5})(?:(?:ic)?al(?:ly)?|ic|y)$|(?<=.{4})(?:(?<=e)sian|[ie]an|ing)$")
# Adjectives that no longer mean what their nouns do
_DRIFTED = ("critical", "marginal", "natural", "original")
_HEAD_ENDING = re.compile(
    r"(?<=...)(?:(?<=([mpt]))\1)?ing$|(?<=...)e$|(?<=transform)ation$|(?<=...is)(?:ation|er)$"
)
_OUTLINE = re.compile(r"^((?:super|multi|inter|trans|hyper|micro|quasi)?+.{5}).*(?<!less)$")
_UMLAUT = re.compile(r"(?<=[aou])e(?=.)")
_EPONYM = re.compile(r"\b[A-Z]\w+(?<!ian)(?<!ean) \w+$")
_DOUBLE_NAME = re.compile(r"(?:\b[A-Z][a-z]+-[A-Z]\w+|\w/\w+) \w+$")
_GREEK = re.compile("[α-ω]")
# Order matters within "student-teacher" and "SU(2) x U(1)", but not between two people.
_ORDERED = re.compile(r"[a-z]-[a-z]{3}|[=\d]\W")
_ACCOUNTS = ("model", "theory")
# Heads that writers exchange. After a double name, those of one class name one thing.
_CLASSES = {
    head: heads.split()[0]
    for heads in (
        "model theory system scenario",
        "method analysis treatment prescription",
        "space manifold geometry metric background",
        "relation law rule connection principle theorem identity",
        "correspondence duality equivalence conjecture",
    )
    for head in heads.split()
}
_BLAND = WRAPPERS | {head for head, kind in _CLASSES.items() if kind in ("model", "method", "relation")}
_USUAL = 0.25


def rewordings(concepts: Mapping[str, Phrase]) -> Iterator[tuple[str, str]]:
    """Pairs with one head whose other words differ only in order, form or the way to write a number.

    Such are "Dyson-Schwinger equation" and "Schwinger-Dyson equation", "convolution layer" and "convolutional
    layer", "2D flow" and "two-dimensional flow", and "rate of survival" and "survival rate".
    """
    firsts: dict[str, str] = {}
    for key, phrase in concepts.items():
        for gist in _gists(phrase.name):
            if (first := firsts.setdefault(gist, key)) != key:
                yield key, first


@lru_cache(1 << 16)
def _gists(name: str) -> tuple[str, ...]:
    """What the rewordings of a name share: its roots as they stand and, if they may move, in order."""
    name = name.removesuffix(".0")  # Web of Science cuts keywords at the point
    name = _NUMBER.sub(lambda number: f"{NUMBER_WORDS.split('|').index(number[1].lower())}-", name)
    name = _GREEK.sub(
        lambda letter: unicodedata.name(letter[0]).split()[-1].lower().replace("md", "mbd"), name
    )
    name = _DIMENSIONS.sub(lambda d: f"{sum(map(int, (d[1] or d[2]).split('+')))}d", name)
    stems = stems_of(_JOINT.sub(" ", name))
    if " of " in name:
        at = stems.index("of")
        stems = stems[at + 1 :] + stems[:at]
    if len(stems) < 2 or not FUNCTION_WORDS.isdisjoint(stems) or "non" in stems[1:]:
        return ()
    # A "bit-patterned medium" is a "bit pattern medium", though a "signed graph" is no "sign graph".
    modifiers = [stems[0], *(each.removesuffix("ed") for each in stems[1:-1])]
    roots, head = list(map(_root, modifiers)), _head(name, stems[-1])
    orders = [roots] if _ORDERED.search(name) else [roots, sorted(roots)]
    return tuple(f"{''.join(order)} {head}" for order in orders)


def _head(name: str, head: str) -> str:
    """One word for the heads that name one thing: a method or an approach, a model or modelling."""
    if head in WRAPPERS:
        return "problem" if head in ("problem", "task") else "method"
    if head in _CLASSES and (_DOUBLE_NAME.search(name) or (head == "theory" and _EPONYM.search(name))):
        return _CLASSES[head]
    return _HEAD_ENDING.sub("", EQUIVALENTS.get(head, head))


@lru_cache(1 << 16)
def _root(word: str) -> str:
    """A modifier without its ending, and a foreign name without the e that stands for an umlaut."""
    if word in _DRIFTED:
        return word
    root = _MODIFIER_ENDING.sub("", EQUIVALENTS.get(word, word))
    root = root.removesuffix("e") if len(root) > 5 else root
    return root if listed_part(word) or len(word) < 5 else _UMLAUT.sub("", root)


def equivalents(concepts: Mapping[str, Phrase], known: Mapping[str, Phrase]) -> Iterator[tuple[str, str]]:
    """The phrases, concepts or not, that end in another word for a concept's last: "size estimate"."""
    for key, phrase in known.items():
        if len(phrase.stems) > 1 and (head := EQUIVALENTS.get(phrase.stems[-1])):
            other = "".join(phrase.stems[:-1]) + head
            if other in known and (other in concepts or key in concepts):
                yield key, other


def _shortened(concepts: Mapping[str, Phrase]) -> Iterator[tuple[Phrase, Phrase, int]]:
    """Each name that is another with one word less, that other, and where the word stands, if not first."""
    for full in concepts.values():
        stems = full.stems
        for at in range(1, len(stems)):
            short = concepts.get("".join(stems[:at] + stems[at + 1 :]))
            if short and short.is_written_in(full.name):
                yield short, full, at


def implied(concepts: Mapping[str, Phrase], known: Mapping[str, Phrase]) -> Iterator[tuple[str, str]]:
    """Pairs of which one spells out a word that the words before it imply.

    "Fourier" is so often followed by "transform" that a "Fourier (transform) method" is one thing.
    """
    for short, full, at in _shortened(concepts):
        start, both = (known.get("".join(full.stems[:stop])) for stop in (at, at + 1))
        if not start or not both or full.stems[at] in FUNCTION_WORDS:
            continue
        is_usual = both.uses.papers >= _USUAL * start.uses.papers
        if at == len(full.stems) - 1:
            if _adds_nothing(short, full, is_usual):
                yield short.key, full.key
        elif full.stems[at] == "process" and words_of(full.name)[at - 1].istitle():
            continue  # a "Dirichlet process prior" is no "Dirichlet prior"
        elif (is_usual or _is_eponymous(full, at, known)) and _goes_unsaid(short, full, at):
            yield short.key, full.key


def _is_usual_kind(full: Phrase, at: int, known: Mapping[str, Phrase], share: float = 1 / 8) -> bool:
    """Whether its words from `at` on are the field's usual kind of what follows, as "field theory" may be."""
    kind, head = (known.get("".join(full.stems[start:])) for start in (at, at + 1))
    return bool(kind and head and kind.uses.papers >= share * head.uses.papers)


def _is_eponymous(full: Phrase, at: int, known: Mapping[str, Phrase]) -> bool:
    """Whether it is a person's name before a usual kind, with no short form: "Liouville (field) theory"."""
    name = words_of(full.name)[at - 1]
    is_person = name.istitle() and not is_adjective(name.lower())
    is_plain = at == len(full.stems) - 2 and full.defined < 2
    return is_person and is_plain and _is_usual_kind(full, at, known, 1 / 16)


def _goes_unsaid(short: Phrase, full: Phrase, at: int) -> bool:
    """Whether an inner word is a plain noun after a name, or a generic one after a noun."""
    before, word = words_of(full.name)[at - 1 : at + 1]
    if not word.islower() or is_adjective(word) or f"{word} " not in full.name:
        return False
    if not before.islower():
        return before[0].isalpha()  # "3D" is no name
    if is_adjective(before):
        return not (listed_part(before) or is_action(word)) and short.uses.papers < full.uses.papers
    return full.stems[at] in GENERIC


def _adds_nothing(short: Phrase, full: Phrase, is_usual: bool) -> bool:
    """A "finite mixture" is a "finite mixture model", but "diffusion" is no "diffusion model"."""
    last = words_of(short.name)[-1]
    # "Supergravity theory" is supergravity. "Perturbation theory" is no perturbation, a word that all use.
    is_field = last.islower() and not listed_part(last) and 8 * short.uses.plural < short.uses.papers
    if full.stems[-1] == "theory" and is_field and not is_adjective(last):
        return True
    if len(short.stems) == 1:
        return 2 * full.uses.papers >= short.uses.papers and full.stems[-1] in _ACCOUNTS and last.isupper()
    if full.stems[-1] in _ACCOUNTS:
        return last.istitle() or (is_usual and short.stems[-1] not in GENERIC)
    return is_usual and full.stems[-1] in GENERIC and is_adjective(last) and short.stems[-1] not in GENERIC


def echoes(concepts: Mapping[str, Phrase]) -> Iterator[tuple[str, str]]:
    """Each name that may only be a rarer way to put another, with that other.

    The two differ in an inner word, in a bland last word, or in endings and order. That is too little to
    merge them on, as a "random network" is no "random neural network".
    """
    for short, full, at in _shortened(concepts):
        word, is_inner = full.stems[at], at < len(full.stems) - 1
        if is_inner and short.uses.papers < 2 * full.uses.papers:
            yield short.key, full.key
        elif (word == "based" or not is_adjective(word)) if is_inner else _is_bland_tail(short, word):
            yield full.key, short.key
    for full in concepts.values():
        # An end that mostly has the same word before it
        end = concepts.get("".join(full.stems[1:]))
        if end and 2 * full.uses.papers >= end.uses.papers + end.cut:
            yield end.key, full.key
        # A "Smith-Jones theory" may be "Smith-Jones gravity".
        for account in _ACCOUNTS if len(full.stems) > 2 else ():
            if other := concepts.get("".join(full.stems[:-1]) + account):
                yield (other.key, full.key) if other.uses.papers < full.uses.papers else (full.key, other.key)
    alike: dict[tuple[str, ...], list[Phrase]] = defaultdict(list)
    for phrase in concepts.values():
        if len(phrase.stems) > 1:
            alike[tuple(sorted(_outline(word) for word in phrase.stems if word != "of"))].append(phrase)
    for phrases in alike.values():
        commonest = max(phrases, key=lambda phrase: phrase.uses.papers)
        yield from ((phrase.key, commonest.key) for phrase in phrases if phrase is not commonest)


def kinds_of(concepts: Iterable[Phrase]) -> Counter[str]:
    """How many concepts have each key after their first word. What has several kinds is no fragment."""
    return Counter("".join(phrase.stems[1:]) for phrase in concepts)


def doubles(concepts: Mapping[str, Phrase], known: Mapping[str, Phrase]) -> Iterator[tuple[str, str]]:
    """As `echoes`, but for the pairs that are more often than not one thing.

    They differ in a word that the field takes for granted, as in "simplicial (quantum) gravity", in one
    author's initial, or in a first word that the shorter seldom lacks.
    """
    pairs = [
        (short, full)
        for short, full, at in _shortened(concepts)
        if at < len(full.stems) - 1 and _is_usual_kind(full, at, known)
    ]
    alike, ends, kinds = defaultdict(list), [], kinds_of(concepts.values())
    for phrase in concepts.values():
        initials = words_of(phrase.name)[0]
        if len(phrase.stems) > 1 and len(initials) > 2 and initials.isalpha() and initials.isupper():
            alike[initials[:2], phrase.stems[1:]].append(phrase)
        end = concepts.get("".join(phrase.stems[1:]))
        if end and 4 * phrase.uses.papers >= 3 * end.uses.papers > 6 * end.uses.units:
            ends.append((end.key, phrase.key))
    yield from (pair for pair in ends if kinds[pair[0]] == 1)
    for phrases in alike.values():
        pairs += [(a, b) for a, b in permutations(phrases, 2) if set(a.stems[0]) <= set(b.stems[0])]
    for pair in pairs:
        rarer, commoner = sorted(pair, key=lambda phrase: (phrase.uses.papers, phrase.key))
        yield rarer.key, commoner.key


def _is_bland_tail(short: Phrase, word: str) -> bool:
    is_bland = word in CARRIERS or (word in GENERIC and not is_action(word))
    if len(short.stems) > 1:
        return is_bland or word in _BLAND
    # A word that no other field has says it all: "dilaton (field)".
    is_own = not (listed_part(short.key) or is_adjective(short.key) or is_action(short.key))
    return word in _ACCOUNTS or (is_own and word in ("field", "mechanism", "solution", "system"))


@lru_cache(1 << 16)
def _outline(word: str) -> str:
    """A word's first five letters after any prefix, and nothing for a bland one."""
    return "" if word in _BLAND else _OUTLINE.sub(r"\1", _CLASSES.get(word) or EQUIVALENTS.get(word, word))
