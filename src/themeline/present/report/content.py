"""The part of a study's tables that the page holds. It is bounded, and says what it leaves out."""

from collections.abc import Callable
from functools import reduce
from operator import call, or_

import polars as pl

from themeline.analyses.concepts.tables import containment
from themeline.core.runtime import thread_pool
from themeline.core.tables import IN_LAST_SNAPSHOT, Tables
from themeline.present.figures.catalogue import Catalogue
from themeline.present.figures.theme_trends import TELLING_YEARS
from themeline.present.reading import fit_to_show, table
from themeline.present.report.actors import actor_tables, actors_left_out, held_actors
from themeline.present.report.changes import added_papers, change_table
from themeline.present.report.comparison import comparison_tables
from themeline.present.report.foundations import citers, foundation_tables, references_to
from themeline.present.report.models import model_tables
from themeline.present.report.paper_map import paper_map_tables
from themeline.present.report.papers import MOST_PAPERS, chosen_papers, in_page_order, quotes
from themeline.present.report.records import byline_tables, records
from themeline.present.report.screening import screening_tables
from themeline.present.report.subsets import paper_sets
from themeline.present.report.summary import IS_LINEAGE, findings_of
from themeline.store.data import StudyData

_WHOLE = ("notes", "snapshots", "areas", "stability", "concept_years", "hierarchy_summary", "early_warning")
_CONCEPT_COLUMNS = (
    "concept", "name", "first_year", "papers", "paper", "already_there", "sources", "variants", "short_forms",
    "first_mention", "introduced_by", "introduced_label", "introduced_share",
)  # fmt: skip
# The columns that hold the id of a paper or of an outside work.
_WORKS = (("concepts", "introduced_by"), ("concept_links", "work"), ("founding_works", "work"))
# The tables of works whose citing papers the page lists.
_CITED = ("cited_works", "foundations", "founding_works")
_MOST_MENTIONS, _MOST_REASONS, _MOST_NAMES = 2_000_000, 500, 6
# For each table that may be cut: how its items are counted, and which are kept.
_CUTS = {
    "papers": (
        pl.len(),
        "those that it names, those behind the findings’ smaller counts, and an equal share of each theme "
        "in each year, the most cited first and otherwise by lot",
    ),
    "themes": (pl.col("theme").n_unique(), "the largest, the emerging and the busiest fronts"),
    "flows": (pl.len(), "the main ones of each theme, and the largest of the rest"),
    "concepts": (pl.len(), "the most mentioned, the emerging, and all their ancestors"),
}


def page_tables(catalogue: Catalogue, whole: bool) -> Tables:
    """A `paper` column holds row numbers of `papers`, and is null for a paper that the page does not hold."""
    study = catalogue.study
    tables = {name: table(study, name) for name in _WHOLE} | _themes(catalogue) | _concepts(catalogue)
    tables |= actor_tables(catalogue)
    tables |= screening_tables(study)
    tables["findings"] = findings_of(study).drop("sentence")
    tables["changes"] = change_table(study)
    tables["finding_counts"] = table(study, "finding_counts").sort("rank", "start")
    tables |= model_tables(study)
    tables |= foundation_tables(catalogue)
    naming = {name: found for name, found in tables.items() if "paper" in found.columns}
    cited = pl.concat(tables[name][column] for name, column in _WORKS)
    wanted = pl.concat([cited, *(found["paper"] for found in naming.values())])
    papers = chosen_papers(study, wanted, [row["snapshot"] for row in catalogue.snapshots], whole)
    numbers = _numbers(papers)
    for name, found in naming.items():
        numbered = found.join(numbers, on="paper", how="left", maintain_order="left")
        tables[name] = numbered.with_columns(paper="number").drop("number")
    references = references_to(study, pl.concat(tables[name]["work"] for name in _CITED))
    works = study.table("works").filter(pl.col("id").is_in(cited.implode())).select("id", "label", "doi")
    parts: list[Callable[[], Tables]] = [
        lambda: {"actors": held_actors(study, tables, numbers)},
        lambda: {"citers": citers(references, tables["cited_works"]["work"], papers)},
        lambda: comparison_tables(catalogue, numbers),
        lambda: {"records": records(study, numbers, wanted, whole)},
        lambda: byline_tables(study, numbers),
        lambda: paper_map_tables(catalogue, numbers),
        lambda: added_papers(study, numbers),
        lambda: {"paper_sets": paper_sets(study, tables, numbers, references)},
        lambda: {"totals": _totals(study, tables), "papers": papers, "works": fit_to_show(works)},
        lambda: {"mentions": _mentions(catalogue, numbers, whole)},
    ]
    with thread_pool() as pool:
        return reduce(or_, pool.map(call, parts), tables)


def whole_records(study: StudyData) -> pl.DataFrame | None:
    """The `records` of the whole page, if nothing else tells that from the page with caps."""
    sizes = {"papers": MOST_PAPERS, "mentions": _MOST_MENTIONS}
    if any(study.table(name).select(pl.len()).collect().item() > most for name, most in sizes.items()):
        return None
    papers = in_page_order(study.table("papers").select("id", "year", "cited").collect())
    return records(study, _numbers(papers), papers["id"].clear(), whole=True)


def _numbers(papers: pl.DataFrame) -> pl.DataFrame:
    return papers.select(paper="id", number=pl.int_range(pl.len(), dtype=pl.Int32))


def _themes(catalogue: Catalogue) -> Tables:
    study, levels = catalogue.study, catalogue.levels
    lanes = levels["theme"].lanes
    held = pl.col("theme").is_in(list(lanes))
    latest = pl.col("snapshot") == pl.col("theme").replace_strict(
        {id: max(lane.states) for id, lane in lanes.items()}, default=None, return_dtype=pl.Int32
    )

    def at_level(column: str) -> pl.Expr:
        return (pl.col("level") == "area") | pl.col(column).is_in(list(lanes))

    ends, rank = ("source", "target"), pl.col("similarity").rank("ordinal", descending=True)
    links = table(
        study,
        "theme_links",
        at_level("source") & at_level("target") & (pl.col("source") != pl.col("target")),
        IN_LAST_SNAPSHOT,
        pl.any_horizontal(rank.over("level", end) <= 6 for end in ends)
        .any()
        .over("level", pl.min_horizontal(ends).alias("low"), pl.max_horizontal(ends).alias("high")),
    )
    return {
        "themes": table(study, "themes", held).with_columns(pl.when(latest).then("phrases")),
        "colours": pl.DataFrame(
            [(lane.link, lane.colour) for level in levels.values() for lane in level.lanes.values()],
            schema=["link", "colour"],
            orient="row",
        ),
        "flows": pl.DataFrame(
            [(name, *flow, papers) for name, level in levels.items() for flow, papers in level.flows.items()],
            schema=["level", "snapshot", "source", "target", "papers"],
            orient="row",
        ),
        "key_papers": table(study, "key_papers", latest, pl.col("rank") <= 8),
        "foundations": table(study, "foundations", IN_LAST_SNAPSHOT, pl.col("rank") <= 8),
        "shares": table(study, "shares")
        .with_columns(pl.when(TELLING_YEARS).then("share"))
        .filter(at_level("id")),
        "origins": table(study, "origins", held),
        "founding_works": table(study, "founding_works", held),
        "emergence": table(study, "emergence", at_level("id")),
        "theme_links": links,
    }


def _concepts(catalogue: Catalogue) -> Tables:
    study, hierarchy = catalogue.study, catalogue.hierarchy
    held = pl.col("concept").is_in(list(hierarchy.concepts))
    theme_held = pl.col("theme").is_in(list(catalogue.levels["theme"].lanes))
    concepts, every_link = table(study, "concepts", held), table(study, "concept_links")
    links = pl.DataFrame(hierarchy.links, study.table("concept_links").collect_schema())
    # A link is shown by its whole sentence, so these are quoted first.
    stated = [link | {"variants": hierarchy.concepts[link["child"]]["variants"]} for link in hierarchy.links]
    quoted = pl.Series(quotes(study, [*stated, *hierarchy.concepts.values()]), dtype=pl.String)
    births = dict(zip(hierarchy.concepts, quoted[len(stated) :], strict=True))
    # What shows that one name holds another is the names alone.
    shown = pl.when(IS_LINEAGE)
    links = links.with_columns(work=shown.then("paper"), quote=quoted[: len(stated)]).drop(
        "paper", "sentence"
    )
    concepts = concepts.select(_CONCEPT_COLUMNS).with_columns(
        pl.selectors.list().list.head(_MOST_NAMES),
        more_names=pl.max_horizontal(pl.col("variants", "short_forms").list.len()) > _MOST_NAMES,
        themes=_tally(study.table("concept_themes").select("concept").collect().to_series()),
        children=_tally(every_link["parent"]),
        extensions=_tally(containment(every_link)["parent"]),
        quote=pl.Series([births[id] for id in concepts["concept"]], dtype=pl.String),
        indent=pl.col("concept").replace_strict(hierarchy.indents),
    )
    chance = pl.col("probability").rank("ordinal", descending=True).over("young")
    listed = chance <= _MOST_REASONS
    spread = pl.col("papers").rank("ordinal", descending=True).over("concept") <= 6
    return {
        "concepts": concepts,
        "concept_links": links,
        "trees": pl.DataFrame(catalogue.trees, schema=["root", "title", "size", "order", "shown"]),
        "concept_mentions": _listed(table(study, "concept_mentions", held)),
        "concept_themes": _listed(
            table(study, "concept_themes", held & theme_held, spread | pl.col("born_here"))
        ),
        "theme_concepts": table(
            study,
            "theme_concepts",
            held & theme_held,
            pl.col("rank").rank("ordinal").over("theme", "is_new") <= 12,
        ),
        "theme_births": table(study, "concept_themes", theme_held & pl.col("born_here"))
        .join(table(study, "concepts", pl.col("already_there")), "concept", "anti")
        .group_by("theme")
        .agg(concepts=pl.len())
        .sort("theme"),
        "bridges": table(study, "bridges", held),
        "concept_forecast": table(study, "concept_forecast", held).with_columns(
            pl.when(listed).then("reasons")
        ),
        "concept_trends": table(study, "concept_trends", held, pl.col("trend") != "steady").drop(
            "ratio", "low", "high"
        ),
        "bursts": table(study, "bursts", held),
    }


def _tally(concepts: pl.Series) -> pl.Expr:
    """How often a row's concept is among `concepts`."""
    counts = concepts.value_counts()
    return pl.col("concept").replace_strict(*counts.get_columns(), default=0, return_dtype=pl.Int32)


def _totals(study: StudyData, tables: Tables) -> pl.DataFrame:
    """For each list that the page may hold in part: how many it holds, and how many there are."""
    concepts, trend = pl.col("concept").n_unique(), pl.col("trend")
    counts = {
        "themes": ("themes", IN_LAST_SNAPSHOT.sum()),
        "all themes": ("themes", pl.col("theme").n_unique()),
        "flows": ("flows", pl.len()),
        "concepts": ("concepts", concepts),
        "bridges": ("bridges", concepts),
        "rising": ("concept_trends", (trend == "rising").sum()),
        "declining": ("concept_trends", (trend == "declining").sum()),
        "tested": ("concept_trends", concepts),
    }
    totals = [
        (name, tables[source].select(count).item(), study.table(source).select(count).collect().item())
        for name, (source, count) in counts.items()
    ]
    return pl.DataFrame(totals, schema=["name", "held", "total"], orient="row")


def _listed(rows: pl.DataFrame) -> pl.DataFrame:
    """One row a concept, which takes far less room."""
    return rows.group_by("concept", maintain_order=True).agg(pl.all())


def _mentions(catalogue: Catalogue, numbers: pl.DataFrame, whole: bool) -> pl.DataFrame:
    """Each concept's papers, most cited first. The longest lists that no finding counts are cut to fit."""
    mentions = catalogue.study.table("mentions")
    held = mentions.filter(pl.col("concept").is_in(list(catalogue.hierarchy.concepts))).join(
        numbers.lazy(), on="paper"
    )
    found = held.select("concept", "number").collect(engine="streaming").sort("concept", "number")
    counted = table(catalogue.study, "finding_counts", pl.col("level") == "concept")["id"].implode()
    place = pl.int_range(pl.len()).over("concept") * ~pl.col("concept").is_in(counted)
    if not whole and found.height > _MOST_MENTIONS:
        found = found.sort(place, maintain_order=True).head(_MOST_MENTIONS).sort("concept", "number")
    # The steps from one paper's number to the next take half the room of the numbers.
    steps = pl.col("number").diff().fill_null(pl.first("number"))
    return found.group_by("concept", maintain_order=True).agg(steps=steps)


def left_out(catalogue: Catalogue, tables: Tables) -> list[str]:
    """What the study has and the page has not, in sentences."""
    study, sentences = catalogue.study, []
    for name, (count, which) in _CUTS.items():
        held, total = tables[name].select(count).item(), study.table(name).select(count).collect().item()
        if held < total:
            sentences.append(f"This page holds {held:,} of the {total:,} {name}: {which}.")
    return sentences + actors_left_out(study, tables["actors"])
