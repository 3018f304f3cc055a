"""The EqRank paper's yardsticks for partitions made by any method."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from themeline.analyses.themes.tracking import compare
from themeline.core.errors import ThemelineError
from themeline.core.kernels import Ints
from themeline.graph.modularity import partition_modularity

Partition = Mapping[Any, Any] | Iterable[Any]
"""Each paper's theme: a mapping, or a sequence whose positions are the papers. None or NaN is unplaced."""


@dataclass(frozen=True)
class Tracking:
    """How the themes of one partition go on in the next, under the partitions' own labels.

    Attributes:
        map1: For each earlier theme, the later one that shares most papers with it.
        map2: The reverse. A theme that shares no paper is in neither map.
        stable: Each earlier theme T with Map2(Map1(T)) = T, and the later theme that continues it.
        absorbed: Each other earlier theme, and the theme that absorbed it, or None.
        new: Each later theme that continues no stable one, and the theme it broke away from, or None.
    """

    map1: dict[Any, Any]
    map2: dict[Any, Any]
    stable: dict[Any, Any]
    absorbed: dict[Any, Any]
    new: dict[Any, Any]


class Stability(NamedTuple):
    """The three coefficients in percent, each None if there is nothing to count."""

    csc1: float | None
    csc2: float | None
    tmc: float | None


def track(before: Partition, after: Partition) -> Tracking:
    """Tells the stable, absorbed and new themes of two partitions, as in section III of the EqRank paper.

    Only the papers placed in both are compared, and the smaller label wins a tie. Every label but None and
    NaN is a theme, so replace a method's own mark for noise, such as -1, with None.

    >>> found = track(["a", "a", "a", "b"], ["x", "x", "y", "x", "y"])
    >>> found.stable, found.absorbed, found.new
    ({'a': 'x'}, {'b': 'x'}, {'y': 'a'})
    """
    _, (old, old_names), (new, new_names) = _aligned(before, after)
    step = compare(old, new)
    map1 = {name: new_names[to] for name, to in zip(old_names, step.map1, strict=False) if to >= 0}
    map2 = {name: old_names[to] for name, to in zip(new_names, step.map2, strict=False) if to >= 0}
    stable = {name: map1[name] for name, stays in zip(old_names, step.stable, strict=False) if stays}
    absorbed = {name: map1.get(name) for name in old_names if name not in stable}
    born = {name: map2.get(name) for name, old in zip(new_names, step.continuing, strict=False) if not old}
    return Tracking(map1, map2, stable, absorbed, born)


def stability(before: Partition, after: Partition, *, among: Collection[Any] | None = None) -> Stability:
    """CSC1, CSC2 and TMC from one partition to the next, as in section III of the EqRank paper.

    CSC1 is the percentage of earlier themes that are stable, and CSC2 that of earlier placed papers in them.
    TMC is the percentage of papers placed in both that break the indexing rules. A paper keeps them if it
    goes to Map1 of its theme and that continues a stable theme, or from a stable theme to a new one that
    broke away from it. `among` counts only those papers in TMC: the well cited ones give TMC(cut).

    A partition that never changes scores perfectly, so read these beside its `modularity`.

    >>> stability([1, 1, 1, 2, 2, 2, 2, 3], [1, 1, 2, 2, 2, 2, 2, 2])
    Stability(csc1=66.66666666666667, csc2=87.5, tmc=12.5)
    """
    papers, (old, _), (new, _) = _aligned(before, after)
    step = compare(old, new)
    if among is None:
        return Stability(step.csc1, step.csc2, step.tmc())
    chosen = set(among)
    counted = np.where([paper in chosen for paper in papers], old, -1)
    return Stability(step.csc1, step.csc2, step.tmc(compare(counted, new)))


def modularity(partition: Partition, citations: Iterable[tuple[Any, Any]] | pl.DataFrame) -> float | None:
    """Newman's modularity of a partition on the undirected, unweighted citation graph.

    Q = Σ (l / m − (d / 2m)²) over themes, with l of the m links inside a theme and d link ends in it.
    `citations` holds (citing, cited) pairs. Those that reach beyond the partition's papers are left out, as
    are self-citations and repeats. An unplaced paper is a theme of its own. With no link the result is None.

    >>> modularity({"a": 1, "b": 1, "c": 2, "d": 2}, [("b", "a"), ("d", "c")])
    0.5
    """
    themes = _as_mapping(partition)
    number = {paper: index for index, paper in enumerate(themes)}
    pairs = (
        citations.select("citing", "cited").iter_rows() if isinstance(citations, pl.DataFrame) else citations
    )
    keys = [number[a] * len(number) + number[b] for a, b in pairs if a != b and a in number and b in number]
    citing, cited = np.divmod(np.unique(np.array(keys, np.int64)), max(1, len(number)))
    starts = np.searchsorted(citing, np.arange(len(number) + 1))
    return partition_modularity(starts, cited.astype(np.int32), _numbered(themes, themes)[0])


def _as_mapping(partition: Partition) -> dict[Hashable, Any]:
    # A pandas Series is no Mapping, but its index names the papers.
    if hasattr(partition, "items"):
        return dict(partition.items())
    return dict(enumerate(partition.tolist() if isinstance(partition, np.ndarray) else partition))


def _numbered(themes: Mapping[Hashable, Any], papers: Iterable[Hashable]) -> tuple[Ints, list[Any]]:
    try:
        names = sorted({name for name in themes.values() if name is not None and name == name})
    except TypeError as error:
        raise ThemelineError(
            "A partition's labels cannot be ordered; use all numbers or all strings."
        ) from error
    number = {name: index for index, name in enumerate(names)}
    return np.array([number.get(themes.get(paper), -1) for paper in papers], np.int32), names


def _aligned(
    before: Partition, after: Partition
) -> tuple[list[Hashable], tuple[Ints, list[Any]], tuple[Ints, list[Any]]]:
    old, new = _as_mapping(before), _as_mapping(after)
    papers = list(old | new)
    return papers, _numbered(old, papers), _numbered(new, papers)
