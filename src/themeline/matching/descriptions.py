"""Records and references in one form, so that the same rules compare them all."""

import polars as pl

from themeline.matching.keys import author_keys, folded, is_distinctive, name_keys, number_key, title_keys
from themeline.matching.rules import RULES

_PROCEEDINGS = (
    r"(?i)^p |\b(?:proc|proceedings|c|conf|conference|symp|symposium|s|workshop|congress|ieee|acm|j|arxiv)\b"
)
# So many first authors in one source make it a journal or an edited book, not a work.
_AUTHORS_OF_A_SERIAL = 4


def describe(records: pl.DataFrame, spellings: pl.DataFrame) -> pl.DataFrame:
    """The keys of each spelling, in order, then of each way in which a record may be cited.

    The latter have their `paper`. A column named after each rule holds that rule's block.
    """
    cited = spellings.hstack(author_keys(spellings["author"], given_first=False)).with_columns(
        number_key(pl.col("volume")), number_key(pl.col("page"))
    )
    frame = pl.concat([cited, _as_cited(records)], how="diagonal")
    frame = frame.hstack(title_keys(frame["title"]))
    source = name_keys(frame["venue"])
    frame = frame.with_columns(source=source["acronym"].str.head(4), source_letters=source["letters"])
    serial = pl.col("venue").str.contains(_PROCEEDINGS) | (
        pl.col("surname").n_unique().over("source_letters") >= _AUTHORS_OF_A_SERIAL
    )
    # Web of Science writes a book's title where a journal's would be.
    name = pl.coalesce("words", pl.when(~serial & pl.col("volume").is_null()).then("venue"))
    frame = frame.hstack(name_keys(frame.select(name).to_series()))
    unparsed = pl.all_horizontal(pl.col("author", "title", "venue").is_null())
    wording = folded(pl.when(unparsed).then("text"))
    frame = frame.with_columns(
        start=pl.col("words").str.replace_all(" ", "", literal=True).str.head(24),
        opening=pl.col("letters").str.head(1),
        period=pl.col("year").fill_null(0),
        wording=pl.when((wording.str.len_bytes() >= 25) & is_distinctive(wording)).then(wording),
    )
    return frame.with_columns(rule.key().alias(rule.column) for rule in RULES)


def _as_cited(records: pl.DataFrame) -> pl.DataFrame:
    """A record under each of its years, pages and names of its source."""
    doi = pl.coalesce("doi", pl.col("id").str.to_lowercase().str.extract(r"^10\.[0-9]{4,9}/\S+$", 0))
    frame = records.select("paper", "id", doi, "pmid", "title", number_key(pl.col("volume"))).hstack(
        author_keys(records["authors"].list.first(), given_first=True)
    )
    either = {
        "year": pl.concat_list("year", "early_year"),
        "page": pl.concat_list(number_key(pl.col("page")), number_key(pl.col("article_number"))),
        "venue": pl.concat_list("venue", "venue_short"),
    }
    frame = frame.hstack(
        records.select(value.list.drop_nulls().list.unique().alias(name) for name, value in either.items())
    )
    for name in either:
        frame = frame.explode(name, empty_as_null=True)
    return frame.unique().sort(pl.all())
