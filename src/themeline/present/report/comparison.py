"""The comparison of groups, as the page holds it. The number of groups is bounded already."""

import polars as pl

from themeline.core.tables import Tables
from themeline.present.figures.catalogue import Catalogue
from themeline.present.reading import table


def comparison_tables(catalogue: Catalogue, numbers: pl.DataFrame) -> Tables:
    """`numbers` has the row `number` of each `paper` that the page holds."""
    study = catalogue.study
    held = (pl.col("level") == "area") | pl.col("id").is_in(list(catalogue.levels["theme"].lanes))
    members = study.table("group_papers").join(numbers.lazy(), on="paper").collect()
    return {
        "group_summary": table(study, "group_summary"),
        "groups": table(study, "groups"),
        "group_strengths": table(study, "group_strengths", held).drop("p"),
        "group_arrivals": table(study, "group_arrivals", held).drop("p"),
        "group_papers": members.group_by("group").agg(numbers=pl.col("number").sort()).sort("group"),
    }
