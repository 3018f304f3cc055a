"""Hierarchies in the file format of Datta and Adar (2018)."""

import zipfile
import zlib
from collections.abc import Iterator
from graphlib import CycleError
from pathlib import Path
from typing import IO

import numpy as np
import polars as pl

from themeline.errors import ThemelineError
from themeline.growth.hierarchy import components, depths
from themeline.growth.model import model_growth
from themeline.options import Options
from themeline.tables import Tables, combine, notes

MAX_BYTES = 200 << 20
MAX_FILES = 200_000
MAX_CONCEPTS = 1_000_000
MAX_PARENTS = 50
_MAX_LINE = 2000
_YEARS = range(1600, 2201)
_FORMAT = "Each line must hold child, parent, child's year and parent's year, separated by tabs."


def read_hierarchy(path: str | Path, new_concepts: str | Path | pl.DataFrame | None = None) -> Tables:
    """Reads a file, a folder or a zip of lines `child⇥parent⇥child_year⇥parent_year`.

    Underscores stand for spaces, and a link may be repeated. The format holds no isolated concept, so
    `new_concepts` may give each year's full count: a table (CSV, TSV or data frame) of `year` and
    `new_concepts`. The result has `concepts`, `concept_links`, `isolated` (`year`, `concepts`) and `notes`.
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
        chain = " extends ".join(map(repr, cycle[:6])) + " ..." * (len(cycle) > 6)
        raise ThemelineError(f"{pairs[cycle[0], cycle[1]]}: {chain}. Remove a link of this cycle.") from None
    concepts = pl.DataFrame(
        {
            "concept": np.arange(1, len(names) + 1),
            "name": names,
            "first_year": [years[name] for name in names],
            "hierarchy": components(len(names), child, parent),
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
        "isolated": _isolated(concepts, new_concepts),
        "notes": notes("model", *said),
    }


def model_published(
    path: str | Path, new_concepts: str | Path | pl.DataFrame | None, options: Options
) -> Tables:
    """`model_growth` for the hierarchy that `read_hierarchy` reads, with its `concepts` and `concept_links`."""
    tables = read_hierarchy(path, new_concepts)
    isolated, linked = tables.pop("isolated"), tables["concepts"]
    years = np.repeat(isolated["year"].to_numpy(), isolated["concepts"].to_numpy())
    nameless = pl.DataFrame({"first_year": years}).with_row_index("concept", linked.height + 1).cast(pl.Int32)
    return combine(
        tables, model_growth(pl.concat([linked, nameless], how="diagonal"), tables["concept_links"], options)
    )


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
            if not text.isdecimal() or (year := int(text)) not in _YEARS:
                raise ThemelineError(
                    f"{place}: {text[:20]!r} is no year from {_YEARS[0]} to {_YEARS[-1]}. {_FORMAT}"
                )
            if years.setdefault(name, year) != year:
                years[name] = min(years[name], year)
                redated.add(name)
        pairs.setdefault((fields[0], fields[1]), place)
        if max(len(years), len(pairs) // 2) > MAX_CONCEPTS:
            raise ThemelineError(
                f"{path} holds more than {MAX_CONCEPTS:,} concepts or {2 * MAX_CONCEPTS:,} links. Model a part of it."
            )
    if not pairs:
        raise ThemelineError(f"{path} holds no link. {_FORMAT}")
    return (
        years,
        pairs,
        [f"Concepts given several years ({len(redated):,}) keep the earliest."] * bool(redated),
    )


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    place = str(path)
    try:
        for name, file in _files(path):
            place, number = name, 0
            while line := file.readline(_MAX_LINE):
                number += 1
                place = f"{name}, line {number}"
                if len(line) == _MAX_LINE:
                    raise ThemelineError(f"{place} has {_MAX_LINE:,} bytes or more. {_FORMAT}")
                if (text := line.decode("utf-8-sig")).strip():
                    yield place, text
    except UnicodeDecodeError:
        raise ThemelineError(f"{place} is not UTF-8 text. Save the file as UTF-8. {_FORMAT}") from None
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise ThemelineError(
            f"{place} cannot be read ({error}). Check the path, or copy the file again."
        ) from None


def _files(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    if path.suffix.lower() == ".zip" and not path.is_dir():
        with zipfile.ZipFile(path) as archive:
            members = [one for one in archive.infolist() if not one.is_dir() and _shown(Path(one.filename))]
            # A member that holds more than it declares fails its checksum at the declared size.
            _check_size(path, [member.file_size for member in members])
            for member in sorted(members, key=lambda member: member.filename):
                with archive.open(member) as file:
                    yield f"{path}/{member.filename}", file
        return
    paths = [path]
    if path.is_dir():
        paths = sorted(one for one in path.rglob("*") if one.is_file() and _shown(one.relative_to(path)))
    _check_size(path, [one.stat().st_size for one in paths])
    for one in paths:
        with one.open("rb") as file:
            yield str(one), file


def _shown(path: Path) -> bool:
    return not any(part.startswith((".", "__MACOSX")) for part in path.parts)


def _check_size(path: Path, sizes: list[int]) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_BYTES:
        raise ThemelineError(
            f"{path} holds more than {MAX_FILES:,} files or {MAX_BYTES >> 20} MB. Model a part of it."
        )


def _isolated(concepts: pl.DataFrame, source: str | Path | pl.DataFrame | None) -> pl.DataFrame:
    """Each year's new concepts, less the linked ones."""
    schema = pl.Schema({"year": pl.Int32(), "concepts": pl.Int32()})
    if source is None:
        return schema.to_frame()
    name = "The table of new concepts" if isinstance(source, pl.DataFrame) else str(source)
    totals = _totals(source, name)
    for year, linked in concepts.group_by("first_year").len().sort("first_year").rows():
        if (total := totals.get(year, 0)) < linked:
            raise ThemelineError(
                f"{name} gives {total:,} new concepts for {year}, but the hierarchy has {linked:,}. "
                "Count all of a year's concepts, linked and isolated."
            )
        totals[year] -= linked
    return pl.DataFrame(sorted(totals.items()), schema, orient="row")


def _totals(source: str | Path | pl.DataFrame, name: str) -> dict[int, int]:
    remedy = "Give a CSV or TSV file with the columns year and new_concepts, one row a year."
    try:
        if not isinstance(source, pl.DataFrame):
            if Path(source).stat().st_size > 1 << 20:
                raise ThemelineError(f"{name} is larger than 1 MB. {remedy}")
            source = pl.read_csv(Path(source).read_bytes().replace(b"\t", b","), infer_schema=False)
        rows = source.select("year", "new_concepts").cast(pl.String).fill_null("").rows()
    except (OSError, pl.exceptions.PolarsError):
        raise ThemelineError(f"{name} cannot be read. {remedy}") from None
    totals: dict[int, int] = {}
    for line, row in enumerate(rows, 2):
        if not any(row):
            continue
        year, count = (int(text) if text.strip().isdecimal() and len(text) < 20 else -1 for text in row)
        if year not in _YEARS or year in totals or count < 0:
            raise ThemelineError(f"{name}, line {line}: cannot use {', '.join(row)[:40]!r}. {remedy}")
        totals[year] = count
    if sum(totals.values()) > MAX_CONCEPTS:
        raise ThemelineError(f"{name} counts more than {MAX_CONCEPTS:,} concepts. Model a part of them.")
    return totals
