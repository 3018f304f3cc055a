"""The networks and the main paths that a study holds."""

from collections.abc import Iterator

import polars as pl

from themeline.present.export.latest import last_snapshot
from themeline.store.data import StudyData

Graphs = Iterator[tuple[str, pl.DataFrame, pl.DataFrame]]


def networks(study: StudyData) -> Graphs:
    """The name of its file, the nodes and the links of each `Network` that is not empty."""
    for name in (table.removesuffix("_nodes") for table in study.names if table.endswith("_nodes")):
        if not (nodes := study[f"{name}_nodes"]).is_empty():
            yield f"{name.replace('_', '-')}-network", nodes, study[f"{name}_links"]


def main_paths(study: StudyData) -> Graphs:
    """The same for the field's main path, and for all themes' together, which share no paper.

    A path runs from left to right, with its side routes below it, and the next theme's below those.
    """
    if "main_path" not in study or study["main_path"].is_empty():
        return
    titles = study.scan("papers").select("title", "doi", "times_cited", paper="id")
    labels = last_snapshot(study, "themes").select("theme", theme_label="label")
    theme, lane = pl.col("theme"), pl.col("lane")
    for name, which in (("main-path", theme.is_null()), ("theme-main-paths", theme.is_not_null())):
        titled = study.scan("main_path_papers").filter(which).join(titles, "paper", maintain_order="left")
        papers = titled.join(labels, "theme", "left", maintain_order="left").collect()
        row = (theme.fill_null(0).cast(pl.Int64) * 1000 + lane).rank("dense") + theme.rank("dense").fill_null(
            0
        )
        cluster = theme.rank("dense").fill_null(1 + lane.clip(0, 1))
        nodes = papers.with_columns(x=pl.col("step") / 20, y=row / 20, cluster=cluster)
        if nodes.height:
            yield (
                name,
                nodes,
                study["main_path"].filter(which).rename({"citing": "source", "cited": "target"}),
            )
