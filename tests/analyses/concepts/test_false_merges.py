"""Names that look like synonyms, and are not."""

import pytest
from concept_corpora import about, concept, keyworded, mine, names

from themeline.analyses.concepts.synonyms import spelled_out


def are_merged(tables, *spellings):
    return any(set(spellings) <= set(variants) for variants in tables["concepts"]["variants"])


@pytest.mark.parametrize(
    ("name", "other", "context"),
    [
        ("marginal lake", "margin lake", []),
        ("quasigeostrophic Rossby wave", "quasi-Rossby wave", []),
        ("3D cloud tracking", "3D tracking", ["cloud tracking", "3D cloud", "3D", "tracking"]),
        ("orographic blocking index", "orographic index", ["orographic blocking", "orographic"]),
    ],
)
def test_like_names_of_other_things_stay_apart(name, other, context):
    tables = mine(*keyworded(2000, name, *context, times=9), *keyworded(2001, other))
    assert {name, other} <= names(tables)


def test_a_process_is_not_implied_by_its_eponym():
    given = keyworded(2000, "Poisson process model", "Poisson process", "Poisson", times=9)
    tables = mine(*given, *keyworded(2001, "Poisson model"))
    assert {"Poisson process model", "Poisson model"} <= names(tables)


def test_a_numbered_name_is_not_its_whole_family():
    defined = (2001, "KER12 in skin", "We study type XII keratin (KER12). It is KER12.")
    tables = mine(*about(2000, "keratin", 9), *[defined] * 2, *[(2002, "On KER12", "We use KER12.")] * 3)
    assert concept(tables, "KER12")["papers"] == 5
    assert not are_merged(tables, "KER12", "keratin")


def test_a_short_form_keeps_its_number():
    expansions = {"hp": "heat pump", "hp2": "heat pump", "co2": "carbon dioxide"}
    assert spelled_out("HP2 cycle", expansions) == "HP2 cycle"
    assert spelled_out("CO2 cycle", expansions) == "carbon dioxide cycle"


def test_one_early_gloss_does_not_spell_out_a_common_name():
    early = (1990, "Notes", "We use the solar radiometer (SORA) here.")
    later = [(2010, "SORA: a data set", "We propose SORA, which is new. We use SORA.")] * 110
    tables = mine(early, (1991, "Notes", "We use the solar radiometer."), *later)
    assert concept(tables, "SORA")["variants"] == ["SORA"]


@pytest.mark.parametrize(("other", "is_one"), [("Salvelinus alpinus", False), ("Fario trutta", True)])
def test_a_common_name_joins_two_latin_ones_only_if_they_are_one_species(other, is_one):
    papers = [
        (2000, "Notes", f"We tag the lake trout ({latin}).", ["lake trout", latin])
        for latin in ("Salmo trutta", other)
    ]
    assert are_merged(mine(*papers * 4), "Salmo trutta", other) == is_one


def test_a_heading_is_no_thinker():
    paper = (2000, "On Partnership", "Its motto is Fostering Partnership. It is Partnership's, we say.")
    assert not are_merged(mine(*[paper] * 6), "Partnership", "Fostering Partnership")


def test_a_version_cut_at_its_point_is_the_same_version():
    tables = mine(*keyworded(2000, "farming 4.0", times=9), *keyworded(2001, "farming 4"))
    assert names(tables) == {"farming 4.0"}
