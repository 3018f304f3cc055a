import dataclasses
import inspect
import json

import numpy as np
import polars as pl
import pytest

import themeline
from themeline import Options, ThemelineError

PAPER = pl.DataFrame({"year": [2020], "title": ["Alone"]})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cut": [2001]}, "no option cut. Did you mean cuts"),
        ({"colour": 1}, "It takes source, output, cuts"),
        ({"cuts": 2001}, "list of whole years"),
        ({"cuts": "2001"}, "list of whole years"),
        ({"cuts": [2001.5]}, "list of whole years"),
        ({"cuts": [99]}, "list of whole years"),
        ({"years": 2001}, "first and a last year"),
        ({"years": (2001, None)}, "first and a last year"),
        ({"years": range(2001, 2010)}, "first and a last year"),
        ({"containing": ["a", "b"]}, "one text"),
        ({"keep_all": "no"}, "True or False"),
        ({"method": ["eqrank"]}, "tracked or eqrank"),
        ({"mix": "most"}, "from 0 to 1"),
        ({"mix": float("nan")}, "from 0 to 1"),
        ({"seed": None}, "whole number"),
        ({"simulations": 2.5}, "whole number"),
        ({"thesaurus": {"a": "b"}}, "must be a path"),
        ({"output": 1}, "must be a path"),
        ({"scheduler": 8786}, "address"),
    ],
)
def test_a_wrong_option_gets_its_remedy(options, message):
    with pytest.raises(ThemelineError, match=message):
        themeline.run(PAPER, **options)


def test_read_and_model_take_only_their_own_options():
    with pytest.raises(ThemelineError, match="read has no option year"):
        themeline.read(PAPER, year=2020)
    with pytest.raises(ThemelineError, match="model has no option cuts"):
        themeline.model("tree.txt", cuts=[2020])


def test_run_shows_every_option_with_its_default():
    shown = inspect.signature(themeline.run).parameters
    assert all(shown[field.name].default == field.default for field in dataclasses.fields(Options))


def test_numbers_from_arrays_are_recorded_as_plain_ones():
    study = themeline.run(PAPER, cuts=np.array([2020]), seed=np.int64(3), years=np.array([2000, 2020]))
    record = json.loads(json.dumps(study.record))
    assert (record["options"]["cuts"], record["options"]["seed"]) == ([2020], 3)
    assert record["selection"]["years"] == [2000, 2020]
