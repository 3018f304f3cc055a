"""Every entry of every reference list as numbers, within a few bytes an entry."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.corpus import WORKS
from themeline.matching.rules import LINK_RULES
from themeline.matching.spool import Spool, parts
from themeline.matching.works import resolve_spellings
from themeline.runtime import progress

# An entry is one integer: paper, work and rule from the high bits to the low, so one sort orders them.
_RULE_BITS, _WORK_BITS = 4, 31
_PAPER_SHIFT = _RULE_BITS + _WORK_BITS
_BATCH = 2_000_000
_BY_ID, _BY_EDGE = (LINK_RULES.categories.index_of(name) for name in ("id", "edge table"))
_DOI = r"(?i)^(?:https?://(?:dx\.)?doi\.org/|doi: ?)?(10\.[0-9]{4,9}/\S+)$"


class Entries(NamedTuple):
    """The sorted entries, the outside works by id, and by file the edges whose citing id is no paper's."""

    packed: NDArray[np.int64]
    works: pl.DataFrame
    stray_edges: dict[int, int]

    def batches(self) -> Iterator[pl.DataFrame]:
        """Frames of paper, work and rule in which no paper is split."""
        start = 0
        while start < len(self.packed):
            last = self.packed[min(start + _BATCH, len(self.packed)) - 1] >> _PAPER_SHIFT
            stop = int(np.searchsorted(self.packed, (last + 1) << _PAPER_SHIFT))
            packed, start = self.packed[start:stop], stop
            pair, rule = packed >> _RULE_BITS, (packed & (1 << _RULE_BITS) - 1).astype(np.uint8)
            frame = pl.DataFrame(
                {
                    "paper": (pair >> _WORK_BITS).astype(np.int32),
                    "work": (pair & (1 << _WORK_BITS) - 1).astype(np.int32),
                    "rule": LINK_RULES.categories.cast(LINK_RULES).gather(rule),
                }
            )
            # An edge adds nothing where its paper already lists the work. Its rule sorts last.
            yield frame.filter((rule != _BY_EDGE) | (np.diff(pair, prepend=-1) != 0))


def link_references(spools: Sequence[Spool], records: pl.DataFrame, papers: pl.DataFrame) -> Entries:
    """Resolves all references, whether spelled out, mere ids or rows of an edge table."""
    spelled = resolve_spellings(spools, records, papers["id"])
    progress("Linking references")
    number = pl.int_range(pl.len(), dtype=pl.Int32)
    merged = records.select("id", "rule", work="paper").drop_nulls().drop("rule").sort("work")
    citing = _first(papers.select("id", work=number), merged)
    edges, lists = pl.concat(parts(spools, "edges")), pl.concat(parts(spools, "ids"))
    known = _first(citing, spelled.works.select("id", work=number + papers.height), spelled.aliases)
    linked = edges.join(citing.lazy().select(citing="id", paper="work"), on="citing", how="left")
    unknown = pl.concat([lists.select("id"), linked.drop_nulls("paper").select(id="cited")])
    unknown = unknown.join(known.lazy(), on="id", how="anti").unique()
    known, works = _with_bare_works(known, unknown.collect(engine="streaming"), papers, spelled.works)

    # Outside works are numbered by id, whatever led to them.
    order = works["id"].arg_sort().to_numpy()
    final = np.arange(papers.height + works.height, dtype=np.int32)
    final[papers.height + order.astype(np.int64)] = final[papers.height :].copy()
    known = known.with_columns(work=final[known["work"].to_numpy()])
    listed = pl.concat(
        [
            spelled.entries.with_columns(work=final[spelled.entries["work"].to_numpy()]),
            lists.join(known.lazy(), on="id")
            .select("record", "work", rule=pl.lit(_BY_ID, pl.UInt8))
            .collect(engine="streaming"),
        ]
    )
    chunks = _by_paper(listed, records)
    del listed
    resolved = linked.join(known.lazy(), left_on="cited", right_on="id", how="left")
    stray = pl.when(pl.col("paper").is_null()).then(-1 - pl.col("file").cast(pl.Int64))
    resolved = resolved.select(pl.coalesce(stray, _packed(pl.lit(_BY_EDGE))).alias("packed"))
    chunks += resolved.collect(engine="streaming").to_series().get_chunks()
    packed = _gathered(chunks)
    packed.sort()
    strays = int(np.searchsorted(packed, 0))
    files, counts = np.unique(-1 - packed[:strays], return_counts=True)
    return Entries(packed[strays:], works[order], dict(zip(files.tolist(), counts.tolist(), strict=True)))


def _first(*aliases: pl.DataFrame) -> pl.DataFrame:
    """The ids of the first table, which has no repeats, and those that only the others have."""
    main, others = aliases[0], pl.concat(aliases[1:]).unique("id", keep="first")
    taken = main.join(others, on="id", how="semi")
    return pl.concat([main, others.join(taken, on="id", how="anti")])


def _with_bare_works(
    known: pl.DataFrame, unknown: pl.DataFrame, papers: pl.DataFrame, works: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Makes a work of each id that nothing else explains. An id may also be a DOI, in any spelling."""
    unknown = unknown.with_columns(doi=pl.col("id").str.extract(_DOI).str.to_lowercase())
    number = pl.int_range(pl.len(), dtype=pl.Int32)
    if unknown["doi"].count():
        dois = _first(known.clear(), papers.select(id="doi", work=number).drop_nulls(), known)
        unknown = unknown.join(dois, left_on="doi", right_on="id", how="left")
        known = pl.concat([known, unknown.select("id", "work").drop_nulls()])
        unknown = unknown.filter(pl.col("work").is_null()).drop("work")
    unknown = unknown.with_columns(name=pl.coalesce("doi", "id"))
    new = (
        unknown.select("name", "doi").unique("name").with_columns(work=number + papers.height + works.height)
    )
    known = pl.concat([known, unknown.join(new, on="name").select("id", "work")])
    new = new.select(id="name", label="name", year=pl.lit(None, pl.Int32), doi="doi")
    return known, pl.concat([works, new.select(WORKS.names())])


def _by_paper(listed: pl.DataFrame, records: pl.DataFrame) -> list[pl.Series]:
    """The entries of records as entries of papers. A merged paper has the union of its lists, by work."""
    alone, shared, merged = [], [], records["rule"].is_not_null()
    for part in listed.iter_slices(_BATCH):
        part = part.with_columns(paper=records["paper"].gather(part["record"]))
        part, is_merged = (
            part.select("record", "paper", packed=_packed(pl.col("rule"))),
            merged.gather(part["record"]),
        )
        alone.append(part["packed"].filter(~is_merged))
        shared.append(part.filter(is_merged))
    if not shared:
        return alone
    entries = pl.concat(shared)
    # Copies of one list are that list, with any work that it names twice.
    lists = (
        entries.group_by("paper", "record").agg(sum=pl.col("packed").hash().sum()).unique(["paper", "sum"])
    )
    only = pl.col("paper").is_unique()
    copies, several = (entries.join(lists.filter(kept), on="record", how="semi") for kept in (only, ~only))
    union = several.group_by(pl.col("packed").floordiv(1 << _RULE_BITS).alias("pair")).agg(
        pl.col("packed").min()
    )
    return [*alone, copies["packed"], union["packed"]]


def _packed(rule: pl.Expr) -> pl.Expr:
    paper, work = pl.col("paper").cast(pl.Int64), pl.col("work").cast(pl.Int64)
    return paper * (1 << _PAPER_SHIFT) + work * (1 << _RULE_BITS) + rule.cast(pl.Int64)


def _gathered(chunks: list[pl.Series]) -> NDArray[np.int64]:
    """One array of the chunks, which are let go one by one."""
    packed = np.empty(sum(map(len, chunks)), np.int64)
    start = 0
    while chunks:
        chunk = chunks.pop()
        packed[start : start + len(chunk)] = chunk.to_numpy()
        start += len(chunk)
    return packed
