"""The user's own merges, names and exclusions."""

import csv
import io
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from charset_normalizer import from_bytes

from themeline.concepts.scanning import MOST_WORDS
from themeline.concepts.words import key_of, words_of
from themeline.errors import ThemelineError

_MOST_BYTES = 16 << 20
_HEADER = (
    'The first line must name the columns "label" and "replace by", with a tab, comma or semicolon between.'
)


@dataclass(frozen=True)
class Thesaurus:
    """Pairs of a label and the name that replaces it. An empty name excludes the label."""

    rules: tuple[tuple[str, str], ...] = ()

    @property
    def names(self) -> list[str]:
        """Every phrase that the rules speak of."""
        return [name for rule in self.rules for name in rule if name]


def read_thesaurus(path: str | PathLike[str] | None) -> Thesaurus:
    """Reads a thesaurus file as VOSviewer does: a table with the columns `label` and `replace by`.

    A label stands for all its spellings. Chains are followed to their end, so each rule gives a last name.

    >>> read_thesaurus(None)
    Thesaurus(rules=())
    """
    if path is None:
        return Thesaurus()
    rules: dict[str, tuple[int, str, str]] = {}
    for line, label, name in _rows(Path(path)):
        for phrase in (label, name) if name else (label,):
            if not 1 <= len(words_of(phrase)) <= MOST_WORDS:
                raise ThemelineError(
                    f"{path}, line {line}: {phrase[:80]!r} is no name. Give one of 1 to {MOST_WORDS} words."
                )
        earlier, _, other = rules.setdefault(key_of(label), (line, label, name))
        if key_of(other) == key_of(label):  # it only respelled the label
            rules[key_of(label)] = (line, label, name)
        elif key_of(name) not in (key_of(other), key_of(label)):
            raise ThemelineError(
                f"{path}, line {line}: {label!r} has another replacement on line {earlier}. Keep one of them."
            )
    last: dict[str, str] = {}
    for key, (line, label, name) in rules.items():
        chain = {key: None}
        while (
            (following := key_of(name)) in rules
            and following not in last
            and following != next(reversed(chain))
        ):
            if following in chain:
                raise ThemelineError(
                    f"{path}, line {line}: the replacements of {label!r} go round in a circle. Remove one of them."
                )
            chain[following], name = None, rules[following][2]
        last |= dict.fromkeys(chain, last.get(following, name))
    return Thesaurus(tuple(sorted((label, last[key]) for key, (_, label, _) in rules.items())))


def _rows(path: Path) -> list[tuple[int, str, str]]:
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise ThemelineError(
            f"{path}: the thesaurus cannot be read ({error.strerror}). Check the path."
        ) from None
    if len(content) > _MOST_BYTES:
        raise ThemelineError(f"{path}: a thesaurus may have {_MOST_BYTES >> 20} MB at most. Shorten it.")
    if (
        decoded := from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    ) is None:
        raise ThemelineError(
            f"{path}: the thesaurus is not text. Save it as tab-delimited text or CSV, in UTF-8."
        )
    text = str(decoded).removeprefix("\ufeff")
    heading = text.lstrip().partition("\n")[0]
    delimiter = next((mark for mark in "\t;" if mark in heading), ",")
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    try:
        rows = [
            (reader.line_num, [" ".join(cell.split()) for cell in row])
            for row in reader
            if "".join(row).strip()
        ]
    except csv.Error as error:
        raise ThemelineError(f"{path}, line {reader.line_num}: {error}. Check the quotation marks.") from None
    header = [cell.lower().replace("_", " ") for cell in rows[0][1]] if rows else []
    if "label" not in header or "replace by" not in header:
        raise ThemelineError(f"{path}: this is no thesaurus. {_HEADER}")
    label, name = header.index("label"), header.index("replace by")
    for line, cells in rows[1:]:
        if any(cells[len(header) :]):
            raise ThemelineError(
                f"{path}, line {line}: there are more cells than columns. Put the label in quotes."
            )
        cells += [""] * (len(header) - len(cells))
    return [(line, cells[label], cells[name]) for line, cells in rows[1:]]
