"""Hierarchies in the file format of Datta and Adar (2018)."""

from collections.abc import Iterator
from graphlib import CycleError
from pathlib import Path

import numpy as np
import polars as pl

from themeline.core.errors import ThemelineError
from themeline.core.tables import Tables, notes
from themeline.graph.hierarchies import depths, hierarchies_by_size
from themeline.ingest.sources import read_table
from themeline.ingest.sources.inputs import expand
from themeline.ingest.sources.unpacking import documents

MAX_CHARACTERS = 200_000_000
MAX_CONCEPTS = 1_000_000
MAX_LINKS = 2_000_000
MAX_PARENTS = 50
MAX_DEPTH = 100
_YEARS = range(1600, 2201)
_ISOLATED = pl.Schema({"year": pl.Int32(), "concepts": pl.Int32()})
_FORMAT = "Each line must hold child, parent, child's year and parent's year, separated by tabs."


def read_hierarchy(path: str | Path, new_concepts: str | Path | None = None) -> Tables:
    """Reads a file, a folder or a zip of lines `child⇥parent⇥child_year⇥parent_year`.

    Underscores stand for spaces, and a link may be repeated. The format holds no isolated concept, so
    `new_concepts` may give each year's full count: a table (CSV, TSV, Excel or Parquet) of `year` and
    `new_concepts`. The result has `concepts`, `concept_links`, `isolated` (`year`, `concepts`) and `notes`.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "net.txt").write_text("deep_net\\tnet\\t2004\\t2001")
    ...     read_hierarchy(folder)["concepts"].select("name", "first_year", "depth").rows()
    [('net', 2001, 0), ('deep net', 2004, 1)]
    """
    path = Path(path)
    years, pairs, said = _read_links(path)
    names = sorted(years, key=lambda name: (years[name], name))
    number = {name: at for at, name in enumerate(names)}
    child, parent = np.array(sorted((number[one], number[other]) for one, other in pairs), np.int64).T
    if (parents := np.bincount(child)).max() > MAX_PARENTS:
        raise ThemelineError(
            f"{path}: {names[parents.argmax()]!r} has {parents.max():,} parents, and the limit is "
            f"{MAX_PARENTS}. Check that the child comes first on each line."
        )
    try:
        depth = depths(len(names), child, parent)
    except CycleError as error:
        cycle = [names[at] for at in reversed(error.args[1])]
        chain = " extends ".join(map(repr, cycle[:6])) + (" ..." if len(cycle) > 6 else "")
        raise ThemelineError(f"{pairs[cycle[0], cycle[1]]}: {chain}. Remove a link of this cycle.") from None
    if depth.max() > MAX_DEPTH:
        raise _too_large(path, f"{MAX_DEPTH} generations, at {names[depth.argmax()]!r}")
    concepts = pl.DataFrame(
        {
            "concept": np.arange(1, len(names) + 1),
            "name": names,
            "first_year": [years[name] for name in names],
            "hierarchy": hierarchies_by_size(len(names), child, parent),
            "depth": depth,
        }
    ).cast({pl.Int64: pl.Int32})
    if new_concepts is None:
        said.append(
            "The fit covers linked concepts only: the file format holds no isolated ones, and no table "
            "of new concepts by year was given."
        )
    return {
        "concepts": concepts,
        "concept_links": pl.DataFrame({"child": child + 1, "parent": parent + 1}).cast(pl.Int32),
        "isolated": _ISOLATED.to_frame() if new_concepts is None else _isolated(concepts, Path(new_concepts)),
        "notes": notes("model", *said),
    }


def _read_links(path: Path) -> tuple[dict[str, int], dict[tuple[str, str], str], list[str]]:
    """Each concept's year, each link with the place where it first stands, and notes."""
    years: dict[str, int] = {}
    pairs: dict[tuple[str, str], str] = {}
    redated = set()
    for place, line in _lines(path):
        fields = [field.replace("_", " ").strip() for field in line.strip().split("\t")]
        if fields[:2] in (["child", "parent"], ["child concept", "parent concept"]):
            continue
        if len(fields) != 4 or not all(fields):
            raise ThemelineError(f"{place}: cannot read {line.strip()[:60]!r}. {_FORMAT}")
        for name, text in zip(fields[:2], fields[2:], strict=True):
            if (year := _number(text)) not in _YEARS:
                raise ThemelineError(
                    f"{place}: {text[:20]!r} is no year from {_YEARS[0]} to {_YEARS[-1]}. {_FORMAT}"
                )
            if years.setdefault(name, year) != year:
                years[name] = min(years[name], year)
                redated.add(name)
        pairs.setdefault((fields[0], fields[1]), place)
        if len(years) > MAX_CONCEPTS or len(pairs) > MAX_LINKS:
            raise _too_large(path, f"{MAX_CONCEPTS:,} concepts or {MAX_LINKS:,} links")
    if not pairs:
        raise ThemelineError(f"{path} holds no link. {_FORMAT}")
    said = [f"Concepts given several years ({len(redated):,}) keep the earliest."] if redated else []
    return years, pairs, said


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    """Each line that holds anything, and its place. Hidden files are passed over."""
    size = 0
    for source in expand(path):
        if source.stray in ("hidden", "an earlier study"):
            continue
        if source.stray:
            raise ThemelineError(f"{source.name} is {source.stray}. Move it out of {path}.")
        for document in documents(source):
            if "/." in document.name:
                continue
            for first, text, _ in document.pieces():
                if (size := size + len(text)) > MAX_CHARACTERS:
                    raise _too_large(path, f"{MAX_CHARACTERS:,} characters")
                for number, line in enumerate(text.split("\n"), first):
                    if line.strip():
                        yield f"{document.name}, line {number}", line


def _too_large(path: Path, limit: str) -> ThemelineError:
    return ThemelineError(f"{path} exceeds the limit of {limit}. Model a part of it.")


def _isolated(concepts: pl.DataFrame, path: Path) -> pl.DataFrame:
    """Each year's new concepts, less the linked ones."""
    totals: dict[int, int] = {}
    for line, *row in (
        read_table(path, ("year", "new_concepts")).select("line", "year", "new_concepts").rows()
    ):
        year, count = map(_number, row)
        if year not in _YEARS or year in totals or count < 0:
            raise ThemelineError(
                f"{path}, line {line}: give each year once, with a whole number of new concepts."
            )
        totals[year] = count
    if sum(totals.values()) > MAX_CONCEPTS:
        raise _too_large(path, f"{MAX_CONCEPTS:,} concepts")
    for year, linked in concepts.group_by("first_year").len().sort("first_year").rows():
        if (total := totals.get(year, 0)) < linked:
            raise ThemelineError(
                f"{path} gives {total:,} new concepts for {year}, but the hierarchy has {linked:,}. "
                "Count all of a year's concepts, linked and isolated."
            )
        totals[year] -= linked
    return pl.DataFrame(sorted(totals.items()), _ISOLATED, orient="row")


def _number(text: str | None) -> int:
    """A whole number as a spreadsheet may write it, or -1."""
    digits = (text or "").removesuffix(".0")
    return int(digits) if digits.isdecimal() and len(digits) < 19 else -1
