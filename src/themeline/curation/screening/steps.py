"""Each criterion by itself: which of the papers fail it, and why."""

from typing import Any, NamedTuple

import polars as pl

from themeline.core.corpus import Corpus
from themeline.core.errors import ThemelineError
from themeline.core.wording import counted, listed
from themeline.curation.screening.decisions import NO_REASON, Decisions, tidy
from themeline.curation.screening.locating import apply
from themeline.curation.screening.query import parse
from themeline.curation.screening.searching import fields_of, found_by
from themeline.curation.screening.types import common_types, has_type
from themeline.ingest.sources.cleaning.language import language
from themeline.text.languages.resources import language_names

_MOST_SHOWN = 20


class Step(NamedTuple):
    """A criterion's result.

    Attributes:
        by: Its name in `papers.screened_by`.
        reasons: For each paper, null or why it fails.
        facts: What the methods need to say of it.
        notes: What the user should look into.
        doubts: Whether it may have judged each paper wrongly.
    """

    by: str
    reasons: pl.Series
    facts: dict[str, Any]
    notes: tuple[str, ...] = ()
    doubts: pl.Series | None = None


def by_types(corpus: Corpus, wanted: tuple[str, ...]) -> Step:
    """A paper passes if any of its types is wanted, or if it has none."""
    stated = corpus.papers["types"]
    common = common_types(stated)
    tests = {name: has_type(stated, common, name) for name in wanted}
    return _by_names("types", "type", tests, common.explode(empty_as_null=True), common.list.join(", "))


def by_languages(corpus: Corpus, wanted: tuple[str, ...]) -> Step:
    """A paper passes if its language is wanted, or is neither stated nor to be told from its text."""
    codes = corpus.papers["language"]
    names = codes.replace(language_names())
    # "English Spanish" must not pass for English alone.
    words = [word for name in wanted for word in _languages_in(name)]
    tests = {
        word: (language_names().get(code, code), codes == (code or ""))
        for word, code in zip(words, language(pl.Series(words)), strict=True)
    }
    return _by_names("languages", "language", tests, names, names)


def _languages_in(name: str) -> list[str]:
    words = [word for word in name.split() if word.lower() != "and"]
    return words if words and not language(pl.Series(words)).has_nulls() else [name]


def _by_names(
    by: str, noun: str, tests: dict[str, tuple[str | None, pl.Series]], every: pl.Series, own: pl.Series
) -> Step:
    """`tests` has, for each name as typed, its proper name if it is known and whether each paper has it."""
    counts = every.drop_nulls().alias("name").value_counts().sort("count", "name", descending=[True, False])
    if counts.is_empty():
        raise ThemelineError(f"No paper's {noun} is known. Export that field too, or leave out --{by}.")
    there = listed((f"{name} ({count:,})" for name, count in counts.rows()), most=_MOST_SHOWN)
    absent = [name for name, (_, has) in tests.items() if not has.any()]
    # A protocol's criteria may well name what this collection lacks. A word that means nothing is a slip.
    if faulty := absent if len(absent) == len(tests) else [name for name in absent if not tests[name][0]]:
        raise ThemelineError(f"--{by}: no paper has the {noun} “{faulty[0]}”. Choose from {there}.")
    notes = [f"No paper has the {noun} {listed(absent, 'or')}. There are {there}."] if absent else []
    passes = pl.any_horizontal(pl.lit(has) for _, has in tests.values())
    reasons = pl.select(pl.when(~passes).then(f"{noun}: " + pl.lit(own))).to_series()
    kept = list(dict.fromkeys(proper or name for name, (proper, _) in tests.items()))
    return Step(by, reasons, {"kept": kept}, tuple(notes), own.is_null())


def by_query(corpus: Corpus, text: str) -> Step:
    query = parse(text)
    found = found_by(query.tree, corpus)
    notes = [
        "--query mixes operators without brackets. As in Web of Science, a OR b AND c is read as "
        "a OR (b AND c), and a NOT b AND c as (a NOT b) AND c. Add brackets if you mean otherwise."
    ]
    reasons = found.select(pl.when(~pl.col("found")).then(pl.lit("not found by the query"))).to_series()
    plural = found["with_plurals"] & ~found["found"]
    facts = {"query": text, "fields": fields_of(query.tree)}
    return Step("query", reasons, facts, tuple(notes * query.leans_on_precedence), plural)


def by_decisions(corpus: Corpus, decisions: Decisions) -> Step:
    excluded, counts, notes = apply(decisions, corpus)
    return Step("exclude", _of_papers(corpus, excluded), counts, tuple(notes))


def by_marks(corpus: Corpus, marked: pl.DataFrame) -> Step:
    reasons = {reason: tidy(reason) for reason in marked["reason"].drop_nulls().unique()}
    marked = marked.with_columns(pl.col("reason").cast(pl.String).replace(reasons).fill_null(NO_REASON))
    return Step("labels", _of_papers(corpus, marked.group_by("id").agg(pl.min("reason"))), {})


def _of_papers(corpus: Corpus, reasons: pl.DataFrame) -> pl.Series:
    return corpus.papers.select("id").join(reasons, on="id", how="left", maintain_order="left")["reason"]


def note_on_doubts(by: str, count: int) -> str:
    """What to say of the papers that a step could not judge well."""
    if by == "query":
        return f"--query misses {counted(count, 'paper')} by a plural. To find plurals too, end terms with *."
    return f"--{by} keeps {counted(count, 'paper')} of unknown {by.removesuffix('s')}."
