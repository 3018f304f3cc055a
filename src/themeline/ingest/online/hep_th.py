"""SNAP's hep-th citation graph, the corpus of the EqRank paper."""

import gzip
import os
import re
import tarfile
import tempfile
import zlib
from pathlib import Path

import httpx
import polars as pl

from themeline.core.errors import ThemelineError
from themeline.core.folders import cache_folder
from themeline.core.runtime import progress

_SNAP = "https://snap.stanford.edu/data"
_EDGES, _ABSTRACTS = "cit-HepTh.txt.gz", "cit-HepTh-abstracts.tar.gz"
# Ten times the size of the real files.
_MOST_BYTES = 200 << 20
_DAMAGE = (OSError, EOFError, ValueError, zlib.error, tarfile.TarError, pl.exceptions.PolarsError)


def hep_th() -> Path:
    """A folder in the user's cache with the papers and citations as plain tables, downloaded on first use."""
    cache = cache_folder() / "hep-th"
    tables = cache / "tables"
    tables.mkdir(parents=True, exist_ok=True)
    for name, source, parse in (("citations", _EDGES, _citations), ("papers", _ABSTRACTS, _papers)):
        if (table := tables / f"{name}.parquet").exists():
            continue
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            if not (file := cache / source).exists():
                _download(source, Path(scratch) / source, cache).replace(file)
            try:
                frame = parse(file)
            except _DAMAGE as error:
                file.unlink()
                raise ThemelineError(
                    f"{source} was damaged, and is discarded. Run the command again."
                ) from error
            frame.write_parquet(draft := Path(scratch) / table.name)
            draft.replace(table)
    return tables


def _download(name: str, path: Path, cache: Path) -> Path:
    url = f"{os.environ.get('THEMELINE_SNAP_URL', _SNAP)}/{name}"
    try:
        with httpx.stream("GET", url, follow_redirects=True, timeout=30) as response, path.open("wb") as file:
            total = int(response.raise_for_status().headers.get("Content-Length", 0))
            for chunk in response.iter_raw():
                file.write(chunk)
                if file.tell() > _MOST_BYTES:
                    raise httpx.HTTPError("it is far larger than it should be")
                progress(f"Downloading {name}", file.tell(), total)
    except httpx.HTTPError as error:
        reason = f"status {response.status_code}" if isinstance(error, httpx.HTTPStatusError) else error
        raise ThemelineError(
            f"{url} could not be downloaded ({reason}). Check the connection, or save the file in {cache}."
        ) from error
    return path


def _citations(path: Path) -> pl.DataFrame:
    edges = pl.read_csv(
        gzip.decompress(path.read_bytes()),
        separator="\t",
        comment_prefix="#",
        has_header=False,
        schema={"citing": pl.Int64, "cited": pl.Int64},
    )
    # The edge list drops the leading zeros of ids from 2000 on.
    return edges.select(("hep-th/" + pl.all().cast(pl.String).str.zfill(7)).name.keep())


def _papers(path: Path) -> pl.DataFrame:
    rows = []
    with tarfile.open(path) as archive:
        for member in archive:
            if (name := re.search(r"(\d{7})\.abs$", member.name)) and (file := archive.extractfile(member)):
                rows.append(_paper(name[1], file.read().decode(errors="replace")))
    if not rows:
        raise ValueError("no abstracts")
    return pl.DataFrame(rows, ["id", "year", "title", "authors", "abstract"], orient="row").sort("id")


def _paper(number: str, text: str) -> tuple[str, int, str, list[str], str]:
    """An arXiv mailing: a head and an abstract, between lines of two backslashes."""
    _, head, *body = re.split(r"^\\\\\s*$", text, flags=re.MULTILINE)
    fields = dict(re.findall(r"^(\w+): (.*)", re.sub(r"\n[ \t]+", " ", head), flags=re.MULTILINE))
    # Affiliations stand in brackets among the names.
    authors = re.sub(r"\(.*?\)+", "", fields.get("Authors") or fields.get("Author", ""))
    return (
        f"hep-th/{number}",
        1990 + (int(number[:2]) + 10) % 100,
        fields.get("Title", ""),
        [name.strip() for name in re.split(r",|\band\b", authors) if name.strip()],
        " ".join(" ".join(body).split()),
    )
