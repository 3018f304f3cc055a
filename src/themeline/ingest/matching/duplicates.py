"""Which records are the same paper."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.ingest.matching.keys import author_keys, folded, number_key, title_keys
from themeline.ingest.matching.pairs import (
    BLOCK_LIMIT,
    KINDRED_AUTHORS,
    SIMILAR_TITLES,
    TELLING_PAGE,
    YEARS_APART,
    known,
    no_clash,
    passing,
    same,
)

_RULES = ("id", "doi", "pmid", "title, year, author", "similar title, year, author")
# Records that differ in one of these are never merged on their title.
_DISTINCT = ("doi", "pmid", "own_id", "page")
_SLICE = 1_000_000


class _Groups:
    """Records joined so far: `first` is each one's lowest companion, `rule` what first joined it to any."""

    def __init__(self, records: pl.DataFrame) -> None:
        self.records = records
        self.first = np.arange(records.height, dtype=np.int32)
        self.rule = np.full(records.height, -1, np.int8)

    def join(self, rule: str, links: pl.DataFrame, distinct: tuple[str, ...] = ()) -> None:
        """Joins each `row` to its `row_known`, unless the chain has two values of a `distinct` field."""
        record, other = links["row"].to_numpy(), links["row_known"].to_numpy()
        joined = _components(self.first, record, other)
        moved = joined != self.first
        touched = np.flatnonzero(np.isin(joined, joined[moved]))
        if distinct:
            members = self.records.select(distinct)[touched].with_columns(group=joined[touched])
            clash = members.select(_clash(distinct, "group")).to_series().to_numpy()
            touched = touched[~clash]
        self.first[touched] = joined[touched]
        self.rule[touched[self.rule[touched] < 0]] = _RULES.index(rule)


def find_duplicates(records: pl.DataFrame) -> pl.DataFrame:
    """For each record the `group` of its paper and, if it is not alone there, the `rule` that put it in."""
    plain = pl.col("plain")
    records = records.with_columns(
        row=pl.int_range(pl.len(), dtype=pl.Int32), own_id=pl.when(plain).then("id")
    )
    groups = _Groups(records)
    groups.join("id", _sharing(_without_strangers(_repeated(records, "id"), "id", plain), "id"))
    groups.join("doi", _sharing(_without_strangers(_repeated(records, "doi"), "doi", ~plain), "doi"))
    groups.join("pmid", _sharing(_repeated(records, "pmid"), "pmid"), ("own_id",))
    if records["own_id"].has_nulls():
        _join_titles(groups)
    rule = pl.Series(groups.rule).replace(-1, None)
    return pl.DataFrame(
        {"group": groups.first, "rule": pl.Series(_RULES, dtype=pl.Enum(_RULES)).gather(rule)}
    )


def _join_titles(groups: _Groups) -> None:
    records = groups.records = groups.records.with_columns(number_key(pl.col("page")))
    start = pl.col("words").str.replace_all(" ", "", literal=True)
    titles = pl.concat(
        title_keys(part).select(
            title=start.hash(), start=start.str.head(10).hash(), titled=start.is_not_null()
        )
        for part in _slices(records["title"])
    )
    records = records.select(
        "row", "year", "early_year", "authors", "abstract", "id", *_DISTINCT, words="title"
    ).hstack(titles)
    # Most records share neither their title nor its start and their page, and need no closer look.
    shared = (
        pl.col("title").is_duplicated()
        | pl.col("page").is_not_null() & pl.struct("start", "page").hash().is_duplicated()
    )
    records = records.filter(pl.col("titled") & shared)
    records = records.hstack(author_keys(records["authors"].list.first(), given_first=True))
    records = records.with_columns(title_keys(records["words"]))
    early = records.filter(pl.col("early_year") != pl.col("year")).with_columns(year="early_year")
    records = pl.concat([records, early])

    # Where no author is named, the abstract or a long title must vouch for the match.
    long_title = pl.when(pl.col("words").str.count_matches(" ") >= 5).then(pl.lit(""))
    voucher = pl.coalesce("surname", pl.col("abstract").cast(pl.String), long_title)
    key = ("title", "voucher", "year")
    alike = _repeated(records.with_columns(voucher=voucher).drop_nulls(key), *key).filter(
        ~_clash(_DISTINCT, *key)
    )
    groups.join("title, year, author", _sharing(alike, *key), _DISTINCT)

    # Databases also differ on a double surname, on the year of proceedings, and on a subtitle.
    databases = (pl.col("id").str.head(1) != known("id").str.head(1)).fill_null(True)
    one_page = same("page") & databases & (YEARS_APART <= 1)
    for block, test in (
        (("title",), same("year") | one_page),
        (("start", "page"), one_page & TELLING_PAGE & same("numbers") & SIMILAR_TITLES),
    ):
        rows = records.select(*block, row=pl.int_range(pl.len())).drop_nulls()
        rows = rows.filter(pl.len().over(block) <= BLOCK_LIMIT)
        pairs = rows.join(rows, on=block, suffix="_known").filter(pl.col("row") < pl.col("row_known"))
        pairs = passing(records, pairs, [no_clash(*_DISTINCT), KINDRED_AUTHORS, test])
        links = pl.DataFrame({name: records["row"].gather(pairs[name]) for name in ("row", "row_known")})
        groups.join("similar title, year, author", links, _DISTINCT)


def _slices(values: pl.Series) -> list[pl.Series]:
    return [values.slice(start, _SLICE) for start in range(0, values.len(), _SLICE)]


def _repeated(records: pl.DataFrame, *key: str) -> pl.DataFrame:
    return records.filter(pl.struct(key).hash().is_duplicated() & pl.col(key[0]).is_not_null())


def _without_strangers(records: pl.DataFrame, key: str, doubtful: pl.Expr) -> pl.DataFrame:
    """Makes the key differ between `doubtful` records of one database that are plainly different papers.

    A publisher may give a whole section of reviews one DOI, and two tables may both number their rows.
    """
    differing = records.filter(_clash(("title",), key))
    start = folded(pl.col("title")).str.replace(r"^(?:the|an?) ", "").str.head(12)
    differing = differing.with_columns(
        author_keys(differing["authors"].list.first(), given_first=True)["surname"],
        start=pl.when(doubtful).then(start),
        database=pl.when(~pl.col("plain")).then(pl.col("id").str.head(4)),
    )
    group = (key, "database")
    unsigned = pl.col("surname").count().over(group) < 2
    strangers = _clash(("start",), *group) & (
        _clash(("surname",), *group) | unsigned & _clash(("year", "file"), *group)
    )
    own = pl.when(strangers.any().over(key)).then(
        pl.concat_str(key, "start", separator=" ", ignore_nulls=True)
    )
    changed = differing.select("row", own=own).drop_nulls()
    return (
        records.select("row", key)
        .join(changed, on="row", how="left")
        .select("row", pl.coalesce("own", key).alias(key))
    )


def _sharing(records: pl.DataFrame, *key: str) -> pl.DataFrame:
    return records.select("row", row_known=pl.col("row").min().over(key))


def _clash(fields: tuple[str, ...], *key: str) -> pl.Expr:
    """Whether records with the same key have two values of any of the fields."""
    differ = (pl.col(name).min().over(key) != pl.col(name).max().over(key) for name in fields)
    return pl.any_horizontal(differ).fill_null(False)


def _components(
    first: NDArray[np.int32], one: NDArray[np.int32], other: NDArray[np.int32]
) -> NDArray[np.int32]:
    """Each record's lowest companion once the pairs are joined too, by hooking and pointer jumping."""
    first = first.copy()
    while (first[one] != first[other]).any():
        a, b = first[one], first[other]
        np.minimum.at(first, np.maximum(a, b), np.minimum(a, b))
        while ((jumped := first[first]) != first).any():
            first = jumped
    return first
