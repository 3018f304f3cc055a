"""Named artefacts: methods, systems, data sets, genes and instruments with a coined name.

A coined name shows in its spelling ("AdaBoost", "t-SNE", "word2vec"), or in the way that a paper introduces
it ("Glow: a ...", "we propose Adam"). It is counted apart from the ordinary word, so "nice" is no "NICE".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import polars as pl

from themeline.analyses.concepts.candidates import LEAST_NAMED, least_papers
from themeline.analyses.concepts.evidence import Evidence
from themeline.analyses.concepts.naming import Phrase, phrases_of
from themeline.text.lexicon import Part, listed_part, part_of
from themeline.text.words import FUNCTION_WORDS, is_acronym, is_adjective, is_coined, words_of

# "3D", "x2", "sin2", "N D3", "W2,4", "Part II"
_SYMBOL = re.compile(
    r"^\d|^\w\w?-?\d*s?$|^[^\WA-Z]{1,4}[\d.]+\w?$|^\w\d+[a-z]$|^\w |[,_^(]|\b[IVX]+[A-C]?$| \w\d*$"
)
# Where a space was lost, as in "MethodsWe"
_JOIN = re.compile(r"(?<=[a-z]{4})(?=[A-Z])|(?<=[A-Z]{5})(?=[A-Z][a-z])")
# A name that so many abstracts hold, and none twice, is a publisher's.
_BOILERPLATE = 50
_SHORT = re.compile(r"[A-Z]{2,5}|[A-Z]{2,3}[a-z]{2}")


class Artefact(NamedTuple):
    """A name as it is written, and the key of the phrase that it abbreviates, if any."""

    phrase: Phrase
    expansion: str | None


def spelling_out(evidence: Evidence) -> pl.Series:
    """The phrases that some paper gives as the expansion of a recurring name."""
    names = evidence.uses.filter(pl.col("phrase") // evidence.plain % 2 == 1, pl.col("papers") >= LEAST_NAMED)
    recurring = (names["phrase"] % evidence.plain).implode()
    return evidence.definitions.filter(pl.col("short_phrase").is_in(recurring))["phrase"].drop_nulls()


def find_artefacts(
    evidence: Evidence, papers: int, known: Mapping[str, Phrase], family_of: Callable[[str], str]
) -> Iterator[Artefact]:
    """The names that mean one thing. `known` has the ordinary phrases, and `family_of` their synonyms."""
    meanings, least = _meanings(evidence, known), (LEAST_NAMED + least_papers(papers)) // 2
    for name in _names(evidence):
        word, senses = known.get(name.key, name), meanings[name.number % evidence.plain]
        votes: Counter[str] = Counter()
        for sense, count in senses.items():
            votes[family_of(sense)] += count
        # A digit, as in "A3C", stands for words that a shorter expansion lacks, and is seldom chosen twice.
        digit = not name.key.isalpha()
        defined = {family_of(sense): known[sense].defined for sense in sorted(senses) if sense in known}
        family = min(
            votes,
            key=lambda each: (-votes[each], -len(each) * digit, -defined.get(each, 0), each),
            default="",
        )
        # Papers spell out "DenseNet" in many ways and mean one thing, but not so "SSC".
        # And a few stray glosses do not unsettle a name that, like "BERT", needs none.
        settled = len(name.key) > 3 and 10 * votes.total() < name.uses.papers
        settled |= digit and 2 * votes[family] >= max(4, votes.total())
        if name.name.isupper() and not settled and 3 * votes[family] < 2 * votes.total():
            continue
        if not _is_artefact(name, word, known, least, votes.total()):
            continue
        spelled = (
            sense
            for sense, count in senses.items()
            if sense in known and family_of(sense) == family and _may_spell(known[sense], name, count)
        )
        expansion = min(spelled, key=lambda sense: (-senses[sense], sense), default=None)
        # With no ordinary word to mistake it for, "Resnet" is "ResNet" too.
        if len(name.key) > 3 and not listed_part(name.key) and 2 * name.uses.running > word.uses.running:
            name = word._replace(name=name.name)
        yield Artefact(name, expansion)


def _may_spell(expansion: Phrase, name: Phrase, papers: int) -> bool:
    """Whether to believe the papers that give it. One will do, if it coined the name or the initials fit."""
    # "Collagen" is the family of which "COL17" is one.
    if name.key[-1].isdigit() and expansion.name.isalpha():
        return False
    if papers > 1:
        return True
    initials = "".join(word[0] for word in expansion.stems if word not in FUNCTION_WORDS)
    if name.key in (initials, "".join(word[0] for word in expansion.stems)):
        return True
    # The first to use a common name in capitals may have meant a namesake.
    is_stray = name.name.isupper() and name.uses.papers > 50 * expansion.uses.papers
    return not is_stray and len(initials) > 1 and expansion.place >> 32 == name.place >> 32


def _names(evidence: Evidence) -> list[Phrase]:
    """Each recurring name, in the way of writing it that most papers have."""
    way, recurring = pl.col("phrase") // evidence.plain, pl.col("papers") >= LEAST_NAMED
    coined, with_s = (phrases_of(evidence, recurring & (way == each), as_written=True) for each in (1, 3))
    capitalised = phrases_of(evidence, recurring & (way == 2) & (pl.col("presented") > 0), as_written=True)
    names = sorted(
        [*capitalised.values(), *with_s.values(), *coined.values()], key=lambda name: name.uses.papers
    )
    return list({name.key: name for name in names}.values())


def _meanings(evidence: Evidence, known: Mapping[str, Phrase]) -> dict[int, Counter[str]]:
    """For the phrase of each short form, the papers that give each of its expansions."""
    keys = {phrase.number: key for key, phrase in known.items()}
    meanings: dict[int, Counter[str]] = defaultdict(Counter)
    counted = evidence.definitions.drop_nulls("short_phrase").group_by("short_phrase", "phrase").len()
    for short, long, papers in counted.rows():
        meanings[short][keys.get(long, "")] += papers
    return meanings


def _is_run_together(name: str) -> bool:
    """Whether a lost space or a page's furniture made it, as in "MethodsWe" and "theoryAugust"."""
    first, *rest = _JOIN.split(name)
    return bool(rest) and (first.islower() or rest[-1].lower() in FUNCTION_WORDS)


def _is_several(name: Phrase, least: int) -> bool:
    """Whether it is short and rare, so that each paper may well have coined it for a thing of its own."""
    return name.uses.papers < least and bool(_SHORT.fullmatch(name.name))


def _is_artefact(name: Phrase, word: Phrase, known: Mapping[str, Phrase], least: int, defined: int) -> bool:
    """Whether a name is a thing's own. `word` is the same phrase in any case."""
    uses, words = name.uses, words_of(name.name)
    if _SYMBOL.search(name.name) or not uses.running or name.key in FUNCTION_WORDS:
        return False
    usual = 2 * uses.running >= word.uses.running
    usual |= len(words) == 1 and 2 * word.uses.as_acronym > word.uses.papers
    introduced = uses.heading + uses.presented
    if _is_several(name, least) or (not uses.repeats + uses.titles and uses.brief >= _BOILERPLATE):
        return False
    # "Hadamard" and "BPS" only ever stand before a noun.
    standing = uses.closed / uses.brief if uses.brief else 0
    if not any(map(is_coined, words)):
        # A person or a place may be "named" too, but heads no title as well.
        novel = uses.heading > 0 or not listed_part(name.name)
        # Nor is a thing the owner of an inequality.
        return (
            usual
            and novel
            and 20 * uses.possessive <= uses.papers
            and standing >= 0.3
            and not is_adjective(name.key)
        )
    if len(words) > 1 and (not usual or (words[-1].istitle() and is_adjective(name.stems[-1]))):
        return False
    if " " in name.name:
        if not is_coined(words[-1]) or part_of(words[0].lower()) in (Part.VERB, Part.GERUND):
            return False
        return standing >= 0.4 and (uses.running >= least or introduced > 0)
    if not (usual or name.name.isupper()):
        return False
    titles = uses.titles + uses.longer_titles + uses.keywords
    if introduced and standing >= 0.2 and 30 * (introduced + titles + defined) >= uses.papers:
        return True
    # Without an introduction it may be a country, a heading, a unit, a symbol with an index or a slip.
    if listed_part(name.name) or not usual or 4 * uses.after_number > uses.running or standing < 0.3:
        return False
    if listed_part(name.name.lower()) and not titles + defined + uses.repeats:
        return False
    if name.key[-1].isdigit() and len(words) == 1 and re.sub(r"\d+$", "", name.key) in known:
        return False
    if not titles and _is_run_together(name.name):
        return False
    if is_acronym(name.name) and len(name.key) < 4:
        # Three letters that no paper explains may be several things, unless all know them.
        enough = least if defined else 3 * least
        return uses.papers >= enough and titles + defined >= 2 and standing >= 0.5 and name.name[0].isupper()
    return uses.papers >= (least if titles or defined or not name.name.isupper() else 2 * least)
