"""Nearest neighbours among dense vectors. All sums are of small whole numbers, so they are exact."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from themeline.core.kernels import Floats, Ints, Longs

Whole = NDArray[np.float32]

# A vector's length. Products then stay below 2²⁴, where single precision adds alike in any order.
UNIT = 2000
_BLOCK = 1 << 22
_ROUNDS, _SAMPLE_A_CELL = 4, 32


def whole_vectors(vectors: NDArray[np.floating]) -> Whole:
    """The rows at the length `UNIT`, rounded. A row of zeros stays."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=np.float64))
    return np.asarray(np.rint(vectors * (UNIT / lengths.clip(1e-9))[:, None].astype(np.float32)), np.float32)


def nearest_rows(vectors: Whole, first: int, count: int, most: int) -> tuple[Ints, Floats]:
    """For each row from `first` on, the `count` others of the highest cosine, among about `most` rows.

    With no more rows than that, the search is exact. Otherwise k-means cuts the rows into cells, as in an
    inverted file (Sivic and Zisserman 2003, "Video Google"), and a row meets only the rows of the cells
    nearest to its own. That bounds the work for each row, but misses some neighbours of a row at an edge.

    Returns:
        The rows, best first, the earlier on a tie, and -1 if too few have a positive cosine; the cosines.

    >>> nearest_rows(whole_vectors(np.array([[1, 0], [0, 1], [3, 4.0]])), 1, 2, 10)
    (array([[ 2, -1],
           [ 1,  0]], dtype=int32), array([[0.8, 0. ],
           [0.8, 0.6]]))
    """
    size = len(vectors)
    found, cosines = np.full((size - first, count), -1, np.int32), np.zeros((size - first, count))
    for queries, others in _meetings(vectors, most):
        queries, met, kept = queries[queries >= first], vectors[others], min(count, len(others))
        for block in _blocks(queries, len(others)):
            # One number orders by product, and then by row.
            merits = (vectors[block] @ met.T).astype(np.int64)
            merits[block[:, None] == others] = 0
            merits <<= 32
            merits -= others
            best = np.sort(np.partition(merits, -kept)[:, -kept:])[:, ::-1]
            rows = -best & 0xFFFFFFFF
            found[block - first, :kept] = np.where(best > 0, rows, -1)
            cosines[block - first, :kept] = ((best + rows) >> 32).clip(0) / UNIT**2
    return found, cosines


def _blocks(rows: Longs, width: int) -> list[Longs]:
    step = max(1, _BLOCK // width)
    return [rows[start : start + step] for start in range(0, len(rows), step)]


def _meetings(vectors: Whole, most: int) -> Iterator[tuple[Longs, Longs]]:
    """Sets of rows, each with the rows that they are compared with. Rows of zeros are in none."""
    rows = np.flatnonzero(vectors.any(1))
    if len(rows) <= most:
        yield from [(rows, rows)] if len(rows) else []
        return
    count = int(len(rows) ** 0.5)
    sample = rows[:: max(1, len(rows) // (count * _SAMPLE_A_CELL))]
    centres = vectors[sample[:: len(sample) // count]]
    for _ in range(_ROUNDS):
        sums = np.zeros(centres.shape)
        np.add.at(sums, _cells(vectors, sample, centres), vectors[sample])
        centres = whole_vectors(sums)
    cells = _cells(vectors, rows, centres)
    sizes = np.bincount(cells, minlength=len(centres))
    members = np.split(rows[np.argsort(cells, kind="stable")], sizes.cumsum()[:-1])
    for cell in np.flatnonzero(sizes):
        order = np.argsort(-(centres @ centres[cell]), kind="stable")
        near = order[: np.searchsorted(sizes[order].cumsum(), most) + 1]
        yield members[cell], np.concatenate([members[other] for other in near])[:most]


def _cells(vectors: Whole, rows: Longs, centres: Whole) -> Longs:
    return np.concatenate([(vectors[block] @ centres.T).argmax(1) for block in _blocks(rows, len(centres))])
