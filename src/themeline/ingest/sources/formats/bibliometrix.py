"""The data frame of R's bibliometrix, saved as CSV or Excel.

It has Web of Science's tags and is in capitals, but each record's references are in its own database's style.
"""

from dataclasses import replace

import polars as pl

from themeline.ingest.sources import cited
from themeline.ingest.sources.cleaning.steps import rewritten
from themeline.ingest.sources.draft import Draft
from themeline.ingest.sources.formats import scopus, wos
from themeline.ingest.sources.syntax.layout import Layout, aliases

_ADVICE = "Read the database's own exports, which bibliometrix was given, in place of its data frame."
# Merging databases may empty CR, and keep the references in CR_raw.
_COLUMNS = wos.COLUMNS | aliases(
    id="id_oa, UT", references="CR_raw, CR", pmid="PM, PMID", page="BP, PP", addresses="C1_raw, C1"
)
_OPENALEX = r"(?i)https://openalex\.org/"
_ID = r"W[0-9]+|[0-9]{3}(?:-[0-9]{3}){3}-[0-9]{2}[0-9X]"  # OpenAlex's and The Lens's
# Scopus's references are taken apart by their small letters.
_SMALL_LETTERS = [(r"(^|, )P(p?\. [A-Z]{0,2}[0-9])", "${1}p$2"), ("Art. No.", "art. no."), ("Et Al", "et al")]


def _draft(rows: pl.DataFrame) -> Draft:
    records = rows.with_columns(
        id=pl.coalesce(pl.col("id").str.extract(scopus.EID, 0), pl.col("id").str.replace(_OPENALEX, "")),
        authors=pl.col("authors").str.replace_all(r" ?\([0-9]+\)", ""),
    )
    return replace(wos.draft(records, _references(rows)), format="bibliometrix", advice=_ADVICE)


def _references(rows: pl.DataFrame) -> pl.DataFrame:
    text = pl.col("text")
    cells = rows.select(record=pl.int_range(pl.len(), dtype=pl.Int32), text="references")
    cells = cells.filter(text.str.to_lowercase() != "none").with_columns(text.str.replace_all(_OPENALEX, ""))
    are_ids = text.str.contains(rf"^(?:(?:{_ID})[;| ]*)+$")
    from_scopus = text.str.count_matches(r"\([0-9]{4}\)(?:[ ;,]|$)") > text.str.count_matches(r", [0-9]{4}, ")
    of_scopus = cells.filter(from_scopus).with_columns(cited.spaced(text))
    in_capitals = ~text.str.contains(r"\p{Ll}")
    of_scopus = of_scopus.with_columns(pl.when(in_capitals).then(text.str.to_titlecase()).otherwise(text))
    parts = (
        cited.wos_references(cells.filter(~are_ids, ~from_scopus), joined=True),
        cited.scopus_references(of_scopus.with_columns(rewritten(of_scopus["text"], _SMALL_LETTERS))),
        cells.filter(are_ids).select("record", id=text.str.extract_all(_ID)).explode("id"),
    )
    return pl.concat(parts, how="diagonal").sort("record", maintain_order=True)


def _recognises(header: set[str]) -> bool:
    return {"ti", "py"} <= header and not header.isdisjoint(("sr", "sr full", "db", "au un"))


TABLE = Layout(_recognises, _COLUMNS, _draft)
