"""Which records are the same paper."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.matching.keys import author_keys, folded, number_key, title_keys
from themeline.matching.rules import BLOCK_LIMIT, similarity

MERGE_RULES = pl.Enum(["id", "doi", "pmid", "title, year, author", "similar title, year, author"])


class _Groups:
    """Records joined so far: `first` is each one's lowest companion, `rule` what first joined it to any."""

    def __init__(self, records: pl.DataFrame) -> None:
        self.records = records
        self.first = np.arange(records.height, dtype=np.int32)
        self.rule = np.full(records.height, -1, np.int8)

    def join(self, rule: str, links: pl.DataFrame, distinct: tuple[str, ...] = ()) -> None:
        """Joins each `record` to its `other`, unless the whole chain has two values of a `distinct` field."""
        record, other = links["record"].to_numpy(), links["other"].to_numpy()
        joined = _components(self.first, record, other)
        moved = joined != self.first
        touched = np.flatnonzero(np.isin(joined, joined[moved]))
        if distinct:
            members = self.records.select(distinct)[touched].with_columns(group=joined[touched])
            clash = members.select(_clash(distinct, "group")).to_series().to_numpy()
            touched = touched[~clash]
        self.first[touched] = joined[touched]
        self.rule[touched[self.rule[touched] < 0]] = MERGE_RULES.categories.index_of(rule)


def find_duplicates(records: pl.DataFrame) -> pl.DataFrame:
    """For each record the `group` of its paper and, if it is not alone there, the `rule` that put it in."""
    records = records.with_columns(
        record=pl.int_range(pl.len(), dtype=pl.Int32), own_id=pl.when("plain").then("id")
    )
    groups = _Groups(records)
    groups.join("id", _sharing(_without_strangers(_repeated(records, "id"), "id", pl.col("plain")), "id"))
    groups.join(
        "doi", _sharing(_without_strangers(_repeated(records, "doi"), "doi", ~pl.col("plain")), "doi")
    )
    groups.join("pmid", _sharing(_repeated(records, "pmid"), "pmid"), ("own_id",))
    if records["own_id"].has_nulls():
        _join_titles(groups)
    rule = pl.Series(groups.rule).replace(-1, None)
    return pl.DataFrame(
        {"group": groups.first, "rule": MERGE_RULES.categories.gather(rule).cast(MERGE_RULES)}
    )


def _join_titles(groups: _Groups) -> None:
    distinct = ("doi", "pmid", "own_id", "page")
    records = groups.records = groups.records.with_columns(number_key(pl.col("page")))
    keyed = records.select("record", "year", "early_year", "title", "abstract", "volume", *distinct)
    keyed = keyed.hstack(author_keys(records["authors"].list.first(), given_first=True).select("surname"))
    keyed = keyed.hstack(title_keys(keyed.drop_in_place("title"))).drop_nulls("words")
    # Where no author is named, the abstract or a long title must vouch for the match.
    long_title = pl.when(pl.col("words").str.count_matches(" ") >= 5).then(pl.lit(""))
    keyed = keyed.with_columns(
        pl.coalesce("surname", pl.col("abstract").cast(pl.String), long_title),
        title=pl.col("words").str.replace_all(" ", "", literal=True).hash(),
    ).drop_nulls("surname")
    early = keyed.filter(pl.col("early_year") != pl.col("year")).with_columns(year="early_year")
    keyed = pl.concat([keyed, early])
    key = ("title", "surname", "year")
    same = _repeated(keyed, *key).filter(~_clash(distinct, *key))
    groups.join("title, year, author", _sharing(same, *key), distinct)

    # Only a record that lacks a DOI can still be another's twin.
    block = ("surname", "year", "numbers", "start")
    keyed = keyed.filter(pl.col("surname").str.contains(r"^\D")).with_columns(
        start=pl.col("words").str.head(1)
    )
    keyed = _repeated(keyed, *block).filter(pl.len().over(block) <= BLOCK_LIMIT)
    pairs = keyed.filter(pl.col("doi").is_null() & pl.col("own_id").is_null()).join(keyed, on=block)
    pairs = pairs.filter(
        pl.col("title") != pl.col("title_right"),
        *((pl.col(name) == pl.col(f"{name}_right")).fill_null(True) for name in (*distinct, "volume")),
    )
    pairs = pairs.filter(similarity("words", "words_right") >= 97)
    groups.join("similar title, year, author", pairs.select("record", other="record_right"), distinct)


def _repeated(records: pl.DataFrame, *key: str) -> pl.DataFrame:
    hashed = pl.struct(key).hash()
    return records.filter(hashed.is_duplicated() & pl.col(key[0]).is_not_null())


def _without_strangers(records: pl.DataFrame, key: str, doubtful: pl.Expr) -> pl.DataFrame:
    """Makes the key differ between records of one kind that have neither title nor first author in common.

    A publisher may give a whole section of reviews one DOI, and two tables may both number their rows.
    """
    author = author_keys(records["authors"].list.first(), given_first=True)["surname"]
    start = folded(pl.col("title")).str.replace(r"^(?:the|an?) ", "").str.head(12)
    kind = pl.when(~pl.col("plain")).then(pl.col("id").str.head(1))
    records = records.with_columns(author=author, start=pl.when(doubtful).then(start), kind=kind)
    one_author = (pl.col("author").n_unique() == 1) & pl.col("author").first().is_not_null()
    strangers = ((pl.col("start").drop_nulls().n_unique() > 1) & ~one_author).over(key, "kind")
    own = pl.concat_str(key, "start", separator=" ", ignore_nulls=True)
    return records.with_columns(pl.when(strangers.any().over(key)).then(own).otherwise(key).alias(key))


def _sharing(records: pl.DataFrame, *key: str) -> pl.DataFrame:
    return records.select("record", other=pl.col("record").min().over(key))


def _clash(fields: tuple[str, ...], *key: str) -> pl.Expr:
    return pl.any_horizontal(
        pl.col(name).min().over(key) != pl.col(name).max().over(key) for name in fields
    ).fill_null(False)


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
