"""Which candidates are concepts: rules over a phrase's words and the ways in which papers use it."""

import re
from collections.abc import Container, Iterator, Mapping
from itertools import compress

from themeline.analyses.concepts.candidates import LEAST_DEFINITIONS, MOST_TERM_WORDS, least_papers
from themeline.analyses.concepts.naming import Phrase
from themeline.text.words import (
    CARRIERS,
    COMMON,
    FILLER,
    FUNCTION_WORDS,
    GENERIC,
    INSTITUTIONS,
    LANDFORMS,
    MODIFIERS,
    PLACES,
    STOP_WORDS,
    head_of,
    is_acronym,
    is_adjective,
    key_of,
    words_of,
)

LEAST_ABBREVIATED = 3
_LEAST_KEYWORDED = 3

_FORMULA = re.compile(
    "stateoftheart|realworld|reallife|wellknown|socalled|widelyused|wellstudied|wellestablished|offtheshelf"
    "|rightreserved"
)
# Papers report these far more often than they are about them.
_STATISTIC = re.compile("(?:confidence|credible)interval|standard(?:error|deviation)|(?:odd|hazard)ratio")
_NO_NAME = re.compile(
    r"^(?:the|an?|of|and|or|our|its|their|dimensional|based|like|t|\d+) "  # the rest of a longer phrase
    r"|\b\d+(?:st|nd|rd|th)\b|century$|^\d+/|/.*/|, (?!.*\band\b)"  # a date, an address or a list
)
# After a plural comes a verb or a second name, as in "red foxes Vulpes vulpes".
_RUNS_ON = re.compile(r"(?:^| )[a-z]+[^isuc\W]s (?:[A-Z][a-z]|\w+ing )")
_LATIN_NAME = re.compile(r"[a-z] [A-Z][a-z]+ [a-z]+$")
_ATTRIBUTE = re.compile(
    r"(?:multi|non|post|pre|high|low|real|single|long|short|large|small|cross|inter|intra|one|two|three)-\w+$"
    r"|multi\w+$|\w+-(?:to|vs|versus|and|by)-\w+$"
)
_ACTION = re.compile(r"(?:ion|ing|ity|ment|ism|ence|ance|sis|phy|try)$")
_ALSO_VERBS = ("estimate", "model", "measure", "study", "test", "control", "support", "monitor", "sample")


class Judge:
    """Judges the recurring phrases of some papers. `known` has those phrases by key.

    A phrase is a concept on any of three grounds: enough papers abbreviate it, enough give it as a keyword,
    or it is a term, which recurs between stop words and punctuation and is used in titles. It must also read
    as a name: a noun phrase, and no place, person or institution. These are rules of thumb for English, with
    no tagger behind them, so a rare name is missed and a common formula may pass.
    """

    def __init__(self, papers: int, known: Mapping[str, Phrase]) -> None:
        self._least, self._known = least_papers(papers), known

    def sources(self) -> dict[str, list[str]]:
        """The keys of the concepts, each with the grounds on which it is one."""
        sources = {key: found for key, phrase in self._known.items() if (found := self._grounds(phrase))}
        # A young concept has had few years to recur in. If it qualifies a known one, less is enough.
        young = {
            key: ["abbreviation" if phrase.defined >= LEAST_DEFINITIONS else "term"]
            for key, phrase in self._known.items()
            if key not in sources and self._qualifies(phrase, sources)
        }
        sources |= young
        fragments = {tail for key in sources for tail in self._fragments(self._known[key])}
        return {key: grounds for key, grounds in sources.items() if key not in fragments}

    def _fragments(self, phrase: Phrase) -> Iterator[str]:
        """The ends of a phrase that hardly occur without the rest, like "computer interface"."""
        for start in range(1, len(phrase.stems)):
            if tail := self._known.get("".join(phrase.stems[start:])):
                uses = tail.uses
                if (
                    5 * phrase.uses.papers >= 4 * uses.papers
                    and 10 * (uses.units + uses.keywords) < uses.brief
                ):
                    yield tail.key

    def _qualifies(self, phrase: Phrase, concepts: Container[str]) -> bool:
        uses, stems = phrase.uses, phrase.stems
        named = uses.titles + phrase.defined + uses.keywords
        if named < 2 or not any("".join(stems[start:]) in concepts for start in range(1, len(stems))):
            return False
        if phrase.defined < LEAST_DEFINITIONS:
            if 4 * named < uses.brief or 2 * uses.units < uses.brief or not uses.running:
                return False
            if not _reads_as_term(phrase) or (_opens_weakly(phrase) and not phrase.defined):
                return False
        return self.is_name(phrase)

    def _grounds(self, phrase: Phrase) -> list[str]:
        uses = phrase.uses
        abbreviation = phrase.defined >= LEAST_ABBREVIATED
        # Recurring in the text counts as one more keyword.
        keywords = uses.keywords + 1 if uses.units >= 2 else uses.keywords
        keyword = keywords >= max(_LEAST_KEYWORDED, self._least // 2)
        term = uses.units >= self._least
        if not (abbreviation or keyword or term):
            return []
        if len(phrase.stems) == 1:
            abbreviation &= phrase.key not in COMMON and 20 * phrase.defined >= uses.papers
            keyword = keyword and self._is_specific_keyword(phrase)
            term = term and self._is_specific_word(phrase)
        else:
            head = phrase.stems[head_of(phrase.name) - 1]
            bland = head in FILLER or (head in CARRIERS and _opens_weakly(phrase))
            keyword = keyword and (not bland or 3 * uses.keywords >= uses.papers)
            # Two subjects joined by "and" are one name only if prose treats them so.
            keyword = keyword and ("and" not in phrase.stems or uses.running >= 2)
            term = term and self._is_term(phrase)
        grounds = {"abbreviation": abbreviation, "keyword": keyword, "term": term}
        sources = [source for source, holds in grounds.items() if holds]
        return sources if sources and self.is_name(phrase) else []

    def is_name(self, phrase: Phrase) -> bool:
        """Whether it reads as the name of one thing."""
        if not _is_well_formed(phrase) or not self._is_noun(phrase):
            return False
        return not self._is_proper_name(phrase) and not self._is_two_names(phrase)

    def _is_noun(self, phrase: Phrase) -> bool:
        """Whether it names a thing. "Real-time" and "Yang-Mills" only ever stand before a noun."""
        uses, name, last = phrase.uses, phrase.name.lower(), phrase.stems[-1]
        if is_adjective(last) and 10 * uses.plural <= uses.papers and not is_acronym(phrase.name.split()[-1]):
            return False
        if _ATTRIBUTE.fullmatch(name) and not _ACTION.search(name) and 2 * uses.plural < uses.papers:
            return 5 * uses.after_article > uses.brief
        if 4 * uses.closed >= uses.brief or 5 * uses.keywords >= uses.papers:
            return True
        # Authors abbreviate "long short-term memory" as a whole, though "network" mostly follows it.
        return phrase.defined >= LEAST_ABBREVIATED and " " in name and self._ends_in_noun(phrase)

    def _ends_in_noun(self, phrase: Phrase) -> bool:
        """Whether its last word is a listed noun, ends as nouns do, or is used in both numbers."""
        last = phrase.stems[-1]
        word = self._known.get(last, phrase)
        countable = 0.05 <= word.uses.plural / max(word.uses.papers, 1) <= 0.95 and not _is_capitalised(word)
        return last in COMMON or countable or bool(_ACTION.search(last))

    def _is_two_names(self, phrase: Phrase) -> bool:
        """Whether a Latin name follows a common one, as in "brown trout Salmo trutta"."""
        if (
            not _LATIN_NAME.search(phrase.name)
            or is_adjective(phrase.stems[-3])
            or self._ends_in_noun(phrase)
        ):
            return False
        latin = self._known.get("".join(phrase.stems[-2:]))
        return latin is None or 10 * latin.uses.after_article <= latin.uses.brief

    def _is_proper_name(self, phrase: Phrase) -> bool:
        """Whether it names a place, a person or an institution. "Atlantic salmon" does not."""
        stems, words = phrase.stems, words_of(phrase.name)
        capitals = [word[0].isupper() and not is_acronym(word) for word in words]
        if phrase.key in PLACES or (capitals[-1] and ("".join(stems[-2:]) in PLACES or stems[-1] in PLACES)):
            return True
        titled = self._is_titled(phrase) or (all(capitals[-2:]) and not phrase.defined)
        if stems[-1] in LANDFORMS and (not PLACES.isdisjoint(stems) or (capitals[-1] and titled)):
            return True
        if self.is_institution(phrase):
            return True
        if stems[0] in LANDFORMS and capitals[0] and capitals[-1] and self._is_titled(phrase):
            return True
        if phrase.defined >= LEAST_ABBREVIATED or not capitals[-1]:
            return False
        if not is_adjective(stems[-1]) and stems[-1].endswith("ian"):  # "graph Laplacian"
            return False
        last = self._known.get(stems[-1], phrase)
        # A word that only ever follows "St." or an initial is never seen within a sentence.
        unseen = not last.uses.running and last.uses.brief > last.uses.titles + last.uses.longer_titles
        return _is_capitalised(phrase) or _is_capitalised(last) or unseen

    def is_institution(self, phrase: Phrase) -> bool:
        """Whether it has a word such as "Council", with a capital."""
        capitals = (word[0].isupper() for word in words_of(phrase.name))
        return self._is_titled(phrase) and not INSTITUTIONS.isdisjoint(compress(phrase.stems, capitals))

    def _is_titled(self, phrase: Phrase) -> bool:
        return _is_capitalised(phrase) or phrase.uses.running < 3

    def _is_specific_keyword(self, phrase: Phrase) -> bool:
        share = 0.2 if phrase.key in COMMON else 0.05
        enough = phrase.uses.keywords >= max(self._least + 1, share * phrase.uses.papers)
        return enough and phrase.name.lower() not in STOP_WORDS

    def _is_specific_word(self, phrase: Phrase) -> bool:
        """A noun that papers are about: when they use it, they put it in the title and repeat it."""
        uses = phrase.uses
        return (
            uses.units >= 2 * self._least
            and uses.titles >= self._least
            and uses.titles + uses.longer_titles >= 0.25 * uses.brief
            and uses.repeats >= 0.35 * uses.brief
            and uses.closed >= (0.5 if uses.plural >= 0.2 * uses.papers else 0.6) * uses.brief
            and phrase.key not in COMMON
            and len(phrase.key) >= 4
            and phrase.name.isalpha()
            and phrase.name[1:].islower()
        )

    def _is_term(self, phrase: Phrase) -> bool:
        """A phrase that stands as a unit, that papers are about, and whose words belong together."""
        uses, stems, least = phrase.uses, phrase.stems, self._least
        if uses.units < 0.3 * uses.brief or uses.closed < 0.45 * uses.brief or not _reads_as_term(phrase):
            return False

        def share(part: str) -> float:
            """The share of the papers with a part of the phrase that have all of it."""
            return uses.brief / max(self._known[part].uses.brief, 1) if part in self._known else 1.0

        vouched = phrase.defined + uses.keywords
        topical = uses.titles + vouched
        if stems[-1] in CARRIERS and vouched < 2 and share("".join(stems[:-1])) < 0.3:
            return False
        loose = max(share(stems[0]), share("".join(stems[1:]))) < 0.15
        if loose and _opens_weakly(phrase) and (topical < 0.3 * uses.brief or topical < 2 * least):
            return False
        cohesion = min(map(share, stems))
        if uses.units >= 2 * least and cohesion >= 0.2 and not COMMON.issuperset(stems):
            return True
        # Two words that mostly go elsewhere meet by chance now and then, so they need more papers.
        if (
            not vouched
            and COMMON.issuperset(stems[-1:])
            and max(map(share, stems)) < 0.05
            and topical <= least / 2 + 1
        ):
            return False
        return topical >= max(2, least / 2, 0.08 * uses.brief)


def _opens_weakly(phrase: Phrase) -> bool:
    return key_of(phrase.name.split()[0]) in MODIFIERS


def _is_capitalised(phrase: Phrase) -> bool:
    return 5 * phrase.uses.capitalised >= 4 * phrase.uses.running > 0


def _is_well_formed(phrase: Phrase) -> bool:
    """Whether it begins and ends as a name does, and is no generic word or everyday formula."""
    key, name = phrase.key, phrase.name.lower()
    if key in GENERIC or key in MODIFIERS or not 3 <= len(key) <= 120 or _FORMULA.search(key):
        return False
    if _STATISTIC.fullmatch(key) and 10 * phrase.uses.titles < phrase.uses.papers:
        return False
    if "new" + phrase.stems[0] in PLACES:  # cut off by the stop word
        return False
    if words_of(name)[-1] in FUNCTION_WORDS or _NO_NAME.search(name):
        return False
    return bool(re.search(r"[^\W\d]" if phrase.uses.keywords else r"[^\W\d]{3}", name))


def _reads_as_term(phrase: Phrase) -> bool:
    stems, parts = phrase.stems, phrase.name.lower().split()
    if len(stems) > MOST_TERM_WORDS or len(stems[-1]) < 3 or stems[-1] in FILLER:
        return False
    if not STOP_WORDS.isdisjoint(parts) or _RUNS_ON.search(phrase.name):
        return False
    # "Learning Bayesian networks" is a verb and its object; a name can follow an article.
    verbal = parts[0] in _ALSO_VERBS or (parts[0].endswith("ing") and "-" not in parts[0])
    return not verbal or phrase.uses.after_article >= 0.2 * phrase.uses.brief
