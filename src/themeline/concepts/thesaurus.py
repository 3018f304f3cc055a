"""The user's own merges, names and exclusions."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from themeline.concepts.scanning import MOST_WORDS
from themeline.concepts.words import key_of, words_of
from themeline.errors import ThemelineError
from themeline.sources import read_table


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
    table = read_table(Path(path), ["label", "replace by"]).select("line", "label", "replace by")
    for line, label, name in table.fill_null("").rows():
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
