"""Runs the command as a user does, and compares what it wrote."""

import errno
import os
import subprocess
import sys
from pathlib import Path

from polars.testing import assert_frame_equal

COMMAND = [sys.executable, "-m", "themeline"]


def themeline_command(*arguments, env=None, **settings):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
        timeout=300,
        **settings,
    )


def assert_same_tables(one, other):
    assert one.names == other.names
    for name in one.names:
        assert_frame_equal(one[name], other[name], check_exact=True)


def visible_files(folder):
    """The content of each file of a study, its hidden work aside."""
    paths = [path for path in folder.rglob("*") if path.is_file() and ".themeline" not in path.parts]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def hold_open(monkeypatch, name):
    """Makes files of this name irreplaceable, as Windows does while Excel has one open."""
    replace = Path.replace

    def refusing(self, target):
        if Path(target).name == name:
            raise PermissionError(errno.EACCES, "Access is denied", str(self), None, str(target))
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", refusing)
