"""The likelihood of each link's parent, among all the concepts born before its child."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from themeline.growth.hierarchy import Hierarchy
from themeline.kernels import Floats, Longs

EFFECTS = ("first_child", "preference", "derived", "ageing", "same_year", "first_year")
# A normal prior this wide keeps an effect finite where the links say nothing about it.
_PRIOR_WIDTH = 2.0


def standing(children: Longs, derived: Longs) -> Floats:
    """What a concept's own links add to its log-weight, one row for each of the first three effects."""
    return np.array([children > 0, np.log(np.maximum(children, 1)), derived], np.float64)


def seniority(age: Longs, cohort: Longs) -> Floats:
    """What its year of birth adds, one row for each of the other effects."""
    return np.array([-np.log1p(age), age == 0, cohort == 0], np.float64)


class _Year(NamedTuple):
    """A year's links, and the candidates as changes: `count` more concepts with `traits` from link `since`."""

    chosen: Floats
    traits: Floats
    count: Floats
    since: Longs

    def running(self, values: Floats) -> Floats:
        """The sum of `values` over the candidates of each link."""
        links = self.chosen.shape[1]
        return np.bincount(self.since, values, links + 1)[:links].cumsum()


class Choices:
    """The links of a forward hierarchy as choices among candidates of weight exp(effects · traits)."""

    def __init__(self, hierarchy: Hierarchy) -> None:
        self._years = list(_years(hierarchy))

    def probabilities(self, effects: Floats) -> Floats:
        """The chance of each link's parent, given the links before it."""
        return np.concatenate(
            [
                np.exp(_dot(effects, year.chosen))
                / year.running(year.count * np.exp(_dot(effects, year.traits)))
                for year in self._years
            ]
        )

    def fit(self) -> tuple[Floats, Floats]:
        """The likeliest effects and their standard errors, by Newton's method; the problem is concave."""
        effects = np.zeros(len(EFFECTS))
        effects[:2] = 1.0, 0.8
        for _ in range(50):
            slope, curvature = self._derivatives(effects)
            step = np.linalg.solve(curvature, slope)
            effects += step / max(1.0, np.abs(step).max() / 0.5)
            if np.abs(step).max() < 1e-3:
                break
        # Rounding hides the last digits, which differ between linear algebra libraries.
        return effects.round(4), np.sqrt(np.diag(np.linalg.inv(curvature))).round(4)

    def _derivatives(self, effects: Floats) -> tuple[Floats, Floats]:
        slope, curvature = -effects / _PRIOR_WIDTH**2, np.eye(len(effects)) / _PRIOR_WIDTH**2
        for year in self._years:
            weight = year.count * np.exp(_dot(effects, year.traits))
            total = year.running(weight)
            expected = np.array([year.running(weight * trait) for trait in year.traits]) / total
            exposure = np.append((1 / total)[::-1].cumsum()[::-1], 0)[year.since]
            slope += (year.chosen - expected).sum(axis=1)
            curvature += np.einsum("in,jn->ij", year.traits * weight * exposure, year.traits)
            curvature -= np.einsum("in,jn->ij", expected, expected)
        return slope, curvature


def _dot(effects: Floats, traits: Floats) -> Floats:
    return np.asarray(np.einsum("i,in->n", effects, traits))


def _years(hierarchy: Hierarchy) -> Iterator[_Year]:
    years, cohort, child, parent = hierarchy
    derived, earlier = np.minimum(hierarchy.out_degrees(), 1), hierarchy.earlier_children()
    children = np.zeros(len(cohort), np.int64)
    born = np.searchsorted(cohort, np.arange(len(years) + 1))
    made = np.searchsorted(child, born)
    for now in np.flatnonzero(np.diff(made)):
        links, old = slice(made[now], made[now + 1]), slice(born[now])
        # Concepts that are alike count as one candidate many times over.
        kinds = (children[old] * len(years) + cohort[old]) * 2 + derived[old]
        _, alike, counts = np.unique(kinds, return_index=True, return_counts=True)
        new, parents = np.arange(born[now], born[now + 1]), parent[links]
        after = np.arange(1, len(parents) + 1)
        concept = np.concatenate([alike, new, parents, parents])
        degree = np.concatenate([children[alike], children[new], earlier[links] + 1, earlier[links]])
        age = years[now] - years[cohort[concept]]
        traits = np.vstack([standing(degree, derived[concept]), seniority(age, cohort[concept])])
        count = np.concatenate([counts, np.ones(len(new) + len(parents)), -np.ones(len(parents))])
        since = np.concatenate([0 * alike, np.searchsorted(child[links], new, side="right"), after, after])
        yield _Year(traits[:, -len(parents) :], traits, count, since)
        np.add.at(children, parents, 1)
