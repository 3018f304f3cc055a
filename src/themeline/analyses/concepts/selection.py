"""Which candidates are concepts, and on what grounds."""

from collections.abc import Container, Iterator, Mapping

from themeline.analyses.concepts.candidates import LEAST_DEFINITIONS, MOST_TERM_WORDS, least_papers
from themeline.analyses.concepts.grammar import LEAST_ABBREVIATED, Grammar
from themeline.analyses.concepts.naming import Phrase
from themeline.analyses.concepts.rewording import kinds_of
from themeline.analyses.concepts.termhood import termhood
from themeline.text.lexicon import listed_part
from themeline.text.words import CARRIERS, FILLER, FUNCTION_WORDS, MODIFIERS, STOP_WORDS, head_of, key_of

_LEAST_KEYWORDED = 3
# What a phrase loses if all papers have keywords, and none gives it.
_UNGIVEN = 1.8


class Judge:
    """Judges the recurring phrases of some papers. `known` has those phrases by key.

    A phrase is a concept on any of three grounds: enough papers abbreviate it, enough give it as a keyword,
    or it behaves as a term (see `termhood`). It must also read as a name (see `Grammar`).
    """

    def __init__(self, papers: int, known: Mapping[str, Phrase]) -> None:
        self._least, self._known, self._grammar = least_papers(papers), known, Grammar(known)
        # Where authors give keywords, they have had their say.
        keyworded = min(1, sum(phrase.uses.keywords for phrase in known.values()) / max(2 * papers, 1))
        self.scores = termhood(known, self._least)
        self._termlike = {
            key
            for key, score in self.scores.items()
            if score > _UNGIVEN * keyworded / (1 + known[key].uses.keywords) ** 2
        }

    def sources(self) -> dict[str, list[str]]:
        """The keys of the concepts, each with the grounds on which it is one."""
        named = {
            key: phrase
            for key, phrase in self._known.items()
            if key in self._termlike or phrase.defined or phrase.uses.keywords
        }
        sources = {key: found for key, phrase in named.items() if (found := self._grounds(phrase))}
        # A young concept has had few years to recur in. If it qualifies a known one, less is enough.
        young = {
            key: ["abbreviation" if phrase.defined >= LEAST_DEFINITIONS else "term"]
            for key, phrase in named.items()
            if key not in sources and self._qualifies(phrase, sources)
        }
        sources |= young
        fragments = set(self._fragments(sources))
        return {key: grounds for key, grounds in sources.items() if key not in fragments}

    def _fragments(self, concepts: Mapping[str, list[str]]) -> Iterator[str]:
        """The ends of a phrase that hardly occur without the rest, like "computer interface"."""
        kinds = kinds_of(self._known[key] for key in concepts)
        seldom = {key for key in concepts if self._is_seldom_alone(self._known[key])}
        # "Media recording" often seems whole, since the tagger takes "patterned" for a verb.
        unsure = {
            key
            for key in concepts
            if concepts[key] == ["term"] and kinds[key] < 2 and self._is_mostly_part(key)
        }
        for key, phrase in self._known.items():
            for start in range(1, len(phrase.stems)):
                tail = "".join(phrase.stems[start:])
                if tail in seldom or (tail in unsure and key in concepts):
                    end = self._known[tail]
                    if phrase.uses.papers >= (0.75 if tail in seldom else 0.9) * (end.uses.papers + end.cut):
                        yield tail

    def _is_mostly_part(self, key: str) -> bool:
        """Whether it has several words and is mostly part of a unit, in too many papers for chance."""
        phrase, uses = self._known[key], self._known[key].uses
        return len(phrase.stems) > 1 and uses.papers >= 3 * self._least and 2 * uses.units < uses.brief

    def _is_seldom_alone(self, phrase: Phrase) -> bool:
        alone, brief = phrase.uses.units + phrase.uses.keywords, phrase.uses.brief + phrase.cut
        return 30 * alone < brief or (7 * alone < brief and alone < 3 * self._least)

    def _qualifies(self, phrase: Phrase, concepts: Container[str]) -> bool:
        uses, stems = phrase.uses, phrase.stems
        named = uses.titles + phrase.defined + uses.keywords
        if named < 2 or not any("".join(stems[start:]) in concepts for start in range(1, len(stems))):
            return False
        if phrase.defined < LEAST_DEFINITIONS:
            if 4 * named < uses.brief or 2 * uses.units < uses.brief or not uses.running or "of" in stems:
                return False
            if (_opens_weakly(phrase) and not phrase.defined) or not self._is_term(phrase):
                return False
        return self._grammar.is_name(phrase)

    def _grounds(self, phrase: Phrase) -> list[str]:
        uses = phrase.uses
        abbreviation = phrase.defined >= LEAST_ABBREVIATED
        # Recurring in the text counts as one more keyword.
        keywords = uses.keywords + 1 if uses.units >= 2 else uses.keywords
        keyword = keywords >= max(_LEAST_KEYWORDED, self._least // 2)
        recurring = uses.units + (uses.title_runs >= 3) >= 3 and uses.brief >= max(4, self._least)
        term = recurring and phrase.key in self._termlike
        if not (abbreviation or keyword or term):
            return []
        if len(phrase.stems) == 1:
            abbreviation &= 20 * phrase.defined >= uses.papers
            keyword = keyword and self._is_specific_keyword(phrase)
            term = (
                term and uses.titles + uses.keywords >= 2 and _is_plain_word(phrase) and self._is_term(phrase)
            )
        else:
            head = phrase.stems[head_of(phrase.name) - 1]
            bland = head in FILLER or (head in CARRIERS and _opens_weakly(phrase))
            keyword = keyword and (not bland or 3 * uses.keywords >= uses.papers)
            # Two subjects joined by "and" are one name only if prose treats them so.
            keyword = keyword and ("and" not in phrase.stems or uses.running >= 2)
            term = term and self._is_term(phrase)
        grounds = {"abbreviation": abbreviation, "keyword": keyword, "term": term}
        sources = [source for source, holds in grounds.items() if holds]
        return sources if sources and self._grammar.is_name(phrase) else []

    def _is_specific_keyword(self, phrase: Phrase) -> bool:
        share = 0.1 if listed_part(phrase.name.lower()) else 0.05
        enough = phrase.uses.keywords >= max(self._least + 1, share * phrase.uses.papers)
        return enough and phrase.name.lower() not in STOP_WORDS

    def _is_term(self, phrase: Phrase) -> bool:
        stems, parts = phrase.stems, phrase.name.lower().split()
        if phrase.key not in self._termlike or len(stems) > MOST_TERM_WORDS or len(stems[-1]) < 3:
            return False
        if any(part in FUNCTION_WORDS and part != "of" for part in parts) or parts[-1] in STOP_WORDS:
            return False
        return not self._grammar.is_clause(phrase)


def _opens_weakly(phrase: Phrase) -> bool:
    return key_of(phrase.name.split()[0]) in MODIFIERS


def _is_plain_word(phrase: Phrase) -> bool:
    return len(phrase.key) >= 4 and phrase.name.isalpha() and phrase.name[1:].islower()
