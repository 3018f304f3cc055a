"""Reference lists within text. Their titles would date a concept by the papers that cite it."""

import re
from collections.abc import Iterator

import polars as pl

from themeline.ingest.sources.cleaning.steps import each_text

_NAMES = (
    "References",
    "References and Notes",
    "References Cited",
    "Bibliography",
    "Literature Cited",
    "Works Cited",
)
_NAME = "|".join(_NAMES)
_HEADING = re.compile(
    rf"(?im:^[ \t#*]*(?:[0-9IVX]{{1,4}}\.?[ \t]*)?(?:{_NAME}|R ?EFERENCES)[ \t*.:]*$)"
    r"|\b(?:References|REFERENCES|Bibliography):?\s+(?=\[1\]|1\.? [A-Z]|[A-Z][a-z]+,? [A-Z]{1,2}[.,]? )"
)
_YEAR = "(?:1[6-9]|20)[0-9]{2}[a-z]?"
_VENUE = (
    r"In:? Proc|(?:pages|pp\.) ?[0-9]+ ?[-–]+ ?[0-9]+"
    r"|[0-9] ?\([0-9]+\) ?[:,] ?[0-9]+[-–]+[0-9]+|[0-9]: ?[0-9]+[-–]+[0-9]+\."
)
# Unlike "(Alpha, 1999)" and "Alpha (1999) shows" in prose.
_ENTRY = re.compile(
    rf"{_VENUE}|[.,] {_YEAR}[.;:]|\({_YEAR}\)(?:[.:]| [A-Z“\"])|[a-z], [A-Z]\.|[a-z] [A-Z]{{1,2}}, [A-Z]"
)
_LONGEST_ENTRY = 700
_USUAL_ENTRY = 300
_UNHEADED_ENTRIES = 4


def without_bibliography(texts: pl.Series) -> pl.Series:
    suspect = texts.str.contains(rf"(?i-u){_NAME}|R EFERENCES") | (
        texts.str.count_matches(_VENUE) >= _UNHEADED_ENTRIES
    )
    return each_text(texts, suspect, _cut)


def _cut(text: str) -> str:
    kept, start = [], 0
    for begin, end in sorted([*_headed(text), *_unheaded(text)]):
        kept.append(text[start:begin])
        start = max(start, end)
    return "\n\n".join([*kept, text[start:]])


def _headed(text: str) -> Iterator[tuple[int, int]]:
    """A list runs from its heading for as long as entries keep coming, so an appendix after it is kept."""
    end = 0
    for heading in _HEADING.finditer(text):
        if heading.start() < end:
            continue
        end = heading.end()
        while entry := _ENTRY.search(text, end, end + _LONGEST_ENTRY):
            end = entry.end()
        # A heading near the start is a line of the table of contents.
        early = (
            heading.start() < len(text) / 10 and end - heading.end() < 2 * _LONGEST_ENTRY < len(text) - end
        )
        if len(text) - end < _LONGEST_ENTRY or (end > heading.end() and not early):
            yield heading.start(), _end_of_entry(text, end)


def _unheaded(text: str) -> Iterator[tuple[int, int]]:
    """Runs of journals and page ranges too close together for prose."""
    runs: list[list[int]] = []
    for venue in re.finditer(_VENUE, text):
        if not runs or venue.start() - runs[-1][-1] > _USUAL_ENTRY:
            runs.append([])
        runs[-1].append(venue.start())
    for run in runs:
        if len(run) >= _UNHEADED_ENTRIES:
            line = text.rfind("\n", max(0, run[0] - _USUAL_ENTRY), run[0])
            yield run[0] if line < 0 else line, _end_of_entry(text, run[-1])


def _end_of_entry(text: str, place: int) -> int:
    after = re.compile(r"(?i)\n\s*\n|\n(?=appendix|supplement)").search(text, place, place + _LONGEST_ENTRY)
    return after.start() if after else len(text) if len(text) - place < _LONGEST_ENTRY else place
