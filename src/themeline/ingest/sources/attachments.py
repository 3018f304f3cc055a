"""The PDF and text files that a plain table names in its `file` column."""

import posixpath
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import polars as pl

from themeline.ingest.sources import limits
from themeline.ingest.sources.document import Document, read_whole
from themeline.ingest.sources.encoding import encoding_of
from themeline.ingest.sources.unpacking import documents

_FILES_AT_ONCE = 1000
_PDFIUM = threading.Lock()  # PDFium is not thread-safe


def with_files(document: Document, rows: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """The rows, with the text of the files that they name."""
    if rows.schema.get("file") != pl.String or not rows["file"].count():
        yield rows
        return
    fetch = _on_disk if document.name == document.origin.name else _in_archive
    for part in rows.iter_slices(_FILES_AT_ONCE):
        texts = {
            value: _text_of(content) for value, content in fetch(document, set(part["file"].drop_nulls()))
        }
        for line, value in part.select("line", "file").drop_nulls().iter_rows():
            if not texts.get(value):
                reason = (
                    "holds no text that can be read"
                    if value in texts
                    else "is missing or outside the table's folder"
                )
                document.unread.setdefault(reason, []).append(line)
        yield part.with_columns(
            text=pl.coalesce(pl.Series(map(texts.get, part["file"]), dtype=pl.String), "text")
        )


def locate(folder: Path | None, value: str) -> Path | None:
    """The file meant, if it lies within the table's folder.

    A data frame has no folder. It may name any file that is called a PDF or a text file.
    """
    try:
        path = ((folder or Path()) / _slashed(value)).resolve()
        allowed = path.is_relative_to(folder.resolve()) if folder else path.suffix.lower() in (".pdf", ".txt")
        return path if allowed and path.is_file() else None
    except (OSError, RuntimeError, ValueError):
        return None


def _on_disk(document: Document, values: set[str]) -> Iterator[tuple[str, bytes]]:
    table = document.origin.path
    for value in values:
        if path := locate(table and table.parent, value):
            with suppress(OSError), path.open("rb") as file:
                yield value, read_whole(value, file)


def _in_archive(document: Document, values: set[str]) -> Iterator[tuple[str, bytes]]:
    """One more pass over the archive, since a compressed tar file cannot be read out of order."""
    folder = posixpath.dirname(document.name)
    wanted = defaultdict(list)
    for value in values:
        wanted[posixpath.normpath(posixpath.join(folder, _slashed(value)))].append(value)
    for member in documents(document.origin):
        if member.name in wanted and member.name.startswith(folder + "/"):
            document.attached.add(member.name)
            content = member.whole()
            yield from ((value, content) for value in wanted[member.name])


def _slashed(value: str) -> str:
    return value.strip().replace("\\", "/")


def _text_of(content: bytes) -> str | None:
    """None for a scan without text, a damaged or locked PDF, or a file of another kind."""
    if b"%PDF-" in content[:1024]:
        text = _pdf_text(content)
    else:
        text = content.decode(encoding_of(content), "replace")
        text = "" if "\0" in text[:1024] else text
    return text.replace("\r\n", "\n").replace("\r", "\n") if text.strip() else None


def _pdf_text(content: bytes) -> str:
    import pypdfium2

    pages, size = [], 0
    with _PDFIUM:
        try:
            with pypdfium2.PdfDocument(content) as pdf:
                for page in pdf:
                    pages.append(page.get_textpage().get_text_range())
                    page.close()
                    if (size := size + len(pages[-1])) > limits.RECORD:
                        break
        except pypdfium2.PdfiumError:
            return ""
    return "\n".join(pages)
