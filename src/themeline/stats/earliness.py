"""The one test of whether a group of papers, such as a country's, came early or late to a theme."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from themeline.core.kernels import Flags, Floats, Integers, Longs
from themeline.stats.shares import NOTABLE, compare_shares

# A theme's opening years last until it has this share of its papers.
OPENING = 0.25
# A group is tested in a theme if so many labs wrote its papers there.
LEAST_LABS = 5
# A theme is tested if the groups of this share of its opening papers are known.
LEAST_KNOWN = 0.5
# Counts that vary less than this are too few for the approximation.
_THINNEST = 0.25


class Earliness(NamedTuple):
    """One entry for each theme and group that was tested, ordered by theme and then by group.

    Attributes:
        opening: The group's papers in the theme's opening years.
        expected_opening: Those that it would have, had it the same share of the theme as of the whole
            collection in each of those years.
        later: Its papers in the theme after them.
        expected_later: Likewise.
        ratio: How many times as strong it was in the opening years as later, each lab counted once, and
            drawn towards 1. `low` and `high` are its interval, and `p` is the p-value of no difference.
        direction: 1 if it came early, -1 if late, and 0 if there is no telling.
    """

    theme: Longs
    group: Longs
    opening: Longs
    expected_opening: Floats
    later: Longs
    expected_later: Floats
    ratio: Floats
    low: Floats
    high: Floats
    p: Floats
    direction: NDArray[np.int8]


def find_labs(paper: Integers, author: Integers, papers: int) -> Longs:
    """A number for the lab of each of the `papers`: its author with the most papers, or else its own.

    >>> find_labs(np.array([0, 0, 1, 1]), np.array([0, 1, 1, 2]), 3).tolist()
    [1, 1, 5]
    """
    output = np.bincount(author)
    authors = max(len(output), 1)
    best = np.full(papers, -1, np.int64)
    np.maximum.at(best, paper, output[author] * authors + author)
    return np.where(best < 0, authors + np.arange(papers), best % authors)


def opening_years(year: Integers, theme: Integers) -> Longs:
    """For each theme, the year by which it had a quarter of its papers. A negative theme is none.

    >>> opening_years(np.arange(2001, 2009), np.zeros(8, int)).tolist()
    [2002]
    """
    year, theme = year[theme >= 0], theme[theme >= 0]
    sizes = np.bincount(theme)
    at = np.cumsum(sizes) - sizes + np.ceil(OPENING * sizes).astype(np.int64) - 1
    return np.asarray(year[np.lexsort((year, theme))][at], np.int64)


def compare_arrivals(
    year: Integers, theme: Integers, lab: Integers, paper: Integers, group: Integers, until: Integers
) -> Earliness:
    """Tests whether each group was stronger in a theme's opening years than later, or weaker.

    Args:
        year: Of each paper of the collection.
        theme: Of each paper, from 0. A negative one is not tested, but counts in the groups' output.
        lab: Of each paper, as `find_labs` gives it.
        paper: With `group`, the distinct pairs of a paper and a group, from 0, to which it belongs. A paper
            in no group, such as one without addresses, counts nowhere.
        until: The last of each theme's opening years, as `opening_years` gives it.

    Each year gives a table of two by two: papers in the theme or not, of the group or not. A group that
    is neither early nor late has one odds ratio in all years, however it and the theme grow, and however
    fond of the theme it is. That ratio is Mantel and Haenszel's [1], and with each year's margins it gives
    the papers to expect, as in [2]. `compare_shares` then holds the opening years against the later.

    One lab's papers are not independent, so they share one count in each theme. The counts are scaled to
    the variance that they would have if each lab's papers came all at once, with the margins fixed.

    The false discovery rate is controlled among all the pairs tested. An early group must also have notably
    more opening papers than its output would give it, and a late one fewer.

    References:
        [1] Mantel and Haenszel (1959). Statistical aspects of the analysis of data from retrospective
            studies of disease. Journal of the National Cancer Institute 22, 719–748.
        [2] Breslow and Day (1980). Statistical Methods in Cancer Research, volume 1. IARC.
    """
    calendar, when = np.unique(year, return_inverse=True)
    # Row 0 is for the papers of no theme.
    row, rows, groups = np.maximum(theme, -1).astype(np.int64) + 1, len(until) + 1, group.max(initial=0) + 1
    opens = calendar <= np.append(0, until)[:, None]
    known = np.bincount(paper, minlength=len(year)) > 0
    team = np.unique(lab.astype(np.int64) * rows + row, return_inverse=True)[1]
    weight = known / np.maximum(np.bincount(team, known), 1)[team]

    def yearly(kind: Integers, kinds: int, papers: Integers, weights: Floats) -> Floats:
        cells = np.bincount(kind * len(calendar) + when[papers], weights[papers], kinds * len(calendar))
        return cells.reshape(kinds, len(calendar)).astype(np.float64)

    everyone, once = np.arange(len(year)), known.astype(np.float64)
    pairs, pair = np.unique(row[paper] * groups + group, return_inverse=True)
    parts, part = np.unique(pair * len(year) + team[paper], return_inverse=True)
    of_pair, part_weight = parts // max(len(year), 1), np.bincount(part, weight[paper])
    labs, sums, squares = (np.bincount(of_pair, part_weight**power, len(pairs)) for power in (0, 1, 2))
    told, whole = ((yearly(row, rows, everyone, w) * opens).sum(1) for w in (once, np.ones(len(year))))
    tested = (labs >= LEAST_LABS) & (pairs >= groups) & (told >= LEAST_KNOWN * whole)[pairs // groups]
    of_row, of_group = np.divmod(pairs[tested], groups)
    inside, opening = tested[pair], opens[of_row]
    chosen, group_at = np.unique(of_group, return_inverse=True)
    among = np.isin(group, chosen)

    def margins(weights: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """For each tested pair and year: the papers of both, of the theme, of the group, and all."""
        both = yearly((np.cumsum(tested) - 1)[pair[inside]], len(of_row), paper[inside], weights)
        themes = yearly(row, rows, everyone, weights)
        output = yearly(np.searchsorted(chosen, group[among]), len(chosen), paper[among], weights)
        return both, themes[of_row], output[group_at], np.maximum(themes.sum(0), 1e-9)

    counts, *weighted = margins(weight)
    fitted = _at_one_odds_ratio(counts, *weighted)
    fixed, free = (_given_the_sum(yearly, opening) for yearly in (_variance(fitted, *weighted), fitted))
    # A group with none of the output of one of the periods, or all of it, is neither early nor late.
    comparable = fixed > 1e-5
    scaled = counts / ((squares / sums)[tested] * np.clip(fixed / free, _THINNEST, 1))[:, None]
    change = compare_shares(scaled[comparable], fitted[comparable], ~opening[comparable], opening[comparable])
    both, themes, output, total = margins(once)
    first, first_due, later, later_due = (
        (papers * years).sum(1)[comparable]
        for years in (opening, ~opening)
        for papers in (both, themes * output / total)
    )
    direction = change.directions()
    plain = np.where(direction > 0, first >= NOTABLE * first_due, NOTABLE * first <= first_due)
    plain &= np.sign(first * later_due - later * first_due) == direction
    return Earliness(
        of_row[comparable] - 1,
        of_group[comparable],
        first.astype(np.int64),
        first_due,
        later.astype(np.int64),
        later_due,
        *change,
        direction * plain,
    )


def _variance(both: Floats, theme: Floats, group: Floats, total: Floats) -> Floats:
    """Of a cell of a table of two by two whose margins are fixed: 1 / Σ (1 / cell)."""
    cells = both, theme - both, group - both, total - theme - group + both
    return np.asarray(1 / np.sum(1 / np.maximum(cells, 1e-9), axis=0))


def _given_the_sum(yearly: Floats, opening: Flags) -> Floats:
    """The variance of the opening years' sum, given the sum of all years, from each year's variance."""
    return np.asarray(1 / sum(1 / (yearly * years).sum(1).clip(1e-9) for years in (opening, ~opening)))


def _at_one_odds_ratio(both: Floats, theme: Floats, group: Floats, total: Floats) -> Floats:
    """The papers of both that each year's margins give, under the odds ratio that is common to the years.

    >>> _at_one_odds_ratio(*np.array([[[20.0, 30]], [[30, 45]], [[30, 45]], [[60, 90]]])).round()
    array([[20., 30.]])
    """
    neither = total - theme - group + both
    # The small amount keeps the ratio finite where a group lies wholly within a theme.
    agree, differ = (
        (cross / total).sum(1, keepdims=True).clip(1e-6)
        for cross in (both * neither, (theme - both) * (group - both))
    )
    odds = agree / differ
    # The root of x (total - theme - group + x) = odds (theme - x) (group - x), in a form that holds at 1.
    linear, product = total + (odds - 1) * (theme + group), odds * theme * group
    root = np.sqrt(np.maximum(linear**2 - 4 * (odds - 1) * product, 0))
    return np.asarray(2 * product / np.maximum(linear + root, 1e-30))
