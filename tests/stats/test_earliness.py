import numpy as np
import pytest

from themeline.stats.earliness import compare_arrivals, find_labs, opening_years


def arrivals(cells, until=2000, lab=None):
    """`cells` has (year, theme, group, papers); a group of None is unknown."""
    rows = [cell[:3] for cell in cells for _ in range(cell[3])]
    year, theme = (np.array([row[at] for row in rows], int) for at in (0, 1))
    paper = np.array([at for at, row in enumerate(rows) if row[2] is not None], int)
    group = np.array([rows[at][2] for at in paper], int)
    labs = np.array([lab(at, *row) if lab else at for at, row in enumerate(rows)], int)
    return compare_arrivals(year, theme, labs, paper, group, np.array([until]))


# Group 0 has a tenth of each year, but 24 of the theme's first 40 papers and 10 of its next 100.
PIONEER = [
    *[(2000, 0, 0, 24), (2000, 0, 1, 16), (2000, -1, 0, 16), (2000, -1, 1, 344)],
    *[(2001, 0, 0, 10), (2001, 0, 1, 90), (2001, -1, 0, 30), (2001, -1, 1, 270)],
]


def test_the_papers_to_expect_follow_from_the_groups_own_output():
    found = arrivals(PIONEER)
    assert (found.group[0], found.opening[0], found.later[0], found.direction[0]) == (0, 24, 10, 1)
    assert (found.expected_opening[0], found.expected_later[0]) == pytest.approx((4, 10))
    assert 1 < found.low[0] < found.ratio[0] < found.high[0]


def test_the_same_years_in_reverse_make_no_latecomer_of_a_group_that_had_its_share():
    found = arrivals([(4001 - year, *rest) for year, *rest in PIONEER])
    assert found.p[0] < 0.01 and found.direction[0] == 0


def test_a_group_that_wrote_on_all_else_first_is_late():
    first = [(2000, 0, 1, 100), (2000, -1, 0, 100), (2000, -1, 1, 200)]
    found = arrivals([*first, (2001, 0, 0, 60), (2001, 0, 1, 140), (2001, -1, 0, 60), (2001, -1, 1, 140)])
    assert (found.opening[0], found.expected_opening[0], found.direction[0]) == (0, 25, -1)


def test_a_group_that_grew_everywhere_is_neither_however_fond_of_the_theme():
    # The odds ratio is 5 in both years, while the group goes from a fiftieth of the rest to a half.
    first = [(2000, 0, 0, 100), (2000, 0, 1, 980), (2000, -1, 0, 200), (2000, -1, 1, 9800)]
    found = arrivals(
        [*first, (2001, 0, 0, 2500), (2001, 0, 1, 500), (2001, -1, 0, 5000), (2001, -1, 1, 5000)]
    )
    assert found.ratio == pytest.approx([1, 1]) and not found.direction.any()


def test_one_labs_papers_count_once():
    found = arrivals(PIONEER, lab=lambda at, *row: 10_000 if row == (2000, 0, 0) else at)
    assert found.opening[0] == 24 and not found.direction.any()


def test_papers_without_a_group_count_nowhere_and_too_many_of_them_stop_the_test():
    assert arrivals([*PIONEER, (2000, -1, None, 900)]).expected_opening[0] == pytest.approx(4)
    assert not len(arrivals([*PIONEER, (2000, 0, None, 41)]).theme)


def test_the_only_journal_of_a_collection_is_not_tested():
    assert not len(arrivals([(year, theme, 0, 20) for year in (2000, 2001) for theme in (0, -1)]).theme)


@pytest.mark.parametrize("cells", [[], [(2000, 0, None, 9)], [(2000, 0, 0, 9)], [(2001, 0, 0, 9)]])
def test_nothing_is_tested_without_groups_or_two_periods(cells):
    assert not len(arrivals(cells).theme)


def test_labs_that_keep_to_a_theme_a_country_and_a_few_years_give_no_claims():
    claims = 0
    for seed in range(20):
        random = np.random.default_rng(seed)
        start, theme = random.integers(2000, 2020, 1500), random.integers(0, 6, 1500)
        # Countries and themes both shift with time, but apart from each other.
        country = random.binomial(7, (start - 1995) / 30)
        theme[(start > 2010) & (random.random(1500) < 0.3)] = 0
        lab = np.repeat(np.arange(1500), random.zipf(2, 1500).clip(1, 40))
        year, paper = start[lab] + random.integers(0, 2, len(lab)), np.arange(len(lab))
        until = opening_years(year, theme[lab])
        labs = find_labs(paper, lab, len(lab))
        claims += compare_arrivals(year, theme[lab], labs, paper, country[lab], until).direction.any()
    assert claims <= 1
