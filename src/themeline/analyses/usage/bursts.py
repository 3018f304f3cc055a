"""Periods in which a concept is mentioned unusually often."""

import numpy as np
import polars as pl

from themeline.analyses.usage.tables import BURSTS
from themeline.core.kernels import Floats, Longs
from themeline.stats.shares import compare_shares, discoveries

_BURST_RATE = 2.0


def find_bursts(concepts: Longs, mentions: Floats, years: pl.DataFrame) -> pl.DataFrame:
    """The table `bursts`. Arguments as for trends."""
    calendar, exposure = years["year"].to_numpy(), years["exposure"].to_numpy()
    # The year best supplied with abstracts counts in full.
    exposure = exposure / (exposure / years["papers"].to_numpy()).max()
    row, start, end, strength = (column.to_numpy() for column in clear_bursts(mentions, exposure))
    bursts = {"concept": concepts[row], "start": calendar[start], "end": calendar[end], "strength": strength}
    return BURSTS.of(pl.DataFrame(bursts))


def clear_bursts(counts: Floats, exposure: Floats) -> pl.DataFrame:
    """Those of `kleinberg_bursts` that chance does not explain. Years run along the last axis of both.

    Among thousands of rows, some have a good run of years by luck. So a burst's years are held against
    all others by `compare_shares`, with the p-value multiplied by the number of spans that it could have had.
    """
    found = kleinberg_bursts(np.minimum(counts, exposure).T, exposure.T)
    row, start, end, _ = (column.to_numpy() for column in found)
    position = np.arange(years := counts.shape[1])
    during = (position >= start[:, None]) & (position <= end[:, None])
    exposure = np.broadcast_to(exposure, counts.shape)[row]
    p = compare_shares(counts[row], exposure, ~during, during).p * years * (years + 1) / 2
    # The rows without a burst were searched too.
    return found.filter(discoveries(np.append(p, np.ones(len(counts) - len(np.unique(row)))))[: len(p)])


def kleinberg_bursts(mentions: Floats, papers: Floats) -> pl.DataFrame:
    """Kleinberg's (2003) two-state bursts for batched arrivals, with s = 2 and γ = 1.

    In its quiet state a concept is in its overall share p of each year's papers, and in a burst in 2p.
    Entering a burst costs ln(years). The cheapest sequence of states gives the bursts, and a burst's
    strength is the log-likelihood that it gains over the quiet state.

    Args:
        mentions: The papers that mention each concept; one row a year, one column a concept.
        papers: All papers of each year, or a column of them for each concept.

    Returns:
        `column`, the rows `start` and `end` (inclusive), and `strength`.

    >>> kleinberg_bursts(np.array([[1.0], [1], [20], [1]]), np.full(4, 100.0)).select("start", "end").rows()
    [(2, 2)]
    """
    papers = papers.reshape(len(papers), -1)
    quiet = np.clip(mentions.sum(axis=0) / papers.sum(axis=0).clip(1), 1e-12, 0.9998)
    busy = np.minimum(_BURST_RATE * quiet, 0.9999)
    gain = mentions * np.log(busy / quiet) + (papers - mentions) * np.log((1 - busy) / (1 - quiet))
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
