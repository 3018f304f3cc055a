"""Each snapshot's themes and citation counts, as arrays."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.core.corpus import ReferenceLists
from themeline.core.kernels import Ints, Longs

LEVELS = ("area", "theme")
_BATCH = 1 << 23


@dataclass(frozen=True)
class View:
    """One snapshot: each paper's theme and area, or -1, its typicality, and how often it is cited there."""

    year: int
    theme: Ints
    area: Ints
    typicality: NDArray[np.float32]
    cited: Ints

    def level(self, name: str) -> Ints:
        """The partition into themes or into areas."""
        return self.theme if name == "theme" else self.area


def views_of(lists: ReferenceLists, memberships: pl.DataFrame) -> list[View]:
    """Every snapshot, oldest first."""
    views, start = [], 0
    for year, papers in memberships["snapshot"].rle().struct.unnest().select("value", "len").rows():
        rows = memberships.slice(start, papers)
        theme, area, typicality = (
            rows[name].fill_null(-1).to_numpy() for name in ("theme", "area", "typicality")
        )
        views.append(View(year, theme, area, typicality, times_cited(lists, papers)))
        start += papers
    return views


def times_cited(lists: ReferenceLists, size: int) -> Ints:
    """How often each of the first `size` papers is cited by them."""
    works, counts = lists.works[lists.starts[0] : lists.starts[size]], np.zeros(size, np.int32)
    for start in range(0, len(works), _BATCH):
        cited = works[start : start + _BATCH]
        counts += np.bincount(cited[cited < size], minlength=size)
    return counts


def leaders(themes: Ints, merit: NDArray[np.number], most: int) -> tuple[Longs, Longs]:
    """Each theme's `most` papers of highest merit, the earlier on a tie, and their ranks from 1."""
    placed = np.flatnonzero(themes >= 0)
    order = placed[np.lexsort((-merit[placed], themes[placed]))]
    sizes = np.bincount(themes[placed])
    ranks = np.arange(1, len(order) + 1) - np.repeat(sizes.cumsum() - sizes, sizes)
    return order[ranks <= most], ranks[ranks <= most]
