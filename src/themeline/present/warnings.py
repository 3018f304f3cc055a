"""What is wrong with the input files, for the page and the terminal alike."""

import re
from collections import defaultdict
from typing import Any

from themeline.core.wording import counted


def file_warnings(account: dict[str, Any], refusals: bool = True) -> list[str]:
    """Each kind of warning once, as the first file has it, with the number of others that have it too."""
    kinds = defaultdict(list)
    for file in account["files"]:
        refused = (
            f"{counted(file['refused_count'], 'row')} could not be read. The list of files below says why."
        )
        for note in [*file["notes"], *[refused] * (refusals and file["refused_count"] > 0)]:
            kinds[re.sub(r'[0-9][0-9,]*(?: rows?)?|“.*”|".*"', "", note)].append((file["file"], note))
    warnings = []
    for (name, note), *others in kinds.values():
        more = f" (and likewise {counted(len(others), 'other file')})" if others else ""
        warnings.append(f"{name}{more}: {note}")
    return warnings
