"""Periods in which a concept is mentioned unusually often."""

import numpy as np
import polars as pl

from themeline.analyses.usage.tables import BURSTS
from themeline.core.kernels import Floats, Longs
from themeline.stats.shares import compare_shares, discoveries

_BURST_RATE = 2.0


def find_bursts(concepts: Longs, mentions: Floats, years: pl.DataFrame) -> pl.DataFrame:
    """The table `bursts`: those of `kleinberg_bursts` that chance does not explain. Arguments as for trends.

    Among thousands of concepts, some have a good run of years by luck. So a burst's years are held against
    all others by `compare_shares`, with the p-value multiplied by the number of spans that it could have had.
    """
    calendar, exposure = years["year"].to_numpy(), years["exposure"].to_numpy()
    # The year best supplied with abstracts counts in full.
    exposure = exposure / (exposure / years["papers"].to_numpy()).max()
    found = kleinberg_bursts(np.minimum(mentions, exposure).T, exposure)
    row, start, end, strength = (column.to_numpy() for column in found)
    position = np.arange(len(calendar))
    during = (position >= start[:, None]) & (position <= end[:, None])
    p = compare_shares(mentions[row], exposure, ~during, during).p * len(calendar) * (len(calendar) + 1) / 2
    # The concepts without a burst were searched too.
    clear = discoveries(np.append(p, np.ones(len(concepts) - len(np.unique(row)))))[: len(p)]
    bursts = {"concept": concepts[row], "start": calendar[start], "end": calendar[end], "strength": strength}
    return BURSTS.of(pl.DataFrame(bursts).filter(clear))


def kleinberg_bursts(mentions: Floats, papers: Floats) -> pl.DataFrame:
    """Kleinberg's (2003) two-state bursts for batched arrivals, with s = 2 and γ = 1.

    In its quiet state a concept is in its overall share p of each year's papers, and in a burst in 2p.
    Entering a burst costs ln(years). The cheapest sequence of states gives the bursts, and a burst's
    strength is the log-likelihood that it gains over the quiet state.

    Args:
        mentions: The papers that mention each concept; one row a year, one column a concept.
        papers: All papers of each year.

    Returns:
        `column`, the rows `start` and `end` (inclusive), and `strength`.

    >>> kleinberg_bursts(np.array([[1.0], [1], [20], [1]]), np.full(4, 100.0)).select("start", "end").rows()
    [(2, 2)]
    """
    quiet = np.clip(mentions.sum(axis=0) / max(papers.sum(), 1), 1e-12, 0.9998)
    busy = np.minimum(_BURST_RATE * quiet, 0.9999)
    gain = mentions * np.log(busy / quiet) + (papers[:, None] - mentions) * np.log((1 - busy) / (1 - quiet))
    entry = np.log(max(len(papers), 2))
    # Viterbi's algorithm needs only the lead of the best path into a burst over the best one out of it.
    lead = np.full((len(papers) + 1, mentions.shape[1]), -entry)
    for year, row in enumerate(gain):
        lead[year + 1] = np.clip(lead[year], -entry, 0) + row
    state = np.zeros((len(papers) + 2, mentions.shape[1]), np.int8)
    for year in range(len(papers), 0, -1):
        state[year] = lead[year] > -entry * state[year + 1]
    column, row = np.nonzero(np.diff(state, axis=0).T)
    column, start, stop = column[::2], row[::2], row[1::2]
    total = np.vstack([np.zeros(mentions.shape[1]), gain.cumsum(axis=0)])
    strength = total[stop, column] - total[start, column]
    return pl.DataFrame({"column": column, "start": start, "end": stop - 1, "strength": strength})
