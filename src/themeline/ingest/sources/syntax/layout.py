"""Which columns a database writes, whether as CSV, a sheet, Parquet or JSON."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import polars as pl

from themeline.core.errors import ThemelineError
from themeline.ingest.sources.draft import Draft

_LIKENESSES = {
    "title": r"title|titel|titre|t[ií]tulo|题名|标题|название",
    "authors": r"auth?or(?!i[tsz])|auteur|creator|writer|verfasser|作者|著者|автор",
    "venue": r"journal|venue|^source$|conference|periodic|booktitle|revista|revue|zeitschrift|期刊|журнал",
    "doi": r"(?<![a-z])dois?(?![a-z])|doi$|digital ?object",
    "abstract": r"abstract|summary|resumen|resumo|résumé|zusammenfassung|摘要|аннотация",
}
_ABOUT_A_FIELD = r"keyword|count|number|affiliation|address|mail|\bids?\b|issn|date|location|volume|issue"


@dataclass(frozen=True)
class Layout:
    """One database's columns.

    Attributes:
        recognises: Whether a header is this database's. Names come as `normal` spells them.
        columns: For each field, the columns that may hold it, best first. Dots lead into nested values.
        draft: Turns rows of these fields, with `line` and `fault`, into a draft.
        nested: The types of the JSON values that are not to be read as text.
        spare: The column before which rows may have more cells than the header.
        blank: For some fields, what an empty cell means if their column is there.
    """

    recognises: Callable[[set[str]], bool]
    columns: Mapping[str, Sequence[str]]
    draft: Callable[[pl.DataFrame], Draft]
    nested: Mapping[str, pl.DataType] = field(default_factory=dict)
    spare: str | None = None
    blank: Mapping[str, str] = field(default_factory=dict)

    def wanted(self, file: str, header: Sequence[str]) -> dict[int, str]:
        """The position and normal name of each column that is needed."""
        paths = {path for paths in self.columns.values() for path in paths}
        needed = paths | {path.partition(".")[0] for path in paths}
        names = list(map(normal, header))
        # A layout may expect a name twice, and then calls the second as pandas does.
        names = [
            f"{name}.1" if f"{name}.1" in paths and name in names[:place] else name
            for place, name in enumerate(names)
        ]
        found = {place: name for place, name in enumerate(names) if name in needed}
        for name in found.values():
            if list(found.values()).count(name) > 1:
                raise ThemelineError(f'{file} has two columns called "{name}". Rename or remove one.')
        return found

    def overlooked(self, names: set[str]) -> Iterator[tuple[str, str]]:
        """The fields that no column gives, each with a column whose name suggests that it could."""
        used = {path.partition(".")[0] for paths in self.columns.values() for path in paths}
        for name, likeness in _LIKENESSES.items():
            paths = self.columns.get(name, ())
            if paths and not any(path in names or path.partition(".")[0] in names for path in paths):
                alike = (one for one in sorted(names - used) if re.search(likeness, one))
                yield from ((name, one) for one in alike if not re.search(_ABOUT_A_FIELD, one))

    def fields(self, rows: pl.DataFrame) -> pl.DataFrame:
        given = (name for name in self.blank if any(path in rows.columns for path in self.columns[name]))
        return pick(rows, self.columns).with_columns(
            pl.col(name).fill_null(self.blank[name]) for name in given
        )


@dataclass(frozen=True)
class Table:
    """Rows under a recognised header, in batches: `line`, perhaps `fault`, and the wanted columns.

    `names` has every column of the header.
    """

    notation: str
    layout: Layout
    names: set[str]
    batches: Iterator[pl.DataFrame]


def aliases(**names: str) -> dict[str, tuple[str, ...]]:
    """For each field, the columns or tags that may hold it, best first.

    >>> aliases(year="PY, Publication_Year")
    {'year': ('py', 'publication year')}
    """
    return {field: tuple(map(normal, listed.split(", "))) for field, listed in names.items()}


def pick(rows: pl.DataFrame, choices: Mapping[str, Sequence[str]]) -> pl.DataFrame:
    """Each field as text, a list of texts, or the nested value that the layout asked for."""
    columns = []
    for name, paths in choices.items():
        found = [column for path in paths if (column := _follow(rows, path)) is not None]
        alike = [column for column in found if column.dtype == found[0].dtype]
        columns.append((pl.coalesce(alike) if alike else pl.lit(None, pl.String)).alias(name))
    fault = pl.col("fault") if "fault" in rows.columns else pl.lit(None, pl.String).alias("fault")
    return rows.select("line", fault, *columns)


def normal(name: str) -> str:
    return re.sub(r"[\s_]+", " ", unicodedata.normalize("NFKC", name)).strip(' "').lower()


def find_header(rows: Sequence[Sequence[str]], layouts: Sequence[Layout]) -> tuple[int, Layout] | None:
    """Which of a table's first rows is the header, and whose. Earlier layouts are the surer signs."""
    names = [set(map(normal, row)) - {""} for row in rows]
    found = ((row, layout) for layout in layouts for row in range(len(rows)) if layout.recognises(names[row]))
    return next(found, None)


def layout_of(header: Sequence[str], layouts: Sequence[Layout]) -> Layout | None:
    found = find_header([header], layouts)
    return found[1] if found else None


def _follow(rows: pl.DataFrame, path: str) -> pl.Series | None:
    top, *steps = [path] if path in rows.columns else path.split(".")
    column = rows[top] if top in rows.columns else None
    for step in steps:
        column = None if column is None else _inner(column, step)
    if column is None or not column.count():
        return None
    if isinstance(column.dtype, pl.List | pl.Array):
        nested = column.dtype.inner.is_nested()
        return column if nested else column.cast(pl.List(pl.String))
    if column.dtype.is_nested():
        return column
    if column.dtype.is_integer():
        return column.cast(pl.String)
    text = column.cast(pl.String)
    return text.set((text == "") | (text == "NaN") | (text == "NA"), None)


def _inner(column: pl.Series, step: str) -> pl.Series | None:
    field = _field(pl.first(), column.dtype, step)
    return None if field is None else column.to_frame().select(field).to_series()


def _field(value: pl.Expr, kind: object, step: str) -> pl.Expr | None:
    """The field of this name, within any depth of lists."""
    if isinstance(kind, pl.List):
        within = _field(pl.element(), kind.inner, step)
        return None if within is None else value.list.eval(within)
    names = [inner.name for inner in kind.fields] if isinstance(kind, pl.Struct) else []
    return next((value.struct.field(name) for name in names if normal(name) == step), None)
