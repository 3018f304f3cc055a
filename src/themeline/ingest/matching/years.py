"""Years that cannot be right, and a last year that is not whole. Today's date plays no part."""

import math
from itertools import pairwise

import numpy as np
import polars as pl

from themeline.core.cuts import last_substantial_year
from themeline.core.wording import counted, gaps, listed, period

# What programs write for a missing date, and how many papers it takes to make one suspect.
_PLACEHOLDERS = {1800: 1, 1899: 1, 1900: 1, 1970: 5}
_DECADE = 10
_FAR_FUTURE = 2050
# A gap of so many years is no chance if as many years on each side of it have so many papers.
_GAP, _BESIDE_A_GAP = 3, 5


def implausible_years(stated: pl.Series) -> list[int]:
    """The years that are placeholders or slips, judged by the collection's other years.

    - A placeholder such as 1900 has over three times the papers of the ten years on either side, and most
      other papers are at least 25 years later.
    - After the median year, a gap of ten years or more is followed by two papers at most, or 2% of all. They
      must also be few beside those of as many years before the gap: 10% for ten years, 40% for forty.
      From 2050 on, the gap alone suffices.
    - No field's papers lie 400 years before its median.

    Any other old year stands, since a slip there cannot be told from a classic.

    >>> implausible_years(pl.Series([1900, 1900, 1948, *range(2001, 2021), 2062]))
    [1900, 2062]
    """
    years, counts = np.unique(stated.drop_nulls().to_numpy(), return_counts=True)
    odd = np.zeros(len(years), bool)
    for year, least in _PLACEHOLDERS.items():
        own, near = counts[years == year].sum(), counts[abs(years - year) <= _DECADE].sum()
        later, others = counts[years >= year + 25].sum(), counts.sum() - own
        # Unlike the others, 1970 may well be one of a few years that are being compared.
        alone = own >= least and own > 3 * (near - own) and 2 * later > others
        if alone and (least == 1 or (3 * own <= others and np.median(np.diff(years)) <= 2)):
            odd |= years == year
    if not len(years):
        return []
    counts = np.where(odd, 0, counts)
    median = years[np.searchsorted(counts.cumsum(), counts.sum() / 2)]
    odd |= years < median - 400
    for before, year in pairwise(years):
        gap, beyond = year - before, counts[years >= year].sum()
        usual = counts[(years <= before) & (years > before - gap)].sum()
        few = beyond <= max(2, 0.02 * counts.sum()) and 100 * beyond <= gap * usual
        if before >= median and gap >= _DECADE and (few or year >= _FAR_FUTURE):
            odd |= years >= year
    return [int(year) for year in years[odd]]


def without_implausible_years(papers: pl.DataFrame, stated: pl.Series) -> tuple[pl.DataFrame, list[str]]:
    """The papers without the years that are implausible among those `stated`, and a note that names them."""
    odd = pl.col("year").is_in(implausible_years(stated))
    found = papers.filter(odd).sort("year", "title", "content")
    if found.is_empty():
        return papers, []
    years = [
        f"{year} ({counted(count, 'paper')})"
        for year, count in found["year"].rle().struct.unnest().select("value", "len").rows()
    ]
    title = found["title"][-1]
    example = f", as in “{title}”" if title else ""
    note = (
        f"Years far from all others are taken for placeholders or slips, and their papers count as undated: "
        f"{listed(years, most=5)}{example}. Correct them in the input to bring these papers in."
    )
    return papers.with_columns(pl.when(~odd).then("year")), [note]


def notes_on_span(papers: pl.DataFrame) -> list[str]:
    """Says so if the collection starts with a lone year, has a gap, or ends in years that are not whole."""
    years = papers["year"].filter(papers["excluded"].is_null()).drop_nulls().to_numpy()
    calendar, counts = np.unique(years, return_counts=True)
    if len(calendar) < 2:
        return []
    notes, anchor = [], last_substantial_year(years)
    if counts[0] <= 2 and calendar[1] - calendar[0] >= 2 * _DECADE:
        notes.append(
            f"The collection starts with {counted(int(counts[0]), 'paper')} of {calendar[0]}, and has no "
            f"other until {calendar[1]}. If that year is a slip, correct it in the input."
        )
    missing = [
        period(first, last)
        for first, last in gaps(calendar.tolist())
        if last - first + 1 >= _GAP
        and all(counts[abs(calendar - end) <= _GAP].sum() >= _BESIDE_A_GAP for end in (first, last))
    ]
    if missing:
        notes.append(
            f"The collection has no papers of {listed(missing, 'or', most=6)}, so what changed in those "
            "years cannot be dated. If an export is missing, add it."
        )
    later, counts = int(counts[calendar > anchor].sum()), counts[calendar <= anchor]
    # Early access may already reach into the next year. Many later papers show that this one is over.
    if anchor - 1 in calendar and later < max(5, 0.2 * counts[-1]):
        usual = counts[-3:-1].min()
        # Chance alone moves a count by about its square root.
        if counts[-1] < min(0.75 * usual, usual - 2.5 * math.sqrt(usual)):
            notes.append(
                f"The last {'substantial year' if later else 'year'}, {anchor}, is probably incomplete: "
                f"it has {counted(int(counts[-1]), 'paper')}, against {counts[-2]:,} in {anchor - 1}."
            )
    if later:
        notes.append(
            f"The collection has only {counted(later, 'paper')} after {anchor}, too few to compare with "
            f"earlier years, so concept trends, bursts and the forecast end in {anchor}."
        )
    return notes
