import gzip
import os
import subprocess
import sys

import polars as pl
import pytest
from command_line import COMMAND, assert_same_tables, themeline_command

import themeline
from themeline.synthetic import Field


@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["run", "--help"]])
def test_help_and_version_load_no_numeric_library(arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "themeline", *arguments], capture_output=True, text=True
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "themeline" in done.stdout
    assert "typer" in loaded
    assert not loaded & {"numpy", "polars", "numba", "scipy"}


def test_the_demo_says_that_it_is_synthetic_and_where_its_report_is(tmp_path):
    done = themeline_command("demo", cwd=tmp_path)
    lines = done.stdout.splitlines()
    assert "synthetic" in lines[0]
    assert any(line.split()[:2] == ["4,000", "papers:"] for line in lines)
    assert any("snapshots:" in line and line.endswith(" and 2024") for line in lines)
    assert (tmp_path / lines[-1].removeprefix("Report: ")).is_file()
    assert not done.stderr


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("empty.csv", b""),
        ("undated.csv", b"id,title\n1,A title\n"),
        ("blank-years.csv", b"id,year,title\n1,,A title\n"),
        ("binary.txt", bytes(range(256)) * 4),
        ("truncated.csv.gz", gzip.compress(b"year,title\n" + os.urandom(2000).hex().encode())[:500]),
        ("missing.csv", None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_message_with_its_name(tmp_path, name, content):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    done = themeline_command("run", tmp_path / name, "-o", tmp_path / "study")
    assert done.returncode == 1
    assert name in done.stderr
    assert len(done.stderr.splitlines()) == 1
    assert not (tmp_path / "study").exists()


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--cuts", "99,2001", "Give whole years"),
        ("--cuts", "1950", "Choose cuts from 2001 to 2024"),
        ("--years", "recent", "Give a first and a last year"),
        ("--mix", "1.5", "choose from 0 to 1"),
        ("--thesaurus", "absent.txt", "absent.txt"),
    ],
)
def test_a_bad_option_gets_its_remedy(field_file, tmp_path, option, value, message):
    done = themeline_command("run", field_file, "-o", tmp_path / "study", option, value)
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_rows_files_threads_and_hash_seed_change_nothing(study, tmp_path):
    shuffled = Field(1200).papers.sample(fraction=1, shuffle=True, seed=3)
    shuffled.head(500).write_parquet(tmp_path / "z.parquet")
    shuffled.tail(700).write_parquet(tmp_path / "a.parquet")
    one_thread = {"THEMELINE_THREADS": "1", "POLARS_MAX_THREADS": "1", "PYTHONHASHSEED": "77"}
    done = themeline_command("run", *tmp_path.glob("*.parquet"), "-o", tmp_path / "study", env=one_thread)
    assert done.returncode == 0, done.stderr
    assert_same_tables(study, themeline.load(tmp_path / "study"))


def test_an_import_is_the_start_of_a_later_run_but_never_replaces_one(field_file, tmp_path):
    assert "1,200 papers" in themeline_command("read", field_file, "-o", tmp_path).stdout
    assert "themes" not in themeline.load(tmp_path)
    assert themeline.run(field_file, tmp_path).record["resumed"] == ["corpus"]
    assert "holds a full study" in themeline_command("read", field_file, "-o", tmp_path).stderr


def test_a_selection_keeps_the_papers_asked_for(field_file):
    papers = Field(1200).papers.filter(pl.col("year").is_between(2010, 2015))
    papers = papers.filter((pl.col("title") + " " + pl.col("abstract")).str.contains("(?i)lithium ion"))
    corpus = themeline.read(field_file, years=(2010, 2015), containing="LITHIUM ion")
    assert 0 < papers.height < 1200
    assert corpus.papers["id"].to_list() == papers["id"].to_list()


@pytest.mark.parametrize(
    "arguments",
    [
        ("run", "in", "-o", "out", "--containing", "a", "--containing=b"),
        ("read", "in", "-o", "one", "--output", "two"),
        ("fetch", "openalex", "-o", "out", "--filter", "a:1", "--filter", "b:2"),
    ],
)
def test_an_option_given_twice_is_refused(arguments, tmp_path):
    done = themeline_command(*arguments, cwd=tmp_path)
    assert done.returncode == 2
    assert "is given twice" in done.stderr


@pytest.mark.parametrize("encoding", ["cp1252", "cp932", "ascii"])
def test_output_in_a_code_page_that_lacks_a_letter(tmp_path, encoding):
    (tmp_path / "Łódź 한.csv").write_text("year,title\n2020,Alone\n")
    command = [*COMMAND, "read", tmp_path / "Łódź 한.csv", "-o", tmp_path / "study"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert (done.returncode, done.stderr) == (0, b"")
    assert "1 paper" in done.stdout.decode(encoding)
