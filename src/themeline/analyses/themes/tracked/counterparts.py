"""What stands for each theme and area in each resample, counted by year."""

import numpy as np
import polars as pl

from themeline.analyses.themes.tracked.levels import Levels
from themeline.core.kernels import Ints
from themeline.graph.partitions import contingency

_MOST_RESAMPLES = 20


def count_counterparts(partitions: list[Ints], levels: Levels, years: Ints) -> pl.DataFrame | None:
    """The papers of each `level`, `id`, `resample` and `year`, if there are themes.

    A theme's counterpart is the cluster that holds most of its papers. An area's is all the clusters that
    have most of their papers in it.
    """
    calendar, year = np.unique(years, return_inverse=True)
    frames = []
    for resample, clusters in enumerate(partitions[:_MOST_RESAMPLES]):
        if min(clusters.max(), levels.themes.max()) < 0:
            continue
        yearly = contingency(clusters, year.astype(np.int32)).toarray()
        themes, areas = (contingency(level, clusters) for level in levels)
        homes = np.arange(areas.shape[0])[:, None] == areas.argmax(axis=0)
        for level, shared, counts in (
            ("theme", themes, yearly[themes.argmax(axis=1)]),
            ("area", areas, homes @ yearly),
        ):
            ids, columns = np.nonzero(counts * (shared.sum(axis=1) > 0)[:, None])
            frame = pl.DataFrame({"id": ids, "year": calendar[columns], "papers": counts[ids, columns]})
            frames.append(frame.with_columns(level=pl.lit(level), resample=resample))
    return pl.concat(frames) if frames else None
