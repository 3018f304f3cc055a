import subprocess
import sys

import numpy as np
import polars as pl
import pytest
import scipy.sparse as sp
from planted_themes import corpus_of
from polars.testing import assert_frame_equal
from tiny_model import write_model
from typer.testing import CliRunner

import themeline
from themeline.analyses.themes import find_themes
from themeline.analyses.themes.tracked.meaning import in_place_of
from themeline.cli.commands import app
from themeline.present.report.methods import methods

# Each subject has two schools, which share no word.
SUBJECTS = [
    [f"{subject}{school}{end}" for school in "ao" for end in "bdfgkm"] for subject in ("cat", "ship", "tree")
]


def papers(count=240):
    random = np.random.default_rng(0)
    words = (np.reshape(SUBJECTS, (6, 6))[number % 6] for number in range(count))
    titles = [" ".join(random.choice(school, 4, replace=False)) for school in words]
    return pl.DataFrame(
        {"id": [f"p{n:04}" for n in range(count)], "year": 2000 + np.arange(count) // 120, "title": titles}
    )


@pytest.fixture
def model(tmp_path, monkeypatch):
    monkeypatch.setenv("THEMELINE_CACHE", str(tmp_path / "cache"))
    return write_model(tmp_path / "model", SUBJECTS)


def found(table, cuts=(2000, 2001), **options):
    return find_themes(themeline.read(table), themeline.Options(cuts, **options))


def test_meaning_joins_papers_that_share_no_word(model):
    plain, meant = found(papers()), found(papers(), meaning=model)
    for tables, expected in ((plain, {(n,) for n in range(6)}), (meant, {(0, 1), (2, 3), (4, 5)})):
        schools = tables["memberships"].group_by("theme").agg((pl.col("paper") % 6).unique().sort())
        assert set(map(tuple, schools["paper"])) == expected
    assert set(meant["memberships"]["evidence"]) == {"meaning"}
    assert ["--meaning" in " ".join(tables["notes"]["text"]) for tables in (plain, meant)] == [True, False]


def test_a_snapshot_uses_no_later_paper_and_no_order_of_rows(model):
    early = found(papers(120).reverse(), [2000], meaning=model)["memberships"]
    assert_frame_equal(found(papers(), meaning=model)["memberships"].filter(snapshot=2000), early)


def test_references_keep_their_say_against_meaning(model):
    citations = [(paper, f"work {paper // 6 % 2} {work}") for paper in range(120) for work in range(8)]
    corpus = corpus_of([2000] * 120, citations, papers(120)["title"].to_list())
    placed = find_themes(corpus, themeline.Options([2000], meaning=model))["memberships"]
    sides = placed.select("theme", pl.col("paper") // 6 % 2)
    assert sides.n_unique() == sides["theme"].n_unique() > 1


def test_new_links_get_the_share_that_the_replaced_ones_had():
    near = sp.csr_array([[0, 3, 1], [2, 0, 0], [0, 0, 0]])
    others = sp.csr_array([[0, 8, 0], [0, 0, 8], [8, 0, 0]])
    links, kinds = in_place_of(2, near, np.array([0, 2, 1], np.int8), others, 3)
    assert links.toarray().tolist() == [[0, 3 + 2, 0], [2, 0, 0], [8, 0, 0]]
    assert kinds.tolist() == [0, 3, 1, 3]


def test_the_study_records_the_model_and_a_changed_one_is_not_resumed(model, tmp_path):
    papers().write_csv(source := tmp_path / "papers.csv")
    command = ["run", str(source), "-o", str(tmp_path / "study"), "--meaning-model", model]
    assert CliRunner().invoke(app, command).exit_code == 0
    study = themeline.load(tmp_path / "study")
    assert study.options.meaning == model
    assert [entry["file"] for entry in study.record["inputs"]][1:] == ["tokenizer.json", "model.onnx"]
    assert "Reimers" in " ".join(methods(study)["references"])
    assert "themes" in themeline.run(source, tmp_path / "study", meaning=model).record["resumed"]
    write_model(tmp_path / "model", SUBJECTS, seed=1)
    resumed = themeline.run(source, tmp_path / "study", meaning=model).record["resumed"]
    assert "concepts" in resumed
    assert "themes" not in resumed


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"meaning": True, "method": "eqrank"}, "does not apply to --method eqrank"),
        ({"meaning": "no-such-model"}, "no-such-model is not a folder"),
        ({"meaning": 3}, "must be a path"),
    ],
)
def test_a_fault_is_named_before_anything_is_read(tmp_path, options, message):
    with pytest.raises(themeline.ThemelineError, match=message):
        themeline.run(tmp_path / "missing.csv", tmp_path / "study", **options)
    assert not (tmp_path / "study").exists()


def test_the_default_imports_nothing_of_the_extra():
    script = (
        "import sys, themeline; from themeline.synthetic import Field; themeline.run(Field(100).papers);"
        "assert not {'onnxruntime', 'tokenizers', 'huggingface_hub'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
