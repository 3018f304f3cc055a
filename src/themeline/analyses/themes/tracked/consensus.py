"""The themes on which the resamples agree, with the snapshot before as one more voice."""

import numpy as np
import scipy.sparse as sp
from numpy.typing import NDArray

from themeline.analyses.themes.tracked.louvain import Graph, louvain
from themeline.analyses.themes.tracked.sparse import overlaps, renumber, sizes, through
from themeline.core.kernels import Ints, kernel

# Two sets of papers are one theme if this share of the resamples puts them together.
_AGREEMENT = 0.5
# What having been one theme adds to that share.
_MEMORY = 0.4


class Votes:
    """The resamples' groups, numbered through, so that `groups[paper]` lists those that hold the paper.

    Groups under `least` papers all share the last number, which stands for no vote.
    """

    def __init__(self, partitions: list[Ints], least: float) -> None:
        self.partitions = [renumber(groups, least) for groups in partitions]
        self.firsts = np.cumulative_sum(
            [groups.max() + 1 for groups in self.partitions], include_initial=True
        )
        self.groups = np.empty((len(partitions[0]), len(partitions)), np.int32)
        for voter, groups in enumerate(self.partitions):
            self.groups[:, voter] = np.where(groups < 0, self.firsts[-1], groups + self.firsts[voter])

    def count(self, themes: Ints) -> NDArray[np.float32]:
        """Themes by groups: the papers that they share."""
        counts = np.zeros((themes.max() + 1, self.firsts[-1] + 1), np.float32)
        _count(self.groups, themes, counts)
        counts[:, -1] = 0
        return counts

    def cores(self, least: float) -> Ints:
        """The sets of at least `least` papers that three resamples keep together."""
        cores = np.zeros(len(self.groups), np.int64)
        for groups in self.partitions[:3]:
            cores = np.unique(cores * (groups.max() + 2) + groups, return_inverse=True)[1]
        return renumber(np.where(self.partitions[0] < 0, -1, cores).astype(np.int32), least)

    def merge(self, themes: Ints, before: Ints) -> Ints:
        """Joins themes to maximise agreement less a half, summed over the pairs of papers within themes."""
        counts, earlier = sp.csr_array(self.count(themes)).astype(float), overlaps(themes, before)
        together = counts @ counts.T / len(self.partitions) + _MEMORY * earlier @ earlier.T
        together = sp.triu(together, 1)
        papers = sizes(themes).astype(float)
        order = np.argsort(-papers, kind="stable").astype(np.int32)
        return through(louvain(Graph.of((together + together.T).tocsr(), papers), _AGREEMENT, order), themes)


@kernel
def _count(groups: Ints, themes: Ints, counts: NDArray[np.float32]) -> None:
    for paper in range(len(themes)):
        if themes[paper] >= 0:
            for voter in range(groups.shape[1]):
                counts[themes[paper], groups[paper, voter]] += 1
