"""What both methods promise, on ordinary graphs and odd ones."""

from functools import cache

import numpy as np
import polars as pl
import pytest
from planted_themes import clique, corpus_of, describe_themes, tables_of
from polars.testing import assert_frame_equal

import themeline
from themeline.analyses.off_topic import STRAYING
from themeline.analyses.themes import find_themes, modularity, stability, track
from themeline.core.options import Options

YEARS = [2000 + paper // 40 for paper in range(120)]
RANDOM = np.random.default_rng(0).integers(0, 120, (500, 2)).tolist()
THREE = [link for first in range(3) for link in clique(range(first, 120, 3))]
GRAPHS = {
    "one paper": ([2000], []),
    "one citation": ([2000, 2001], [(1, 0)]),
    "no citations": (YEARS, []),
    "a single year": ([2000] * 120, THREE),
    "three cliques": (YEARS, THREE),
    "one clique": (YEARS, clique(range(120))),
    "a star": (YEARS, [(paper, 0) for paper in range(120)]),
    "a review of everything": (YEARS, [(119, paper) for paper in range(119)]),
    "a ring": (YEARS, [(paper, (paper + 1) % 120) for paper in range(120)]),
    "mutual and forward citations": (YEARS, RANDOM + [(y, x) for x, y in RANDOM[:200]]),
    "only outside works": (YEARS, [(paper, f"work {paper % 2}") for paper in range(120)]),
    "citations in the last year only": (YEARS, clique(range(80, 120))),
    "undated papers": (YEARS[:100] + [None] * 20, THREE),
}
METHODS = ["eqrank", "tracked"]


@cache
def study(name, method):
    years, citations = GRAPHS[name]
    titles = [("Red dwarfs", "Sea turtles", "Graph drawing")[paper % 3] for paper in range(len(years))]
    corpus = corpus_of(years, citations, titles if "clique" in name else [f"{n}" for n in range(len(years))])
    options = Options(cuts=set(years) - {None}, method=method, least_theme_size=5)
    tables = find_themes(corpus, options)
    return corpus, options, tables | describe_themes(corpus, tables, options)


def partition(tables, year, level="theme"):
    return tables["memberships"].filter(snapshot=year)[level].to_list()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", GRAPHS)
def test_tables_agree_with_the_partitions(name, method):
    corpus, options, tables = study(name, method)
    for key, table in study("three cliques", "eqrank")[2].items():
        assert tables[key].schema == table.schema, key
    for row in tables["snapshots"].rows(named=True):
        year = row["snapshot"]
        members, themes = (tables[key].filter(snapshot=year) for key in ("memberships", "themes"))
        assert members["paper"].to_list() == list(range(corpus.size_at(year)))
        assert (members["theme"].is_null() == members["evidence"].is_null()).all()
        sizes = members.drop_nulls("theme").group_by("theme", "area").len().sort("theme")
        assert themes.select("theme", "area", "size").rows() == sizes.rows()
        assert (row["themes"], row["placed"]) == (themes.height, themes["size"].sum())
        labels = [*themes["label"], *tables["areas"].filter(snapshot=year)["label"]]
        assert len(set(labels) - {None, ""}) == len(labels)
        if row["placed"]:
            expected = modularity(partition(tables, year), GRAPHS[name][1])
            assert row["modularity"] == pytest.approx(expected)
    assert tables["stability"].height == len(options.cuts) - 1
    for row in tables["stability"].rows(named=True):
        before, after = partition(tables, row["snapshot"]), partition(tables, row["next_snapshot"])
        assert (row["csc1"], row["csc2"], row["tmc"]) == stability(before, after)
        found = track(before, after)
        assert found.stable == {theme: theme for theme in set(before) & set(after) - {None}}
        new = tables["themes"].filter(snapshot=row["next_snapshot"], status="new")
        assert dict(new.select("theme", "parent").rows()) == found.new
    assert set(tables["layout"].filter(level="theme")["id"]) == set(tables["themes"]["theme"])


@pytest.mark.parametrize("method", METHODS)
def test_separate_cliques_are_found_and_keep_their_ids(method):
    tables = study("three cliques", method)[2]
    last = partition(tables, 2002)
    assert len(set(last) - {None}) == 3
    assert last == last[:3] * 40
    assert partition(tables, 2001) == last[:80]


@pytest.mark.parametrize("method", METHODS)
def test_later_years_leave_the_past_and_its_labels_alone(method):
    from themeline.synthetic import Field

    papers = Field(1200).papers
    studies = []
    for cuts in ((2012, 2018), (2012, 2018, 2024)):
        corpus = themeline.read(papers.filter(pl.col("year") <= cuts[-1]))
        tables = find_themes(corpus, options := Options(cuts=cuts, method=method))
        studies.append(tables | describe_themes(corpus, tables, options))
    assert studies[0]["themes"].height > 5
    # What became of a group, and whether it is off topic, is told with hindsight.
    at_the_time = pl.exclude("^absor.*$", *STRAYING)
    for name in ("memberships", "themes", "areas", "key_papers", "theme_links"):
        past = [tables[name].filter(pl.col("snapshot") <= 2018).select(at_the_time) for tables in studies]
        assert_frame_equal(*past, check_exact=True)


def test_what_is_left_out_is_said():
    def said(name):
        corpus, options, _ = study(name, "eqrank")
        return " ".join(find_themes(corpus, options)["notes"]["text"])

    assert "No paper cites another" in said("no citations")
    assert "80 of 120 papers unplaced" in said("citations in the last year only")
    assert "no theme: 20." in said("undated papers")
    assert "only one snapshot" in said("a single year")
    assert said("three cliques") == ""


def test_stories_worked_out_on_paper():
    # Theme 3 breaks away from 1 in 2001, and 1 absorbs 2 in 2002. Paper 0 is cited by the seven last.
    corpus = corpus_of(
        [2000] * 6 + [2001] * 3 + [2002] * 3, [(x, 0) for x in range(5, 12)], list("abcdefghijkl")
    )
    partitions = {
        2000: [1, 1, 1, 1, 2, 2],
        2001: [1, 1, 1, 3, 2, 2, 3, 3, -1],
        2002: [3, 1, 1, 3, 1, -1, 3, 3, 1, 3, 3, 1],
    }
    tables = tables_of(corpus, partitions)
    story = "snapshot", "theme", "size", "new_papers", "status", "parent", "born_after", "born", "absorbed_by"
    assert tables["unlabelled_themes"].select(story).rows() == [
        (2000, 1, 4, 4, "first", None, None, 2000, None),
        (2000, 2, 2, 2, "first", None, None, 2000, None),
        (2001, 1, 3, 0, "stable", None, None, 2000, None),
        (2001, 2, 2, 0, "stable", None, None, 2000, 1),
        (2001, 3, 3, 2, "new", 1, 2000, 2001, None),
        (2002, 1, 5, 1, "stable", None, None, 2000, None),
        (2002, 3, 6, 2, "stable", 1, 2000, 2001, None),
    ]
    flows = tables["flows"].filter(snapshot=2001).select("source", "target", "papers")
    assert flows.rows() == [(1, 1, 2), (1, 3, 1), (2, 1, 1), (3, 3, 3)]
    last = tables["stability"].select("csc1", "csc2", "tmc", "growth").row(1)
    assert last == pytest.approx((200 / 3, 75, 100 / 7, 100 / 3))
    mixing = tables["mixing"].filter(snapshot=2001).select("cut", "papers", "tmc")
    assert mixing.head(3).rows() == [(0, 1, 100), (5, 1, 100), (10, 0, None)]
