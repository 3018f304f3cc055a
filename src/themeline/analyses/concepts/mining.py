"""From a corpus to its concepts, their links and their mentions, today and at earlier cut-offs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from themeline.analyses.concepts.capitals import unshouted
from themeline.analyses.concepts.evidence import Evidence, gather
from themeline.analyses.concepts.foreign import in_its_language
from themeline.analyses.concepts.hierarchy import Link, extends
from themeline.analyses.concepts.naming import spellings_of, tidy
from themeline.analyses.concepts.strategies import STRATEGIES, Strategy
from themeline.analyses.concepts.tables import CONTAINED, EVIDENCE, MENTIONS, YEARLY
from themeline.analyses.concepts.vocabulary import Concept, find_concepts
from themeline.core.allocators import hand_back, without_collecting
from themeline.core.corpus import Corpus
from themeline.core.options import Options
from themeline.core.runtime import progress
from themeline.core.tables import Tables, notes
from themeline.curation.thesaurus import Thesaurus
from themeline.text.fields import FIELD_END

_YEARS_BACK = (15, 10, 5, 0)
_LEAST_GLOSSES = 5
_COUNTED_AT_ONCE = 1 << 18
_MEMBERS = pl.Schema({"phrase": pl.Int32(), "concept": pl.Int32()})
_COUNTS = tuple(EVIDENCE)


@dataclass(frozen=True)
class _Vintage:
    """The concepts at one cut-off. `members` and `bare` give the concept of each phrase and short form."""

    concepts: pl.DataFrame
    links: pl.DataFrame
    members: pl.DataFrame
    bare: pl.DataFrame


def mine_concepts(corpus: Corpus, options: Options, thesaurus: Thesaurus | None = None) -> Tables:
    """The concepts of a corpus, when each was first named, and which extends which.

    A concept extends another if it holds that one's words, in order and adjacent (Datta and Adar 2018,
    "A generative model for scientific concept hierarchies"). A first year is the first in this corpus,
    which may be long after the name was coined. The `vintage_` tables give what the papers up to earlier
    years would have given alone.

    Vintages keep first mentions for births, since a sense is judged by later papers. Undated papers, and
    those after the last substantial year, mention concepts but are evidence of none.

    >>> import themeline
    >>> titles = ["A kernel machine (KM)"] * 3 + ["A sparse kernel machine (SKM)"] * 3
    >>> papers = pl.DataFrame({"id": list("abcdef"), "year": range(2001, 2007), "title": titles})
    >>> tables = mine_concepts(themeline.read(papers), Options(concepts="abbreviations"))
    >>> tables["concepts"].select("concept", "name", "first_year").rows()
    [(1, 'kernel machine', 2001), (2, 'sparse kernel machine', 2004)]
    >>> tables["concept_links"].select("child", "parent", "relation").rows()
    [(2, 1, 'head')]
    """
    thesaurus, strategy = thesaurus or Thesaurus(), STRATEGIES[options.concepts]
    corpus, strategy = in_its_language(corpus, strategy)
    last = corpus.last_year
    cutoffs = [last - back for back in _YEARS_BACK if not back or corpus.size_at(last - back)]
    ends = [corpus.size_at(cutoff) for cutoff in cutoffs]
    vintages, counts, concepts, mentions, remarks = _mined(corpus, strategy, thesaurus, ends)
    hand_back()
    today = vintages[-1]
    traced = strategy.trace(corpus, concepts.drop("shown", "own"), today.links, mentions, strategy.fields)
    shown = concepts.select("concept", variants="shown", short_forms="own")
    concepts = traced["concepts"].update(shown, on="concept").sort("concept")

    def stacked(tables: Sequence[pl.DataFrame]) -> pl.DataFrame:
        return pl.concat(
            table.select(pl.lit(cutoff, pl.Int32).alias("cutoff"), pl.all())
            for cutoff, table in zip(cutoffs, tables, strict=True)
        )

    return {
        **traced,
        "concepts": concepts,
        "concept_mentions": _by_year(traced["mentions"].iter_slices(_COUNTED_AT_ONCE), today, corpus),
        "vintage_concepts": stacked(
            [_with_today(*each, today) for each in zip(vintages, counts, strict=True)]
        ),
        "vintage_links": stacked([vintage.links for vintage in vintages]),
        "vintage_mentions": stacked(counts),
        "notes": notes("concepts", *remarks),
    }


def _mined(
    corpus: Corpus, strategy: Strategy, thesaurus: Thesaurus, ends: list[int]
) -> tuple[list[_Vintage], list[pl.DataFrame], pl.DataFrame, pl.DataFrame, list[str]]:
    """What needs the evidence: the vintages, their yearly counts, and today's concepts, mentions and notes.

    A concept's `variants` and `short_forms` are those to seek. Those to list are `shown` and its `own`.
    """
    gathered = gather(
        corpus, strategy.fields, thesaurus.names, strategy.candidates(corpus), ends, strategy.find
    )
    vintages, counts = [], []
    for end in ends[:-1]:
        evidence = next(gathered)
        vintages.append(_chosen(evidence, end, corpus, strategy, thesaurus))
        counts.append(_by_year(_mentions(evidence, vintages[-1]), vintages[-1], corpus))
        del evidence  # it would keep the totals that the next ones outgrow
    (evidence,) = gathered
    progress("Choosing concepts")
    vintages.append(today := _chosen(evidence, ends[-1], corpus, strategy, thesaurus))
    mentions = list(_mentions(evidence, today))
    counts.append(_by_year(mentions, today, corpus))
    concepts = today.concepts.join(
        _variants(evidence, today), on="concept", how="left", maintain_order="left"
    )
    listed = concepts if strategy.literal else _recased(_glossed(concepts, evidence, today), evidence, today)
    concepts = concepts.with_columns(shown=listed["variants"], own=listed["short_forms"])
    remarks = list(_remarks(today, evidence, thesaurus, strategy))
    return vintages, counts, concepts, MENTIONS.of(*mentions).rechunk(), remarks


@without_collecting()
def _chosen(
    evidence: Evidence, papers: int, corpus: Corpus, strategy: Strategy, thesaurus: Thesaurus
) -> _Vintage:
    hand_back()
    found = find_concepts(strategy.select(evidence, papers, thesaurus), thesaurus)
    links = extends(found, strategy.parents)
    # A paper that names a child names its parents too, if only in a closed compound or a short form.
    for child, parent, relation in reversed(links):
        if strategy.literal or relation != "contrast":
            found[parent].place = min(found[parent].place, found[child].place)
    years = corpus.years[np.array([concept.place >> 32 for concept in found], np.int64)].tolist()
    return _vintage(found, [link for link in links if years[link.parent] <= years[link.child]], years)


def _vintage(found: list[Concept], links: list[Link], years: list[int]) -> _Vintage:
    order = sorted(range(len(found)), key=lambda at: (years[at], found[at].name.lower(), found[at].name))
    ranks = dict(zip(order, range(len(order)), strict=True))
    found = [found[at] for at in order]
    links = [Link(ranks[child], ranks[parent], relation) for child, parent, relation in links]
    concepts = pl.DataFrame(
        [
            pl.Series("concept", range(1, len(found) + 1), pl.Int32),
            pl.Series("name", [concept.name for concept in found], pl.String),
            pl.Series("first_year", [years[at] for at in order], pl.Int32),
            _lists("sources", [concept.sources for concept in found]),
            _lists("short_forms", [sorted(concept.short_forms) for concept in found]),
            _lists("borrowed", [sorted(concept.borrowed) for concept in found]),
            pl.Series("abbreviated", [max(p.defined for p in c.members) for c in found], pl.Int32),
            *(
                pl.Series(name, [max(getattr(p.uses, name) for p in c.members) for c in found], pl.Int32)
                for name in _COUNTS[1:]
            ),
            pl.Series("place", [concept.place for concept in found], pl.Int64),
        ]
    )
    members = [(phrase.number, number) for number, each in enumerate(found, 1) for phrase in each.members]
    bare = [(phrase, number) for number, each in enumerate(found, 1) for phrase in each.bare]
    pairs = [(child + 1, parent + 1, relation) for child, parent, relation in sorted(links)]
    return _Vintage(
        concepts,
        pl.DataFrame(pairs, CONTAINED.schema, orient="row"),
        *(pl.DataFrame(rows, _MEMBERS, orient="row") for rows in (members, bare)),
    )


def _lists(name: str, lists: list[list[str]]) -> pl.Series:
    """A column of lists. Polars would make a series of each."""
    joined = pl.Series(name, [FIELD_END.join(texts) or None for texts in lists], pl.String)
    return joined.str.split(FIELD_END).fill_null([])


def _mentions(evidence: Evidence, vintage: _Vintage) -> Iterator[pl.DataFrame]:
    """Batches of the papers that hold a phrase of each concept, or from its birth on a clear short form."""
    # By phrase: the concept that it spells, the concept that it abbreviates, and that one's birth.
    spells, abbreviates, since = np.zeros((3, evidence.phrases), np.int32)
    spells[vintage.members["phrase"]] = vintage.members["concept"]
    abbreviates[vintage.bare["phrase"]] = vintage.bare["concept"]
    born = vintage.concepts["place"].to_numpy() >> 32
    since[vintage.bare["phrase"]] = born[vintage.bare["concept"].to_numpy() - 1]
    wanted = np.logical_or(spells, abbreviates)
    for batch in evidence.holders:
        papers, phrases, bare = batch.of(wanted)
        short = np.flatnonzero(bare & (papers >= since[phrases]))
        newborn = np.flatnonzero((batch.papers.start <= born) & (born < batch.papers.stop))
        papers = np.concatenate([papers, papers[short], born[newborn]])
        concepts = np.concatenate([spells[phrases], abbreviates[phrases[short]], newborn + 1])
        pairs = np.sort((papers << 32 | concepts)[concepts > 0])
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]
        yield pl.DataFrame({"paper": pairs >> 32, "concept": pairs & 0xFFFFFFFF}, MENTIONS.schema)


def _by_year(mentions: Iterable[pl.DataFrame], vintage: _Vintage, corpus: Corpus) -> pl.DataFrame:
    years, numbers = np.unique(corpus.years, return_inverse=True)
    counts = np.zeros((vintage.concepts.height + 1) * len(years), np.int32)
    for batch in mentions:
        papers, concepts = (batch[name].to_numpy().astype(np.int64) for name in ("paper", "concept"))
        dated = papers < len(numbers)
        np.add.at(counts, concepts[dated] * len(years) + numbers[papers[dated]], np.int32(1))
    cells = np.flatnonzero(counts)
    concept, year = np.divmod(cells, len(years))
    return pl.DataFrame({"concept": concept, "year": years[year], "papers": counts[cells]}, YEARLY.schema)


def _variants(evidence: Evidence, vintage: _Vintage) -> pl.DataFrame:
    """Each concept's spellings, the commonest first, and one for all that differ only in case."""
    spelled = spellings_of(evidence, vintage.members["phrase"]).join(vintage.members, on="phrase")
    names = vintage.concepts.select("concept", spelling="name", count=pl.lit(2**62))
    return (
        pl.concat(
            [names, spelled.select("concept", tidy(pl.col("spelling")), pl.col("count").cast(pl.Int64))]
        )
        .sort(-pl.col("count"), "spelling")
        .filter(pl.struct("concept", pl.col("spelling").str.to_lowercase()).is_first_distinct())
        .group_by("concept")
        .agg(variants="spelling")
    )


def _glossed(concepts: pl.DataFrame, evidence: Evidence, vintage: _Vintage) -> pl.DataFrame:
    """Adds the variants with the short form in brackets, which is how authors often give a keyword.

    A short form that does not mainly mean the concept is listed only so.
    """
    spelling = tidy(pl.format("{} ({})", "long", "short"))
    glosses = (
        evidence.definitions.join(vintage.members, on="phrase")
        .group_by("concept", lower=spelling.str.to_lowercase())
        .agg(pl.len(), gloss=spelling.max())
        .filter(pl.col("len") >= _LEAST_GLOSSES)
        .sort("len", "lower", descending=[True, False])
        .select("concept", "gloss")
    )
    borrowed = vintage.concepts.select("concept", long="name", short="borrowed").explode("short").drop_nulls()
    glosses = (
        pl.concat([glosses, borrowed.select("concept", gloss=spelling)])
        .filter(pl.struct("concept", pl.col("gloss").str.to_lowercase()).is_first_distinct())
        .group_by("concept")
        .agg("gloss")
    )
    concepts = concepts.join(glosses, on="concept", how="left", maintain_order="left")
    return concepts.with_columns(
        variants=pl.concat_list("variants", pl.col("gloss").fill_null([])),
        short_forms=pl.col("short_forms").list.set_difference(vintage.concepts["borrowed"]).list.sort(),
    ).drop("gloss")


def _recased(concepts: pl.DataFrame, evidence: Evidence, vintage: _Vintage) -> pl.DataFrame:
    """The variants in small letters, of the concepts that only text in capitals has."""
    cased = vintage.members.join(evidence.uses.filter(pl.col("cased") > 0), on="phrase")["concept"]
    shouted = concepts.filter(~pl.col("concept").is_in(cased.implode())).select("concept", "variants")
    short_forms = set(evidence.definitions["short"])
    variants = [
        list(dict.fromkeys([name, *(unshouted(other, short_forms) for other in others)]))
        for name, *others in shouted["variants"].to_list()
    ]
    return concepts.update(shouted.with_columns(_lists("variants", variants)), on="concept").sort("concept")


def _with_today(vintage: _Vintage, counts: pl.DataFrame, today: _Vintage) -> pl.DataFrame:
    """A vintage's concepts, each with today's concept that has the first of its phrases."""
    heirs = vintage.members.join(
        today.members.select("phrase", today="concept"), on="phrase", maintain_order="left"
    )
    heirs = heirs.group_by("concept").agg(pl.col("today").first())
    papers = counts.group_by("concept").agg(pl.col("papers").sum())
    concepts = vintage.concepts.join(heirs, on="concept", how="left").join(papers, on="concept", how="left")
    return concepts.select("concept", "name", "first_year", "today", "sources", "papers", *_COUNTS).sort(
        "concept"
    )


def _remarks(today: _Vintage, evidence: Evidence, thesaurus: Thesaurus, strategy: Strategy) -> Iterator[str]:
    if today.concepts.is_empty():
        yield f"No concepts were found: {strategy.why_none}."
    elif today.links.is_empty():
        yield "There are no concept hierarchies: no concept was found to extend another."
    if absent := [label for label, _ in thesaurus.rules if label in evidence.absent]:
        yield f"No paper holds {len(absent):,} of the thesaurus's labels, such as “{absent[0]}”."
