import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from themeline.core.cuts import choose_cuts, last_substantial_year


@given(st.dictionaries(st.integers(1900, 2030), st.integers(1, 3000), min_size=1))
def test_no_snapshot_is_thin_and_the_last_holds_nearly_every_paper(counts):
    years = np.sort(np.repeat(list(counts), list(counts.values())))
    cuts = choose_cuts(years)
    added = np.diff(np.searchsorted(years, cuts, side="right"), prepend=0)
    assert cuts[-1] == last_substantial_year(years) or (years >= cuts[-1]).sum() >= max(5, 0.01 * len(years))
    assert (years > cuts[-1]).sum() < max(5, 0.01 * len(years))
    assert len(cuts) <= 6
    least = max(60, int(0.04 * (years <= last_substantial_year(years)).sum()))
    assert len(cuts) == 1 or added.min() >= (20 if len(cuts) == 2 else least)


def test_a_hundred_papers_have_a_history_unless_nearly_all_are_of_one_year():
    assert choose_cuts(np.repeat(np.arange(1990, 2025), 3)) == (2006, 2024)
    assert choose_cuts(np.repeat([2022, 2023, 2024], [15, 30, 150])) == (2023, 2024)
    assert choose_cuts(np.repeat([2023, 2024], [19, 150])) == (2024,)
    assert choose_cuts(np.repeat(np.arange(1990, 2023), 3)) == (2022,)


def test_stray_years_do_not_change_the_spacing():
    years = np.array([1850, *np.repeat(np.arange(2001, 2013), 100), 2090])
    assert choose_cuts(years) == (2002, 2004, 2006, 2008, 2010, 2012)


def test_a_stray_after_a_thin_year_moves_nothing():
    years = np.repeat(np.arange(2001, 2014), [100] * 12 + [19])
    assert choose_cuts(np.append(years, 2021)) == choose_cuts(years)
    assert last_substantial_year(np.append(years, 2021)) == 2012


def test_a_thin_last_year_joins_the_last_snapshot_and_moves_no_other():
    years = np.repeat(np.arange(2001, 2014), [100] * 12 + [15])
    assert choose_cuts(years) == (2002, 2004, 2006, 2008, 2010, 2013)
