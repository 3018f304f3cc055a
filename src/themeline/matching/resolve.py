"""Gives each spelling of a reference its work.

A spelling joins a work only by matching a description of it, and only if no other work matches by the same
rule. Two works are never joined through a third description, so one wrong reference harms only itself.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.matching.rules import BLOCK_LIMIT, LINK_RULES, PAGE, RULES, Rule, similarity
from themeline.runtime import progress

_Rows = NDArray[np.integer]
_DESCRIPTIONS_OF_A_WORK = 6
_ROUNDS = 3
_PAIRS_AT_ONCE = 1_000_000
_CODES = {name: code for code, name in enumerate(LINK_RULES.categories)}


def resolve(descriptions: pl.DataFrame, papers: int) -> pl.DataFrame:
    """Adds `work` and `rule`, and takes away wrong DOIs. Spellings come first, the most cited at the top.

    A work is a paper's number, or `papers` plus the row of its leading description, or null.
    """
    progress("Matching references")
    frame, leaders = _settle_dois(descriptions.with_row_index("row"))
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
        self.frame, self.papers = frame, papers
        self.work = frame["paper"].fill_null(-1).to_numpy(writable=True)
        self.rule = np.full(frame.height, _CODES["no identity"], np.uint8)

    def adopt(self, rows: _Rows, rules: Sequence[Rule]) -> None:
        """Gives open rows the one known work that they match. A paper goes before an outside work."""
        for rule in rules:
            seekers = self._blocks(rule, self._open(rows))
            known = self._blocks(rule, np.flatnonzero(self.work >= 0)).join(seekers, on="key", how="semi")
            known = known.with_columns(work=self.work[known["row"].to_numpy()]).sort("row")
            known = known.filter(
                pl.col("work").n_unique().over("key") <= BLOCK_LIMIT,
                pl.int_range(pl.len()).over("key", "work") < _DESCRIPTIONS_OF_A_WORK,
            )
            pairs = self._matching(rule, seekers.join(known, on="key", suffix="_known"))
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
                seekers = seekers.with_columns(rank=rank[seekers["row"].to_numpy()]).sort("rank")
                best = seekers.filter(pl.int_range(pl.len()).over("key") < BLOCK_LIMIT)
                pairs = seekers.join(best, on="key", suffix="_known").filter(
                    pl.col("rank_known") < pl.col("rank")
                )
                leads[self._matching(rule, pairs)["row"].to_numpy()] = False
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
        return self.frame.select("row", key=rule.column)[rows].drop_nulls()

    def _matching(self, rule: Rule, pairs: pl.DataFrame) -> pl.DataFrame:
        for test in rule.test:
            if pairs.height:
                slices = pairs.iter_slices(_PAIRS_AT_ONCE)
                pairs = pl.concat(part.filter(_passes(self.frame, part, test)) for part in slices)
        return pairs


def _passes(frame: pl.DataFrame, pairs: pl.DataFrame, test: pl.Expr) -> pl.Series:
    """The test's value for each pair of a `row` and a `row_known`."""
    return (
        pl.DataFrame(
            frame[name.removesuffix("_known")]
            .gather(pairs["row_known" if name.endswith("_known") else "row"])
            .alias(name)
            for name in set(test.meta.root_names())
        )
        .select(test)
        .to_series()
    )


def _settle_dois(frame: pl.DataFrame) -> tuple[pl.DataFrame, NDArray[np.int32]]:
    """Leaves each description at most one DOI, and gives the row that leads the DOI, or -1.

    A record leads its DOI, and otherwise the most cited spelling does. A spelling that contradicts the
    leader loses the DOI. Of two in a bracket it keeps the one whose leader is a paper, fits best or is cited most.
    """
    claims = pl.concat(
        frame.select(
            "row", "weight", record=pl.col("paper").is_not_null(), doi=name, second=pl.lit(name != "doi")
        )
        for name in ("doi", "other_doi")
    ).drop_nulls("doi")
    bracket = frame["other_doi"].is_not_null().gather(claims["row"])
    claims = claims.with_columns(bracket=bracket, support=pl.col("weight").sum().over("doi"))
    claims = claims.sort(~pl.col("record"), "bracket", "row")
    place = pl.int_range(pl.len()).over("doi")
    leaders = claims.filter((place == 0) | (pl.col("record") & (place < BLOCK_LIMIT)))
    pairs = claims.filter(~pl.col("record")).join(
        leaders.select("doi", "row", "record"), on="doi", suffix="_known"
    )

    verdicts = [pl.col(name) == pl.col(f"{name}_known") for name in ("surname", "volume", "page")]
    verdicts.append((pl.col("year") - pl.col("year_known")).abs() <= 1)
    agreed, differed = (
        pl.sum_horizontal(verdict == wanted for verdict in verdicts) for wanted in (True, False)
    )
    pairs = pairs.with_columns(
        agreed=_passes(frame, pairs, agreed).cast(pl.Int8),
        differed=_passes(frame, pairs, differed).cast(pl.Int8),
    )
    doubtful = pl.col("differed") - pl.col("agreed") >= 2
    doubted = pairs.filter(doubtful)
    same_title = pl.col("words").is_not_null() & (similarity("words", "words_known") >= 90)
    pairs = pl.concat([pairs.filter(~doubtful), doubted.filter(_passes(frame, doubted, same_title))])
    order = [
        pl.col("differed") > 1,
        ~pl.col("record_known"),
        "differed",
        -pl.col("support").cast(pl.Int64),
        "second",
        "row_known",
    ]
    kept = pairs.sort(order).unique("row", keep="first")
    # A bracket that led a DOI may have kept its other one.
    leader = (
        pl.when("record_known")
        .then("row_known")
        .otherwise(pl.col("row").sort_by("bracket", "row").first().over("doi"))
    )
    rows = np.full(frame.height, -1, np.int32)
    rows[kept["row"].to_numpy()] = kept.select(leader).to_series().to_numpy()
    dois = frame.select(pl.when(pl.col("paper").is_not_null()).then("doi")).to_series()
    return frame.with_columns(dois.scatter(kept["row"], kept["doi"])), rows
