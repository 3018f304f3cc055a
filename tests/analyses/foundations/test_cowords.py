import numpy as np
import polars as pl
import pytest
from planted_themes import corpus_of

from themeline.analyses.foundations.cowords import callon, map_concepts, nested, own_concepts


def concepts_of(names, **short_forms):
    rows = [(id, name, [name], short_forms.get(name, [])) for id, name in enumerate(names)]
    schema = {
        "concept": pl.Int32,
        "name": pl.String,
        "variants": pl.List(pl.String),
        "short_forms": pl.List(pl.String),
    }
    return pl.DataFrame(rows, schema, orient="row")


def mentions_of(papers):
    return pl.DataFrame({"paper": range(len(papers)), "concept": papers}).explode("concept").cast(pl.Int32)


def placed(themes):
    return pl.DataFrame({"snapshot": 2000, "paper": range(len(themes)), "theme": themes}).cast(pl.Int32)


def mapped(names, papers, themes):
    return map_concepts(
        corpus_of([2000] * len(papers)), concepts_of(names), mentions_of(papers), placed(themes)
    )


def test_centrality_and_density_worked_out_on_paper():
    # Words 0 to 3 are in 2, 4, 2 and 1 papers: e(0, 1) = 4/8, e(1, 2) = 1/8 and e(2, 3) = 1/2.
    paper, word = mentions_of([[0, 1], [0, 1], [1, 2], [1], [2, 3]]).to_numpy().T
    clusters = np.array([0, 0, 1, 1])
    centrality, density = callon(paper, word, clusters, np.empty((0, 2), int))
    assert (centrality.tolist(), density.tolist()) == ([1.25, 1.25], [25, 25])
    assert callon(paper, word, clusters, np.array([[3, 2]]))[1].tolist() == [25, 0]


def test_a_name_is_nested_in_those_that_hold_it_word_for_word():
    names = [
        "rate",
        "Survival rates",
        "apparent survival-rate model",
        "electroencephalogram",
        "EEG signal",
        "rat",
    ]
    pairs = nested(concepts_of(names, electroencephalogram=["EEG"]))
    assert set(pairs.rows()) == {(1, 0), (2, 0), (2, 1), (4, 3)}


def test_a_concept_is_not_linked_to_one_that_its_name_holds():
    tables = mapped(["survival", "survival rate", "seabird"], [[0, 1, 2]] * 3, [1] * 3)
    assert tables["cooccurrence_nodes"]["label"].to_list() == ["survival", "survival rate", "seabird"]
    assert tables["cooccurrence_links"].select("source", "target", "papers").rows() == [(1, 3, 3), (2, 3, 3)]


def test_a_concept_belongs_to_the_theme_that_it_marks_and_not_the_largest():
    # Concept 0 has the index 9 / (5 · 10) with theme 1, and 4 / (5 · 2) with theme 2.
    papers = [[0, 3, 4, 5]] * 3 + [[3, 4, 5]] * 7 + [[0, 1, 2]] * 2
    own = own_concepts(mentions_of(papers), placed([1] * 10 + [2] * 2))
    assert sorted(own.rows()) == [(1, 3), (1, 4), (1, 5), (2, 0), (2, 1), (2, 2)]


def test_planted_themes_fall_in_their_quadrants():
    together = [[[first, first + 1, first + 2]] * 6 for first in (0, 3)]
    singly = [[[first + n % 3] for n in range(6)] for first in (6, 9)]
    papers = [paper for theme in together + singly for paper in theme] + [[0, 6]]
    themes = [*np.repeat([1, 2, 3, 4], 6).tolist(), None]
    diagram = mapped([f"word{n}" for n in range(12)], papers, themes)["strategic_diagram"]
    assert diagram["quadrant"].to_list() == ["motor", "niche", "basic", "emerging or declining"]
    assert diagram["centrality"].to_list() == pytest.approx([10 / 21, 0, 10 / 21, 0])
    assert diagram.filter(theme=2).select("concepts", "density").row(0) == (["word3", "word4", "word5"], 100)
