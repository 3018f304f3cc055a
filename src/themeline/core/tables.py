"""Tables, each declared once: its name, and the type and meaning of every column."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import polars as pl

Tables = dict[str, pl.DataFrame]
IN_LAST_SNAPSHOT = pl.col("snapshot") == pl.max("snapshot")


class Column(NamedTuple):
    kind: str
    type: pl.DataType
    meaning: str


integer = partial(Column, "integer", pl.Int32())
long = partial(Column, "integer", pl.Int64())
number = partial(Column, "number", pl.Float64())
single = partial(Column, "number", pl.Float32())
flag = partial(Column, "true or false", pl.Boolean())
text = partial(Column, "text", pl.String())
texts = partial(Column, "list of text", pl.List(pl.String))
# Among the analyses, a paper or outside work is its position in `Corpus.ids`. A study shows the id.
paper_id = partial(Column, "id", pl.Int32())


class Table:
    """A table's name, what one of its rows is, and its columns."""

    saved = True

    def __init__(self, name: str, meaning: str, /, **columns: Column) -> None:
        self.name, self.meaning, self.columns = name, meaning, columns
        self.schema = pl.Schema({name: column.type for name, column in columns.items()})
        self.ids = [name for name, column in columns.items() if column.kind == "id"]
        self.saved_schema = pl.Schema(self.schema | dict.fromkeys(self.ids, pl.String()))

    def of(self, *frames: pl.DataFrame) -> pl.DataFrame:
        """The frames' rows, with just the declared columns and types, even if there are none."""
        typed = (frame.select(self.schema.names()).cast(self.schema) for frame in frames)
        return pl.concat([self.schema.to_frame(), *typed])

    def from_rows(self, rows: Iterable[Sequence[Any] | Mapping[str, Any]]) -> pl.DataFrame:
        """The table of these rows. NaN, which marks an unknown in arrays, becomes null."""
        return pl.DataFrame(list(rows), self.schema, orient="row").fill_nan(None)

    def filled(self, saved: pl.LazyFrame) -> pl.LazyFrame:
        """A saved table with its own columns and all the declared ones: null in those that it lacks."""
        schema = self.saved_schema | saved.collect_schema()
        return saved.match_to_schema(pl.Schema(schema), missing_columns="insert")

    def checked(self, frame: pl.DataFrame) -> pl.DataFrame:
        """The frame in the declared order of columns. It must have exactly the declared ones."""
        schema = frame.schema
        for name in {**self.schema, **schema}:
            if (found := schema.get(name)) != (declared := self.schema.get(name)):
                raise TypeError(f"{self.name}.{name} is {found or 'missing'}, but declared as {declared}.")
        return frame.select(self.schema.names())


class WorkingTable(Table):
    """A table that only passes between analyses, and is no part of the study."""

    saved = False


NOTES = Table(
    "notes",
    "A sentence that tells the reader what was left out or bent, and why.",
    section=text("What it is about, such as data, themes or forecast"),
    text=text("The sentence"),
)


def notes(section: str, *sentences: str) -> pl.DataFrame:
    """Rows of the `notes` table, to which every analysis may add."""
    return NOTES.from_rows((section, sentence) for sentence in sentences)


def combine(*parts: Tables) -> Tables:
    """All the tables of `parts`; those of one name, such as `notes`, are stacked."""
    names = dict.fromkeys(name for part in parts for name in part)
    return {name: pl.concat(part[name] for part in parts if name in part) for name in names}
