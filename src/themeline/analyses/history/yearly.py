"""A snapshot's themes or areas, counted by year."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from themeline.core.kernels import Floats, Ints, Longs
from themeline.graph.partitions import contingency


@dataclass(frozen=True)
class Yearly:
    """One row for each of `ids` and one column for each year of `calendar` in which papers are placed.

    Attributes:
        placed: The papers that are counted; `rows` and `columns` say where.
    """

    ids: Ints
    calendar: Ints
    placed: Longs
    rows: Ints
    columns: Ints

    @classmethod
    def of(cls, groups: Ints, years: Ints, last_year: int) -> "Yearly":
        placed = np.flatnonzero((groups >= 0) & (years[: len(groups)] <= last_year))
        (ids, rows), (calendar, columns) = (
            np.unique(values[placed], return_inverse=True) for values in (groups, years)
        )
        return cls(ids, calendar, placed, rows.astype(np.int32), columns.astype(np.int32))

    @cached_property
    def counts(self) -> Floats:
        return np.asarray(contingency(self.rows, self.columns).toarray())

    @cached_property
    def papers(self) -> Floats:
        """All placed papers of each year."""
        return np.asarray(self.counts.sum(axis=0))

    def like(self, table: pl.DataFrame) -> Floats:
        """The `papers` of a table with `id` and `year`, laid out as `counts`."""
        table = table.filter(pl.col("id").is_in(self.ids), pl.col("year").is_in(self.calendar))
        counts = np.zeros(self.counts.shape)
        places = np.searchsorted(self.ids, table["id"]), np.searchsorted(self.calendar, table["year"])
        counts[places] = table["papers"]
        return counts

    def shares(self) -> pl.DataFrame:
        """A row for each `id` and `year`, with its `papers` and `share`."""
        return pl.DataFrame(
            {
                "id": self.ids.repeat(len(self.calendar)),
                "year": np.tile(self.calendar, len(self.ids)),
                "papers": self.counts.ravel(),
                "share": (self.counts / self.papers).ravel(),
            }
        )
