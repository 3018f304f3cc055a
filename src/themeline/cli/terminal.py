"""What the command prints. Users' text is printed as text, never as markup or control codes."""

import os
import re
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from themeline.core.errors import ThemelineWarning
from themeline.core.folders import REPORT, TABLES
from themeline.core.runtime import using
from themeline.core.wording import counted, listed, percent

if TYPE_CHECKING:
    from themeline.store.data import StudyData

_MOST_LINES = 25


def _say(text: str, style: str = "", indent: int = 0, stderr: bool = False) -> None:
    console = Console(stderr=stderr, highlight=False)
    line = Text(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text), style)
    if indent and console.is_terminal:
        console.print(Padding(line, (0, 0, 0, indent), expand=False))
    else:
        # Unbroken, so that a path can be copied and a log searched.
        console.print(Text(" " * indent) + line, soft_wrap=True)


def _section(title: str, lines: list[str]) -> None:
    if lines:
        _say(title, "bold")
        for line in lines:
            _say(line, indent=2)
        print()


def _first(lines: list[str], most: int = _MOST_LINES) -> list[str]:
    return lines if len(lines) <= most else [*lines[:most], f"… and {len(lines) - most:,} more in run.json"]


def prepare() -> None:
    """Lets any text be printed in any code page, and shows a warning as a plain sentence."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    warnings.simplefilter("always", ThemelineWarning)
    say_once = cache(lambda text: _say(f"themeline: {text}", "yellow", stderr=True))
    warnings.showwarning = lambda message, *_, **__: say_once(str(message))


def fail(message: str) -> NoReturn:
    """Ends the program with one message."""
    _say(f"themeline: {message}", "red", stderr=True)
    sys.exit(1)


@contextmanager
def showing_progress() -> Iterator[None]:
    """Shows the running step on a terminal, and says what Ctrl-C leaves behind."""
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    console = Console(stderr=True)
    columns = (
        SpinnerColumn(),
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TimeElapsedColumn(),
    )
    try:
        with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Starting", total=None)

            def show(label: str, done: int, total: int) -> None:
                bar.tasks[task].total = total or None
                bar.update(task, description=label, completed=min(done, total - 0.01) if total else 0)

            with using(progress=show):
                yield
    except KeyboardInterrupt:
        _say("themeline: stopped. Finished work is kept; run the same command to go on.", stderr=True)
        # An ordinary exit would wait for threads that are deep in a compiled loop or a large file.
        os._exit(130)


def summarise(study: "StudyData", folder: Path) -> None:
    """The account, the findings, what was left out, and where the result is."""
    record = study.record
    if record["synthetic"]:
        _say("This field is synthetic: its papers, themes and concepts are made up.", "yellow")
        print()
    if account := record["account"]:
        _section("Read", _files(account) + _totals(account))
    _section("Found", _themes(study) + _concepts(study) + _groups(study))
    _section("Findings", _findings(study))
    _section("Changes", _changes(study))
    _section("Notes", _notes(study))
    if record["resumed"]:
        _say(f"Kept from an earlier run: {', '.join(record['resumed'])}")
    locate(study, folder)


def locate(study: "StudyData", folder: Path) -> None:
    """Where the result is."""
    _say(f"Tables: {folder / TABLES}" if study.kind == "import" else f"Report: {folder / REPORT}", "bold")


def note_unused_names(study: "StudyData", command: list[str]) -> None:
    """What the user typed in labels.csv to no effect, and the `command` for what waits for a run."""
    if "notes" in study:
        notes = study["notes"].filter(section="labels")["text"]
        _section("Notes", [*notes, *command * notes.str.contains("`themeline run`").any()])


def summarise_fetch(works: int, expected: int, file: Path) -> None:
    """The count, checked against the service's."""
    if works == expected:
        _say(f"Wrote {counted(works, 'work')} to {file}, as many as OpenAlex counts.")
    else:
        _say(
            f"Wrote {counted(works, 'work')} to {file}, but OpenAlex counts {expected:,}. Its index may have "
            "changed meanwhile; if the gap is large, fetch again to another file and read both.",
            "yellow",
        )


def tell(*lines: str) -> None:
    """Plain sentences, a line each."""
    for line in lines:
        _say(line)


def list_files(files: list[Path], folder: Path) -> None:
    """What an export wrote."""
    _say(f"Wrote {files[0]}" if len(files) == 1 else f"Wrote {counted(len(files), 'file')} to {folder}")


def _files(account: dict[str, Any]) -> list[str]:
    lines, advice = [], Counter[str]()
    for file in account["files"]:
        used, stray = file.get("completions"), file.get("stray_completions")
        adds = file.get("edges") or used or stray
        counts = [counted(file["records"], "record")] if file["records"] or not adds else []
        counts += [f"completes {counted(used, 'paper')}"] if used else []
        counts += [f"{stray:,} unused for want of their papers"] if stray else []
        counts += [counted(file["edges"], "link")] if file.get("edges") else []
        counts += [counted(file["duplicates"], "duplicate")] if file["duplicates"] else []
        counts += [f"{file['refused_count']:,} refused"] if file["refused_count"] else []
        lines.append(f"{file['file']}: {file['format']}, {', '.join(counts)}")
        advice.update(file["notes"])
    refused = [
        f"Refused {file['file']}, line {row['line']}: {row['reason']}"
        for file in account["files"]
        for row in file["refused"]
    ]
    skipped = [f"Skipped {file['file']}: {file['reason']}" for file in account["skipped"]]
    about = {note: file["file"] for file in account["files"] for note in file["notes"]}
    notes = [
        f"{about[note] if files == 1 else counted(files, 'file')}: {note}" for note, files in advice.items()
    ]
    return _first(lines) + _first(refused, 10) + _first(skipped, 10) + _first(notes, 10)


def _totals(account: dict[str, Any]) -> list[str]:
    papers = account["papers"]
    shares = ", ".join(
        f"{percent(account[f'with_{key}'] / papers)} with {name}"
        for key, name in (("year", "a year"), ("abstract", "an abstract"), ("references", "references"))
    )
    lines = [f"{counted(papers, 'paper')}: {shares}"]
    if aside := sum(account["excluded"].values()):
        lines.append(f"{aside:,} of them set aside, which leaves {papers - aside:,} to analyse")
    if account["references"]:
        lines.append(
            f"{counted(account['references'], 'reference')}, {account['references_matched']:,} of them "
            f"matched to papers of the collection; {counted(account['citations'], 'citation')}"
        )
    return lines + list(account["notes"])


def _findings(study: "StudyData") -> list[str]:
    if "findings" not in study:
        return []
    from themeline.present.report.summary import findings_of, themes_end

    findings = findings_of(study)
    told = findings.filter("tells")["sentence"].to_list()
    more = [f"… and {findings.height - len(told)} more in the report"] * (len(told) < findings.height)
    return [*filter(None, [themes_end(study)]), *told, *more]


def _changes(study: "StudyData") -> list[str]:
    if "changes" not in study:
        return []
    from themeline.present.report.changes import change_sentences

    return change_sentences(study)


def _notes(study: "StudyData") -> list[str]:
    """How well the growth models fit is for the Trust page, unless they are all that the study is about."""
    notes = study["notes"]["section", "text"].rows() if "notes" in study else []
    return [text for section, text in notes if section != "model" or study.kind == "model"]


def _themes(study: "StudyData") -> list[str]:
    if "snapshots" not in study or study["snapshots"].is_empty():
        return []
    years, last = study["snapshots"]["snapshot"], study["snapshots"].row(-1, named=True)
    areas = f" in {counted(last['areas'], 'area')}" if last["areas"] else ""
    placed = percent(last["placed"] / last["papers"])
    return [
        f"{counted(last['themes'], 'theme')}{areas}, with {placed} of the papers placed",
        f"{counted(len(years), 'snapshot')}: {listed(years)}",
    ]


def _groups(study: "StudyData") -> list[str]:
    if "groups" not in study or study["groups"].is_empty():
        return []
    by, every = study["group_summary"]["by", "groups"].row(0)
    found = sum(study[name]["verdict"].count() for name in ("group_strengths", "group_arrivals"))
    compared = f"{study['groups'].height} of {counted(every, 'group')} compared by {by}"
    return [f"{compared}, with {counted(found, 'clear difference')}"]


def _concepts(study: "StudyData") -> list[str]:
    if "concepts" not in study or (concepts := study["concepts"]).is_empty():
        return []
    hierarchies = concepts["hierarchy"].drop_nulls().n_unique()
    return [
        f"{counted(concepts.height, 'concept')}, {counted(study['concept_links'].height, 'link')}, "
        f"{counted(hierarchies, 'hierarchy', 'hierarchies')}"
    ]
