"""One unpacked file, read once from start to end."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO

from themeline.core.errors import ThemelineError
from themeline.ingest.sources import limits
from themeline.ingest.sources.encoding import UTF8, encoding_of, is_guess
from themeline.ingest.sources.inputs import Input

_FOREIGN_WORD = r"[A-Za-z]{0,12}[^\0-\x7f]\w{0,12}"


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
        damaged_line: Where the first bytes that are no text were met.
    """

    name: str
    head: bytes
    stream: IO[bytes]
    path: Path | None
    origin: Input
    notes: list[str] = field(default_factory=list)
    attached: set[str] = field(default_factory=set)
    unread: dict[str, list[int]] = field(default_factory=dict)
    damaged_line: int | None = None

    @cached_property
    def opening(self) -> str:
        """The head as text."""
        text = _tidy(self.head.decode(encoding_of(self.head), "replace"))
        return text.replace("\r\n", "\n").replace("\r", "\n")

    @property
    def is_binary(self) -> bool:
        return len(re.findall("[\0-\x08\x0e-\x1a]", self.opening[:4096])) > len(self.opening[:4096]) / 20

    def whole(self) -> bytes:
        return read_whole(self.name, self.stream)

    def decoded(self) -> Iterator[str]:
        """The text as written, cut anywhere. The first block that is not ASCII settles the encoding."""
        encoding, line = None, 1
        decoder = codecs.getincrementaldecoder(UTF8)()
        while data := self.stream.read(limits.PIECE):
            data += self.stream.readline(min(limits.PIECE, limits.MB))
            settles = not (encoding or data.isascii())
            if settles:
                encoding = encoding_of(data)
                decoder = codecs.getincrementaldecoder(encoding)()
            state = decoder.getstate()
            try:
                text = decoder.decode(data, final=len(data) < limits.PIECE)
            except UnicodeError:
                decoder.setstate(state)
                decoder.errors = "replace"
                text = decoder.decode(data, final=len(data) < limits.PIECE)
                self.damaged_line = line + text.count("\n", 0, text.find("\ufffd"))
                self.note(
                    "Some characters are not encoded like the rest and were left out, first at line "
                    f"{self.damaged_line}. Export the file again, or mend them and save it as UTF-8."
                )
            if settles and is_guess(str(encoding)):
                words = " ".join(found[0] for found in islice(re.finditer(_FOREIGN_WORD, text), 3))
                self.note(f"Read as {encoding}. If “{words}” looks wrong, save the file as UTF-8.")
            line += data.count(b"\n")
            yield text

    def blocks(self) -> Iterator[str]:
        """The text, cut anywhere, with every line end as a line feed."""
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        for text in self.decoded():
            yield _tidy(newlines.decode(text))
        if last := newlines.decode("", final=True):
            yield last

    def pieces(self, boundary: str = "") -> Iterator[tuple[int, str, bool]]:
        """The text in pieces, as (first line, text, is the last).

        Each ends with a line feed and what matches the pattern `boundary`.
        """
        up_to_last = re.compile(rf"(?s:.*)\n{boundary}")
        line, rest = 1, ""
        for block in self.blocks():
            if len(rest) >= limits.PIECE and (piece := up_to_last.match(rest)):
                yield line, piece[0], False
                line, rest = line + rest.count("\n", 0, piece.end()), rest[piece.end() :]
            if len(rest) > limits.RECORD:
                raise limits.record_too_large(self.name, line)
            rest += block
        yield line, rest, True

    def paragraphs(self, ignored: str = "```") -> Iterator[tuple[int, list[str]]]:
        """Runs of lines, each with the number of its first. Lines that match `ignored` count as empty."""
        for first, text, _ in self.pieces(r"\n"):
            paragraph: list[str] = []
            for number, line in enumerate([*map(str.strip, text.split("\n")), ""], first):
                if line and not re.match(ignored, line):
                    paragraph.append(line)
                elif paragraph:
                    yield number - len(paragraph), paragraph
                    paragraph = []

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


def read_whole(name: str, stream: IO[bytes]) -> bytes:
    content = bytearray()
    while block := stream.read(limits.PIECE):
        content += block
        if len(content) > limits.WHOLE_FILE:
            raise limits.file_too_large(name)
    return bytes(content)
