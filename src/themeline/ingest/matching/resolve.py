"""Gives each spelling of a reference its work.

A spelling joins a work only by matching a description of it, and only if no other work matches by the same
rule. Two works are never joined through a third description, so one wrong reference harms only itself.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.core.runtime import progress
from themeline.ingest.matching.dois import settle_dois
from themeline.ingest.matching.pairs import BLOCK_LIMIT, passing
from themeline.ingest.matching.rules import LINK_RULES, PAGE, RULES, Rule

_Rows = NDArray[np.integer]
_DESCRIPTIONS_OF_A_WORK = 6
_ROUNDS = 3
_CODES = {name: code for code, name in enumerate(LINK_RULES.categories)}


def resolve(descriptions: pl.DataFrame, papers: int) -> pl.DataFrame:
    """Adds `work` and `rule`, and takes away wrong DOIs. Spellings come first, the most cited at the top.

    A work is a paper's number, or `papers` plus the row of its leading description, or null.
    """
    progress("Matching references")
    frame, leaders = settle_dois(descriptions.with_row_index("row"))
    works = _Works(frame, papers)
    spelled, rows = frame["paper"].is_null().to_numpy(), np.arange(frame.height)
    with_doi = rows[spelled & (leaders >= 0)]

    leading = with_doi[leaders[with_doi] == with_doi]
    works.adopt(leading, RULES)
    works.found(leading, [PAGE])
    works.work[with_doi], works.rule[with_doi] = works.work[leaders[with_doi]], works.rule[leaders[with_doi]]
    # Where the DOI's leading description was itself matched, that rule is the one to audit.
    by_doi = ~spelled[leaders[with_doi]] | (works.work[with_doi] == papers + leaders[with_doi])
    works.rule[with_doi[by_doi]] = _CODES["doi"]

    identified = frame.select(pl.any_horizontal(pl.col(rule.column).is_not_null() for rule in RULES))
    rest = rows[identified.to_series().to_numpy()]
    works.adopt(rest, RULES)
    works.found(rest, RULES)
    work = pl.Series(works.work).replace(-1, None)
    return frame.with_columns(work=work, rule=pl.Series(works.rule))


class _Works:
    """The work of each description so far, or -1."""

    def __init__(self, frame: pl.DataFrame, papers: int) -> None:
        self.frame, self.papers = frame.rechunk(), papers
        self.work = frame["paper"].fill_null(-1).to_numpy(writable=True)
        self.rule = np.full(frame.height, _CODES["no identity"], np.uint8)

    def adopt(self, rows: _Rows, rules: Sequence[Rule]) -> None:
        """Gives open rows the one known work that they match. A paper goes before an outside work."""
        for rule in rules:
            seekers = self._blocks(rule, self._open(rows))
            sought = self.frame[rule.column].is_in(seekers["key"].implode()).fill_null(False).to_numpy()
            known = self._blocks(rule, np.flatnonzero(sought & (self.work >= 0)))
            if known.is_empty():
                continue
            known = known.with_columns(work=self.work[known["row"].to_numpy()]).sort("row")
            known = known.filter(
                pl.col("work").n_unique().over("key") <= BLOCK_LIMIT,
                pl.int_range(pl.len()).over("key", "work") < _DESCRIPTIONS_OF_A_WORK,
            )
            pairs = passing(self.frame, seekers.join(known, on="key", suffix="_known"), rule.tests)
            work = pl.col("work")
            if "title" in rule.name:
                pairs = pairs.filter((work < self.papers) | (work.min().over("row") >= self.papers))
            found = pairs.group_by("row").agg(work.min(), other=work.max()).filter(work == pl.col("other"))
            self.work[found["row"].to_numpy()] = found["work"].to_numpy()
            self.rule[found["row"].to_numpy()] = _CODES[rule.name]

    def found(self, rows: _Rows, rules: Sequence[Rule]) -> None:
        """Each open row that matches no better one starts a work, which the others may then join."""
        fullness = pl.sum_horizontal(pl.col("surname", "year", "volume", "page", "words").is_not_null())
        rank = self.frame.select((-fullness.cast(pl.Int8)).rank("ordinal")).to_series().to_numpy()
        for _ in range(_ROUNDS):
            rows = self._open(rows)
            leads = np.zeros(self.frame.height, bool)
            leads[rows] = True
            for rule in rules:
                seekers = self._blocks(rule, rows).filter(pl.col("key").is_duplicated())
                if seekers.is_empty():
                    continue
                seekers = seekers.with_columns(rank=rank[seekers["row"].to_numpy()]).sort("rank")
                best = seekers.filter(pl.int_range(pl.len()).over("key") < BLOCK_LIMIT)
                pairs = seekers.join(best, on="key", suffix="_known").filter(
                    pl.col("rank_known") < pl.col("rank")
                )
                leads[passing(self.frame, pairs, rule.tests)["row"].to_numpy()] = False
            self._start(np.flatnonzero(leads), rules)
            self.adopt(rows, rules)
        self._start(self._open(rows), rules)

    def _start(self, rows: _Rows, rules: Sequence[Rule]) -> None:
        self.work[rows] = self.papers + rows
        for rule in reversed(rules):
            self.rule[self._blocks(rule, rows)["row"].to_numpy()] = _CODES[rule.name]

    def _open(self, rows: _Rows) -> _Rows:
        return rows[self.work[rows] < 0]

    def _blocks(self, rule: Rule, rows: _Rows) -> pl.DataFrame:
        rows = rows[self.frame[rule.column].is_not_null().to_numpy()[rows]]
        return pl.DataFrame({"row": rows.astype(np.uint32), "key": self.frame[rule.column].gather(rows)})
