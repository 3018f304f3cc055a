"""Which records are the same paper."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.graph.components import components
from themeline.ingest.matching.evidence import DOUBT, STRANGERS, VERSIONS, comparable
from themeline.ingest.matching.keys import IDENTIFIERS, identifier_blocks, title_blocks
from themeline.ingest.matching.pairs import (
    BLOCK_LIMIT,
    KINDRED_AUTHORS,
    SIMILAR_TITLES,
    YEARS_APART,
    evaluate,
    known,
    no_clash,
    passing,
    same,
)

_RULES = pl.Enum([*IDENTIFIERS, "title, year, author", "similar title, year, author", "preprint"])
# Records that differ in one of these are never merged on their title.
_DISTINCT = ("doi", "pmid", "own_id", "page", "notice")
# The years from a preprint to its publication. Some are posted afterwards.
_DELAY = (-2, 10)
# A title that changed in review has mostly kept one of these.
_ENDS = ("opening", "ending")
_SLICE = 1_000_000


def find_duplicates(records: pl.DataFrame, texts: pl.LazyFrame) -> pl.DataFrame:
    """For each record the `group` of its paper and, if it is not alone there, the `rule` that put it in.

    Only records that share a key are compared, and a key that too many share joins nothing but exact copies.
    So the time is linear, even if every record has the same placeholder for an id.
    """
    keys = identifier_blocks(records)
    # Rows that all have ids of the user's own are different papers, whatever their titles.
    by_title = (~records["plain"] | records["id"].is_null() | records["preprint"]).any()
    if by_title:
        keys = keys.hstack(pl.concat(map(title_blocks, records.iter_slices(_SLICE))))
        keys = keys.with_columns(
            pl.when(pl.col(end).is_in(keys[end].filter(records["preprint"]).implode())).then(end)
            for end in _ENDS
        )
    shared = keys.select(pl.any_horizontal(pl.all().is_duplicated() & pl.all().is_not_null())).to_series()
    group = np.arange(records.height, dtype=np.int32)
    rule = pl.repeat(None, records.height, dtype=pl.Int8, eager=True)
    if (rows := shared.arg_true().to_numpy()).size:
        groups = _Groups(comparable(records[rows], texts).hstack(keys[rows].drop(IDENTIFIERS)))
        for name in IDENTIFIERS:
            _join_identified(groups, name)
        if by_title:
            _join_titles(groups)
            _join_versions(groups)
        group[rows] = rows[groups.label]
        rule = rule.scatter(rows, pl.Series(groups.rule).replace(-1, None))
    return pl.DataFrame({"group": group, "rule": _RULES.categories.cast(_RULES).gather(rule)})


class _Groups:
    """Records joined so far: each one's `label` is its group's, and its `rule` first joined it to any."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self.frame = frame.with_row_index("row")
        self.label = np.arange(frame.height, dtype=np.int32)
        self.rule = np.full(frame.height, -1, np.int8)

    def candidates(self, rule: str, rows: pl.DataFrame, *block: str) -> pl.DataFrame:
        """Joins the exact copies in each block, and gives the other pairs, with their block's `key`."""
        rows = rows.drop_nulls(block).select("row", "content", key=pl.struct(block).hash())
        rows = rows.with_columns(row_known=pl.col("row").min().over("key", "content"))
        self.join(rule, rows)
        rows = rows.filter(pl.col("row") == known("row")).select("row", "key")
        rows = rows.filter(pl.len().over("key") <= BLOCK_LIMIT)
        pairs = rows.join(rows, on="key", suffix="_known")
        one, other = self._ends(pairs)
        return pairs.filter(one < other)

    def join(
        self,
        rule: str,
        links: pl.DataFrame,
        distinct: tuple[str, ...] = (),
        apart: pl.DataFrame | None = None,
    ) -> None:
        """Joins each `row` to its `row_known`.

        A chain of links is not made if it has two values of a `distinct` field, or both ends of a pair that
        must stay `apart`. So a record that says little cannot tie two papers together.
        """
        one, other = self._ends(links)
        if (one == other).all():
            return
        chain = components(len(self.label), one, other)
        made = np.zeros(len(chain), bool)
        made[chain[one[one != other]]] = True
        members = self.frame.select(distinct or "row").with_columns(chain=chain[self.label])
        for name in distinct:
            values = members.select("chain", name).drop_nulls().unique()["chain"]
            made[values.filter(values.is_duplicated()).to_numpy()] = False
        if apart is not None:
            one, other = (chain[end] for end in self._ends(apart))
            made[one[one == other]] = False
        moved = made[chain[self.label]]
        lowest = np.unique(chain, return_index=True)[1]
        self.label[moved] = lowest[chain[self.label[moved]]]
        self.rule[moved & (self.rule < 0)] = _RULES.categories.to_list().index(rule)

    def _ends(self, pairs: pl.DataFrame) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        return self.label[pairs["row"].to_numpy()], self.label[pairs["row_known"].to_numpy()]


def _join_identified(groups: _Groups, name: str) -> None:
    """An identifier that two different papers have is a book's, a supplement's or a placeholder."""
    pairs = groups.candidates(name, groups.frame, name)
    links = pairs.join(passing(groups.frame, pairs, [STRANGERS]), on="key", how="anti")
    groups.join(name, links, ("own_id",) if name == "pmid" else ())


def _join_titles(groups: _Groups) -> None:
    frame = groups.frame
    titled = frame.drop_nulls("words")
    # Where no author is named, the abstract or a long title must vouch for the match.
    long_title = pl.when(pl.col("words").str.count_matches(" ") >= 5).then(pl.lit(""))
    signed = titled.with_columns(voucher=pl.coalesce("surname", "abstract", long_title))
    early = signed.filter(pl.col("early_year") != pl.col("year")).with_columns(year="early_year")
    # Databases also differ on a double surname, on the year of proceedings, and on a subtitle.
    one_page = same("page") & ~same("database") & (YEARS_APART <= 1)
    one_year = (
        same("year") | (pl.col("year") == known("early_year")) | (pl.col("early_year") == known("year"))
    )
    named, similar = titled.drop_nulls(["surname", "year"]), "similar title, year, author"
    for rule, rows, block, tests in (
        ("title, year, author", pl.concat([signed, early]), ("whole", "voucher", "year"), []),
        (similar, named, ("whole",), [KINDRED_AUTHORS, one_year | one_page]),
        (similar, named, ("place",), [KINDRED_AUTHORS, one_page & same("numbers"), SIMILAR_TITLES]),
    ):
        pairs = passing(frame, groups.candidates(rule, rows, *block), [no_clash(*_DISTINCT), *tests])
        if pairs.height:
            doubt = evaluate(frame, pairs, DOUBT)
            groups.join(rule, pairs.filter(doubt <= 0), _DISTINCT, apart=pairs.filter(doubt >= 2))


def _join_versions(groups: _Groups) -> None:
    """Joins a work's preprints, and then these to one published paper: the first that followed them."""
    frame, preprint = groups.frame, pl.col("preprint")
    if not frame["preprint"].any():
        return
    posted = frame.drop_nulls(["words", "surname"]).filter(preprint | ~pl.col("minor"))
    pairs = pl.concat(
        groups.candidates("preprint", posted.filter(preprint.any().over(block)), block)
        for block in ("whole", *_ENDS)
    ).unique(["row", "row_known"], maintain_order=True)
    pairs = pl.concat([pairs, pairs.with_columns(row="row_known", row_known="row")])
    frame = frame.with_columns(preprint.all().over(pl.Series(groups.label)))
    delay = known("year") - pl.col("year")
    pairs = passing(frame, pairs, [preprint, delay.is_between(*_DELAY).fill_null(True), *VERSIONS])
    unpublished = frame["preprint"].gather(pairs["row_known"])
    groups.join("preprint", pairs.filter(unpublished))
    if (pairs := pairs.filter(~unpublished)).height:
        ranks = (~same("letters"), delay < 0, delay.abs(), known("content"))
        pairs = pairs.with_columns(group=groups.label[pairs["row"].to_numpy()])
        best = pairs.sort([evaluate(frame, pairs, rank) for rank in ranks], nulls_last=True)
        groups.join("preprint", best.unique("group", keep="first"))
