"""How much a recurring phrase behaves like a term of the field, and not like a passing description.

A term is what papers are about: they put it and its words in titles, repeat it, abbreviate it and use it
whole, and its words seldom go elsewhere. The score is a weighted sum of such signs, mostly logarithms of
shares, in the manner of KEA (Witten, Paynter, Frank, Gutwin and Nevill-Manning 1999, "KEA: practical
automatic keyphrase extraction"). No sign is a veto. The weights are rounded from a logistic regression;
docs/concepts.md says on what. A score above zero makes a term.
"""

from collections.abc import Mapping
from math import log

from themeline.analyses.concepts.evidence import Uses
from themeline.analyses.concepts.naming import Phrase
from themeline.text.lexicon import Part, listed_part, part_of
from themeline.text.words import (
    CARRIERS,
    EMPTY_WORDS,
    FILLER,
    MODIFIERS,
    STOP_WORDS,
    head_of,
    is_action,
    key_of,
    words_of,
)


def termhood(phrase: Phrase, known: Mapping[str, Phrase], least: int) -> float:
    """The score of a phrase. `known` has its words, and `least` papers count as few."""
    return sum(weight * sign for weight, sign in _signs(phrase, known, least))


def _signs(phrase: Phrase, known: Mapping[str, Phrase], least: int) -> list[tuple[float, float]]:
    uses, stems, parts = phrase.uses, phrase.stems, phrase.name.lower().split()
    words = words_of(phrase.name.lower())
    if len(stems) == 1:
        return [
            (1.5, 1),
            (0.45, log(uses.brief / least)),
            (0.95, _titled(uses)),
            (0.95, _alone_in_titles(uses)),
            (0.9, _repeated(uses)),
            (0.45, _share(uses.units, uses.brief)),
            (-0.45, uses.determined / uses.brief),
            (1.8, not listed_part(words[0])),  # not a word of everyday English
            (0.7, is_action(words[0])),
        ]
    head = stems[head_of(phrase.name) - 1]
    first, last = (known.get(stem, phrase).uses for stem in (stems[0], head))
    rest = min(known.get("".join(part), phrase).uses.brief for part in (stems[1:], stems[:-1]))
    return [
        (4.55, 1),
        # The phrase
        (0.35, log(uses.brief / least)),
        (0.2, _titled(uses)),
        (0.35, _alone_in_titles(uses)),
        (0.65, _repeated(uses)),
        (0.35, _share(uses.units, uses.brief)),
        (0.4, _share(uses.closed, uses.brief)),
        (0.75, log(1 + phrase.defined)),
        (-0.4, uses.determined / uses.brief),
        (-0.9, uses.plural / uses.papers),
        # Its words, and how much of their use it accounts for
        (0.1, _titled(first)),
        (0.6, _titled(last)),
        (-0.45, _repeated(last)),
        (0.1, _share(uses.brief, first.brief)),
        (0.1, _share(uses.brief, last.brief)),
        (0.2, _share(uses.brief, rest)),
        (0.2, sum(not listed_part(word) for word in (words[0], words[-1]))),
        (-0.2, len(parts) - 2),
        # General academic English
        (-1.6, head in FILLER),
        (-0.45, head in CARRIERS),
        (-0.55, key_of(parts[0]) in MODIFIERS),
        (-0.35, part_of(words[0]) in (Part.PARTICIPLE, Part.COMPARATIVE, Part.ADVERB, Part.OTHER)),
        (-0.8, "of" in parts),
        (-2.5, parts[0] in STOP_WORDS),
        (-5, _is_stock(phrase)),
    ]


def _is_stock(phrase: Phrase) -> bool:
    """Whether it is a formula of every field, like "experimental results" and "the effect of" anything."""
    if " of " in phrase.name:
        head = phrase.stems[head_of(phrase.name) - 1]
        return head in FILLER or head in CARRIERS or head in EMPTY_WORDS
    if len(phrase.stems) != 2:
        return False
    first, head = phrase.stems
    pointing = first in EMPTY_WORDS and part_of(first) is Part.PARTICIPLE
    return (head in FILLER and first in MODIFIERS) or (pointing and (head in FILLER or head in CARRIERS))


def _share(some: int, papers: int) -> float:
    return log(min(1, (some + 0.5) / (papers + 1)))


def _titled(uses: Uses) -> float:
    return log((uses.titles + uses.longer_titles + 0.3) / (uses.brief + 3))


def _alone_in_titles(uses: Uses) -> float:
    return _share(uses.titles, uses.titles + uses.longer_titles)


def _repeated(uses: Uses) -> float:
    return log((uses.repeats + 0.3) / (uses.brief + 3))
