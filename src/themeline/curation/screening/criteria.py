"""What the user asks of screening. It is checked at once, before any long work."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from themeline.core.errors import ThemelineError
from themeline.curation.screening.query import parse

Names = str | Iterable[str] | None


@dataclass(frozen=True)
class Criteria:
    """The types and languages to keep, a query that papers must meet, and a file of those to exclude."""

    types: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    query: str | None = None
    exclude: Path | None = None

    @classmethod
    def of(
        cls, types: Names, languages: Names, query: str | None, exclude: str | PathLike[str] | None
    ) -> "Criteria":
        """The criteria, from the options as they are typed.

        >>> Criteria.of("article; Review", ["en"], None, None)
        Criteria(types=('article', 'Review'), languages=('en',), query=None, exclude=None)
        """
        if query is not None:
            if not isinstance(query, str) or not query.strip():
                raise ThemelineError(f"--query is {query!r}. Give one text, such as 'newt* AND NOT toad*'.")
            parse(query)
        if not isinstance(exclude, str | PathLike | None):
            raise ThemelineError(f"exclude must be the path of a file, not {type(exclude).__name__}.")
        return cls(
            _names(types, "--types", "article,review"),
            _names(languages, "--languages", "English,Spanish or en,es"),
            query and " ".join(query.split()),
            None if exclude is None else Path(exclude).expanduser(),
        )


def _names(given: Names, option: str, example: str) -> tuple[str, ...]:
    if given is None:
        return ()
    texts = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if all(isinstance(text, str) for text in texts):
        parts = re.split(r"(?i)[,;|，]|\sor\s", ",".join(texts))
        if names := tuple(dict.fromkeys(filter(None, (part.strip(" \t\"'“”") for part in parts)))):
            return names
    raise ThemelineError(f"{option} is {given!r}. Give names with commas between, such as {example}.")
