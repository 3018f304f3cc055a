"""The likelihood of each link's parent, among all the concepts born before its child."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from themeline.analyses.growth.hierarchy import Hierarchy
from themeline.core.kernels import Floats, Longs

EFFECTS = ("first_child", "preference", "saturation", "derived", "name_length", "ageing", "same_year")
# A normal prior keeps an effect near Price's rule where the links say little about it.
_PRIOR_MEAN = np.array([1.5, 0.9, 0, 0, 0, 0, 0])
_PRIOR_WIDTH = np.array([1, 0.5, 0.1, 1, 1, 0.5, 0.5])


def degree_traits(children: Longs) -> Floats:
    """The traits that follow from a concept's number of children."""
    log = np.log(np.maximum(children, 1))
    return np.array([children > 0, log, -(log**2)])


def birth_traits(derived: Longs, words: Longs) -> Floats:
    """The traits that a concept is born with."""
    return np.array([derived, np.log(words)])


def age_traits(age: Longs) -> Floats:
    """The traits that follow from its age in years."""
    return np.array([-np.log1p(age), age == 0])


def weights(effects: Floats, traits: Floats) -> Floats:
    """exp(effects · traits), for traits along the first axis."""
    return np.asarray(np.exp(np.einsum("i,i...->...", effects, traits)))


class _Year(NamedTuple):
    """A year's links, and its candidates as changes: `change` more with `traits` from link `since` on."""

    chosen: Floats
    traits: Floats
    change: Floats
    since: Longs

    def running(self, values: Floats) -> Floats:
        """The sum of `values` over the candidates of each link."""
        links = self.chosen.shape[1]
        return np.bincount(self.since, values, links + 1)[:links].cumsum()


class Choices:
    """The links of a forward hierarchy as choices among candidates of weight exp(effects · traits).

    This is a conditional logit [1]: a link goes to candidate i with probability wᵢ / Σ w, over all concepts
    born before its child. From one link to the next only a few weights change, so the sums are running
    totals, and the time does not grow with links times candidates.

    References:
        [1] Overgoor, Benson and Ugander (2019). Choosing to grow a graph: modeling network formation as
            discrete choice. The Web Conference 2019, 1409–1420.
    """

    def __init__(self, hierarchy: Hierarchy) -> None:
        self._years = list(_years(hierarchy))

    def probabilities(self, effects: Floats) -> Floats:
        """The chance of each link's parent, given the links before it."""
        return np.concatenate(
            [
                weights(effects, year.chosen) / year.running(year.change * weights(effects, year.traits))
                for year in self._years
            ]
        )

    def fit(self) -> tuple[Floats, Floats]:
        """The likeliest effects and their standard errors, by Newton's method; the problem is concave."""
        effects = _PRIOR_MEAN.copy()
        for _ in range(50):
            gradient, information = self._derivatives(effects)
            step = np.linalg.solve(information, gradient)
            effects += step / max(1.0, np.abs(step / _PRIOR_WIDTH).max())
            if np.abs(step).max() < 1e-3:
                break
        # Rounding hides the last digits, which differ between linear algebra libraries.
        return effects.round(4), np.sqrt(np.diag(np.linalg.inv(information))).round(4)

    def _derivatives(self, effects: Floats) -> tuple[Floats, Floats]:
        gradient, information = (_PRIOR_MEAN - effects) / _PRIOR_WIDTH**2, np.diag(_PRIOR_WIDTH**-2.0)
        for year in self._years:
            weight = year.change * weights(effects, year.traits)
            total = year.running(weight)
            expected = np.array([year.running(weight * trait) for trait in year.traits]) / total
            exposure = np.append((1 / total)[::-1].cumsum()[::-1], 0)[year.since]
            gradient += (year.chosen - expected).sum(axis=1)
            information += np.einsum("in,jn->ij", year.traits * weight * exposure, year.traits)
            information -= np.einsum("in,jn->ij", expected, expected)
        return gradient, information


def _years(hierarchy: Hierarchy) -> Iterator[_Year]:
    years, cohort, words, child, parent = hierarchy
    derived, earlier = np.minimum(hierarchy.out_degrees(), 1), hierarchy.earlier_children()
    children = np.zeros(len(cohort), np.int64)
    born = np.searchsorted(cohort, np.arange(len(years) + 1))
    made = np.searchsorted(child, born)
    for now in np.flatnonzero(np.diff(made)):
        links, old = slice(made[now], made[now + 1]), slice(born[now])
        # Concepts that are alike count as one candidate many times over.
        columns = children[old], cohort[old], words[old], derived[old]
        kinds = np.ravel_multi_index(columns, (len(child) + 1, len(years), words.max() + 1, 2))
        _, alike, counts = np.unique(kinds, return_index=True, return_counts=True)
        new, parents = np.arange(born[now], born[now + 1]), parent[links]
        after = np.arange(1, len(parents) + 1)
        concept = np.concatenate([alike, new, parents, parents])
        degree = np.concatenate([children[alike], children[new], earlier[links] + 1, earlier[links]])
        age = years[now] - years[cohort[concept]]
        traits = np.vstack(
            [degree_traits(degree), birth_traits(derived[concept], words[concept]), age_traits(age)]
        )
        change = np.concatenate([counts, np.ones(len(new) + len(parents)), -np.ones(len(parents))])
        since = np.concatenate(
            [np.zeros_like(alike), np.searchsorted(child[links], new, side="right"), after, after]
        )
        yield _Year(traits[:, -len(parents) :], traits, change.astype(float), since)
        np.add.at(children, parents, 1)
