"""Whatever a corpus lacks, the run ends in a whole study that says what was left out."""

import polars as pl
import pytest

import themeline
from themeline.synthetic import Field

PAPERS = Field(600).papers
ODD = {
    "one paper": PAPERS.head(1),
    "three papers": PAPERS.gather_every(200),
    "one year": PAPERS.with_columns(year=2020),
    "no references": PAPERS.drop("references"),
    "no text": PAPERS.select("id", "year", "references", title=pl.lit(None, pl.String)),
    "nothing but years": PAPERS.select("id", "year", title=pl.lit(None, pl.String)),
    "half undated": PAPERS.with_columns(year=pl.when(pl.int_range(600) % 2 == 0).then("year")),
    "all alike": PAPERS.select("id", "year", title=pl.lit("Editorial"), references=pl.lit(["p000"])),
}


@pytest.mark.parametrize(
    "options", [{}, {"method": "eqrank", "concepts": "abbreviations"}], ids=["default", "published"]
)
@pytest.mark.parametrize("kind", ODD)
def test_the_tables_keep_their_shape(study, kind, options, tmp_path):
    odd = themeline.run(ODD[kind], tmp_path, simulations=5, **options)
    assert odd.papers.height == ODD[kind].height
    assert {name: odd[name].schema for name in odd.names} == {
        name: study[name].schema for name in study.names
    }
    assert not odd.notes.is_empty()
    assert (tmp_path / "report.html").stat().st_size > 10_000


def test_each_half_works_without_the_other():
    without_references = themeline.run(ODD["no references"], method="eqrank")
    assert without_references.themes.is_empty()
    assert without_references.concept_links.height > 20
    assert "themes" in without_references.notes["section"]
    without_text = themeline.run(ODD["no text"])
    assert without_text.concepts.is_empty()
    assert without_text.themes["theme"].n_unique() > 5
    assert "concepts" in without_text.notes["section"]


def test_cuts_that_add_or_leave_out_papers_are_explained():
    study = themeline.run(PAPERS, cuts=[1990, 2015], simulations=5)
    assert study.options.cuts == (2015,)
    later = (PAPERS["year"] > 2015).sum()
    assert "The cut 1990 adds no paper, so it was left out." in study.notes["text"]
    assert f"Papers published after the last cut, 2015, are in no theme: {later}." in study.notes["text"]


def test_finding_no_theme_is_explained():
    pairs = PAPERS.select("id", "year", references=pl.concat_list(pl.format("w{}", pl.int_range(600) // 2)))
    study = themeline.run(pairs)
    assert study.themes.is_empty()
    assert "No themes were found: no 10 papers hold together by references or words." in study.notes["text"]
