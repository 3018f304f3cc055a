"""Whether a phrase reads as the name of a thing: a noun phrase, and no place, person or institution.

The lexicon gives the first guess at each word, and the way that the papers use the word overrules it.
"""

import re
from collections.abc import Mapping
from itertools import compress

from themeline.analyses.concepts.naming import Phrase
from themeline.text.countries import is_country
from themeline.text.lexicon import Part, is_proper_noun, is_verbal, listed_part, part_of
from themeline.text.words import (
    FUNCTION_WORDS,
    GENERIC,
    INSTITUTIONS,
    LANDFORMS,
    MODIFIERS,
    is_acronym,
    is_action,
    is_adjective,
    is_coined,
    is_plural,
    words_of,
)

LEAST_ABBREVIATED = 3

_FORMULA = re.compile(
    "stateoftheart|realworld|reallife|^well(?!being)|socalled|offtheshelf|rightreserved|^keyword$"
)
# Papers report these far more often than they are about them.
_STATISTIC = re.compile("(?:confidence|credible)interval|standard(?:error|deviation)|(?:odd|hazard)ratio")
_NO_NAME = re.compile(
    r"^(?:the|an?|of|and|or|our|its|their|dimensional|based|like|t|\d+) "  # the rest of a longer phrase
    r"|^(?:vitro|vivo|situ|silico|priori|posteriori|hoc|novo|facto)\b"  # or of a Latin one
    r"|\b\d+(?:st|nd|rd|th)\b|century$|^\d+/|/.*/|/\d{5}"  # a date or an address
    r"|, (?!.*\band\b)|\bet al\b"  # a list
)
# After a plural comes a verb or a second name, as in "red foxes Vulpes vulpes".
_RUNS_ON = re.compile(r"(?:^| )[a-z]+[^isuc\W]s (?:[A-Z][a-z]|\w+ing )")
_LATIN_NAME = re.compile(r"[a-z] [A-Z][a-z]+ [a-z]+$")
_ATTRIBUTE = re.compile(
    r"(?:multi|non|post|pre|off|cross|inter|intra)-\w+$|multi\w+$|\w+-(?:to|vs|versus|and|by)-\w+$"
)


class Grammar:
    """Reads phrases in the light of all the `known` ones, by key."""

    def __init__(self, known: Mapping[str, Phrase]) -> None:
        self._known = known

    def is_name(self, phrase: Phrase) -> bool:
        """Whether it reads as the name of one thing."""
        if not _is_well_formed(phrase) or not self._is_noun(phrase):
            return False
        return not self.is_proper_name(phrase) and not self._is_two_names(phrase)

    def is_institution(self, phrase: Phrase) -> bool:
        """Whether it has a word such as "Council" with a capital or, in text all in capitals, before "of"."""
        if not phrase.uses.cased and "of" in phrase.stems[1:]:
            return phrase.stems[phrase.stems.index("of", 1) - 1] in INSTITUTIONS
        capitals = (word[0].isupper() for word in words_of(phrase.name))
        return is_titled(phrase) and not INSTITUTIONS.isdisjoint(compress(phrase.stems, capitals))

    def is_clause(self, phrase: Phrase) -> bool:
        """Whether it holds a verb, as "estimate abundance" and "learning Bayesian networks" do."""
        uses, parts = phrase.uses, phrase.name.lower().split()
        if _RUNS_ON.search(phrase.name) or 3 * uses.after_to > uses.brief + 2 * uses.determined:
            return True
        if len(phrase.stems) == 1:
            return parts[0].endswith("ing") and 8 * uses.before_article > uses.brief
        # "Particles moving" goes on, and "drives inflation" takes no article.
        if parts[-1].endswith("ing") and not uses.keywords and len(parts) > 1:
            is_verb = 2 * uses.clean < uses.units if is_plural(parts[-2]) else not uses.clean
            if is_verb:
                return True
        if (
            len(parts) == 2
            and is_plural(parts[0])
            and is_verbal(parts[0])
            and not uses.determined + uses.keywords
        ):
            return True
        part, verb = part_of(parts[0]), self._known.get(phrase.stems[0], phrase).uses
        if part not in (Part.GERUND, Part.VERB) or 5 * uses.determined >= uses.brief:
            return False
        if part is Part.VERB:
            is_bare = not uses.determined + uses.keywords and uses.after_to > 1
            return is_bare or 4 * verb.after_to > verb.brief
        # "Breeding" takes no object, so "breeding success" is a name.
        return "-" not in parts[0] and 25 * verb.before_article > verb.brief > 3 * uses.brief

    def _is_noun(self, phrase: Phrase) -> bool:
        """Whether it names a thing. "Real-time" and "Yang-Mills" only ever stand before a noun."""
        uses, name = phrase.uses, phrase.name
        if not self._ends_in_noun(phrase):
            return False
        if _is_attribute(phrase) and 2 * uses.plural < uses.papers:
            return 5 * uses.after_article > uses.brief
        if (
            3 if _may_be_attribute(phrase) else 5
        ) * uses.closed >= uses.brief or 5 * uses.keywords >= uses.papers:
            return True
        # "Gene expression" is mostly followed by "data", but titles have it by itself.
        if 10 * uses.closed >= uses.brief and uses.titles >= 3 and not _may_be_attribute(phrase):
            return True
        # Authors abbreviate "long short-term memory" as a whole, though "network" mostly follows it.
        return phrase.defined >= LEAST_ABBREVIATED and " " in name

    def _ends_in_noun(self, phrase: Phrase) -> bool:
        last, uses = words_of(phrase.name)[-1], phrase.uses
        part = part_of(last.lower())
        if part is Part.NOUN or last.endswith("ing") or is_coined(last):
            return True
        word = self._known.get(phrase.stems[-1], phrase).uses
        if part is Part.VERB:
            given = phrase.defined + uses.keywords > 1
            return given or 2 * uses.clean > uses.units or 5 * uses.keywords >= uses.papers
        if part is not Part.ADJECTIVE:
            return 10 * uses.plural > uses.papers
        return 10 * uses.plural > uses.papers or (
            10 * word.plural > word.papers and 5 * uses.closed > 2 * uses.brief
        )

    def _is_two_names(self, phrase: Phrase) -> bool:
        """Whether a Latin name follows a common one, as in "brown trout Salmo trutta"."""
        if not _LATIN_NAME.search(phrase.name) or is_adjective(phrase.stems[-3]):
            return False
        word = self._known.get(phrase.stems[-1], phrase).uses
        if listed_part(words_of(phrase.name)[-1]) or 0.05 <= word.plural / max(word.papers, 1) <= 0.95:
            return False
        latin = self._known.get("".join(phrase.stems[-2:]))
        return latin is None or 10 * latin.uses.after_article <= latin.uses.brief

    def is_proper_name(self, phrase: Phrase) -> bool:
        """Whether it names a place, a person or an institution. "Atlantic salmon" does not."""
        stems, words = phrase.stems, words_of(phrase.name)
        capitals = [word[0].isupper() and not is_acronym(word) for word in words]
        last = self._known.get(stems[-1], phrase)
        if re.search(r"\b[A-Z][a-z]+['’][a-rt-z]\w*$", phrase.name):  # "Hawai'i"
            return True
        if not phrase.uses.cased and phrase.uses.papers and is_country(phrase.name):
            return True
        if _is_proper_noun(phrase, last) and phrase.defined < LEAST_ABBREVIATED:
            return True
        titled = is_titled(phrase) or (all(capitals[-2:]) and not phrase.defined)
        if stems[-1] in LANDFORMS and (
            (capitals[-1] and titled) or (len(words) > 1 and capitals[-2] and is_proper_noun(words[-2]))
        ):
            return True
        if self.is_institution(phrase):
            return True
        if stems[0] in LANDFORMS and capitals[0] and capitals[-1] and is_titled(phrase):
            return True
        if not capitals[-1] or (stems[-1].endswith("ian") and last.uses.plural):  # "graph Laplacian"
            return False
        if phrase.defined >= LEAST_ABBREVIATED:
            if " and " in phrase.name and is_titled(phrase) and not listed_part(words[-1].lower()):
                return True  # a list of authors, whose commas keep it from being counted
            return is_capitalised(phrase) and (
                " and " in phrase.name or (all(capitals) and is_capitalised(last))
            )
        # A word that only ever follows "St." or an initial is never seen within a sentence.
        unseen = not last.uses.running and last.uses.brief > last.uses.titles + last.uses.longer_titles
        return is_capitalised(phrase) or is_capitalised(last) or unseen


def _is_proper_noun(phrase: Phrase, last: Phrase) -> bool:
    """Whether its `last` word is a proper noun in the lexicon, and no sentence says otherwise."""
    word, uses = words_of(phrase.name)[-1], last.uses
    if uses.small > uses.capitalised or (is_coined(word) and not (word.isupper() and len(word) > 4)):
        return False
    # "Brazil" is listed in small letters too, as a nut, but has no plural.
    unseen = len(phrase.stems) == 1 and not word.islower() and not uses.small and not is_action(word.lower())
    return is_proper_noun(word) or (
        unseen and bool(listed_part(word.capitalize())) and not listed_part(f"{phrase.key}s")
    )


def is_capitalised(phrase: Phrase) -> bool:
    """Whether sentences mostly give it capitals."""
    return 5 * phrase.uses.capitalised >= 4 * phrase.uses.running > 0


def is_titled(phrase: Phrase) -> bool:
    """Whether nothing shows that its capitals are only a title's."""
    return is_capitalised(phrase) or phrase.uses.running < 3


def _is_attribute(phrase: Phrase) -> bool:
    """Whether it is a compound such as "real-time", "off-shell" or "end-to-end"."""
    first, name = phrase.stems[0], phrase.name.lower()
    grading = first in MODIFIERS or listed_part(first) in (Part.OTHER, Part.COMPARATIVE)
    if grading and re.fullmatch(r"\w+-\w+", name) and not is_coined(words_of(phrase.name)[-1]):
        return not is_action(name) or first in ("high", "low")
    return bool(_ATTRIBUTE.fullmatch(name)) and not is_action(name)


def _may_be_attribute(phrase: Phrase) -> bool:
    """Whether its form is one that often only qualifies a noun: "type IIA", "higher derivative"."""
    if is_action(phrase.name):
        return False
    return not words_of(phrase.name)[-1].islower() or is_adjective(phrase.stems[0])


def _is_well_formed(phrase: Phrase) -> bool:
    """Whether it begins and ends as a name does, and is no generic word or everyday formula."""
    key, name = phrase.key, phrase.name.lower()
    if key in GENERIC or key in MODIFIERS or not 3 <= len(key) <= 120 or _FORMULA.search(key):
        return False
    if _STATISTIC.fullmatch(key) and 10 * phrase.uses.titles < phrase.uses.papers:
        return False
    if words_of(name)[-1] in FUNCTION_WORDS or _NO_NAME.search(name):
        return False
    return bool(re.search(r"[^\W\d]" if phrase.uses.keywords else r"[^\W\d]{3}", name))
