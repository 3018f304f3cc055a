"""The last snapshot, joined up as the exports need it."""

import polars as pl

from themeline.store.data import StudyData


def has_themes(study: StudyData) -> bool:
    return "themes" in study and not study["themes"].is_empty()


def last_snapshot(study: StudyData, table: str) -> pl.LazyFrame:
    return study.scan(table).filter(snapshot=study["snapshots"]["snapshot"].max()).drop("snapshot")


def papers_with_themes(study: StudyData) -> pl.LazyFrame:
    """Each paper with its theme and area, by id and by label."""
    papers = study.scan("papers")
    if not has_themes(study):
        return papers
    placed = last_snapshot(study, "memberships").select("theme", "area", "evidence", "support", id="paper")
    for level in ("theme", "area"):
        labels = last_snapshot(study, f"{level}s").select(level, pl.col("label").alias(f"{level}_label"))
        placed = placed.join(labels, level, "left")
    first = ("id", "year", "title", "theme", "theme_label", "area", "area_label")
    return papers.join(placed, "id", "left", maintain_order="left").select(*first, pl.exclude(first))
