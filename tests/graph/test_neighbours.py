import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from themeline.graph.neighbours import nearest, unit_vectors


@given(arrays(np.uint8, (8, 6), elements=st.integers(0, 3), fill=st.nothing()), st.integers(1, 6))
def test_unit_vectors_equal_their_slow_twin(counts, most):
    holders = (counts > 0).sum(0)
    weights = np.sqrt(counts.astype(float)) * np.round(16 * np.log(10 / holders.clip(2)))
    weights = np.floor(255 * weights / np.sqrt((weights**2).sum(1, keepdims=True) + 1) + 0.5) * (holders > 1)
    np.put_along_axis(weights, np.argsort(-weights, 1, kind="stable")[:, most:], 0, 1)
    assert np.array_equal(unit_vectors(sp.csr_array(counts), 1, most).toarray(), weights)


@given(arrays(np.uint8, (3, 9, 3), elements=st.integers(0, 2), fill=st.nothing()), st.integers(1, 9))
def test_nearest_equals_its_slow_twin(kinds, longest):
    found, similarity, reasons = nearest([sp.csr_array(kind) for kind in kinds], 2, 3, longest)
    listed = kinds.astype(int)
    np.put_along_axis(listed, np.argsort(-listed, 1, kind="stable")[:, longest:], 0, 1)
    products = kinds @ listed.transpose(0, 2, 1)
    for row in range(2, 9):
        total = products.sum(0)[row]
        best = sorted((n for n in range(9) if n != row and total[n]), key=lambda n: -total[n])[:3]
        assert found[row - 2].tolist() == best + [-1] * (3 - len(best))
        assert similarity[row - 2, : len(best)] == pytest.approx(total[best] / 255**2)
        assert reasons[row - 2, : len(best)].tolist() == products[:, row, best].argmax(0).tolist()
