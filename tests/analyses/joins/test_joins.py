import polars as pl
import pytest
from planted_themes import corpus_of, describe_themes, tables_of

from themeline.analyses.joins.spread import join_concepts
from themeline.core.options import Options

# Papers 0 to 99 are of 2000, and 100 to 199 of 2001. Themes 1 and 3 make area 1.
BEFORE = [-1] + [1] * 69 + [2] * 30
AFTER = [*BEFORE[:68], 3, 3, *BEFORE[70:], *[1] * 20, *[2] * 30, *[3] * 50]
MENTIONS = {
    1: [1, 2, 3, 70],  # lives in theme 1
    2: [0, 71, 72, 150],  # first in an unplaced paper, lives in theme 2
    3: [151, 152, 153, 154, 155],  # extends 1 and 2
    4: [4, 73],  # lives nowhere
    5: [100],  # extends 1 and 4
    6: [156],  # extends 1 and 3
}
LINKS = [(3, 1), (3, 2), (5, 1), (5, 4), (6, 1), (6, 3)]


def joined(areas, mentions=MENTIONS, links=LINKS):
    corpus = corpus_of([2000] * 100 + [2001] * 100, titles=[str(number) for number in range(200)])
    tables = tables_of(corpus, {2000: BEFORE, 2001: AFTER}, areas)
    tables |= describe_themes(corpus, tables, Options())

    def table(rows, *names):
        return pl.DataFrame(rows, dict.fromkeys(names, pl.Int32), orient="row")

    births = [
        (concept, papers[0], 2000 + papers[0] // 100, len(papers)) for concept, papers in mentions.items()
    ]
    tables["concepts"] = table(births, "concept", "paper", "first_year", "papers").with_columns(
        already_there=pl.col("first_year") == 2000
    )
    tables["mentions"] = table([(p, c) for c, papers in mentions.items() for p in papers], "paper", "concept")
    tables["concept_links"] = table(links, "child", "parent")
    return join_concepts(corpus, **tables)


@pytest.fixture(scope="module")
def tables():
    return joined({1: 1, 2: 2, 3: 1})


def test_birth_and_spread(tables):
    assert tables["concept_themes"].filter(pl.col("concept") <= 2).rows() == [
        (1, 1, 2000, 3, True),
        (1, 2, 2000, 1, False),
        (2, 2, 2000, 2, True),
        (2, 3, 2001, 1, False),
    ]


def test_a_theme_s_concepts_and_which_are_new(tables):
    assert tables["theme_concepts"].rows() == [
        (1, 1, 1, 3, False),
        (1, 5, 2, 1, True),
        (2, 2, 1, 2, False),
        (3, 3, 1, 5, True),
        (3, 6, 2, 1, True),
    ]


def test_a_bridge_has_parents_at_home_in_different_areas(tables):
    assert tables["bridges"].rows() == [(3, 1, 1, 1), (3, 2, 2, 2)]


def test_without_areas_bridges_join_themes():
    assert joined(None)["bridges"].rows() == [
        (3, 1, None, 1),
        (3, 2, None, 2),
        (6, 1, None, 1),
        (6, 3, None, 3),
    ]


def test_without_concepts_the_tables_are_empty_but_whole(tables):
    for name, table in joined({1: 1, 2: 2, 3: 1}, {}, []).items():
        assert table.schema == tables[name].schema
        assert table.is_empty()
