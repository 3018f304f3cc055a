"""Each candidate phrase under the spelling that it is shown in, with all its evidence."""

import re
from collections.abc import Mapping
from operator import attrgetter
from typing import NamedTuple

import polars as pl

from themeline.analyses.concepts.evidence import Evidence, Uses
from themeline.text.lexicon import listed_part
from themeline.text.words import key_of, stem, stems_of


class Phrase(NamedTuple):
    """A candidate. `defined` counts the papers that abbreviate it, and `place` is where it first stands."""

    number: int
    name: str
    key: str
    stems: tuple[str, ...]
    defined: int
    place: int
    uses: Uses

    def is_written_in(self, name: str) -> bool:
        """Whether a name that holds its words holds it. "NICE" is in "deep NICE", and not in "nice graph"."""
        return (
            self.name in name or self.name.islower() or not (len(self.stems) == 1 and listed_part(self.key))
        )


def spellings_of(evidence: Evidence) -> pl.DataFrame:
    """Phrase, spelling, count and running. An expansion with punctuation is known by its definitions."""
    written = evidence.spellings.drop("period")
    defined = evidence.definitions.drop_nulls("phrase").join(written, on="phrase", how="anti")
    defined = defined.group_by("phrase", spelling="long").agg(count=pl.len().cast(pl.Int64))
    return pl.concat([written, defined.with_columns(running="count")])


def phrases_of(evidence: Evidence, wanted: pl.Expr, as_written: bool = False) -> dict[str, Phrase]:
    """The candidates whose evidence passes `wanted`, and those of the thesaurus, by ascending key.

    Coined names are wanted `as_written`: in their commonest spelling, and without the thesaurus.
    """
    defining = evidence.definitions.drop_nulls("phrase").group_by("phrase")
    defined = defining.agg(
        defined=pl.col("paper").n_unique(), defined_at=pl.col("paper").min().cast(pl.Int64)
    )
    table = (
        evidence.uses.join(defined, on="phrase", how="full", coalesce=True)
        .with_columns(pl.col("defined", *Uses._fields).fill_null(0))
        .filter(wanted | pl.col("phrase").is_in([] if as_written else list(evidence.own.values())))
        # The end of the defining paper, so that a place within it wins.
        .with_columns(place=pl.min_horizontal("place", (pl.col("defined_at") + 1) * 2**32 - 1))
    )
    spellings = spellings_of(evidence).join(table, on="phrase", how="semi")
    table = table.join(_names(spellings, as_written), on="phrase")
    columns = table.select("phrase", "name", "defined", "place").rows()
    phrases = [
        Phrase(number, name, key_of(name), stems_of(name), defined, place, Uses._make(uses))
        for (number, name, defined, place), uses in zip(
            columns, table.select(Uses._fields).rows(), strict=True
        )
    ]
    return {phrase.key: phrase for phrase in sorted(phrases, key=attrgetter("key", "name"))}


def _names(spellings: pl.DataFrame, as_written: bool) -> pl.DataFrame:
    """Of the spellings in fair use, a singular one with the fewest capitals, and then the commonest."""
    spelling = pl.col("spelling")
    weight = 20 * pl.col("running") + pl.col("count")
    ranked = spellings.with_columns(
        rare=6 * weight < weight.max().over("phrase"),
        capitals=0 if as_written else spelling.str.count_matches(r"\p{Lu}"),
        plural=spelling.str.contains(r"(?i)[^s]s$") ^ spelling.str.contains(r"(?i)ics?$"),
        weight=-weight,
    ).sort("rare", "plural", "capitals", "weight", "spelling")
    return ranked.group_by("phrase").agg(name=spelling.first()).with_columns(tidy(pl.col("name")))


def recased(phrase: Phrase, known: Mapping[str, Phrase]) -> str:
    """The name without capitals that it may owe to titles and keywords, going by each word's own use."""
    if phrase.uses.running >= 3 or phrase.name.islower():
        return phrase.name

    def cased(word: re.Match[str]) -> str:
        alone = known.get(stem(word[0]))
        return word[0].lower() if alone and alone.name.islower() else word[0]

    return re.sub(r"\b[A-Z][a-z]+\b", cased, phrase.name)


def tidy(spelling: pl.Expr) -> pl.Expr:
    """A spelling on one line, with plain hyphens."""
    return spelling.str.normalize("NFKC").str.replace_all(r"[-‐‑‒–−]+\s*", "-").str.replace_all(r"\s+", " ")
