"""One unpacked file, read once from start to end."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO

import charset_normalizer

from themeline.core.errors import ThemelineError
from themeline.ingest.sources import limits
from themeline.ingest.sources.inputs import Input

# Exports are Unicode, unless Excel saved them again on Windows.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_TO_FIRST_ACCENT = re.compile(rb"[\0-\x7f]*[\x80-\xff]*")


class StrayError(Exception):
    """The file holds no records. The message completes "The file is …"."""


@dataclass
class Document:
    """A file or a member of an archive.

    Attributes:
        head: The first bytes, by which the format is recognised. `stream` gives them again.
        path: Where the very bytes of `stream` lie on disk, if they do.
        origin: The input that it is, or is a member of.
        notes: What the user should know of how it was read.
        attached: The members of its archive that it names.
        unread: The lines whose files were not, by the reason.
    """

    name: str
    head: bytes
    stream: IO[bytes]
    path: Path | None
    origin: Input
    notes: list[str] = field(default_factory=list)
    attached: set[str] = field(default_factory=set)
    unread: dict[str, list[int]] = field(default_factory=dict)

    @cached_property
    def encoding(self) -> str:
        return encoding_of(self.head)

    @cached_property
    def opening(self) -> str:
        """The head as text."""
        text = _tidy(self.head.decode(self.encoding, "replace"))
        return text.replace("\r\n", "\n").replace("\r", "\n")

    @property
    def is_binary(self) -> bool:
        return len(re.findall("[\0-\x08\x0e-\x1a]", self.opening[:4096])) > len(self.opening[:4096]) / 20

    def whole(self) -> bytes:
        return read_whole(self.name, self.stream)

    def blocks(self) -> Iterator[str]:
        """The text, cut anywhere, with every line end as a line feed."""
        if self.encoding == "cp1252":
            self.note("Read as Windows-1252. If accented letters look wrong, save the file as UTF-8.")
        with io.TextIOWrapper(self.stream, self.encoding, "replace") as text:
            while block := text.read(limits.PIECE):
                yield _tidy(block)

    def pieces(self, opener: str = "") -> Iterator[tuple[int, str, bool]]:
        """The text, cut before lines that start with `opener`, as (first line, text, is the last)."""
        line, rest = 1, ""
        for block in self.blocks():
            if len(rest) >= limits.PIECE and (cut := rest.rfind("\n" + opener) + 1):
                yield line, rest[:cut], False
                line, rest = line + rest.count("\n", 0, cut), rest[cut:]
            if len(rest) > limits.RECORD:
                raise limits.record_too_large(self.name, line)
            rest += block
        yield line, rest, True

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def cut_short(self, line: int) -> ThemelineError:
        return ThemelineError(
            f"{self.name} is truncated: it ends within the record at line {line}. "
            "Download or export it again, or delete that unfinished record."
        )


def _tidy(text: str) -> str:
    """Files joined end to end have byte-order marks within, and copied text has no-break spaces."""
    return text.replace("\ufeff", "").replace("\u00a0", " ")


def encoding_of(head: bytes) -> str:
    # The first accent settles it, and a damaged byte further on then costs one character.
    sample = next(_TO_FIRST_ACCENT.finditer(head))[0]
    match = charset_normalizer.from_bytes(sample, cp_isolation=_ENCODINGS, threshold=99).best()
    return match.encoding if match else "utf_8"


def read_whole(name: str, stream: IO[bytes]) -> bytes:
    content = bytearray()
    while block := stream.read(limits.PIECE):
        content += block
        if len(content) > limits.WHOLE_FILE:
            raise limits.file_too_large(name)
    return bytes(content)
