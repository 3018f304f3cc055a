"""A growth model in which attachment is fitted by maximum likelihood and depends on age."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from themeline.analyses.growth.attachment import (
    EFFECTS,
    Choices,
    age_traits,
    birth_traits,
    degree_traits,
    weights,
)
from themeline.analyses.growth.hierarchy import Hierarchy
from themeline.core.kernels import Floats, Longs, kernel


@dataclass(frozen=True)
class Ageing:
    """Preferential attachment that may level off, and fade with age as in [1].

    A concept with q children, a name of n words and an age of t years is drawn as a parent with weight

        exp(first_child [q > 0] + preference ln q − saturation ln² q + derived [has a parent]
            + name_length ln n − ageing ln(1 + t) + same_year [t = 0]),

    where ln q is 0 for q = 0. `Choices` fits the effects. They describe the hierarchy as mined, and are not
    causes. A concept's parents are drawn independently, though real ones tend to be related, so the model
    joins hierarchies too readily.

    References:
        [1] Dorogovtsev and Mendes (2000). Evolution of networks with aging of sites. Physical Review E 62,
            1842–1845.
    """

    effects: Floats
    errors: Floats
    notes: tuple[str, ...] = ()
    name: ClassVar[str] = "ageing"
    title: ClassVar[str] = "The ageing model"
    founders: ClassVar[int] = 0

    @classmethod
    def fit(cls, hierarchy: Hierarchy) -> "Ageing":
        """The model under which the hierarchy's links are likeliest."""
        return cls(*Choices(hierarchy.forward()).fit())

    def parameters(self) -> list[tuple[str, float, float | None]]:
        """Name, value and standard error."""
        return list(zip(EFFECTS, self.effects, self.errors, strict=True))

    def out_degrees(self, real: Hierarchy, like: Longs, random: np.random.Generator) -> Longs:
        """The numbers of parents of new concepts: those of the real concepts that they are `like`."""
        return real.out_degrees()[like]

    def attach(self, hierarchy: Hierarchy, known: int, seed: int) -> None:
        """Draws the parent of every link but the first `known`, in place."""
        years, cohort, words, child, parent = hierarchy
        by_children = weights(self.effects[:3], degree_traits(np.arange(len(child) + 1)))
        own = weights(self.effects[3:5], birth_traits(np.minimum(hierarchy.out_degrees(), 1), words))
        by_age = weights(self.effects[5:], age_traits(abs(years[:, None] - years)))
        starts = np.searchsorted(cohort, np.arange(len(years) + 1))
        _attach(cohort, starts, child, parent, known, own, by_children, by_age, seed)


@kernel
def _attach(
    cohort: Longs,
    starts: Longs,
    child: Longs,
    parent: Longs,
    known: int,
    own: Floats,
    by_children: Floats,
    by_age: Floats,
    seed: int,
) -> None:
    """Draws a year of birth, then a concept of that year from a binary tree of weights."""
    np.random.seed(seed)
    children = np.zeros(len(cohort), np.int64)
    # A year's n concepts are the leaves n to 2n - 1 of a tree whose root is 1.
    trees = np.zeros(2 * len(cohort))
    born, first = 0, 0
    for link in range(len(child)):
        if child[link] != child[first]:
            first = link
        while born < child[link]:
            _weigh(trees, starts, cohort[born], born, own[born])
            born += 1
        now = cohort[child[link]]
        if link >= known:
            total = 0.0
            for year in range(now + 1):
                total += by_age[now, year] * trees[2 * starts[year] + 1]
            left, chosen = np.random.random() * total, 0
            for year in range(now + 1):
                weight = by_age[now, year] * trees[2 * starts[year] + 1]
                if weight > 0 and left >= 0:
                    left, chosen = left - weight, year
            base, size = 2 * starts[chosen], starts[chosen + 1] - starts[chosen]
            left, node = np.random.random() * trees[base + 1], 1
            while node < size:
                node *= 2
                if left >= trees[base + node] and trees[base + node + 1] > 0:
                    left -= trees[base + node]
                    node += 1
            parent[link] = starts[chosen] + node - size
        children[parent[link]] += 1
        # A parent has no weight until its child has chosen all the others.
        if link + 1 < len(child) and child[link + 1] == child[link]:
            _weigh(trees, starts, cohort[parent[link]], parent[link], 0.0)
        else:
            for other in range(first, link + 1):
                concept = parent[other]
                _weigh(trees, starts, cohort[concept], concept, own[concept] * by_children[children[concept]])


@kernel
def _weigh(trees: Floats, starts: Longs, year: int, concept: int, weight: float) -> None:
    base, node = 2 * starts[year], starts[year + 1] - 2 * starts[year] + concept
    trees[base + node] = weight
    while node > 1:
        node //= 2
        trees[base + node] = trees[base + 2 * node] + trees[base + 2 * node + 1]
