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
    nearest to it. That bounds the work for each row, but misses some neighbours.

    Returns:
        The rows, best first, the earlier on a tie, and -1 if too few have a positive cosine; the cosines.

    >>> nearest_rows(whole_vectors(np.array([[1, 0], [0, 1], [3, 4.0]])), 1, 2, 10)
    (array([[ 2, -1],
           [ 1,  0]], dtype=int32), array([[0.8, 0. ],
           [0.8, 0.6]]))
    """
    # One number orders by product, and then by row.
    best = np.zeros((len(vectors) - first, count), np.int64)
    for queries, others in _meetings(vectors, first, most):
        met = vectors[others]
        for block in _blocks(queries, len(others)):
            merits = ((vectors[block] @ met.T).astype(np.int64) << 32) - others
            merits[block[:, None] == others] = 0
            best[block - first] = np.partition(np.hstack([best[block - first], merits]), -count)[:, -count:]
    best = np.sort(best)[:, ::-1]
    rows = -best & 0xFFFFFFFF
    return np.where(best > 0, rows, -1).astype(np.int32), ((best + rows) >> 32) / UNIT**2


def _blocks(rows: Longs, width: int) -> list[Longs]:
    step = max(1, _BLOCK // width)
    return [rows[start : start + step] for start in range(0, len(rows), step)]


def _meetings(vectors: Whole, first: int, most: int) -> Iterator[tuple[Longs, Longs]]:
    """Rows from `first` on, with rows that they are compared with. Rows of zeros are in neither."""
    rows = np.flatnonzero(vectors.any(1))
    queries = rows[rows >= first]
    if not len(queries):
        return
    if len(rows) <= most:
        yield queries, rows
        return
    centres = _centres(vectors, rows)
    cells = _nearest_centres(vectors, rows, centres, 1)
    visits = _nearest_centres(vectors, queries, centres, max(1, most * len(centres) // len(rows)))
    members, visitors = (_by_cell(*pair, len(centres)) for pair in ((rows, cells), (queries, visits)))
    # Equal rows all fall in one cell, which must not make the work quadratic.
    yield from ((some, others[:most]) for some, others in zip(visitors, members, strict=True) if len(others))


def _centres(vectors: Whole, rows: Longs) -> Whole:
    """About √rows directions, from a few rounds of k-means on an even sample."""
    count = int(len(rows) ** 0.5)
    sample = rows[:: max(1, len(rows) // (count * _SAMPLE_A_CELL))]
    centres = vectors[sample[:: len(sample) // count]]
    for _ in range(_ROUNDS):
        sums = np.zeros(centres.shape)
        np.add.at(sums, _nearest_centres(vectors, sample, centres, 1)[:, 0], vectors[sample])
        centres = whole_vectors(sums)
    return centres


def _nearest_centres(vectors: Whole, rows: Longs, centres: Whole, count: int) -> Ints:
    products = (vectors[block] @ centres.T for block in _blocks(rows, len(centres)))
    return np.vstack([np.argsort(-part, kind="stable")[:, :count].astype(np.int32) for part in products])


def _by_cell(rows: Longs, cells: Ints, count: int) -> list[Longs]:
    """For each of `count` cells, the rows that list it among their `cells`."""
    ordered = rows[np.argsort(cells, axis=None, kind="stable") // cells.shape[1]]
    return np.split(ordered, np.bincount(cells.ravel(), minlength=count).cumsum()[:-1])
