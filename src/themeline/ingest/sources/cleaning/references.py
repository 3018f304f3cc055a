"""References that come as fields, as a line of free text, or as some of both."""

import polars as pl

from themeline.ingest.sources.cleaning import fields, text
from themeline.ingest.sources.cleaning.steps import together

PARTS = ("text", "doi", "pmid", "author", "year", "title", "venue", "volume", "page")
WRITTEN = pl.concat_str(PARTS[PARTS.index("author") :], separator=", ", ignore_nulls=True)
_YEAR = r"(?<year>(?:1[6-9]|20)[0-9]{2})[a-z]?"
_PLACE = r"(?<volume>[0-9]+)\s*(?:\([^()]*\))?\s*[:,]\s*(?:pp?\. ?)?(?<page>[A-Za-z]{0,2}[0-9]+)"
_SURNAME = r"[\p{L}'’ -]{2,40}?"
_STYLES = (
    # Alpha AB, Beta C. Title. Journal. 2001 Mar;12(3):45-9.
    rf"^(?<author>{_SURNAME} \p{{Lu}}{{1,3}})(?:,[^.]*)?\. (?<title>.{{10,}}?)[.?!] "
    rf"(?<venue>\D+?)\.? \(?{_YEAR}\)?[A-Za-z0-9 ]{{0,8}}?[;, ]\s*{_PLACE}",
    # Alpha, A. B., & Beta, C. (2001). Title. Journal, 12(3), 45-49.
    rf"^(?<author>{_SURNAME},? \p{{Lu}}[\p{{Lu}}.]*)[ ,][^0-9]*?\(?{_YEAR}\)?[.:,]? (?<title>.{{10,}}?)[.?!]"
    rf"(?: (?<venue>\D+?)[,.]? {_PLACE}| |$)",
    # Journal. 2001 Mar;12(3):45-9
    rf"^(?<venue>[^.]+)\. {_YEAR}[A-Za-z0-9 -]{{0,8}};{_PLACE}",
)


def completed(references: pl.DataFrame) -> pl.DataFrame:
    """Cleans the fields, reads missing ones from the text, and writes a text where there is none."""
    given = references.with_columns(
        pl.lit(None, pl.String).alias(name) for name in PARTS if name not in references
    )
    given = given.with_columns(together(given.select("text", "author", "title", "venue"), text.phrase))
    unparsed = pl.when(pl.col("year").is_null()).then(pl.col("text").str.head(1000))
    for style in _STYLES if given.select(unparsed.count()).item() else ():
        found = given.select(unparsed.str.extract_groups(style).struct.unnest())
        given = given.with_columns(pl.coalesce(column.name, column) for column in found)
    given = given.with_columns(
        fields.year(given["year"]),
        fields.short(given["volume"]),
        fields.first_page(given["page"]),
        fields.number(given["pmid"].fill_null(given["text"].str.extract(r"PMID:? ?([0-9]+)"))),
        fields.doi(given["doi"].fill_null(given["text"])),
    )
    return given.with_columns(text=pl.coalesce("text", pl.when(WRITTEN != "").then(WRITTEN)))
