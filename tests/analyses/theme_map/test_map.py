from itertools import combinations

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from planted_themes import corpus_of, describe_themes, tables_of
from polars.testing import assert_frame_equal

from themeline.analyses.literature import cited as literature
from themeline.analyses.theme_map.layout import lay_out
from themeline.core.options import Options


def laid_out(sizes, areas, pairs=(), phrases=None):
    count = len(sizes)
    themes = pl.DataFrame(
        {
            "snapshot": [2000] * count,
            "theme": range(count),
            "area": areas,
            "size": sizes,
            "parent": [None] * count,
            "phrases": phrases or [[]] * count,
        },
        schema_overrides={"area": pl.Int64, "parent": pl.Int64, "phrases": pl.List(pl.String)},
    )
    links = pl.DataFrame(list(pairs), {"source": pl.Int64, "target": pl.Int64}, orient="row")
    return lay_out(themes, links.with_columns(level=pl.lit("theme"), snapshot=2000, similarity=0.1))


def distances(layout):
    x, y = layout["x"].to_numpy(), layout["y"].to_numpy()
    return np.hypot(x[:, None] - x, y[:, None] - y)


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(1, 5000), st.integers(1, 5)), min_size=1, max_size=25))
def test_nothing_overlaps_and_areas_stay_whole(themes):
    sizes, areas = zip(*themes, strict=True)
    layout = laid_out(sizes, areas, [(theme, theme // 2) for theme in range(1, len(sizes))])
    for level in layout.partition_by("level"):
        radius = level["radius"].to_numpy()
        assert (radius > 0).all()
        assert (distances(level) + np.eye(level.height) >= radius[:, None] + radius - 1e-6).all()
    places = layout.filter(level="theme").with_columns(area=pl.Series(areas)).partition_by("area")
    for one, other in combinations(places, 2):
        assert any(a[axis].max() < b[axis].min() for axis in "xy" for a, b in ((one, other), (other, one)))


@pytest.mark.parametrize("by", ["citations", "words"])
def test_related_themes_lie_near(by):
    family = np.arange(48) % 6
    related = (family[:, None] == family) & ~np.eye(48, dtype=bool)
    ties = (
        {"pairs": np.argwhere(related).tolist()}
        if by == "citations"
        else {"phrases": [[f"word{f}"] for f in family]}
    )
    apart = distances(laid_out([50] * 48, [None] * 48, **ties))
    assert apart[related].mean() < 0.5 * apart[~related].mean()


def test_key_papers_foundations_and_links_worked_out_on_paper(monkeypatch):
    inside = [(1, 0), (2, 0), (2, 1), (3, 0), (4, 3), (5, 3), (5, 1), (0, 6), (6, 1)]
    outside = [
        (0, "book"),
        (1, "book"),
        (2, "book"),
        (1, "manual"),
        (2, "manual"),
        (3, "once"),
        (4, "manual"),
    ]
    corpus = corpus_of([2000] * 6 + [2001], inside + outside, list("abcdefg"))
    found = tables_of(corpus, {2000: [1, 1, 1, 2, 2, 2]})
    tables = describe_themes(corpus, found, Options())
    # Paper 6 is later than the snapshot, so its citation of paper 1 does not count.
    cited = tables["key_papers"].filter(kind="cited").select("theme", "rank", "paper", "citations")
    assert cited.rows() == [(1, 1, 0, 3), (1, 2, 1, 2), (2, 1, 3, 2)]
    assert tables["key_papers"].filter(kind="typical", theme=2)["paper"].to_list() == [5, 4, 3]
    assert tables["foundations"].select("theme", "rank", "label", "papers").rows() == [
        (1, 1, "book", 3),
        (1, 2, "manual", 2),
    ]
    # Theme 2 sends four citations and theme 1 receives five.
    assert tables["theme_links"].rows() == [("theme", 2000, 2, 1, 2, pytest.approx(2 / 20**0.5))]
    monkeypatch.setattr(literature, "_BATCH", 2)
    for name, table in describe_themes(corpus, found, Options()).items():
        assert_frame_equal(table, tables[name])
