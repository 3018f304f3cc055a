"""The page's content on what became of the records, and the files' warnings."""

import re
from collections import defaultdict
from typing import Any

import polars as pl

from themeline.core.tables import Tables
from themeline.core.wording import counted
from themeline.present.figures.prisma import named_steps
from themeline.store.data import StudyData

_MOST_DUPLICATED = 2000


def screening_tables(study: StudyData) -> Tables:
    """The diagram's lines, and the papers that were read most often. The view says if there are more."""
    copies = study.table("merges").group_by("paper").agg(copies=pl.len()).filter(pl.col("copies") > 1)
    duplicated = copies.sort("copies", "paper", descending=[True, False]).head(_MOST_DUPLICATED)
    return {"prisma": named_steps(study), "duplicated": duplicated.collect()}


def file_warnings(account: dict[str, Any]) -> list[str]:
    """Each kind of warning once, as the first file has it, with the number of others that have it too."""
    kinds = defaultdict(list)
    for file in account["files"]:
        refused = (
            f"{counted(file['refused_count'], 'row')} could not be read. The list of files below says why."
        )
        for note in [*file["notes"], *[refused] * bool(file["refused_count"])]:
            kinds[re.sub(r'[0-9][0-9,]*(?: rows?)?|“.*”|".*"', "", note)].append((file["file"], note))
    warnings = []
    for (name, note), *others in kinds.values():
        more = f" (and likewise {counted(len(others), 'other file')})" if others else ""
        warnings.append(f"{name}{more}: {note}")
    return warnings
