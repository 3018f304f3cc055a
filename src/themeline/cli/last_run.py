"""The command that made a study, kept to be offered again. run.json must not show the user's paths."""

import json
import os
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from themeline.core.folders import OWN, record_in

_FILE = Path(OWN) / "command.json"


def remember(study: Path) -> None:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    kept = {"command": join(["themeline", *sys.argv[1:]]), "folder": str(Path.cwd()), "study": _made(study)}
    with suppress(OSError):
        (study / _FILE).write_text(json.dumps(kept), encoding="utf-8")


def recalled(study: Path) -> list[str]:
    """Lines that give the command, unless it is not known, or the study has since been made another way."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        kept = json.loads((study / _FILE).read_bytes())
        if kept["study"] == _made(study):
            where = "" if kept["folder"] == str(Path.cwd()) else f", in {kept['folder']}"
            return [f"The last run was this{where}:", f"  {kept['command']}"]
    return []


def _made(study: Path) -> list[Any]:
    record = record_in(study) or {}
    return [str(study.resolve()), *map(record.get, ("inputs", "options", "selection", "screening"))]
