"""A dated hierarchy as arrays, whether real or simulated."""

from typing import NamedTuple

import numpy as np
import polars as pl

from themeline.core.kernels import Longs
from themeline.graph.hierarchies import depths


class Hierarchy(NamedTuple):
    """Concepts, numbered in order of birth, and the links from each child to its parents.

    Attributes:
        years: The years in which concepts were born, ascending.
        cohort: Each concept's position in `years`, ascending.
        words: The length of each concept's name.
        child, parent: One entry a link. A concept's links to its parents precede those from its children.
    """

    years: Longs
    cohort: Longs
    words: Longs
    child: Longs
    parent: Longs

    def new_concepts(self) -> Longs:
        """The concepts born in each of `years`."""
        return np.bincount(self.cohort, minlength=len(self.years))

    def new_links(self) -> Longs:
        """The links whose child was born in each of `years`."""
        return np.bincount(self.cohort[self.child], minlength=len(self.years))

    def in_degrees(self) -> Longs:
        """Each concept's number of children."""
        return np.bincount(self.parent, minlength=len(self.cohort))

    def out_degrees(self) -> Longs:
        """Each concept's number of parents."""
        return np.bincount(self.child, minlength=len(self.cohort))

    def earlier_children(self) -> Longs:
        """For each link, the earlier links to the same parent."""
        order = np.argsort(self.parent, kind="stable")
        earlier = np.empty_like(order)
        earlier[order] = np.arange(len(order)) - np.searchsorted(self.parent[order], self.parent[order])
        return earlier

    def gaps(self) -> Longs:
        """The years from parent to child; negative where the child is the older."""
        return self.years[self.cohort[self.child]] - self.years[self.cohort[self.parent]]

    def until(self, cohorts: int) -> "Hierarchy":
        """The hierarchy as it was after the first `cohorts` of its years."""
        size = int(np.searchsorted(self.cohort, cohorts))
        kept = (self.child < size) & (self.parent < size)
        return Hierarchy(
            self.years[:cohorts], self.cohort[:size], self.words[:size], self.child[kept], self.parent[kept]
        )

    def forward(self) -> "Hierarchy":
        """Without the links whose child is older than its parent, and with the rest in order of child."""
        kept = np.flatnonzero(self.parent < self.child)
        kept = kept[np.argsort(self.child[kept], kind="stable")]
        return self._replace(child=self.child[kept], parent=self.parent[kept])


def from_tables(concepts: pl.DataFrame, links: pl.DataFrame, seed: int) -> tuple[Hierarchy, pl.DataFrame]:
    """The hierarchy of the dated concepts, and their rows in its order, with `depth`.

    The order of births within a year is unknown. It is drawn at random, but with parents first.
    """
    dated = concepts.select("concept", "name", "first_year").drop_nulls("first_year").sort("concept")
    ids = dated["concept"].implode()
    links = links.select("child", "parent").filter(pl.all_horizontal(pl.all().is_in(ids))).unique()
    child, parent = (
        np.searchsorted(dated["concept"].to_numpy(), column.to_numpy())
        for column in links.sort("child", "parent").iter_columns()
    )
    depth = depths(dated.height, child, parent)
    years, cohort = np.unique(dated["first_year"].to_numpy().astype(np.int64), return_inverse=True)
    random = np.random.default_rng(seed)
    downwards = np.lexsort((random.random(len(child)), depth[child]))
    child, parent = child[downwards], parent[downwards]
    moment = random.random(dated.height)
    for link in np.flatnonzero(cohort[child] == cohort[parent])[::-1]:
        moment[parent[link]] = min(moment[parent[link]], moment[child[link]])
    order = np.lexsort((depth, moment, cohort))
    number = np.argsort(order)
    dated = dated.with_columns(depth=depth, words=pl.col("name").str.count_matches(r"[^\s\-–/]+"))[order]
    # Where isolated concepts have no names, a known length would give away which concepts are linked.
    words = np.ones_like(cohort) if dated["words"].has_nulls() else dated["words"].to_numpy().astype(np.int64)
    return Hierarchy(years, cohort[order], words.clip(1, 10), number[child], number[parent]), dated
