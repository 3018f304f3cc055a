"""The properties on which a simulated hierarchy is compared with the real one."""

import numpy as np

from themeline.analyses.growth.hierarchy import Hierarchy
from themeline.core.kernels import Floats, Longs, kernel
from themeline.stats.power_law import fit_counts

YEARLY = ("degree_exponent", "size_exponent", "largest_hierarchy", "hierarchies")


def by_year(hierarchy: Hierarchy, first: int = 0) -> dict[str, Floats]:
    """The `YEARLY` properties of the hierarchy cut off at each of its years, from position `first` on."""
    made = hierarchy.cohort[np.maximum(hierarchy.child, hierarchy.parent)]
    order = np.argsort(made, kind="stable")
    ends = np.bincount(made, minlength=len(hierarchy.years)).cumsum()[first:]
    found = np.zeros((len(YEARLY), len(ends)))
    work = np.zeros((4, len(hierarchy.cohort) + 1), np.int64)
    _replay(hierarchy.child[order], hierarchy.parent[order], ends, work, found)
    return dict(zip(YEARLY, found, strict=True))


def tree_depths(hierarchy: Hierarchy) -> Longs:
    """For each root with children, the links on the longest way down."""
    heights = np.zeros(len(hierarchy.cohort), np.int64)
    _climb(hierarchy.child, hierarchy.parent, heights)
    heights[hierarchy.child] = 0
    return heights[heights > 0]


def year_gaps(hierarchy: Hierarchy) -> Longs:
    """The years from parent to child, where the child is not the older."""
    gaps = hierarchy.gaps()
    return gaps[gaps >= 0]


@kernel
def _climb(child: Longs, parent: Longs, heights: Longs) -> None:
    for link in range(len(child) - 1, -1, -1):
        heights[parent[link]] = max(heights[parent[link]], heights[child[link]] + 1)


@kernel
def _replay(child: Longs, parent: Longs, ends: Longs, work: Longs, found: Floats) -> None:
    """Adds the links in turn, keeping both histograms up to date, and measures at each of `ends`.

    Finding the components afresh for each year of each simulation would take many times as long.
    """
    degree, degrees, sizes = work[0], work[1], work[2]
    # Union-find: one more than the concept above, or at the top, minus the number of other members.
    above = work[3]
    link, most, largest, hierarchies = 0, 0, 0, 0
    for year in range(len(ends)):
        while link < ends[year]:
            one = other = 0
            for concept in (child[link], parent[link]):
                if degree[concept] == 0:
                    hierarchies += 1
                degrees[degree[concept]] -= 1
                degree[concept] += 1
                degrees[degree[concept]] += 1
                most = max(most, degree[concept])
                one, other = other, concept
                while above[other] > 0:
                    other = above[other] - 1
            if one != other:
                if above[one] > above[other]:
                    one, other = other, one
                sizes[1 - above[one]] -= 1
                sizes[1 - above[other]] -= 1
                above[one] += above[other] - 1
                above[other] = one + 1
                sizes[1 - above[one]] += 1
                largest = max(largest, 1 - above[one])
                hierarchies -= 1
            link += 1
        sizes[1] = 0
        found[0, year] = fit_counts(degrees, most)[0]
        found[1, year] = fit_counts(sizes, largest)[0]
        found[2, year] = largest
        found[3, year] = hierarchies
