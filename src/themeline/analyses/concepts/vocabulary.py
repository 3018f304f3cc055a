"""The concepts that some evidence supports. Nothing but that evidence and the thesaurus decides them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial

import polars as pl

from themeline.analyses.concepts import synonyms
from themeline.analyses.concepts.candidates import (
    LEAST_DEFINITIONS,
    LEAST_KEYWORDS,
    TITLE_WEIGHT,
    least_papers,
)
from themeline.analyses.concepts.evidence import Evidence
from themeline.analyses.concepts.naming import Phrase, phrases_of, recased
from themeline.analyses.concepts.selection import LEAST_ABBREVIATED, Judge
from themeline.analyses.concepts.synonyms import Families, ShortForm
from themeline.curation.thesaurus import Thesaurus
from themeline.text.words import is_acronym, key_of


@dataclass
class Concept:
    """A family of phrases that name one thing.

    Attributes:
        members: Its phrases, the leading one first.
        forms: The names in which its parents are sought.
        bare: The short forms that count as mentions where they stand alone.
        place: Where it first stands.
    """

    name: str
    members: list[Phrase]
    sources: list[str]
    forms: list[str]
    place: int
    short_forms: list[str] = field(default_factory=list)
    bare: list[int] = field(default_factory=list)


def find_concepts(evidence: Evidence, papers: int, thesaurus: Thesaurus, *, published: bool) -> list[Concept]:
    """The concepts of the `papers` papers behind `evidence`."""
    least = least_papers(papers)
    wanted = pl.col("defined") >= (LEAST_ABBREVIATED if published else LEAST_DEFINITIONS)
    if not published:
        wanted |= (pl.max_horizontal("units", "as_word") >= least) | (pl.col("keywords") >= LEAST_KEYWORDS)
        titled = pl.col("units") + TITLE_WEIGHT * pl.col("titles") >= least
        wanted |= titled & (pl.col("units") >= 2) & (pl.col("as_word") == 0)
    known = {
        phrase.key: phrase
        for phrase in phrases_of(evidence, wanted | pl.col("phrase").is_in(list(evidence.own.values())))
    }
    defined = [phrase for phrase in known.values() if phrase.defined >= LEAST_DEFINITIONS]
    short_forms = synonyms.short_forms_of(evidence.definitions, defined)
    defined_in = {phrase.key: phrase.defined for phrase in defined}
    families = Families()
    clear: dict[str, ShortForm] = {}
    expansions: dict[str, str] = {}
    if published:
        sources = {key: ["abbreviation"] for key in known if known[key].defined >= LEAST_ABBREVIATED}
    else:
        sources = Judge(papers, known).sources()
        synonyms.join_expansions(families, short_forms, known)
        clear, expansions = _clear_short_forms(evidence, short_forms, families, known)
        ruled = {key_of(name) for rule in thesaurus.rules if rule[1] for name in rule}
        for short in short_forms:
            # A short form is a mention of its expansion, or else ambiguous. It is never a concept beside it.
            if (key := key_of(short.spelling)) in known and is_acronym(known[key].name) and key not in ruled:
                sources.pop(key, None)
                del known[key]
        _join_synonyms(families, known, sources, expansions)
    names = _obey(thesaurus, families, known, sources)
    excluded = {key_of(label) for label, name in thesaurus.rules if not name}

    groups: dict[str, list[Phrase]] = defaultdict(list)
    for key, phrase in known.items():
        groups[families[key]].append(phrase)
    concepts = {}
    for family in sorted({families[key] for key in sources}):
        members = sorted(groups[family], key=partial(_precedence, sources, expansions))
        # Excluding a minor synonym leaves the rest of its family.
        is_excluded = members[0].key in excluded and family not in names
        if not is_excluded and (members := [phrase for phrase in members if phrase.key not in excluded]):
            name = names.get(family) or recased(members[0], known)
            forms = dict.fromkeys(synonyms.spelled_out(form, expansions) for form in (name, members[0].name))
            grounds = sorted({source for phrase in members for source in sources.get(phrase.key, [])})
            concepts[family] = Concept(
                name, members, grounds, list(forms), min(each.place for each in members)
            )
    for short in short_forms:
        usual = (key for key, count in short.meanings.items() if key and 5 * count > defined_in[key])
        for family in {families[key] for key in usual} & concepts.keys():
            concepts[family].short_forms.append(short.spelling)
    for key, short in clear.items():
        if (family := families[_commonest(short.meanings)]) in concepts and key not in excluded:
            concepts[family].bare.append(short.phrase)
    return list(concepts.values())


def _commonest(meanings: Counter[str]) -> str:
    return min(meanings.keys() - {""}, key=lambda key: (-meanings[key], key))


def _clear_short_forms(
    evidence: Evidence, short_forms: list[ShortForm], families: Families, known: dict[str, Phrase]
) -> tuple[dict[str, ShortForm], dict[str, str]]:
    """The short forms with one meaning, and the names of these meanings, both by the short form's key."""
    bare = dict(evidence.uses.filter(pl.col("as_acronym") > 0).select("phrase", "as_acronym").rows())
    clear = {
        key_of(short.spelling): short
        for short in short_forms
        if synonyms.clear_meaning(short, families, bare.get(short.phrase, 0))
    }
    return clear, {key: known[_commonest(short.meanings)].name for key, short in clear.items()}


def _join_synonyms(
    families: Families, known: dict[str, Phrase], sources: dict[str, list[str]], expansions: dict[str, str]
) -> None:
    accepted = {key: known[key] for key in sources}
    for key, phrase in known.items():
        if len(phrase.stems) > 1:
            families.join(key, synonyms.unclipped(synonyms.spelled_out(phrase.name, expansions)))
    for key, phrase in accepted.items():
        if core := synonyms.unwrapped(phrase, accepted):
            families.join(key, core)


def _obey(
    thesaurus: Thesaurus,
    families: Families,
    known: dict[str, Phrase],
    sources: dict[str, list[str]],
) -> dict[str, str]:
    """Applies the rules, and returns the names that they give to families."""
    rules = [(key_of(label), name) for label, name in thesaurus.rules if name]
    for key, name in rules:
        families.join(key, key_of(name))
    papers: Counter[str] = Counter()
    ruled = {key for key, _ in rules} | {key_of(name) for _, name in rules}
    for key in ruled & known.keys():
        papers[families[key]] += known[key].uses.papers
    for key in ruled & known.keys():
        if papers[families[key]] >= LEAST_ABBREVIATED:
            sources[key] = [*sources.get(key, []), "thesaurus"]
    return {families[key]: name for key, name in sorted(rules, key=lambda rule: rule[1], reverse=True)}


def _precedence(
    sources: dict[str, list[str]], expansions: dict[str, str], phrase: Phrase
) -> tuple[bool, bool, int, str]:
    """A family is led by its commonest phrase that is a concept by itself, spelled out and whole."""
    shortened = synonyms.spelled_out(phrase.name, expansions) != phrase.name
    whole = phrase.uses.closed + phrase.uses.keywords >= 0.3 * phrase.uses.brief
    return phrase.key not in sources, shortened or not whole, -phrase.uses.papers, phrase.key
