"""Downloads the works that match a query from OpenAlex, a page at a time, and picks up where it stopped."""

import gzip
import json
import os
import shutil
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import httpx
from filelock import FileLock, Timeout

from themeline._version import __version__
from themeline.core.errors import ThemelineError
from themeline.core.runtime import progress

_SERVICE = "https://api.openalex.org"
_KEY = "OPENALEX_API_KEY"
_FIELDS = (
    "id,doi,ids,title,publication_year,type,authorships,primary_location,biblio,"
    "abstract_inverted_index,referenced_works,referenced_works_count,is_retracted,is_paratext"
)
_WAITS = (1, 2, 4, 8, 16, 32)
_LONGEST_WAIT = 60
_LONGEST_URL = 8190
_RESUME = "What has arrived is kept: run the same command again to go on."


@dataclass(frozen=True)
class Fetched:
    """How many distinct works were written, and how many the service said there were."""

    works: int
    expected: int


@dataclass(frozen=True)
class _Bookmark:
    """A download's state after its last whole page. `size` is the length of the file at that point."""

    query: dict[str, str]
    cursor: str | None = "*"
    size: int = 0
    expected: int = 0


def fetch_openalex(output: Path, search: str | None = None, filter: str | None = None) -> Fetched:
    """Writes the matching works to `output` as JSON lines, gzipped if its name ends in .gz.

    The file appears only when it is complete. The key is read from OPENALEX_API_KEY.
    """
    query = {name: value for name, value in (("search", search), ("filter", filter)) if value}
    if not query:
        raise ThemelineError("Say what to fetch, with --search TEXT or --filter FILTER.")
    if "api_key" in str(filter):
        raise ThemelineError(f"Leave the key out of the filter, and set {_KEY} instead.")
    if output.exists():
        raise ThemelineError(f"{output} exists already. Name another file, or delete it to fetch anew.")
    unfinished = output.with_name(f".{output.name}.unfinished")
    unfinished.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(unfinished / "lock").acquire(blocking=False)
    except Timeout:
        raise ThemelineError(f"Another fetch is writing {output}. Wait, or name another file.") from None
    try:
        with lock, _client() as client:
            fetched = _download(client, query, unfinished)
            _publish(unfinished / "works", output)
    finally:
        if output.exists() or not (unfinished / "bookmark").exists():
            shutil.rmtree(unfinished, ignore_errors=True)
    return fetched


def _client() -> httpx.Client:
    headers = {"User-Agent": f"themeline/{__version__}"}
    if key := os.environ.get(_KEY, "").strip():
        if not (key.isascii() and key.isprintable()):
            raise ThemelineError(f"{_KEY} holds characters that no key has. Copy the key again.")
        headers["Authorization"] = f"Bearer {key}"
    return httpx.Client(
        base_url=os.environ.get("THEMELINE_OPENALEX_URL", _SERVICE), headers=headers, timeout=30
    )


def _download(client: httpx.Client, query: dict[str, str], folder: Path) -> Fetched:
    saved = folder / "bookmark"
    mark = _Bookmark(**json.loads(saved.read_bytes())) if saved.exists() else _Bookmark(query)
    if mark.query != query:
        raise ThemelineError(
            f"{folder} holds an unfinished download of another query, {mark.query}. "
            "Finish that one, name another file, or delete that folder."
        )
    with (folder / "works").open("a+b") as file:
        file.truncate(mark.size)
        file.seek(0)
        seen = {json.loads(line)["id"] for line in file}
        while mark.cursor:
            page = _page(client, {**query, "select": _FIELDS, "per_page": "100", "cursor": mark.cursor})
            for work in page["results"]:
                if work["id"] not in seen:
                    seen.add(work["id"])
                    file.write(json.dumps(work, separators=(",", ":")).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())
            cursor = page["meta"].get("next_cursor")
            is_last = not page["results"] or cursor == mark.cursor
            mark = replace(mark, cursor=None if is_last else cursor, size=file.tell())
            mark = replace(mark, expected=page["meta"]["count"]) if page["results"] else mark
            (draft := folder / "draft").write_text(json.dumps(asdict(mark)), encoding="utf-8")
            draft.replace(saved)
            progress("Fetching works", len(seen), mark.expected)
    if not seen:
        saved.unlink()
        raise ThemelineError("OpenAlex has no work that matches. Widen the search or the filter.")
    return Fetched(len(seen), mark.expected)


def _page(client: httpx.Client, parameters: dict[str, str]) -> dict[str, Any]:
    request = client.build_request("GET", "works", params=parameters)
    if len(str(request.url)) > _LONGEST_URL:
        raise ThemelineError(
            "The query is too long for OpenAlex. Split it, and fetch each part to its own file."
        )
    for wait in (*_WAITS, None):
        asked = 0.0
        try:
            response = client.send(request)
            _refuse_final_errors(response)
            page: dict[str, Any] = response.raise_for_status().json()
            if isinstance(page["meta"]["count"], int) and all(work["id"] for work in page["results"]):
                return page
        except httpx.HTTPStatusError:
            trouble, asked = f"status {response.status_code}", _header(response, "Retry-After")
        except httpx.HTTPError as error:
            trouble = type(error).__name__
        except (ValueError, KeyError, TypeError):
            trouble = "an answer that is no page of works"
        else:
            trouble = "an answer that is no page of works"
        if wait:
            time.sleep(min(max(wait, asked), _LONGEST_WAIT))
    raise ThemelineError(f"OpenAlex did not answer after {len(_WAITS) + 1} tries ({trouble}). {_RESUME}")


def _refuse_final_errors(response: httpx.Response) -> None:
    """Raises where another try would not help. Of the three kinds of 429, only the limit a second passes."""
    if not 300 <= (status := response.status_code) < 500:
        return
    error, reason = _explanation(response)
    if status == 429 and "plan upgrade" in error.lower():
        raise ThemelineError(
            f"OpenAlex refuses the query: {error}. {reason} Leave out what needs a paid plan, or set "
            f"{_KEY} to a key that has one."
        )
    # Credits that are left say nothing: they may be too few for a search, and the limit a second shows none.
    wait = _header(response, "Retry-After")
    if status == 429 and (wait > _LONGEST_WAIT or (not wait and "budget" in reason.lower())):
        hours = (wait or _header(response, "X-RateLimit-Reset") or 86400) / 3600
        keyless = f", and a free key in {_KEY} makes it ten times as large"
        raise ThemelineError(
            f"Today's OpenAlex budget is spent; it is renewed within {max(hours, 0.1):.1f} hours"
            f"{'' if 'Authorization' in response.request.headers else keyless}. {_RESUME}"
        )
    if status in (401, 403):
        raise ThemelineError(f"OpenAlex denies access (status {status}): {reason} Check {_KEY}. {_RESUME}")
    if status not in (408, 429):
        raise ThemelineError(
            f"OpenAlex refuses the query (status {status}): {reason} "
            "Mend it and try again; if a resumed download is refused, fetch to another file."
        )


def _explanation(response: httpx.Response) -> tuple[str, str]:
    """A refusal's `error` and `message`, without the key."""
    try:
        body = dict(response.json())
    except (ValueError, TypeError):
        body = {}
    error, reason = (str(body.get(name, response.reason_phrase)) for name in ("error", "message"))
    if key := os.environ.get(_KEY, "").strip():
        error, reason = error.replace(key, "…"), reason.replace(key, "…")
    return error[:100], f"{reason[:300].rstrip('.')}."


def _header(response: httpx.Response, name: str) -> float:
    """A header's number of seconds, or 0."""
    value = response.headers.get(name, "")
    return float(value) if value.replace(".", "", 1).isdecimal() else 0


def _publish(works: Path, output: Path) -> None:
    if output.suffix == ".gz":
        packed = works.with_suffix(".gz")
        with works.open("rb") as source, gzip.GzipFile(packed, "wb", compresslevel=6, mtime=0) as target:
            shutil.copyfileobj(source, target)
        works = packed
    works.replace(output)
