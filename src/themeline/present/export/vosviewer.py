"""Maps of the themes, of the most cited papers and of every network, as VOSviewer JSON."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl
from scipy.spatial import KDTree

from themeline.present.export.latest import has_themes, last_snapshot
from themeline.present.export.networks import main_paths, networks
from themeline.store.data import StudyData

_LEAST_ITEMS, _MOST_CLUSTERS, _MOST_PAPERS = 3, 1000, 2000
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def write(study: StudyData, folder: Path) -> None:
    for name, network in _maps(study):
        if len(network["items"]) >= _LEAST_ITEMS:
            (folder / f"{name}.json").write_text(json.dumps({"network": network}), encoding="utf-8")


def _maps(study: StudyData) -> Iterator[tuple[str, dict[str, Any]]]:
    if has_themes(study):
        places = study["layout"].filter(level="theme").select("x", "y", theme="id")
        themes = last_snapshot(study, "themes").collect().join(places, "theme").sort("theme")
        yield "themes", _themes(study, themes)
        yield "papers", _papers(study, themes)
    for name, nodes, links in networks(study):
        yield name, _shared_papers(nodes, links)
    for name, nodes, links in main_paths(study):
        yield name, _path(nodes, links)


def _path(nodes: pl.DataFrame, links: pl.DataFrame) -> dict[str, Any]:
    route = pl.when(pl.col("lane") == 0).then(pl.lit("Main path")).otherwise(pl.lit("Key routes"))
    groups = nodes.group_by(group="cluster").agg(
        label=pl.coalesce("theme_label", route).first(), size=pl.len()
    )
    items = nodes.with_columns(
        id="paper",
        label="name",
        group="cluster",
        y=-pl.col("y"),
        weights=_citations(nodes.lazy()),
        scores=pl.struct(Year="year"),
    )
    return _network(items.drop("cluster"), links.with_columns(strength=100 * pl.col("weight")), groups)


def _citations(papers: pl.LazyFrame) -> pl.Expr:
    """Both counts, if there are two. Every item has to have every weight."""
    counts = [pl.col("cited").alias("Citations in the collection")]
    if papers.select(pl.col("times_cited").count()).collect().item():
        counts.append(pl.col("times_cited").fill_null(0).alias("Citations in the database"))
    return pl.struct(counts)


def _shared_papers(nodes: pl.DataFrame, links: pl.DataFrame) -> dict[str, Any]:
    """VOSviewer's y runs upwards."""
    items = nodes.with_columns(
        id="node",
        group="cluster",
        y=-pl.col("y"),
        weights=pl.struct(Papers="papers"),
        scores=pl.struct(pl.col("mean_year").round(2).alias("Mean year")),
    )
    groups = items.group_by("group").agg(pl.col("label").head(3).str.join("; "), size=pl.sum("papers"))
    return _network(items.drop("cluster"), links.with_columns(strength="papers"), groups)


def _themes(study: StudyData, themes: pl.DataFrame) -> dict[str, Any]:
    areas = last_snapshot(study, "areas").collect()
    level, groups = ("theme", themes) if areas.is_empty() else ("area", areas)
    mean = (pl.col("year").cast(pl.Int64) * pl.col("papers")).sum() / pl.sum("papers")
    years = study["shares"].filter(level="theme").group_by(theme="id").agg(mean.round(2).alias("Mean year"))
    items = themes.join(years, "theme", maintain_order="left").with_columns(
        id="theme",
        group=level,
        weights=pl.struct(pl.col("size").alias("Papers"), pl.col("new_papers").alias("New papers")),
        scores=pl.struct((pl.col("new_papers") / pl.col("size")).alias("Share of new papers"), "Mean year"),
    )
    links = last_snapshot(study, "theme_links").filter(level="theme").collect()
    # Without citations, themes are linked by how alike they are.
    strength = "citations" if links["citations"].sum() else "similarity"
    return _network(items, links.with_columns(strength=strength), groups.rename({level: "group"}))


def _papers(study: StudyData, themes: pl.DataFrame) -> dict[str, Any]:
    """Each theme's papers in a spiral around its place on the map, the most cited in the middle."""
    placed = last_snapshot(study, "memberships").select("theme", id="paper").drop_nulls()
    papers = study.scan("papers").select("id", "year", "title", "cited", "times_cited").join(placed, "id")
    papers = papers.top_k(_MOST_PAPERS, by=("cited", "id")).sort("cited", "id", descending=(True, False))
    points = themes.select("x", "y").to_numpy()
    room = KDTree(points).query(points, 2)[0][:, 1] / 2 if len(points) > 1 else [1.0]
    centres = themes.select("theme", "x", "y", room=pl.Series(room))
    rank = pl.int_range(pl.len()).over("theme")
    radius = pl.col("room") * (rank / pl.len().over("theme")).sqrt()
    items = (papers.collect().join(centres, "theme", maintain_order="left")).with_columns(
        x=pl.col("x") + radius * (rank * _GOLDEN_ANGLE).cos(),
        y=pl.col("y") + radius * (rank * _GOLDEN_ANGLE).sin(),
        label=pl.coalesce("title", "id"),
        group="theme",
        weights=_citations(papers),
        scores=pl.struct(Year="year"),
    )
    shown = items["id"].implode()
    links = study.scan("citations").filter(pl.col("citing").is_in(shown), pl.col("cited").is_in(shown))
    links = links.select(source="citing", target="cited", strength=1)
    return _network(items, links.collect(), themes.rename({"theme": "group"}))


def _network(items: pl.DataFrame, links: pl.DataFrame, groups: pl.DataFrame) -> dict[str, Any]:
    """VOSviewer's links have no direction, and it knows 1,000 clusters: the smallest share the last."""
    groups = groups.join(items, "group", "semi").sort("size", "group", descending=(True, False))
    groups = groups.select("group", "label", cluster=pl.int_range(1, pl.len() + 1).clip(1, _MOST_CLUSTERS))
    clusters = groups.group_by("cluster").agg(
        label=pl.when(pl.len() == 1).then(pl.col("label").first()).otherwise(pl.lit("smaller themes"))
    )
    items = items.join(groups.drop("label"), "group", maintain_order="left")
    links = (
        links.filter(pl.col("source") != pl.col("target"), pl.col("strength") > 0)
        .group_by(
            source_id=pl.min_horizontal("source", "target"), target_id=pl.max_horizontal("source", "target")
        )
        .agg(pl.sum("strength"))
    )
    return {
        "items": items.select("id", "label", "x", "y", "cluster", "weights", "scores").to_dicts(),
        "links": links.sort("source_id", "target_id").to_dicts(),
        "clusters": clusters.sort("cluster").to_dicts(),
    }
