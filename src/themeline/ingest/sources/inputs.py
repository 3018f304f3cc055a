"""What the user named, as a list of files and data frames."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import polars as pl

from themeline.core.errors import ThemelineError
from themeline.core.folders import OWN, is_study


@dataclass(frozen=True)
class Input:
    """One file or data frame.

    Attributes:
        name: What the account calls it. It is relative, and unique among the inputs.
        path: None for a data frame.
        named: Whether the user named it, so that it cannot be a stray.
        stray: Why it is skipped unopened. Only then can `path` be a folder.
        deleted: The PMIDs that PubMed's update files among the inputs withdraw.
    """

    name: str
    path: Path | None
    named: bool = True
    stray: str | None = None
    frame: pl.DataFrame | None = field(default=None, compare=False, repr=False)
    deleted: frozenset[str] = field(default=frozenset(), compare=False, repr=False)

    @property
    def size(self) -> int:
        """The bytes of a file, or 0."""
        return self.path.stat().st_size if self.path and self.path.is_file() else 0


def expand(inputs: Any) -> list[Input]:
    """Each file once, however often it is named, and each data frame, sorted by name."""
    alone = isinstance(inputs, str | os.PathLike) or _is_frame(inputs) or not isinstance(inputs, Iterable)
    files: dict[Path, Input] = {}
    frames: list[Input] = []
    for item in [inputs] if alone else inputs:
        if _is_frame(item):
            frames.append(Input(f"data frame {len(frames) + 1}", None, frame=_polars(item)))
        elif isinstance(item, str | os.PathLike):
            for path, found in _files(Path(item).expanduser()):
                key = Path(os.path.realpath(path))
                files[key] = min(found, files.get(key, found), key=lambda one: (not one.named, one.name))
        else:
            raise ThemelineError(f"An input is a path or a data frame, not {type(item).__name__}.")
    return sorted([*_told_apart(list(files.values())), *frames], key=lambda one: one.name)


def printable(name: str) -> str:
    """A file name without the bytes that are no text."""
    return name.encode(errors="replace").decode()


def _files(path: Path) -> Iterator[tuple[Path, Input]]:
    try:
        if path.is_file():
            yield path, Input(printable(path.name), path.absolute())
        elif not path.is_dir():
            problem = "is not an ordinary file" if path.exists() else "does not exist"
            raise ThemelineError(f"{path} {problem}. Name an export, a table, an archive or a folder.")
        elif _is_study(path):
            raise ThemelineError(f"{path} is a study, not input. Name the exports that it was made from.")
        else:
            for found, stray in _walk(path, {path.resolve()}):
                name = printable(found.relative_to(path).as_posix())
                yield found, Input(name, found.absolute(), named=False, stray=stray)
    except OSError as error:
        raise ThemelineError(f"{error.filename} cannot be opened: {error.strerror}.") from error


def _walk(folder: Path, seen: set[Path]) -> Iterator[tuple[Path, str | None]]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name == "__MACOSX":
            yield path, "hidden"
        elif not path.is_dir():
            yield path, None if path.is_file() else "not an ordinary file"
        elif not os.access(path, os.R_OK | os.X_OK):
            yield path, "a folder that cannot be opened"
        elif _is_study(path):
            yield path, "an earlier study"
        elif path.resolve() not in seen:
            seen.add(path.resolve())
            yield from _walk(path, seen)


def _is_study(folder: Path) -> bool:
    """A run that was interrupted has left its stages, but no record yet."""
    return is_study(folder) or (folder / OWN).is_dir()


def _told_apart(files: list[Input]) -> list[Input]:
    """Puts as many folders before equal names as it takes."""
    while True:
        counts = Counter(file.name for file in files)
        longer = [_with_parent(file) if counts[file.name] > 1 else file for file in files]
        if longer == files:
            return files
        files = longer


def _with_parent(file: Input) -> Input:
    parts = Path(os.path.normpath(str(file.path))).parts[1:]
    return replace(file, name=printable("/".join(parts[-file.name.count("/") - 2 :])))


def _is_frame(item: object) -> bool:
    return isinstance(item, pl.DataFrame | pl.LazyFrame) or hasattr(item, "iloc")


def _polars(frame: Any) -> pl.DataFrame:
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return frame.lazy().collect()
    # `pl.from_pandas` needs PyArrow, and fails on the mixed columns that pandas users have.
    frame = frame.reset_index(drop=frame.index.name is None or frame.index.name in frame.columns)
    return pl.DataFrame([_column(str(name), values) for name, values in frame.items()])


def _column(name: str, values: Any) -> pl.Series:
    if values.dtype.kind in "iuf" and not values.hasnans:
        return pl.Series(name, values.to_numpy())
    cells = values.astype(object).where(values.notna(), None).tolist()
    if any(map(_is_list, cells)):
        lists = [[_text(one) for one in (cell if _is_list(cell) else [cell])] for cell in cells]
        return pl.Series(name, lists, pl.List(pl.String))
    return pl.Series(name, [_text(cell) for cell in cells], pl.String)


def _is_list(cell: object) -> bool:
    return isinstance(cell, Iterable) and not isinstance(cell, str | bytes | dict)


def _text(cell: object) -> str | None:
    return None if cell is None else str(cell)
