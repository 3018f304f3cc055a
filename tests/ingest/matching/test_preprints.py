import polars as pl
import pytest
from matching_samples import read_all, tables_of

TITLE = "Counting newts in garden ponds by torchlight"
ABSTRACT = "We count the newts of forty ponds on spring nights."
ARTICLE = {"id": "a", "title": TITLE, "year": 2021, "authors": "Alpha, Ann", "doi": "10.1000/a"}
ARTICLE |= {"venue": "Pond Life", "type": "article", "abstract": ABSTRACT, "references": "x"}
PREPRINT = ARTICLE | {"id": "p", "year": 2017, "doi": "10.48550/arxiv.1", "venue": "arXiv (a long name)"}
PREPRINT |= {"type": "preprint", "references": "y"}


def test_the_published_version_stands_for_both(tmp_path):
    citing = [
        {"id": id, "title": "Toads", "year": 2022, "references": cited}
        for id, cited in (("b", "p"), ("c", "10.48550/arXiv.1"), ("d", None))
    ]
    edges = pl.DataFrame({"citing": ["d"], "cited": ["doi:10.48550/arXiv.1"]})
    table = pl.DataFrame([PREPRINT, ARTICLE, *citing])
    corpus = read_all(tmp_path, table, edges)
    assert corpus.papers.select("id", "year", "doi", "venue", "type").row(0) == (
        "a",
        2021,
        "10.1000/a",
        "Pond Life",
        "article",
    )
    assert corpus.citations.rows() == [("b", "a"), ("c", "a"), ("d", "a")]
    assert corpus.works["id"].to_list() == ["x", "y"]
    assert tables_of(read_all(tmp_path, table.reverse(), edges)) == tables_of(corpus)


@pytest.mark.parametrize(
    ("change", "papers"),
    [
        ({"type": "article", "venue": None}, 1),
        ({"type": None, "doi": None, "venue": "SSRN Electronic Journal"}, 1),
        ({"abstract": "Torches show more amphibians than traps do."}, 1),
        ({"authors": "Beta, Bob; Alpha, Ann"}, 1),
        ({"title": f"{TITLE}: a first trial"}, 1),
        ({"title": f"{TITLE}, part II"}, 2),
        ({"title": "Counting newts in garden ponds by daylight"}, 2),
        ({"authors": "Alpha, Bob", "abstract": None}, 2),
        ({"title": f"Quickly {TITLE}"}, 1),
        ({"title": f"{TITLE} (Preprint)", "abstract": None}, 1),
        ({"title": "Counting the newts in garden ponds by torchlight"}, 1),
        ({"year": 1999}, 2),
        ({"year": 2012, "abstract": "Torches show more amphibians than traps do."}, 2),
        ({"type": "article", "doi": "10.1000/b", "venue": "DOAJ (Directory of Open Access Journals)"}, 2),
        ({"type": "article", "doi": None, "venue": "RePEc"}, 1),
        ({"type": "article", "doi": None, "venue": "DOAJ", "abstract": "This year there were more."}, 2),
        ({"type": "article", "doi": "10.1000/b", "venue": "Pond Workshop"}, 2),
    ],
)
def test_what_counts_as_a_version(tmp_path, change, papers):
    assert read_all(tmp_path, pl.DataFrame([PREPRINT | change, ARTICLE])).papers.height == papers


def test_yearly_reports_on_a_server_stay_apart(tmp_path):
    later = PREPRINT | {"id": "q", "year": 2018, "doi": "10.48550/arxiv.2", "abstract": "There were more."}
    assert read_all(tmp_path, pl.DataFrame([PREPRINT, later])).papers.height == 2


@pytest.mark.parametrize("kind", ["dataset", "Meeting Abstract"])
def test_a_preprint_does_not_become_a_data_set_or_an_abstract(tmp_path, kind):
    rows = [PREPRINT, ARTICLE, ARTICLE | {"id": "d", "year": 2017, "doi": None, "type": kind}]
    merges = read_all(tmp_path, pl.DataFrame(rows).drop("id", "references")).tables()["merges"].collect()
    assert set(merges["doi"]) == {PREPRINT["doi"], ARTICLE["doi"]}


@pytest.mark.parametrize(
    ("version", "mark", "excluded"),
    [
        (PREPRINT, "WITHDRAWN", None),
        (ARTICLE | {"doi": None}, "WITHDRAWN", None),
        (ARTICLE, "WITHDRAWN", "retracted"),
        (ARTICLE | {"doi": None}, "RETRACTED", "retracted"),
    ],
)
def test_a_withdrawn_version_does_not_retract_the_article(tmp_path, version, mark, excluded):
    table = pl.DataFrame([ARTICLE, version | {"title": f"{mark}: {TITLE}"}]).drop("id", "references")
    papers = read_all(tmp_path, table).tables()["papers"].collect()
    assert papers["excluded"].to_list() == [excluded]
    assert excluded or papers["title"].item() == TITLE


def test_preprints_join_one_published_paper_and_never_its_erratum(tmp_path):
    rows = [
        PREPRINT,
        PREPRINT | {"id": "q", "year": 2020, "doi": "10.5281/zenodo.2"},
        ARTICLE,
        ARTICLE | {"id": "talk", "year": 2018, "doi": "10.1000/talk"},
        ARTICLE | {"id": "erratum", "year": 2017, "doi": "10.1000/e", "type": "erratum"},
    ]
    merges = read_all(tmp_path, pl.DataFrame(rows)).tables()["merges"].collect()
    assert merges["paper"].n_unique() == 1
    assert set(merges["record"]) in ({"p", "q", "a"}, {"p", "q", "talk"})
