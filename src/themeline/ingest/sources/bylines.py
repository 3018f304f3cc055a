"""What a record says of its authors and their addresses. These help a format to fill BYLINES."""

import polars as pl

from themeline.ingest.affiliations.countries import codes_of
from themeline.ingest.sources.batch import BYLINES
from themeline.ingest.sources.cleaning import fields, text
from themeline.ingest.sources.cleaning.markup import unescaped
from themeline.ingest.sources.cleaning.steps import together

ORCID = r"(?:[0-9]{4}-){3}[0-9]{3}[0-9Xx]"
INITIALS = r"(?:-?\p{Lu}\p{Ll}?\. ?)+"
# "A.B. Alpha" or "Alpha, A.B.", alone.
_LONE_NAME = rf"^(?:{INITIALS} [^,]+|[^,]+,? {INITIALS}(?:, [JS]r\.)?)$"
RECORD = pl.int_range(pl.len(), dtype=pl.Int32).alias("record")
# An address is repeated for each of its authors, so a runaway one would cost more than linear memory.
_LONGEST = 1000
# An e-mail address such as ann[at]example.org.
_DISGUISED = r"[^ ,;]+ ?[(\[{](?:at|AT)[)\]}] ?[^ ,;]+"
# What introduced an e-mail address, once that is gone.
_LEFT_OVER = r"(?i)(?:\b(?:e-?mails?(?: address(?:es)?)?|electronic address)\s*:?|[\s,;.:]| and | or )+$"


def items(rows: pl.DataFrame | pl.LazyFrame, lists: pl.Expr, name: str = "text") -> pl.LazyFrame:
    """A row for each item of each record's list, with the `record` and the item's `position`."""
    listed = rows.lazy().select(RECORD, lists.alias(name)).filter(pl.col(name).list.len() > 0)
    positions = pl.int_ranges(pl.col(name).list.len(), dtype=pl.Int32)
    return listed.with_columns(position=positions).explode(name, "position")


def aligned(rows: pl.DataFrame, lists: pl.Expr) -> pl.LazyFrame:
    """Like `items`, but a `position` is an author's, and null unless the list is as long as `authors`."""
    in_step = rows.select(lists.list.len() == pl.col("authors").list.len()).to_series()
    return items(rows, lists).with_columns(pl.when(pl.lit(in_step).gather(pl.col("record"))).then("position"))


def with_names(addresses: pl.LazyFrame) -> pl.LazyFrame:
    """A row for each author of each `text` such as "[Alpha, Ann; Beta, Bob] Univ X, Town, Country"."""
    text = pl.col("text").str.strip_chars_start()
    parted, named = text.str.splitn("]", 2).struct, text.str.starts_with("[")
    names = parted[0].str.strip_prefix("[").str.split(";")
    return addresses.select(
        "record", name=pl.when(named).then(names), text=pl.when(named).then(parted[1]).otherwise(text)
    ).explode("name")


def with_leading_names(rows: pl.DataFrame, addresses: pl.LazyFrame, pattern: str) -> pl.LazyFrame:
    """Like `with_names`, where nothing but `pattern` marks the names that open a `text`; they are its group.

    "Univ X, Dept Y" looks like a name too, so the first word has to be in the name of one of the `authors`.
    """
    text, word = pl.col("text").str.strip_chars_start(), r"\p{L}+"
    words = items(rows, pl.col("authors").list.join(" ").str.extract_all(word), "word")
    words = words.select("record", "word", known=True).unique()
    addresses = addresses.with_columns(word=text.str.extract(word, 0))
    addresses = addresses.join(words, on=["record", "word"], how="left", maintain_order="left")
    return with_names(
        addresses.with_columns(pl.when("known").then(text.str.replace(pattern, "[$1] ")).otherwise(text))
    )


def parted(addresses: pl.LazyFrame) -> pl.LazyFrame:
    """Publishers put several addresses in one `text`. A semicolon parts them once one has its commas."""
    return addresses.with_columns(pl.col("text").str.extract_all(r"(?:[^,]*,){2}[^;]*;?|.+")).explode("text")


def correspondence(rows: pl.DataFrame, cells: pl.Expr) -> pl.LazyFrame:
    """A name, an address and an e-mail address between semicolons, for each author. Any may be missing."""
    text = pl.col("text")
    pieces = items(rows, cells.str.extract_all(r"[^;\n]+"))
    pieces = pieces.with_columns(text.str.replace(r"(?i)e-?mail:.*", "").str.strip_chars())
    is_name = text.str.contains(_LONE_NAME)
    return pieces.filter(text != "").select(
        "record",
        name=pl.when(is_name).then(text).forward_fill().over("record"),
        text=pl.when(~is_name).then(text),
        corresponding=True,
    )


def as_text(cells: pl.Series) -> pl.Series:
    """An item on each line, whether a cell is a list or spells one out. Deeper values say nothing."""
    if cells.dtype not in (pl.String, pl.List(pl.String)):
        return pl.repeat(None, cells.len(), dtype=pl.String, eager=True).alias(cells.name)
    if cells.dtype != pl.String:
        cells = cells.list.eval(pl.element().fill_null(""))
    return unescaped(fields.joined(cells))


def orcid(values: pl.Expr) -> pl.Expr:
    """The id in each value, whether bare, without its hyphens or in a web address."""
    digits = values.str.replace(r"\b([0-9]{4})([0-9]{4})([0-9]{4})([0-9]{3}[0-9Xx])\b", "$1-$2-$3-$4")
    return "orcid:" + digits.str.extract(ORCID, 0).str.to_uppercase()


def stacked(*parts: pl.LazyFrame) -> pl.DataFrame:
    """One table from parts that each have `record` and some other columns of BYLINES."""
    whole = pl.concat([BYLINES.to_frame().lazy(), *parts], how="diagonal_relaxed")
    return whole.collect(engine="in-memory").cast(BYLINES)


def cleaned(bylines: pl.DataFrame, authors: pl.Series) -> pl.DataFrame:
    """Names those whom the format gave by their position among the `authors`, and drops what says nothing."""
    if bylines.is_empty():
        return bylines
    if authors.dtype == pl.List:
        starts = (authors.list.len().cum_sum() - authors.list.len()).gather(bylines["record"])
        within = pl.col("position") < authors.list.len().gather(bylines["record"])
        places = bylines.select(pl.when(within).then(starts + pl.col("position"))).to_series()
        listed = authors.explode(empty_as_null=False, keep_nulls=False)
        bylines = bylines.with_columns(pl.col("name").fill_null(listed.gather(places)))
    texts = bylines.select(pl.col("name", "text", "organisation").str.head(_LONGEST * 4))
    bylines = bylines.with_columns(together(texts, text.title))
    address = pl.col("text").str.replace_all(_DISGUISED, "")
    address = address.str.replace(_LEFT_OVER, "").str.strip_chars_start(" ,;.").str.head(_LONGEST)
    bylines = bylines.with_columns(
        # The gaps of IEEE Xplore and of bibliometrix.
        pl.when(~address.is_in(["", "NA", "NOTREPORTED"])).then(address),
        pl.col("name").str.strip_chars(" ,;"),
        pl.col("corresponding").fill_null(False),
        pl.col("author_id", "organisation_id").str.extract(r"^[a-z]+:[\w./-]+$", 0),
        codes_of(bylines["country"]) if bylines["country"].count() else "country",
    )
    of_author = pl.col("name").is_not_null() & (pl.col("author_id").is_not_null() | pl.col("corresponding"))
    return bylines.filter(
        of_author | pl.any_horizontal(pl.col("text", "organisation", "country").is_not_null())
    )
