"""The extended Price model of Datta and Adar (2018)."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from themeline.analyses.growth.hierarchy import Hierarchy
from themeline.core.kernels import Floats, Longs, kernel
from themeline.stats.power_law import fit_power_law


@dataclass(frozen=True)
class Price:
    """Parents are drawn by in-degree for a share `phi` of all links, and otherwise uniformly.

    This is Price's cumulative advantage [1], whose degrees follow a power law of exponent γ = 1 + 1 / φ, as
    extended to concepts in [2]. A new concept has a Poisson number of parents. One with several takes one by
    in-degree and the rest uniformly, so one with a single parent goes by in-degree with probability

        phi_single = (φE − M) / S,  for E links, M concepts with several parents and S with one.

    Age plays no part. φ is read from an exponent that holds only in the limit, so on a hierarchy of real size
    it is drawn towards the middle.

    References:
        [1] Price (1976). A general theory of bibliometric and other cumulative advantage processes. JASIS 27,
            292–306.
        [2] Datta and Adar (2018). A generative model for scientific concept hierarchies. PLoS ONE 13,
            e0193331.
    """

    phi: float
    phi_single: float
    notes: tuple[str, ...] = ()
    name: ClassVar[str] = "price"
    title: ClassVar[str] = "The published model"
    founders: ClassVar[int] = 5

    @classmethod
    def fit(cls, hierarchy: Hierarchy) -> "Price":
        """φ = 1 / (γ − 1), from the exponent γ of the total degree."""
        parents, said = hierarchy.out_degrees(), []
        if law := fit_power_law(parents + hierarchy.in_degrees()):
            phi = 1 / (law.exponent - 1)
        else:
            phi = likeliest_phi(hierarchy.forward())
            said.append("Without a degree exponent, the published model's φ is fitted by maximum likelihood.")
        single = (min(phi, 1) * parents.sum() - (parents > 1).sum()) / max(1, (parents == 1).sum())
        said += [
            f"The published model's {name} came out at {value:.2f} and was clipped to {int(value > 1)}."
            for name, value in (("φ", phi), ("φ₁", single))
            if not 0 <= value <= 1
        ]
        return cls(min(phi, 1.0), float(np.clip(single, 0, 1)), tuple(said))

    def parameters(self) -> list[tuple[str, float, float | None]]:
        """Name, value and standard error."""
        return [("phi", self.phi, None), ("phi_single", self.phi_single, None)]

    def out_degrees(self, real: Hierarchy, like: Longs, random: np.random.Generator) -> Longs:
        """The numbers of parents of new concepts: Poisson, with the yearly mean of those they are `like`."""
        return random.poisson((real.new_links() / real.new_concepts())[real.cohort[like]])

    def attach(self, hierarchy: Hierarchy, known: int, seed: int) -> None:
        """Draws the parent of every link but the first `known`, in place."""
        _attach(hierarchy.child, hierarchy.parent, known, self.phi_single, seed)


def link_probabilities(hierarchy: Hierarchy, phi: float) -> Floats:
    """The chance of each link's parent by Price's rule, given the links before it."""
    before = np.arange(len(hierarchy.child))
    uniform = 1 / hierarchy.child
    by_degree = np.where(before > 0, hierarchy.earlier_children() / np.maximum(before, 1), uniform)
    return phi * by_degree + (1 - phi) * uniform


def likeliest_phi(hierarchy: Hierarchy) -> float:
    """The φ that makes the links likeliest under Price's rule: where the likelihood stops rising."""
    uniform = link_probabilities(hierarchy, 0)
    gain = link_probabilities(hierarchy, 1) - uniform
    # SciPy's root finders take far longer to import than this takes to run.
    grid = np.linspace(0, 1, 2**14, endpoint=False)
    falling = bisect_left(grid, True, lo=1, key=lambda phi: (gain / (uniform + phi * gain)).sum() <= 0)
    return float(grid[falling - 1])


@kernel
def _attach(child: Longs, parent: Longs, known: int, phi_single: float, seed: int) -> None:
    np.random.seed(seed)
    first = known
    for link in range(known, len(child)):
        if child[link] != child[first]:
            first = link
        several = link + 1 < len(child) and child[link + 1] == child[link]
        if 0 < link == first and (several or np.random.random() < phi_single):
            # The parent of a uniformly drawn link is drawn by in-degree.
            parent[link] = parent[int(np.random.random() * link)]
            continue
        taken = True
        while taken:
            parent[link] = int(np.random.random() * child[link])
            taken = False
            for other in range(first, link):
                taken |= parent[other] == parent[link]
