"""Which fields a study's records had, so that no sentence names a step that had nothing to work on."""

import polars as pl

from themeline.store.data import StudyData


def has_field(study: StudyData, field: str) -> bool:
    """Whether any analysed paper has a value in this column of `papers`."""
    papers = study.table("papers").filter(pl.col("excluded").is_null())
    is_list = isinstance(papers.collect_schema()[field], pl.List)
    filled = pl.col(field).list.len() > 0 if is_list else pl.col(field).is_not_null()
    return bool(papers.select(filled.any()).collect().item())
