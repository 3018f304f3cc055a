import errno
import gc
import json
import os
import shutil
from itertools import count
from pathlib import Path

import polars as pl
import pytest
from command_line import assert_same_tables, hold_open, themeline_command, visible_files

import themeline
from themeline import Study, ThemelineError
from themeline.store import workspace
from themeline.synthetic import Field


def small(value):
    return Study(
        {f"table_{value}": pl.LazyFrame({"value": [value]})},
        {"themeline": "0", "kind": "import", "example": None, "inputs": [], "seconds": {}},
    )


def test_a_study_comes_back_whole_and_outlives_its_folder(study, tmp_path):
    study.save(tmp_path / "copy")
    copy = themeline.load(tmp_path / "copy")
    shutil.rmtree(tmp_path / "copy")
    assert_same_tables(study, copy)
    assert copy.options == study.options


def test_the_files_of_decisions_go_with_a_study_and_replace_none(saved, tmp_path):
    for name in ("keep.csv", "names.csv"):
        (saved / name).write_bytes(b"\xe9 " + name.encode())
    (new := tmp_path / "new").mkdir()
    (new / "names.csv").write_text("mine")
    themeline.load(saved).save(new)
    assert (new / "keep.csv").read_bytes() == b"\xe9 keep.csv"
    assert (new / "names.csv").read_text() == "mine"
    themeline.load(saved).renamed(saved / "labels.csv").save(tmp_path / "renamed")
    assert visible_files(tmp_path / "renamed").keys() == visible_files(saved).keys()


def test_the_record_says_what_made_the_study(study, field_file):
    record = study.record
    assert record["format"] == 2
    assert record["options"]["cuts"] == study.snapshots["snapshot"].to_list()
    assert [(entry["file"], entry["bytes"]) for entry in record["inputs"]] == [
        ("field.jsonl", field_file.stat().st_size)
    ]
    assert record["account"]["papers"] == 1200
    assert {"read", "clustering", "concepts", "growth", "report"} <= record["seconds"].keys()
    assert str(field_file.parent) not in json.dumps(record)


@pytest.mark.parametrize("name", ["thesis.docx", "report.html", "run.json", "tables"])
def test_someone_elses_folder_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(ThemelineError, match=f"holds {name} but no study"):
        small(1).save(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_users_files_in_a_study_survive_and_stale_tables_do_not(tmp_path):
    small(1).save(tmp_path)
    for name in ("notes.txt", "tables/mine.parquet"):
        (tmp_path / name).write_text("mine")
    small(2).save(tmp_path)
    assert set(visible_files(tmp_path)) == {
        "notes.txt",
        "run.json",
        "tables/mine.parquet",
        "tables/table_2.parquet",
    }


def test_a_stop_at_any_rename_leaves_the_old_study_or_the_new(tmp_path, monkeypatch):
    outcomes = []
    for allowed in count():
        folder = tmp_path / str(allowed)
        small(1).save(folder)
        calls = count()

        def stopping(move, allowed=allowed, calls=calls):
            def moved(self, target):
                if next(calls) >= allowed:
                    raise KeyboardInterrupt
                return move(self, target)

            return moved

        with monkeypatch.context() as patch:
            for name in ("rename", "replace"):
                patch.setattr(Path, name, stopping(getattr(Path, name)))
            try:
                small(2).save(folder)
                break
            except KeyboardInterrupt:
                pass
        found = themeline.load(folder)
        outcomes.append(found[found.names[0]].item())
        assert set(visible_files(folder)) == {"run.json", f"tables/table_{outcomes[-1]}.parquet"}
    assert outcomes == sorted(outcomes)
    assert set(outcomes) == {1, 2}


def test_a_full_disk_while_saving_leaves_the_earlier_study(study, saved, monkeypatch):
    before = visible_files(saved)

    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ThemelineError, match="The disk is full"):
        study.save(saved)
    assert visible_files(saved) == before
    assert not (saved / ".themeline" / "draft").exists()


@pytest.mark.parametrize("limit", [2_000, 200_000])
def test_a_disk_that_takes_no_more_ends_a_run_with_advice(field_file, saved, limit):
    resource = pytest.importorskip("resource")
    before = visible_files(saved)
    done = themeline_command(
        *("run", field_file, "-o", saved, "--years", "2001-2023"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert "The disk is full" in done.stderr
    assert "Traceback" not in done.stderr
    assert visible_files(saved) == before


def test_a_second_run_on_one_folder_is_turned_away(field_file, saved):
    before = visible_files(saved)
    with workspace.opened(saved):
        done = themeline_command("run", field_file, "-o", saved)
    assert done.returncode == 1
    assert "Another themeline run is writing" in done.stderr
    assert visible_files(saved) == before


def test_a_damaged_or_newer_study_is_refused_by_name(saved):
    (saved / "tables" / "themes.parquet").write_bytes(b"PAR1")
    with pytest.raises(ThemelineError, match=r"themes\.parquet is missing or damaged"):
        themeline.load(saved)
    record = json.loads((saved / "run.json").read_text())
    (saved / "run.json").write_text(json.dumps(record | {"format": 99}))
    with pytest.raises(ThemelineError, match="format 99"):
        themeline.load(saved)
    with pytest.raises(ThemelineError, match="holds no study"):
        themeline.load(saved / "tables")


@pytest.fixture
def hierarchy(tmp_path):
    (tmp_path / "tree.txt").write_text("deep_net\tnet\t2004\t2001\n")
    return tmp_path / "tree.txt"


def test_no_lesser_study_replaces_a_full_one(saved, hierarchy, field_file):
    before = visible_files(saved)
    for attempt in (
        lambda: themeline.model(hierarchy, saved),
        lambda: themeline.model(hierarchy).save(saved),
    ):
        with pytest.raises(ThemelineError, match="holds a full study, which a model of a hierarchy would"):
            attempt()
    assert "which an example would replace" in themeline_command("demo", "-o", saved).stderr
    assert visible_files(saved) == before
    assert themeline.run(field_file, saved).record["resumed"][:2] == ["corpus", "themes"]


def test_a_model_and_an_import_do_not_replace_each_other(hierarchy, tmp_path):
    small(1).save(tmp_path / "import")
    themeline.model(hierarchy, tmp_path / "model")
    with pytest.raises(ThemelineError, match="holds an import"):
        themeline.model(hierarchy, tmp_path / "import")
    with pytest.raises(ThemelineError, match="holds a model"):
        small(1).save(tmp_path / "model")
    assert themeline.model(hierarchy, tmp_path / "model", seed=1).options.seed == 1


def test_a_study_of_a_newer_format_is_not_replaced(study, saved):
    record = json.loads((saved / "run.json").read_text())
    (saved / "run.json").write_text(json.dumps(record | {"format": 99}))
    with pytest.raises(ThemelineError, match="format 99"):
        study.save(saved)


@pytest.mark.parametrize("name", ["report.html", "tables/themes.parquet"])
def test_a_users_file_under_a_name_that_the_new_study_needs_is_kept(study, tmp_path, name):
    small(1).save(tmp_path)
    (tmp_path / name).write_text("mine")
    small(2).save(tmp_path)
    before = visible_files(tmp_path)
    with pytest.raises(ThemelineError, match="no part of the earlier study"):
        study.save(tmp_path)
    assert visible_files(tmp_path) == before
    assert before[name] == b"mine"


def test_a_study_does_not_replace_its_own_input(saved):
    with pytest.raises(ThemelineError, match=r"papers\.parquet is an input"):
        themeline.run(saved / "tables" / "papers.parquet", saved)


def test_a_table_that_another_program_holds_leaves_the_earlier_study(tmp_path, monkeypatch):
    small(1).save(tmp_path)
    with monkeypatch.context() as patch:
        hold_open(patch, "table_1.parquet")
        with pytest.raises(ThemelineError, match=r"table_1\.parquet: .* close it"):
            small(2).save(tmp_path)
        assert themeline.load(tmp_path).names == ["table_1"]


def test_a_lazy_table_keeps_its_temporary_folder_for_as_long_as_it_is_used():
    corpus = themeline.read(Field(100).papers)
    folder, query = corpus.folder, themeline.run(corpus, simulations=2).scan("papers").select("abstract")
    del corpus
    gc.collect()
    assert query.collect().height == 100
    del query
    gc.collect()
    assert not folder.exists()
