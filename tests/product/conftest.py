import shutil

import pytest

import themeline
from themeline.synthetic import Field


@pytest.fixture(scope="session")
def field_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("input") / "field.jsonl"
    Field(1200).papers.write_ndjson(path)
    return path


@pytest.fixture(scope="session")
def first_run(field_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("first") / "study"
    themeline.run(field_file, folder)
    return folder


@pytest.fixture(scope="session")
def study(first_run):
    return themeline.load(first_run)


@pytest.fixture
def saved(first_run, tmp_path):
    """A saved study that the test may change."""
    return shutil.copytree(first_run, tmp_path / "study")
