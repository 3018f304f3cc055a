import pytest
from concept_corpora import about, keyworded, links, mine, names


@pytest.mark.parametrize(
    ("name", "synonym"),
    [
        ("3d ice flow", "three-dimensional ice flow"),
        ("3d ice flow", "d=3 ice flow"),
        ("3d ice flow", "2+1-dimensional ice flow"),
        ("two-layer snowpack", "2-layer snowpack"),
        ("Köppen climate", "Koeppen climate"),
        ("Euler grid", "Eulerian grid"),
        ("cloud classification", "cloud categorization"),
        ("snowfall variation", "snowfall variability"),
        ("leaky bucket", "leaky bucket model"),
    ],
)
def test_rewordings_are_one_concept(name, synonym):
    assert names(mine(*keyworded(2000, name, times=9), *keyworded(2001, synonym))) == {name}


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("1+1 dimensional ice flow", "11 dimensional ice flow"),
        ("2.5 km grid", "25 km grid"),
        ("Penman equation", "Penman-Monteith equation"),
        ("gauge calibration", "gauge-based calibration"),
        ("glacial erosion", "glacial stream erosion"),
    ],
)
def test_like_names_of_other_things_stay_apart(name, other):
    name, other = (f"ice {each}" if each[0].isdigit() else each for each in (name, other))
    assert names(mine(*keyworded(2000, name, times=9), *keyworded(2001, other))) == {name, other}


def test_a_word_that_a_name_implies_may_be_left_out():
    given = keyworded(2000, "Ekman layer transport", "Ekman layer", times=9)
    tables = mine(*given, *keyworded(2001, "Ekman transport"), *about(2001, "Ekman"))
    assert {name for name in names(tables) if "transport" in name} == {"Ekman layer transport"}


def test_the_end_of_many_compounds_is_no_term():
    papers = [(2000, f"On the {n}-day snow forecast", f"A {n}-day snow forecast.") for n in range(2, 12)]
    assert names(mine(*papers, *about(2000, "ice core"))) & {"day snow forecast", "ice core"} == {"ice core"}


def test_a_count_of_something_generic_is_no_term():
    assert names(mine(*about(2000, "six dimensions", 8), *about(2000, "ice core"))) == {"ice core"}


def test_a_version_is_a_kind_of_its_name():
    tables = mine(*keyworded(2000, "SnowNet", times=12), *keyworded(2001, "SnowNet-50"))
    assert links(tables) == {("SnowNet-50", "SnowNet"): "head"}
