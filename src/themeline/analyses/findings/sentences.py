"""The findings on the field's structure and its concepts."""

from collections.abc import Iterator

import polars as pl

from themeline.analyses.concepts.tables import containment
from themeline.analyses.findings.parts import Finding, largest, with_papers
from themeline.core.tables import Tables
from themeline.core.wording import counted, listed, period


def describe_structure(tables: Tables) -> Iterator[Finding]:
    if tables["snapshots"].is_empty() or not (last := tables["snapshots"].row(-1, named=True))["themes"]:
        return
    level = "area" if last["areas"] > 1 else "theme"
    top = largest(tables[f"{level}s"].filter(snapshot=last["snapshot"]), level, "size")
    some = f"{last['placed']:,} of " if last["placed"] < last["papers"] else ""
    areas = f" in {last['areas']} areas" if level == "area" else ""
    text = f"By {last['snapshot']}, {some}the {counted(last['papers'], 'paper')} formed"
    text += f" {counted(last['themes'], 'theme')}{areas}"
    text += f". The largest {level}s are" if len(top) > 1 else ":"
    yield Finding("structure", f"{text} {listed(map(with_papers, top))}.", level, top[0].id, counts=top)


def describe_concepts(tables: Tables) -> Iterator[Finding]:
    children = containment(tables["concept_links"]).group_by(concept="parent").len().filter(pl.col("len") > 1)
    if top := largest(children, "concept", "len"):
        names = listed(f"{{concept:{key}}} ({count:,} extensions)" for _, key, count, *_ in top)
        text = f"Most built upon among {tables['concepts'].height:,} concepts: {names}."
        yield Finding("concepts", text, "concept", top[0].id)
    young = (
        tables["concept_trends"]
        .join(tables["concepts"], on="concept")
        .filter(
            pl.col("first_year") >= pl.col("recent_from"),
            ~pl.col("already_there").fill_null(False),
            trend="rising",
        )
    )
    if young.height:
        first, last = young.select("recent_from", "recent_to").row(0)
        top = tuple(
            one._replace(first_year=first, last_year=last) for one in largest(young, "concept", "recent")
        )
        text = f"Most used of the rising concepts that first appear here in {period(first, last)}:"
        yield Finding(
            "new concepts", f"{text} {listed(map(with_papers, top))}.", "concept", top[0].id, counts=top
        )
