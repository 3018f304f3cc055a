"""The two ready-made studies of `themeline demo`."""

from dataclasses import replace
from pathlib import Path

from themeline.options import Options
from themeline.pipeline import analyse
from themeline.study import Study
from themeline.synthetic import Field
from themeline.workspace import explaining_disk_errors


def synthetic(output: Path, options: Options) -> Study:
    """A study of the small synthetic field, marked as such."""
    return analyse(Field().papers, output, options, synthetic=True)


def hep_th(output: Path, options: Options) -> Study:
    """A study of hep-th at the EqRank paper's six snapshots."""
    from themeline.online.hep_th import hep_th

    with explaining_disk_errors(output):
        tables = hep_th()
    return analyse(tables, output, replace(options, cuts=tuple(range(1993, 2004, 2))))
