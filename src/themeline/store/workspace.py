"""An output folder: one writer at a time, a study in it that is whole or absent, and nothing else touched."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from themeline.core.errors import ThemelineError, explaining_disk_errors
from themeline.core.folders import (
    ANCHORS,
    KEEP,
    LABELS,
    NAMES,
    OWN,
    RECORD,
    REPORT,
    SEARCH,
    TABLES,
    drafted,
    insist_replaceable,
    is_study,
)
from themeline.store.loading import saved_record

# In a draft: the labels.csv from which the draft's own was made.
LABELS_SEEN = "labels.seen"
# The stage that has the records of the inputs. It alone is no reason to keep a folder.
PARSING = "parsing"
_KINDS = {"import": "an import", "model": "a model of a hierarchy", "analysis": "a full study"}


class Workspace:
    """A locked output folder. All work happens in its `.themeline`, beside the study that it will replace."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.stages, self.steady = folder / OWN / "stages", steady(folder)
        self._draft, self._ready = folder / OWN / "draft", folder / OWN / "ready"

    def admit(self, record: dict[str, Any]) -> None:
        """Refuses a study that is less than the one in the folder, or is an example in place of real work."""
        if (present := saved_record(self.folder)) is None:
            return
        if record["example"] and not present["example"]:
            newcomer = "an example"
        elif record["kind"] not in (present["kind"], "analysis"):
            newcomer = _KINDS[record["kind"]]
        else:
            return
        raise ThemelineError(
            f"{self.folder} holds {_KINDS[present['kind']]}, which {newcomer} would replace. "
            "Name another folder."
        )

    def protect(self, inputs: Iterable[Path]) -> None:
        """Refuses inputs that the new study would replace."""
        replaced = {(self.folder / name).resolve() for name in _own_files(self.folder)}
        if lost := [path for path in inputs if path.resolve() in replaced]:
            raise ThemelineError(
                f"{lost[0]} is an input, and the new study would replace it. Name another folder."
            )

    def labels(self) -> bytes:
        """The present content of labels.csv."""
        return (self.folder / LABELS).read_bytes() if (self.folder / LABELS).exists() else b""

    def inherit(self, folder: Path) -> None:
        """Copies the decisions that it lacks from another folder. No table has them as they were typed."""
        for name in (KEEP, NAMES):
            if (folder / name).is_file() and not (self.folder / name).exists():
                with drafted(self.folder / name) as draft:
                    shutil.copyfile(folder / name, draft)

    @contextmanager
    def replacing_study(self) -> Iterator[Path]:
        """A folder with an empty `tables`, whose content becomes the study if the block ends well."""
        (self._draft / TABLES).mkdir(parents=True)
        try:
            yield self._draft
            for name in sorted(_own_files(self._draft) - _own_files(self.folder)):
                if (self.folder / name).exists():
                    raise ThemelineError(
                        f"{self.folder / name} is no part of the earlier study, and the new one would "
                        "replace it. Move or rename it, and run the same command again."
                    )
            insist_replaceable(self.folder / name for name in _own_files(self.folder))
            _flush(self._draft)
            self._draft.rename(self._ready)
        finally:
            self.settle()

    def settle(self) -> None:
        """Drops a half-written study, and moves a whole one into place. It can be cut short and repeated."""
        with self.steady:
            self._settle()

    def _settle(self) -> None:
        shutil.rmtree(self._draft, ignore_errors=True)
        if (self._ready / RECORD).exists():
            self._move_labels()
            # run.json is what makes the folder a study, so there is none while the tables are mixed.
            for name in [*(_own_files(self.folder) - _own_files(self._ready)), RECORD]:
                (self.folder / name).unlink(missing_ok=True)
            (self.folder / TABLES).mkdir(exist_ok=True)
            patterns = ANCHORS, f"{TABLES}/*", REPORT, RECORD
            for path in [path for pattern in patterns for path in self._ready.glob(pattern)]:
                path.replace(self.folder / path.relative_to(self._ready))
        shutil.rmtree(self._ready, ignore_errors=True)

    def _move_labels(self) -> None:
        """Replaces labels.csv, unless the user has saved it since. If that fails, the earlier study stays."""
        new, seen = self._ready / LABELS, self._ready / LABELS_SEEN
        if new.exists() and seen.exists() and seen.read_bytes() == self.labels():
            try:
                new.replace(self.folder / LABELS)
            except OSError:
                shutil.rmtree(self._ready.rename(self._draft))
                raise
        new.unlink(missing_ok=True)


def _own_files(folder: Path) -> set[str]:
    """What themeline wrote of the study in `folder`, but for labels.csv, which is the user's too."""
    if (record := saved_record(folder)) is None:
        return set()
    tables = {f"{TABLES}/{name}.parquet" for name in record["tables"]}
    return tables | ({RECORD} if record["kind"] == "import" else {RECORD, REPORT})


def steady(folder: Path) -> FileLock:
    """A brief lock. While it is held, no run replaces the study, or writes labels.csv from an older one."""
    return FileLock(folder.resolve() / OWN / "steady", is_singleton=True)


def unsettled(folder: Path) -> bool:
    """Whether a run stopped while moving a finished study into place."""
    return (folder / OWN / "ready").exists()


@contextmanager
def opened(folder: Path) -> Iterator[Workspace]:
    """Claims `folder` for writing. It must be new, empty, or one that themeline made."""
    _check_is_ours(folder)
    created = not folder.exists()
    with explaining_disk_errors(folder):
        (folder / OWN).mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / OWN / "lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise ThemelineError(
                f"Another themeline run is writing to {folder}. Wait for it, or choose another folder."
            ) from None
        workspace = Workspace(folder)
        try:
            workspace.settle()
            yield workspace
        finally:
            stages = {stage.name.partition("-")[0] for stage in workspace.stages.glob("*")}
            is_unused = created and not is_study(folder) and stages <= {PARSING}
            if is_unused and not unsettled(folder):
                shutil.rmtree(folder / OWN, ignore_errors=True)
                with suppress(OSError):
                    folder.rmdir()
            lock.release()


def in_the_way(folder: Path) -> list[str]:
    """The names in a folder with no study that are neither hidden nor the user's decisions."""
    if is_study(folder) or unsettled(folder):
        return []
    allowed = LABELS, ANCHORS, KEEP, NAMES, SEARCH, "Thumbs.db", "desktop.ini"
    return sorted(path.name for path in folder.glob("[!.]*") if path.name not in allowed)


def _check_is_ours(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ThemelineError(f"{folder} is a file. Name a new or empty folder for the study.")
    if others := in_the_way(folder):
        raise ThemelineError(
            f"{folder} holds {others[0]} but no study, so it was left as it is. "
            "Name a new or empty folder, or an earlier study."
        )


def _flush(folder: Path) -> None:
    """A rename must not reach the disk before the files that it promises."""
    for path in folder.rglob("*"):
        if path.is_file():
            with path.open("r+b") as file:
                os.fsync(file.fileno())
