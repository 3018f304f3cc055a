"""The networks that a study holds."""

from collections.abc import Iterator

import polars as pl

from themeline.store.data import StudyData


def networks(study: StudyData) -> Iterator[tuple[str, pl.DataFrame, pl.DataFrame]]:
    """The name of its file, the nodes and the links of each `Network` that is not empty."""
    for name in (table.removesuffix("_nodes") for table in study.names if table.endswith("_nodes")):
        if not (nodes := study[f"{name}_nodes"]).is_empty():
            yield f"{name.replace('_', '-')}-network", nodes, study[f"{name}_links"]
