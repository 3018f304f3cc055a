"""Nearest neighbours among sparse vectors. All sums are of integers, so their order changes nothing."""

from functools import partial

import numpy as np
import scipy.sparse as sp
from numpy.typing import NDArray

from themeline.core.kernels import Floats, Ints, Longs, kernel, over_ranges
from themeline.core.runtime import thread_pool, timed
from themeline.graph.sparse import rows

_Bytes = NDArray[np.uint8]
# A sparse matrix's starts, columns and values.
_Rows = tuple[Longs, Ints, _Bytes]
_UNIT = 255
_SUBJECTS = 500
_ROWS_AT_ONCE = 16_384
# A pair's products, of up to three kinds, share one number. That of two unit vectors needs 18 bits.
_BITS = 21
_MASK = (1 << _BITS) - 1


def unit_vectors(counts: sp.csr_array, length: float, most: int | None = None) -> sp.csr_array:
    """Rows of tf-idf, in 255ths, cut to their `most` heaviest entries. What only one row has is left out.

    An entry is √count · ln((rows + 2) / the rows that hold its column), and rows are scaled to `length`.

    >>> unit_vectors(sp.csr_array([[1, 1, 0], [1, 0, 1], [0, 1, 0], [0, 0, 0]]), 1).toarray()
    array([[180, 180,   0],
           [180,   0,   0],
           [  0, 255,   0],
           [  0,   0,   0]], dtype=uint8)
    """
    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    # Whole numbers, so that a row's length does not depend on the order of its columns.
    idf = np.round(16 * np.log((counts.shape[0] + 2) / np.maximum(frequency, 2)))
    weights = np.empty(counts.nnz, np.uint8)
    starts, columns, values = _arrays(counts)

    def weigh(start: int, stop: int) -> None:
        _weigh((starts[start : stop + 1], columns, values), idf, frequency, length * _UNIT, weights)
        if most:
            _keep_heaviest(starts[start : stop + 1], weights, most)

    over_ranges(weigh, counts.shape[0], _ROWS_AT_ONCE)
    vectors = rows(weights, columns.copy(), starts.copy(), counts.shape[1])
    vectors.eliminate_zeros()
    return vectors


def nearest(
    kinds: list[sp.csr_array], first: int, count: int, longest: int
) -> tuple[Ints, Floats, NDArray[np.int8]]:
    """For each row from `first` on, the `count` rows with the largest dot products, summed over the kinds.

    This is a search engine's inverted index: each column has a posting list of the rows that hold it, and a
    row's products add up along the lists of its columns. A list keeps only the `longest` rows in which the
    column weighs most. That bounds the work for each row, but misses rows that share only common columns.

    Returns:
        The rows, best first, the earlier on a tie, and -1 if there are too few; the products; and the kind
        that gave most of each.
    """
    with thread_pool() as pool:
        # The last kind is words, which take longest.
        indexing = pool.map(partial(_postings, longest=longest), kinds[::-1])
        vectors = sp.hstack(kinds, format="csr")
        lists, frequencies = zip(*list(indexing)[::-1], strict=True)
    postings = sp.vstack(lists, format="csr")
    del lists
    shifts = np.repeat(np.arange(len(kinds), dtype=np.uint8) * _BITS, [part.shape[1] for part in kinds])
    queries = _by_subject(vectors, np.concatenate(frequencies), first)
    size, arrays = vectors.shape[0], (_arrays(vectors), _arrays(postings), shifts)
    # One number orders by product, and then by row. Its last two bits are the kind.
    merits = np.empty((size - first, count), np.int64)

    def search(start: int, stop: int) -> None:
        sums, candidates = np.zeros(size, np.int64), np.empty(size + 1, np.uint32)
        found = np.zeros((stop - start, count), np.int64)
        _search(*arrays, queries[start:stop], sums, candidates, found)
        found.sort()
        merits[queries[start:stop] - first] = found

    with timed("neighbour search"):
        over_ranges(search, len(merits), min(8192, len(merits) // 8 + 256))
    best = merits[:, ::-1]
    return ~(best >> 2).astype(np.int32), (best >> 34) / _UNIT**2, (best & 3).astype(np.int8)


def _postings(vectors: sp.csr_array, longest: int) -> tuple[sp.csr_array, Ints]:
    """Each column's `longest` rows, and how many it had."""
    postings = vectors.T.tocsr()
    frequency = np.diff(postings.indptr)
    _keep_heaviest(postings.indptr.astype(np.int64), postings.data, longest)
    postings.eliminate_zeros()
    return postings, frequency


def _by_subject(vectors: sp.csr_array, frequency: Ints, first: int) -> Longs:
    """The rows from `first` on, by their weightiest common column. Then each finds its lists in the cache."""
    subjects = np.empty(vectors.shape[0] - first, np.int32)
    commonness = frequency.clip(max=vectors.shape[0] // _SUBJECTS + 1).astype(np.int32)
    starts, columns, weights = _arrays(vectors)
    _find_subjects((starts[first:], columns, weights), commonness, subjects)
    return np.argsort(subjects, kind="stable") + first


@kernel
def _find_subjects(matrix: _Rows, commonness: Ints, subjects: Ints) -> None:
    starts, columns, weights = matrix
    for row in range(len(subjects)):
        subjects[row] = -1
        most = 0
        for at in range(starts[row], starts[row + 1]):
            merit = int(weights[at]) * int(commonness[columns[at]])
            if merit > most:
                subjects[row] = columns[at]
                most = merit


def _arrays(matrix: sp.csr_array) -> _Rows:
    starts, columns = matrix.indptr.astype(np.int64, copy=False), matrix.indices.astype(np.int32, copy=False)
    return starts, columns, matrix.data.astype(np.uint8, copy=False)


@kernel
def _weigh(matrix: _Rows, idf: Floats, frequency: Longs, length: float, weights: _Bytes) -> None:
    starts, columns, counts = matrix
    for row in range(len(starts) - 1):
        square = 0.0
        for at in range(starts[row], starts[row + 1]):
            square += counts[at] * idf[columns[at]] ** 2
        for at in range(starts[row], starts[row + 1]):
            weight = idf[columns[at]] * (counts[at] / (square + 1)) ** 0.5
            weights[at] = int(length * weight + 0.5) if frequency[columns[at]] > 1 else 0


@kernel
def _keep_heaviest(starts: Longs, weights: _Bytes, most: int) -> None:
    """Sets all but the `most` heaviest weights of each row to zero. The earlier wins a tie."""
    tally = np.zeros(256, np.int64)
    for row in range(len(starts) - 1):
        if starts[row + 1] - starts[row] <= most:
            continue
        for weight in range(256):
            tally[weight] = 0
        for at in range(starts[row], starts[row + 1]):
            tally[weights[at]] += 1
        least, room = 255, most
        while tally[least] < room:
            room -= tally[least]
            least -= 1
        for at in range(starts[row], starts[row + 1]):
            room -= weights[at] == least
            if weights[at] < least or (weights[at] == least and room < 0):
                weights[at] = 0


@kernel
def _search(
    vectors: _Rows,
    postings: _Rows,
    shifts: _Bytes,
    queries: Longs,
    sums: Longs,
    candidates: NDArray[np.uint32],
    merits: Longs,
) -> None:
    (starts, columns, weights), (posting_starts, posting_rows, posting_weights) = vectors, postings
    for query in range(len(merits)):
        row, count, heap = queries[query], 0, merits[query]
        for at in range(starts[row], starts[row + 1]):
            column = columns[at]
            weight = np.int64(weights[at]) << shifts[column]
            # Unsigned numbers spare the test for a negative index in the hottest loop.
            for entry in range(np.uint64(posting_starts[column]), np.uint64(posting_starts[column + 1])):
                other = np.uint32(posting_rows[entry])
                before = sums[other]
                sums[other] = before + weight * posting_weights[entry]
                candidates[np.uint64(count)] = other
                count += before == 0
        sums[row] = 0
        for other in candidates[:count]:
            one, two, three = sums[other] & _MASK, sums[other] >> _BITS & _MASK, sums[other] >> 2 * _BITS
            sums[other] = 0
            merit = (one + two + three) << 34 | (0xFFFFFFFF - other) << 2
            if merit > heap[0] and other != row:
                merit |= 2 if three > max(one, two) else 1 if two > one else 0
                # The worst that is kept stands at the top of a heap. The newcomer sinks from its place.
                place, child = 0, 1
                while child < len(heap):
                    child += heap[min(child + 1, len(heap) - 1)] < heap[child]
                    if merit < heap[child]:
                        break
                    heap[place], place, child = heap[child], child, 2 * child + 1
                heap[place] = merit
