"""Which candidates are concepts: rules over a phrase's words and the ways in which papers use it."""

import re
from collections.abc import Mapping

from themeline.concepts.candidates import MOST_TERM_WORDS
from themeline.concepts.naming import Phrase
from themeline.concepts.words import (
    COMMON,
    FILLER,
    FUNCTION_WORDS,
    GENERIC,
    MODIFIERS,
    PLACES,
    STOP_WORDS,
    is_acronym,
    is_adjective,
    key_of,
    stem,
    words_of,
)

LEAST_ABBREVIATED = 3
LEAST_KEYWORDED = 3

_LANDFORMS = frozenset(
    map(stem, words_of("archipelago basin bay canyon city coast county creek delta desert district estuary forest "
        "gulf island isle lagoon lake mountain ocean park peninsula plain plateau province reef refuge region reserve "
        "river sea sound strait valley university institute society association"))
)  # fmt: skip
_BOILERPLATE = re.compile(
    r"stateoftheart|realworld|wellknown|socalled|reallife|widelyused|wellstudied|wellestablished|ofthe|offtheshelf"
    r"|confidenceinterval|standarderror|credibleinterval|opensource|publiclyavailable|rightreserved"
)
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)?")


def sources_of(phrase: Phrase, least: int, known: Mapping[str, Phrase]) -> list[str]:
    """The grounds on which a phrase is a concept, if any. `known` has the recurring phrases by key."""
    uses = phrase.uses
    grounds = {
        "abbreviation": phrase.defined >= LEAST_ABBREVIATED,
        "keyword": uses.keywords >= max(LEAST_KEYWORDED, least // 2),
        "term": uses.units >= least,
    }
    if not any(grounds.values()) or not _is_name(phrase):
        return []
    if len(phrase.stems) == 1:
        grounds["keyword"] &= _is_specific_keyword(phrase, least)
        grounds["abbreviation"] &= phrase.key not in COMMON and 20 * phrase.defined >= uses.papers
        grounds["term"] = grounds["term"] and _is_specific_word(phrase, least)
    else:
        grounds["keyword"] &= phrase.stems[-1] not in FILLER or 5 * uses.keywords >= uses.papers
        grounds["term"] = grounds["term"] and _is_term(phrase, least, known)
    return [source for source, holds in grounds.items() if holds]


def _is_name(phrase: Phrase) -> bool:
    """Whether it is a whole noun phrase that names no place or person and is no everyday formula."""
    uses, stems, words = phrase.uses, phrase.stems, words_of(phrase.name.lower())
    if (
        phrase.key in GENERIC
        or phrase.key in MODIFIERS
        or len(phrase.key) < 3
        or _BOILERPLATE.search(phrase.key)
    ):
        return False
    if words[-1] in FUNCTION_WORDS or phrase.name.lower().partition(" ")[0] in (
        "the",
        "a",
        "an",
        "of",
        "and",
        "our",
    ):
        return False
    if (
        is_adjective(stems[-1])
        and 10 * uses.plural <= uses.papers
        and not is_acronym(phrase.name.split()[-1])
    ):
        return False
    if not any(word.isalpha() and len(word) > 2 for word in words) and not uses.keywords:
        return False
    proper = 5 * uses.capitalised >= 4 * uses.running > 0
    if any("".join(stems[start:]) in PLACES for start in range(len(stems))) and not phrase.name.islower():
        return False
    if phrase.key in PLACES or (
        (proper or not uses.running)
        and phrase.name.split()[-1].istitle()
        and {stems[0], stems[-1]} & _LANDFORMS
    ):
        return False
    return not proper or phrase.defined >= LEAST_ABBREVIATED


def _is_specific_keyword(phrase: Phrase, least: int) -> bool:
    uses = phrase.uses
    share = 0.15 if phrase.key in COMMON else 0.04
    return uses.keywords >= max(least + 1, share * uses.papers) and phrase.name.lower() not in STOP_WORDS


def _is_specific_word(phrase: Phrase, least: int) -> bool:
    """A noun that papers are about: when they use it, they put it in the title and repeat it."""
    uses = phrase.uses
    return (
        phrase.key not in COMMON
        and len(phrase.key) >= 4
        and phrase.name.isalpha()
        and phrase.name[1:].islower()
        and uses.units >= 2 * least
        and uses.titles >= max(least, 0.03 * uses.brief)
        and uses.repeats >= 0.4 * uses.brief
        and uses.closed >= 0.5 * uses.brief
        and uses.plural >= 0.2 * uses.papers
        and uses.after_article >= 0.05 * uses.brief
    )


def _is_term(phrase: Phrase, least: int, known: Mapping[str, Phrase]) -> bool:
    """A phrase that stands as a unit, that papers are about, and whose words belong together."""
    uses, stems = phrase.uses, phrase.stems
    parts = phrase.name.lower().split()
    if len(stems) > MOST_TERM_WORDS or stems[-1] in FILLER or any(part in STOP_WORDS for part in parts):
        return False
    if uses.units < 0.3 * uses.brief or uses.closed < 0.45 * uses.brief:
        return False
    if len(stems[-1]) < 3 or any(_ORDINAL.fullmatch(part) for part in parts) or _ORDINAL.fullmatch(stems[0]):
        return False
    # "Learning Bayesian networks" is a verb and its object; a name can follow an article.
    if parts[0].endswith("ing") and "-" not in parts[0] and uses.after_article < 0.2 * uses.brief:
        return False

    def share(part: str) -> float:
        return uses.brief / max(known[part].uses.brief, 1) if part in known else 1.0

    vouched = phrase.defined + uses.keywords
    topical = uses.titles + vouched
    if stems[-1] in _CARRIERS and not vouched and share("".join(stems[:-1])) < 0.3:
        return False
    if (
        key_of(parts[0]) in MODIFIERS
        and max(share(stems[0]), share("".join(stems[1:]))) < 0.15
        and topical < 0.3 * uses.brief
    ):
        return False
    if topical >= max(2, least / 2, 0.08 * uses.brief):
        return True
    cohesion = min(map(share, stems))
    return uses.units >= 2 * least and cohesion >= 0.2 and not COMMON.issuperset(stems)


_CARRIERS = frozenset(
    map(stem, words_of("algorithm analysis architecture data design effect estimate evaluation information method "
        "model pattern problem procedure process rate scheme solution strategy structure system task technology"))
)  # fmt: skip
