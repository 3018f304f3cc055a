"""Records in JSON: one a line, in a list, or in the pages of an API."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import polars as pl

from themeline.core.errors import ThemelineError
from themeline.ingest.sources import limits
from themeline.ingest.sources.document import Document, StrayError
from themeline.ingest.sources.syntax.layout import Layout, Table, layout_of, normal

_ENVELOPES = ("results", "message", "items", "data", "papers", "records")
_REMARK = r"(?:```|//|#)[^\n]*"
_BETWEEN = re.compile(rf"(?:[\s,\[\]]+|{_REMARK})*+")
_START = re.compile(rf'\s*(?:{_REMARK}\s+)*+(?:\[\s*)*+(?:\{{\s*(?:{_REMARK}\s+)?"|(?<=\[\[\[\[))')
_LEAST_SIZE = 200  # what a record costs, however short
_TOO_DEEP = "nested deeper than the limit of about 1,000 levels"


def is_json(document: Document) -> bool:
    return bool(_START.match(document.opening))


def read_json(document: Document, layouts: Sequence[Layout]) -> Table | None:
    # Pretty-printed JSON indents its inner lines.
    firsts = [_parsed(line) for line in document.opening.split("\n", 50)[:50] if line.startswith("{")]
    records = [value for value in firsts if isinstance(value, dict)]
    by_line = records and not any(map(_content, records)) and not document.opening.lstrip().startswith("[")
    pieces = _lines(document) if by_line else _listed(document)
    first = next(pieces)
    keys = _keys(first["json"])
    if not (layout := layout_of(keys, layouts)):
        if first.is_empty() and not by_line:
            raise StrayError("a list of no records")
        return None
    batches = (_decoded(piece, layout) for piece in chain([first], pieces))
    return Table("JSONL" if by_line else "JSON", layout, set(map(normal, keys)), batches)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        return error


def _keys(texts: pl.Series) -> list[str]:
    records = map(_parsed, texts.gather_every(max(1, texts.len() // 50)))
    return sorted({key for record in records if isinstance(record, dict) for key in record})


def _content(value: dict[str, Any]) -> list[Any]:
    """What an envelope holds, as a list of one. A record is no envelope."""
    if {"title", "year", "DOI", "id"} & value.keys():
        return []
    return [value[key] for key in _ENVELOPES if isinstance(value.get(key), list | dict)][:1]


def _lines(document: Document) -> Iterator[pl.DataFrame]:
    for line, text, last in document.pieces():
        lines = pl.Series("json", [text]).str.split("\n").explode()
        rows = lines.to_frame().with_columns(line=pl.int_range(line, line + lines.len()))
        if last and lines[-1].lstrip().startswith("{") and isinstance(_parsed(lines[-1]), ValueError):
            raise document.cut_short(rows["line"][-1])
        yield rows.filter(~pl.col("json").str.contains(rf"^\s*(?:{_REMARK})?$"))


def _listed(document: Document) -> Iterator[pl.DataFrame]:
    """Records as lines, numbered by their position."""
    texts: list[str] = []
    count, size = 1, 0

    def piece() -> pl.DataFrame:
        return pl.DataFrame({"json": texts}, {"json": pl.String}).with_columns(
            line=pl.int_range(pl.len()) + count
        )

    for record in chain.from_iterable(map(_unwrapped, _values(document))):
        texts.append(json.dumps(record))
        size += len(texts[-1]) + _LEAST_SIZE
        if size > limits.PIECE:
            yield piece()
            texts, count, size = [], count + len(texts), 0
    yield piece()


def _unwrapped(value: Any) -> Iterator[Any]:
    while isinstance(value, dict) and (content := _content(value)):
        [value] = content
    yield from value if isinstance(value, list) else [value]


def _values(document: Document) -> Iterator[Any]:
    """The values at the top, or in the list at the top, without holding all of them."""
    decoder, blocks = json.JSONDecoder(strict=False), document.blocks()
    text, start, line, open_lists = "", 0, 1, 0
    while True:
        gap = next(_BETWEEN.finditer(text, start))
        start, open_lists = gap.end(), open_lists + gap[0].count("[") - gap[0].count("]")
        try:
            if open_lists > 1000:
                raise RecursionError
            value, start = decoder.raw_decode(text, start)
        except RecursionError:
            raise ThemelineError(f"{document.name} is {_TOO_DEEP}. Export it again.") from None
        except ValueError as error:
            line, text, start = line + text.count("\n", 0, start), text[start:], 0
            if len(text) > limits.WHOLE_FILE:
                raise limits.file_too_large(document.name) from None
            # Doubling keeps the repeated attempts linear.
            more = "".join(next(blocks, "") for _ in range(1 + len(text) // limits.PIECE))
            if not more and (text or open_lists):
                raise _broken(document, line + _parsed_to(text).count("\n"), error) from None
            if not more:
                return
            text += more
        else:
            yield value


def _parsed_to(text: str) -> str:
    return text[: getattr(_parsed(text), "pos", 0)]


def _broken(document: Document, line: int, error: ValueError) -> Exception:
    if not re.search(r'(?i)"(?:title|doi|citing|display_name)"\s*:', document.opening):
        return StrayError("not valid JSON")
    cause = getattr(error, "msg", "a number is too long")
    return ThemelineError(
        f"{document.name} is truncated or damaged at line {line} ({cause}). Download or export it again."
    )


def _decoded(piece: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    # A key that few records have may be missing from the sample.
    tops = {path.partition(".")[0] for paths in layout.columns.values() for path in paths}
    keys = {top.replace(" ", "_"): top for top in sorted(tops)}
    keys |= {key: normal(key) for key in _keys(piece["json"]) if normal(key) in tops}
    schema = pl.Schema({key: layout.nested.get(name, pl.String()) for key, name in keys.items()})
    rows = _sound(piece, schema)
    if rows is None:
        rows = _mended(piece, schema)
    spellings = {name: [key for key in keys if keys[key] == name] for name in tops}
    return rows.select("line", "fault", **{name: pl.coalesce(keys) for name, keys in spellings.items()})


def _sound(piece: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame | None:
    try:
        text = piece["json"].str.join("\n").cast(pl.Binary).item()
        rows = pl.read_ndjson(text, schema=schema) if text else schema.to_frame()
    except pl.exceptions.PolarsError:
        return None
    return rows.with_columns(line=piece["line"], fault=pl.lit(None, pl.String))


def _mended(piece: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    """Refuses the lines that Polars cannot read, and no others."""
    texts, faults = [], []
    for text in piece["json"]:
        fault = None
        try:
            # Python writes NaN for a missing value, and people leave commas at the ends of lines.
            value = json.loads(text.rstrip().removesuffix(","), parse_constant=lambda _: None, strict=False)
            fault = None if isinstance(value, dict) else "not a JSON object"
        except ValueError:
            fault = "not valid JSON"
        except RecursionError:
            fault = _TOO_DEEP
        texts.append("{}" if fault else json.dumps(value))
        faults.append(fault)
    rows = _bisected(piece.with_columns(json=pl.Series(texts)), schema)
    return rows.with_columns(fault=pl.coalesce(pl.Series(faults, dtype=pl.String), "fault"))


def _bisected(piece: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    if (rows := _sound(piece, schema)) is not None:
        return rows
    if half := piece.height // 2:
        return pl.concat([_bisected(piece[:half], schema), _bisected(piece[half:], schema)])
    fault = pl.lit("a value is not of the kind that this format has")
    return schema.to_frame().clear(1).with_columns(line=piece["line"], fault=fault)
