"""Finished stages, kept so that a rerun repeats only what has changed."""

import hashlib
import json
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path

import polars as pl

from themeline.core.runtime import progress, timed
from themeline.core.tables import Tables


def fingerprint(*causes: object) -> str:
    """A key that changes with any of `causes`, and with themeline's code."""
    return hashlib.sha256(json.dumps([_code(), *causes], sort_keys=True).encode()).hexdigest()[:20]


@cache
def _code() -> str:
    # The version alone would not do: two installations from git can share one.
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.rglob("*")):
        if path.suffix in (".py", ".txt"):
            digest.update(path.read_bytes())
    return digest.hexdigest()


class Stages:
    """The latest result of each stage, under the fingerprint of all that it depends on.

    With no folder, nothing is kept.
    """

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.resumed: list[str] = []

    def files(self, name: str, key: str, write: Callable[[Path], object]) -> Path:
        """The folder that `write` fills, now or in an earlier run."""
        assert self.folder is not None
        finished, draft = self.folder / f"{name}-{key}", self.folder / f"{name}-unfinished"
        if finished.exists():
            self.resumed.append(name)
            return finished
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        try:
            write(draft)
            for stale in set(self.folder.glob(f"{name}-*")) - {draft}:
                # Renamed first, so that a half-deleted stage is never taken for a finished one.
                shutil.rmtree(stale.rename(stale.with_suffix(".stale")))
            return draft.rename(finished)
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def tables(self, name: str, key: str, compute: Callable[[], Tables]) -> Tables:
        """The tables that `compute` gives, now or in an earlier run."""
        result: Tables = {}

        def write(folder: Path) -> None:
            result.update(compute())
            for table, frame in result.items():
                frame.write_parquet(folder / f"{table}.parquet", compression="lz4")

        progress(name.capitalize())
        with timed(name):
            if self.folder is None:
                return compute()
            kept = sorted(self.files(name, key, write).iterdir())
            return result or {path.stem: pl.read_parquet(path, glob=False) for path in kept}
