"""What `fetch openalex --complete` writes: for a paper's DOI or PMID, only what the exports lack.

A record has no id of its own and repeats the paper's year, so merging can only add to the paper.
"""

import polars as pl

from themeline.ingest.sources.draft import Draft
from themeline.ingest.sources.syntax.layout import Layout

FORMAT = "OpenAlex completion"
WAY_OUT = " Or fetch the references by DOI or PMID: `themeline fetch openalex --complete INPUT... -o FILE`."
CITED = pl.Struct(
    dict.fromkeys(("id", "doi", "pmid", "author", "title", "venue", "volume", "page"), pl.String)
    | {"year": pl.Int32}
)
_COLUMNS = {name: (name,) for name in ("doi", "pmid", "year", "title", "abstract", "references")}


def _draft(rows: pl.DataFrame) -> Draft:
    lists = rows.select(pl.col("references").cast(pl.List(CITED))).with_row_index("record")
    return Draft(
        FORMAT, rows.drop("references"), lists.explode("references").drop_nulls().unnest("references")
    )


def without_advice(note: str) -> str:
    """A file's note as it reads once the way out is taken."""
    problem = note.partition(". ")[0]
    return f"{problem}. A completion from OpenAlex is read with it." if note.endswith(WAY_OUT) else note


TABLE = Layout(lambda names: "completed from" in names, _COLUMNS, _draft, {"references": pl.List(CITED)})
