"""The two ready-made studies of `themeline demo`."""

from dataclasses import replace
from pathlib import Path

from themeline.core.errors import explaining_disk_errors
from themeline.core.options import Options
from themeline.pipeline.running import analyse
from themeline.pipeline.study import Study
from themeline.synthetic import Field


def synthetic(output: Path, options: Options) -> Study:
    """A study of the small synthetic field, marked as such."""
    return analyse(Field().papers, output, options, example="synthetic")


def hep_th(output: Path, options: Options) -> Study:
    """A study of hep-th at the EqRank paper's six snapshots."""
    from themeline.ingest.online.hep_th import hep_th

    with explaining_disk_errors(output):
        tables = hep_th()
    return analyse(tables, output, replace(options, cuts=tuple(range(1993, 2004, 2))), example="hep-th")
