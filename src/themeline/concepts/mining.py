"""From a corpus to its concepts, their links and their mentions, today and at earlier cut-offs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from themeline.concepts.births import births
from themeline.concepts.candidates import propose
from themeline.concepts.evidence import Evidence, gather
from themeline.concepts.hierarchy import Link, extends, shape
from themeline.concepts.naming import spellings_of, tidy
from themeline.concepts.thesaurus import Thesaurus
from themeline.concepts.vocabulary import Concept, find_concepts
from themeline.corpus import Corpus
from themeline.options import Options
from themeline.runtime import steps
from themeline.tables import Tables, notes

_YEARS_BACK = (15, 10, 5, 0)
_COUNTS = ("abbreviated", "keywords", "titles", "units")


@dataclass(frozen=True)
class _Vintage:
    """The concepts at one cut-off. `members` has phrase, concept and, for a bare short form, `since`."""

    concepts: pl.DataFrame
    links: pl.DataFrame
    members: pl.DataFrame


def mine_concepts(corpus: Corpus, options: Options, thesaurus: Thesaurus | None = None) -> Tables:
    """The concepts of a corpus, when each was first named, and which extends which.

    A concept extends another if it holds that one's words, in order and adjacent (Datta and Adar 2018,
    "A generative model for scientific concept hierarchies"). A first year is the first in this corpus,
    which may be long after the name was coined. The `vintage_` tables give what the papers up to earlier
    years would have given alone.

    >>> import themeline
    >>> titles = ["A kernel machine (KM)"] * 3 + ["A sparse kernel machine (SKM)"] * 3
    >>> corpus = themeline.read(pl.DataFrame({"id": list("abcdef"), "year": range(2001, 2007), "title": titles}))
    >>> tables = mine_concepts(corpus, Options(concepts="abbreviations"))
    >>> tables["concepts"].select("concept", "name", "first_year").rows()
    [(1, 'kernel machine', 2001), (2, 'sparse kernel machine', 2004)]
    >>> tables["concept_links"].rows()
    [(2, 1, 'head')]
    """
    thesaurus, published, years = thesaurus or Thesaurus(), options.concepts == "abbreviations", corpus.years
    last = int(years[-1]) if len(years) else 0
    cutoffs = [last - back for back in _YEARS_BACK if not back or corpus.size_at(last - back)]
    ends = [corpus.size_at(cutoff) for cutoff in cutoffs]
    evidence = gather(
        corpus, propose(corpus, thesaurus.names, published=published), ends, published=published
    )

    vintages, counts = [], []
    for period in steps(range(len(cutoffs)), "Choosing concepts"):
        known = evidence.until(period, ends[period])
        found = find_concepts(known, ends[period], thesaurus, published=published)
        vintages.append(_vintage(found, extends(found, published=published), corpus))
        if period + 1 < len(cutoffs):
            counts.append(_by_year(_mentions(known, vintages[-1].members), corpus))
    today = vintages[-1]
    mentions = _mentions(evidence, today.members)
    counts.append(_by_year(mentions, corpus))

    concepts = (
        births(corpus, today.concepts, published=published)
        .join(_variants(known, today), on="concept", how="left")
        .join(mentions.group_by("concept").agg(papers=pl.len().cast(pl.Int32)), on="concept", how="left")
    )
    first = ("concept", "name", "variants", "first_year", "sources", "papers", "paper", "sentence")

    def stacked(tables: Sequence[pl.DataFrame]) -> pl.DataFrame:
        return pl.concat(
            table.select(pl.lit(cutoff, pl.Int32).alias("cutoff"), pl.all())
            for cutoff, table in zip(cutoffs, tables, strict=True)
        )

    return {
        "concepts": concepts.select(*first, pl.exclude(first)).sort("concept"),
        "concept_links": today.links,
        "mentions": mentions,
        "concept_mentions": counts[-1],
        "vintage_concepts": stacked([_with_today(vintage, today) for vintage in vintages]),
        "vintage_links": stacked([vintage.links for vintage in vintages]),
        "vintage_mentions": stacked(counts),
        "notes": notes("concepts", *_remarks(corpus, today, published)),
    }


def _vintage(found: list[Concept], links: list[Link], corpus: Corpus) -> _Vintage:
    # A paper that names a child names its parents too, if only in a closed compound or a short form.
    for child, parent, _ in reversed(links):
        found[parent].place = min(found[parent].place, found[child].place)
    years = corpus.years[np.array([concept.place >> 32 for concept in found], np.int64)].tolist()
    order = sorted(range(len(found)), key=lambda at: (years[at], found[at].name.lower(), found[at].name))
    ranks = dict(zip(order, range(len(order)), strict=True))
    found = [found[at] for at in order]
    links = [Link(ranks[child], ranks[parent], relation) for child, parent, relation in links]
    hierarchies, depths = shape(len(found), links)
    texts = pl.List(pl.String)
    concepts = pl.DataFrame(
        [
            pl.Series("concept", range(1, len(found) + 1), pl.Int32),
            pl.Series("name", [concept.name for concept in found], pl.String),
            pl.Series("first_year", [years[at] for at in order], pl.Int32),
            pl.Series("sources", [";".join(concept.sources) for concept in found], pl.String).str.split(";"),
            pl.Series("short_forms", [sorted(concept.short_forms) for concept in found], texts),
            pl.Series("hierarchy", hierarchies, pl.Int32),
            pl.Series("depth", depths, pl.Int32),
            pl.Series("abbreviated", [max(p.defined for p in c.members) for c in found], pl.Int32),
            *(
                pl.Series(name, [max(getattr(p.uses, name) for p in c.members) for c in found], pl.Int32)
                for name in _COUNTS[1:]
            ),
            pl.Series("place", [concept.place for concept in found], pl.Int64),
        ]
    )
    members = [(phrase.number, number, None) for number, c in enumerate(found, 1) for phrase in c.members]
    bare = [(phrase, number, c.place >> 32) for number, c in enumerate(found, 1) for phrase in c.bare]
    pairs = [(child + 1, parent + 1, relation) for child, parent, relation in sorted(links)]
    return _Vintage(
        concepts,
        pl.DataFrame(pairs, {"child": pl.Int32, "parent": pl.Int32, "relation": pl.String}, orient="row"),
        pl.DataFrame(
            [*members, *bare], dict.fromkeys(("phrase", "concept", "since"), pl.Int32), orient="row"
        ),
    )


def _mentions(evidence: Evidence, members: pl.DataFrame) -> pl.DataFrame:
    """The papers that hold a phrase of each concept, or a short form that they give no other meaning."""
    since = pl.col("since")
    spelled = members.filter(since.is_null())
    defining = evidence.definitions.join(spelled, on="phrase").select("paper", "concept")
    held = pl.concat(batch.lazy() for batch in evidence.holders).join(members.lazy(), on="phrase")
    bare = held.filter(pl.col("as_acronym") & (pl.col("paper") >= since)).join(
        evidence.definitions.lazy(),
        left_on=["paper", "phrase"],
        right_on=["paper", "short_phrase"],
        how="anti",
    )
    pairs = pl.concat(
        table.select("paper", "concept") for table in (held.filter(since.is_null()), bare, defining.lazy())
    )
    return pairs.unique().sort("paper", "concept").collect()


def _by_year(mentions: pl.DataFrame, corpus: Corpus) -> pl.DataFrame:
    dated = mentions.filter(pl.col("paper") < len(corpus.years))
    dated = dated.with_columns(year=corpus.years[dated["paper"].to_numpy()])
    return dated.group_by("concept", "year").agg(papers=pl.len().cast(pl.Int32)).sort("concept", "year")


def _variants(evidence: Evidence, vintage: _Vintage) -> pl.DataFrame:
    """Each concept's spellings, the commonest first, and one for all that differ only in case."""
    spelled = spellings_of(evidence).join(vintage.members.filter(pl.col("since").is_null()), on="phrase")
    names = vintage.concepts.select("concept", spelling="name", count=pl.lit(2**62))
    return (
        pl.concat([names, spelled.select("concept", tidy(pl.col("spelling")), "count")])
        .sort(-pl.col("count"), "spelling")
        .filter(pl.struct("concept", pl.col("spelling").str.to_lowercase()).is_first_distinct())
        .group_by("concept")
        .agg(variants="spelling")
    )


def _with_today(vintage: _Vintage, today: _Vintage) -> pl.DataFrame:
    """A vintage's concepts, each with today's concept that has the first of its phrases."""
    then, now = (each.members.filter(pl.col("since").is_null()) for each in (vintage, today))
    heirs = then.join(now.select("phrase", today="concept"), on="phrase", maintain_order="left")
    heirs = heirs.group_by("concept").agg(pl.col("today").first())
    concepts = vintage.concepts.join(heirs, on="concept", how="left").sort("concept")
    return concepts.select("concept", "name", "first_year", "today", "sources", *_COUNTS)


def _remarks(corpus: Corpus, today: _Vintage, published: bool) -> list[str]:
    if today.concepts.is_empty():
        reason = (
            "no expansion is abbreviated in three dated papers"
            if published
            else ("no abbreviation, keyword or term recurs in the titles and abstracts of the dated papers")
        )
        return [f"No concepts were found: {reason}."]
    remarks = []
    if today.links.is_empty():
        remarks.append("There are no concept hierarchies: no concept's name holds another's.")
    return remarks
