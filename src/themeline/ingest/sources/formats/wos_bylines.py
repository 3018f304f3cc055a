"""Web of Science's addresses (C1), organisations (C3), reprint authors (RP) and author ids (OI and RI)."""

from collections.abc import Callable

import polars as pl

from themeline.ingest.sources.bylines import ORCID, correspondence, items, stacked, with_names
from themeline.ingest.sources.cleaning.markup import unescaped

_TEXT, _NAME = pl.col("text"), pl.col("name")
# A semicolon before the first comma is within an address.
_ADDRESS = r"(?:\[[^\[\]]*\]|[^ ;])(?:[^,;.]|; ?[^\[ ,;])*[^;]*"
REPRINT = r"(?i) ?\((?:(?:corresponding|reprint) author|通[讯訊]作者)\)[,.，]? ?"


def bylines(rows: pl.DataFrame) -> pl.DataFrame:
    parts: dict[str, Callable[[pl.DataFrame], pl.LazyFrame]] = {
        "addresses": _addresses,
        "reprint": _reprint,
        "correspondence": lambda rows: correspondence(rows, pl.col("correspondence")),
        "organisations": _organisations,
        "orcids": lambda rows: _ids(rows, "orcids", "orcid:", ORCID),
        "researcher_ids": lambda rows: _ids(
            rows, "researcher_ids", "rid:", r"[A-Za-z]{1,3}-[0-9]{4}-[0-9]{4}"
        ),
    }
    # Old records give a bare address, and bibliometrix puts Scopus's in this field.
    rows = rows.with_columns(correspondence=pl.when(~pl.col("reprint").str.contains(REPRINT)).then("reprint"))
    # The semicolon of &amp; parts nothing.
    rows = rows.with_columns(unescaped(rows[name]) for name in parts if name in rows)
    return stacked(*(part(rows) for name, part in parts.items() if name in rows and rows[name].count()))


def _addresses(rows: pl.DataFrame) -> pl.LazyFrame:
    """Since 2008 each opens with its authors: "[Alpha, Ann; Beta, Bob] Univ X, Town, Country."."""
    cells = pl.col("addresses")
    lines = pl.when(cells.str.contains("\n", literal=True)).then(cells.str.split("\n"))
    return with_names(items(rows, lines.otherwise(cells.str.extract_all(_ADDRESS))))


def _reprint(rows: pl.DataFrame) -> pl.LazyFrame:
    """In "Alpha, A; Beta, B (corresponding author), Univ X.; Gamma, C (…), Univ Y." two share an address."""
    cells = pl.col("reprint").str.replace_all(REPRINT, "\x1e")
    marked = cells.str.contains("\x1e", literal=True)
    found = items(rows, pl.when(marked).then(cells).str.extract_all(r"[^\x1e]*\x1e[^;\n]*|[^;\n]+"))
    parted = _TEXT.str.splitn("\x1e", 2)
    named = parted.struct[1].is_not_null()
    found = found.select(
        "record",
        name=pl.when(named).then(parted.struct[0].str.strip_chars("; \n").str.split(";")),
        text=pl.coalesce(parted.struct[1], _TEXT),
        corresponding=True,
    ).explode("name")
    if "short_names" not in rows:
        return found
    # These are the names of AU, which may differ from those of AF in more than their initials.
    alike = pl.col("short_names").str.count_matches("[;\n]") == pl.col("authors").str.count_matches("[;\n]")
    short = items(rows, pl.when(alike).then(pl.col("short_names").str.extract_all("[^;\n]+")), "name")
    key = _NAME.str.replace_all("[ ,.]", "").alias("key")
    short = short.select("record", "position", key).unique(["record", "key"], keep="none")
    found = found.with_columns(key).join(short, on=["record", "key"], how="left", maintain_order="left")
    return found.with_columns(pl.when(pl.col("position").is_null()).then(_NAME)).drop("key")


def _organisations(rows: pl.DataFrame) -> pl.LazyFrame:
    """The unified names. Nothing says which address each belongs to, and one address may give several."""
    return items(rows, pl.col("organisations").str.split("; "), "organisation").drop("position")


def _ids(rows: pl.DataFrame, column: str, kind: str, pattern: str) -> pl.LazyFrame:
    """Each is "Alpha, Ann/ID", under the name in the person's profile and in no order."""
    found = items(rows, pl.col(column).str.extract_all(f"[^;/]+/ ?{pattern}"))
    parted = _TEXT.str.splitn("/", 2)
    author_id = kind + parted.struct[1].str.strip_chars().str.to_uppercase()
    return found.select("record", name=parted.struct[0], author_id=author_id)
