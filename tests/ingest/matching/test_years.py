import numpy as np
import polars as pl
import pytest
from matching_samples import read_all

from themeline.ingest.matching.years import implausible_years, notes_on_span

MASS = dict.fromkeys(range(2001, 2021), 30)


def years_of(counts):
    return pl.Series("year", np.repeat(list(counts), list(counts.values())), pl.Int32)


@pytest.mark.parametrize(
    ("counts", "odd"),
    [
        (MASS | {2062: 1}, [2062]),
        (MASS | {2031: 1, 2102: 2}, [2031, 2102]),
        (MASS | {2199: 200}, [2199]),
        (MASS | {1900: 1, 1020: 1}, [1020, 1900]),
        (MASS | {1900: 900}, [1900]),
        (MASS | {1900: 40, 1895: 1, 1905: 1}, [1900]),
        (MASS | {1970: 40, 1975: 1}, [1970]),
        ({2001: 2, 2002: 1, 2062: 1}, [2062]),
        (MASS | {1687: 1, 1859: 1, 1948: 2, 1970: 1}, []),
        (MASS | {1900: 1, 1905: 1}, []),
        (MASS | {2021: 1, 2024: 1}, []),
        (MASS | {2099: 40}, [2099]),
        (dict.fromkeys((1970, 2000, 2010, 2020), 6), []),
        ({1970: 500, 2020: 300}, []),
        ({1900: 50, 1901: 5, 1920: 30}, []),
        ({1900: 5}, []),
        ({1990: 1, 1991: 1, 2001: 1, 2020: 1}, []),
    ],
)
def test_which_years_are_implausible(counts, odd):
    assert implausible_years(years_of(counts)) == odd


@pytest.mark.parametrize(
    ("more", "notes"),
    [
        ({2021: 1}, ["only 1 paper after 2020, too few to compare with earlier years"]),
        ({2021: 10}, ["The last year, 2021, is probably incomplete: it has 10 papers, against 30 in 2020."]),
        ({2021: 10, 2022: 1}, ["2021, is probably incomplete", "only 1 paper after 2021"]),
        ({2021: 5, 2029: 1}, ["only 6 papers after 2020"]),
        ({2021: 22}, []),
        ({1995: 20, 2024: 30}, ["no papers of 1996–2000 or 2021–2023, so"]),
        ({1990: 1, 1998: 9}, []),
        ({2021: 300, 2022: 300, 2023: 270}, []),
        ({1905: 1}, ["starts with 1 paper of 1905, and has no other until 2001"]),
    ],
)
def test_what_is_said_of_the_first_and_last_years(more, notes):
    found = notes_on_span(years_of(MASS | more).to_frame().with_columns(excluded=None))
    assert all(note in text for note, text in zip(notes, found, strict=True))


def test_years_are_judged_by_the_whole_input(tmp_path):
    table = years_of(MASS | {2040: 3}).to_frame().with_row_index("id")
    corpus = read_all(tmp_path, table.with_columns(title=pl.format("Pond {}", "id")), years=(2020, 2100))
    assert corpus.papers["year"].to_list() == [2020] * 30
    assert any("2040 (3 papers)" in note for note in corpus.account["notes"])


def test_an_odd_year_is_named_and_gives_way_to_a_duplicates(tmp_path):
    table = years_of(MASS | {2021: 1, 2062: 1}).to_frame().with_row_index("id")
    table = table.with_columns(title=pl.format("Pond {}", "id"))
    corpus = read_all(tmp_path, table, table.head(1).with_columns(year=1900))
    assert corpus.papers.filter(pl.col("year").is_null())["id"].to_list() == ["601"]
    assert (corpus.years[0], corpus.last_year) == (2001, 2020)
    assert any("2062 (1 paper)" in note and "Pond 601" in note for note in corpus.account["notes"])
