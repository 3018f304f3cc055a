from functools import partial

import concept_corpora
from concept_corpora import about, concept, defining, keyworded, links, names

mine = partial(concept_corpora.mine, concepts="abbreviations")


def test_a_concept_is_abbreviated_in_three_papers():
    thrice_in_one = (2000, "A tide gauge (TG)", "The tide gauge (TG) is a tide gauge (TG).")
    tables = mine(
        *defining(2000, "rain gauge", "RG"),
        *defining(2000, "wind vane", "WV", 2),
        thrice_in_one,
        *about(2000, "snow pillow"),
        *keyworded(2000, "ice core"),
    )
    assert names(tables) == {"rain gauge"}


def test_spellings_are_one_concept_and_expansions_stay_apart():
    spellings = ["colour map", "Color-Maps", "color map"]
    tables = mine(
        *(paper for spelling in spellings for paper in defining(2000, spelling, "CM", 1)),
        *defining(2001, "colour mapping", "CM"),
    )
    assert names(tables) == {"color map", "colour mapping"}
    assert set(concept(tables, "color map")["variants"]) == set(spellings)
    assert concept(tables, "color map")["short_forms"] == ["CM"]


def test_the_year_is_that_of_the_first_paper_with_the_phrase_even_inside_another():
    tables = mine(
        (1990, "Rain. Gauges", "A terrain gauge.", ["rain gauge"]),
        (1995, "Notes", "It was dry. Heated rain gauges froze. It was wet."),
        (1996, "The RG"),
        *defining(2000, "rain gauge", "RG"),
    )
    found = concept(tables, "rain gauge")
    assert (found["first_year"], found["paper"], found["sentence"]) == (1995, 1, "Heated rain gauges froze.")
    assert tables["mentions"]["paper"].to_list() == [1, 3, 4, 5]


def test_only_the_nearest_parents_are_kept():
    tables = mine(
        *defining(1990, "support vector", "SV"),
        *defining(1991, "least squares", "LS"),
        *defining(1992, "support vector machine", "SVM"),
        *defining(1993, "least squares support vector machine", "LSSVM"),
        *defining(1994, "rain gauge", "RG"),
        *defining(1995, "heated rain gauge", "HRG"),
        *defining(1996, "terrain gauge", "TG"),
    )
    assert links(tables) == {
        ("support vector machine", "support vector"): "modifier",
        ("least squares support vector machine", "support vector machine"): "head",
        ("least squares support vector machine", "least squares"): "modifier",
        ("heated rain gauge", "rain gauge"): "head",
    }
    assert tables["concepts"]["hierarchy"].to_list() == [1, 1, 1, 1, 2, 2, None]
    assert tables["concepts"]["depth"].to_list() == [0, 0, 1, 2, 0, 1, 0]


def test_a_parent_first_seen_in_a_closed_compound_is_no_younger_than_its_child():
    tables = mine(
        (1990, "A heatedrain gauge"),
        *defining(2000, "rain gauge", "RG"),
        *defining(2001, "heated rain gauge", "HRG"),
    )
    assert tables["concepts"]["first_year"].to_list() == [1990, 1990]
