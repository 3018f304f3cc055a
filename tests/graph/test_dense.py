import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from themeline.graph import dense
from themeline.graph.dense import UNIT, nearest_rows, whole_vectors


@given(
    arrays(float, st.tuples(st.integers(2, 12), st.just(3)), elements=st.integers(-2, 2)), st.integers(1, 14)
)
def test_the_search_finds_what_sorting_does(values, count):
    vectors = whole_vectors(values)
    found, cosines = nearest_rows(vectors, 1, count, 100)
    for row, products in enumerate((vectors.astype(int) @ vectors.astype(int).T).tolist()[1:], 1):
        others = [other for other, product in enumerate(products) if other != row and product > 0]
        best = sorted(others, key=lambda other: -products[other])[:count]
        lacking = count - len(best)
        assert found[row - 1].tolist() == best + [-1] * lacking
        assert cosines[row - 1].tolist() == [products[other] / UNIT**2 for other in best] + [0] * lacking


def test_beyond_the_limit_a_row_meets_few_others_and_still_finds_its_nearest():
    random = np.random.default_rng(0)
    centres = random.normal(size=(40, 24))
    vectors = whole_vectors(centres[random.integers(40, size=2000)] + 0.5 * random.normal(size=(2000, 24)))
    for rows in (vectors, vectors[[0] * 2000]):
        assert sum(len(some) * len(others) for some, others in dense._meetings(rows, 0, 300)) < 2000 * 400
    exact, bounded = (nearest_rows(vectors, 0, 10, most)[0] for most in (2000, 300))
    assert (exact[:, :, None] == bounded[:, None]).any(2).mean() > 0.95
