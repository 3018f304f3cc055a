import json
from itertools import combinations

import numpy as np
import polars as pl
import pytest
from lxml import etree

from themeline.analyses.networks import Network
from themeline.present.export import gexf, vosviewer
from themeline.present.figures.network import network_figures
from themeline.store.data import StudyData

NETWORK = Network("word_pair", "A word", "have both")
FOUR = ["abc", "ab", "bc", "acd", "e", "e"]


def incidence(papers):
    return pl.DataFrame({"paper": range(len(papers)), "item": [list(items) for items in papers]}).explode(
        "item"
    )


def built(papers, **options):
    years = np.arange(2000, 2000 + len(papers), dtype=np.int32)
    return tuple(NETWORK.of(incidence(papers), years, **options).values())


def groups(count=4, size=12):
    random = np.random.default_rng(0)
    return [[f"{n % count}-{item}" for item in random.choice(size, 4, replace=False)] for n in range(300)]


def test_a_network_worked_out_on_paper():
    nodes, links = built(FOUR)
    # d has one paper, and e no link.
    assert nodes.select("label", "papers").rows() == [("a", 3), ("b", 3), ("c", 3)]
    assert nodes["mean_year"].to_list() == pytest.approx([2001 + 1 / 3, 2001, 2001 + 2 / 3])
    # Each pair has half of the first paper, and all of another: 1.5 · 9 / (3 · 3).
    assert links.rows() == [(1, 2, 2, 1.5, 1.5), (1, 3, 2, 1.5, 1.5), (2, 3, 2, 1.5, 1.5)]


def test_pairs_that_are_kept_apart_have_no_link():
    _, links = built(FOUR, apart=pl.DataFrame({"child": ["b", "z"], "parent": ["a", "a"]}))
    assert links.select("source", "target").rows() == [(1, 3), (2, 3)]


@pytest.mark.parametrize("papers", [["a"], ["ab", "ab"], ["a", "a", "b", "b", "c", "c"]])
def test_too_little_gives_no_network(papers):
    assert all(table.is_empty() for table in built(papers))


def test_planted_groups_are_clusters_that_lie_apart_with_no_overlap():
    nodes, _ = built(groups())
    assert nodes.group_by("cluster").agg(pl.col("label").str.head(1).n_unique())["label"].to_list() == [1] * 4
    places, radii, clusters = nodes["x", "y"].to_numpy(), nodes["radius"], nodes["cluster"].to_numpy()
    distances = np.linalg.norm(places[:, None] - places, axis=2) + 9 * np.eye(len(places))
    assert (clusters[distances.argmin(axis=1)] == clusters).all()
    assert all(distances[i, j] > radii[i] + radii[j] for i, j in combinations(range(len(places)), 2))
    assert (np.abs(places) <= (1 / 2, 1 / 3)).all()


def test_the_order_of_rows_does_not_matter():
    rows, years = incidence(groups()), np.full(250, 2000, np.int32)
    one, other = NETWORK.of(rows, years), NETWORK.of(pl.concat([rows.reverse(), rows]), years)
    assert all(one[name].equals(other[name]) for name in one)


def test_papers_with_5000_items_stay_within_the_bound():
    nodes, links = built([[str(item) for item in range(5000)]] * 2, most=50)
    assert (nodes.height, links.height) == (50, 50 * 49 // 2)
    assert nodes["x", "y"].n_unique() == 50


def test_a_network_is_drawn_and_exported(tmp_path):
    tables = dict(zip(("word_pair_nodes", "word_pair_links"), built(groups()), strict=True))
    study = StudyData({name: table.lazy() for name, table in tables.items()}, {})
    figures = network_figures(study, NETWORK, "Words", "words", "their papers", "occur together")
    assert list(figures) == ["word-pair-network", "word-pair-network-by-year"]
    assert b"Mean year" in figures["word-pair-network-by-year"].to_bytes("svg")
    vosviewer.write(study, tmp_path)
    gexf.write(study, tmp_path)
    network = json.loads((tmp_path / "word-pair-network.json").read_text())["network"]
    assert (len(network["items"]), len(network["clusters"])) == (48, 4)
    assert [link["strength"] for link in network["links"]] == tables["word_pair_links"]["papers"].to_list()
    graph = etree.parse(tmp_path / "word-pair-network.gexf")
    assert graph.find("{*}graph").get("defaultedgetype") == "undirected"
    assert len(graph.findall(".//{http://gexf.net/1.3/viz}position")) == 48
    assert len(graph.findall(".//{*}edge")) == len(network["links"])
