"""How the hierarchy of each group's concepts grew, beside that of random sets of as many papers."""

from collections.abc import Iterator

import numpy as np
import polars as pl
import scipy  # Its subpackages load when first used.
from numpy.typing import NDArray

from themeline.analyses.comparison.tables import DRAWS, GROWTH
from themeline.core.kernels import Integers, Longs
from themeline.graph.components import components


def grow_groups(
    papers: pl.DataFrame,
    members: pl.DataFrame,
    concepts: pl.DataFrame,
    mentions: pl.DataFrame,
    links: pl.DataFrame,
    seed: int,
) -> pl.DataFrame:
    """The rows of `group_growth`.

    Args:
        papers: The `paper` and `year` of each paper that is in any group, in order.
        members: The pairs of `paper` and `group` that are compared. Groups are numbered from 0.
        concepts: Each `concept`, with the `paper` of its birth.
        mentions: Pairs of `paper` and `concept`.
        links: Pairs of `child` and `parent`.

    A group has a concept from the first of its papers that mentions it, and a link once it has both ends.
    More papers have more concepts, and far more links. So, as ecologists do when they compare samples by
    rarefaction [1], each count is held against random sets of the same size. These are made by shuffling the
    papers within a year and a quarter of the papers by their number of concepts, so that neither a group's
    years nor its longer or missing abstracts count. The range is no test: a group of few labs or of one
    subject repeats itself, and so falls below it.

    References:
        [1] Gotelli and Colwell (2001). Quantifying biodiversity: procedures and pitfalls in the measurement
            and comparison of species richness. Ecology Letters 4, 379–391.
    """
    if concepts.is_empty() or members.is_empty():
        return GROWTH.of()
    concepts = concepts.sort("concept")
    calendar, when = np.unique(papers["year"].to_numpy(), return_inverse=True)
    groups, size, never = members["group"].n_unique(), concepts.height, len(calendar)

    def positions(values: pl.Series, among: pl.Series) -> Integers:
        return np.searchsorted(among.to_numpy(), values.to_numpy())

    def matrix(pairs: pl.DataFrame) -> scipy.sparse.csr_array:
        pairs = pairs.join(papers, on="paper", how="semi")
        ends = positions(pairs["paper"], papers["paper"]), positions(pairs["concept"], concepts["concept"])
        return scipy.sparse.csr_array((np.ones(pairs.height, bool), ends), (papers.height, size))

    used, born = matrix(mentions), matrix(concepts)
    member, group = positions(members["paper"], papers["paper"]), members["group"].to_numpy().astype(np.int64)
    child, parent = (positions(links[end], concepts["concept"]) for end in ("child", "parent"))

    def firsts(held: scipy.sparse.csr_array, chosen: Integers) -> Longs:
        """For each group and concept, the position of the first year in which the group has it."""
        rows, first = held[chosen], np.full(groups * size, never)
        lengths = np.diff(rows.indptr)
        np.minimum.at(
            first, np.repeat(group * size, lengths) + rows.indices, np.repeat(when[member], lengths)
        )
        return first.reshape(groups, size)

    def so_far(first: Longs) -> Longs:
        return np.array([np.bincount(row, minlength=never + 1)[:never].cumsum() for row in first])

    def measured(chosen: Integers) -> dict[str, Longs]:
        first = firsts(used, chosen)
        linked = np.maximum(first[:, child], first[:, parent])
        return {
            "concepts": so_far(first),
            "born": so_far(firsts(born, chosen)),
            "links": so_far(linked),
            "largest": _largest(linked < never, child, parent, size)[:, None],
        }

    own = measured(member)
    drawn = [measured(stand_ins[member]) for stand_ins in _shuffles(when, np.diff(used.indptr), seed)]
    parts = []
    for measure, values in own.items():
        draws, years = np.array([one[measure].ravel() for one in drawn]), calendar[-values.shape[1] :]
        columns = {"group": np.repeat(np.arange(groups), len(years)), "year": np.tile(years, groups)}
        columns |= {
            "value": values.ravel(),
            "expected": draws.mean(0),
            "low": draws.min(0),
            "high": draws.max(0),
        }
        parts.append(pl.DataFrame(columns).with_columns(measure=pl.lit(measure)))
    return GROWTH.of(*parts).sort("group", "measure", "year")


def _shuffles(when: Integers, wealth: Integers, seed: int) -> Iterator[Integers]:
    """For each paper, another of its year and with about as many concepts."""
    kind = np.searchsorted(np.append(0, np.quantile(wealth, [0.25, 0.5, 0.75])), wealth)
    strata, random = when * 5 + kind, np.random.default_rng(seed)
    place = np.argsort(np.argsort(strata, kind="stable"))
    for _ in range(DRAWS):
        yield np.argsort(strata + random.random(len(strata)))[place]


def _largest(has: NDArray[np.bool_], child: Integers, parent: Integers, size: int) -> Longs:
    """For each group, the concepts in the largest hierarchy of the links that it `has`."""
    group, link = np.nonzero(has)
    labels = components(len(has) * size, group * size + child[link], group * size + parent[link])
    largest = np.bincount(labels)[labels].reshape(len(has), size).max(1)
    return np.where(largest > 1, largest, 0)
