"""An output folder: one writer at a time, and a study in it that is whole or absent."""

import errno
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from themeline.core.errors import ThemelineError
from themeline.core.folders import LABELS, OWN, RECORD, REPORT, TABLES, is_study


class Workspace:
    """A locked output folder. All work happens in its `.themeline`, beside the study that it will replace."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.stages = folder / OWN / "stages"
        self._draft, self._ready = folder / OWN / "draft", folder / OWN / "ready"

    @contextmanager
    def replacing_study(self) -> Iterator[Path]:
        """An empty folder, whose content becomes the study if the block ends well."""
        self._draft.mkdir()
        try:
            yield self._draft
            _flush(self._draft)
            self._draft.rename(self._ready)
        finally:
            self.settle()

    def settle(self) -> None:
        """Drops a half-written study, and moves a whole one into place. It can be cut short and repeated."""
        shutil.rmtree(self._draft, ignore_errors=True)
        old = self.folder / OWN / "old"
        if self._ready.exists():
            if (self._ready / TABLES).exists():
                self._retire(old)
                (self._ready / TABLES).rename(self.folder / TABLES)
            # run.json goes last: it is what makes the folder a study.
            for path in sorted(self._ready.iterdir(), key=lambda path: path.name == RECORD):
                path.replace(self.folder / path.name)
            self._ready.rmdir()
        shutil.rmtree(old, ignore_errors=True)

    def _retire(self, old: Path) -> None:
        """Moves the earlier study aside, handing on any file that the user keeps among its tables."""
        old.mkdir(exist_ok=True)
        if (self.folder / RECORD).exists():
            own = {f"{name}.parquet" for name in json.loads((self.folder / RECORD).read_bytes())["tables"]}
            for path in (self.folder / TABLES).glob("*"):
                if path.name not in own:
                    path.replace(self._ready / TABLES / path.name)
        for name in (RECORD, REPORT, TABLES):
            with suppress(FileNotFoundError):
                (self.folder / name).rename(old / name)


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
            is_unused = created and not is_study(folder) and not any(workspace.stages.glob("*"))
            if is_unused and not unsettled(folder):
                shutil.rmtree(folder / OWN, ignore_errors=True)
                with suppress(OSError):
                    folder.rmdir()
            lock.release()


@contextmanager
def explaining_disk_errors(folder: Path) -> Iterator[None]:
    """Turns a full or unwritable disk into advice."""
    try:
        yield
    except ThemelineError:
        raise
    except Exception as error:
        # Polars reports the system's error in the text of several kinds of exception.
        if any(os.strerror(code) in str(error) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)):
            raise ThemelineError(
                f"The disk is full, so nothing more was written to {folder}; what it held is unchanged. "
                "Free some space and run the same command again."
            ) from error
        if isinstance(error, OSError) and error.strerror:
            raise ThemelineError(
                f"{error.filename or folder}: {error.strerror}. Check the path and its permissions."
            ) from error
        raise


def _check_is_ours(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ThemelineError(f"{folder} is a file. Name a new or empty folder for the study.")
    if is_study(folder) or unsettled(folder):
        return
    others = sorted(path.name for path in folder.glob("*") if not path.name.startswith("."))
    if others := [name for name in others if name not in (LABELS, "Thumbs.db", "desktop.ini")]:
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
