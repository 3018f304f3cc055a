"""The PDF and text files that a plain table names in its `file` column."""

import threading
from pathlib import Path

from themeline.sources import limits
from themeline.sources.document import encoding_of, read_whole

_PDFIUM = threading.Lock()  # PDFium is not thread-safe


def locate(folder: Path | None, value: str) -> Path | None:
    """The file meant, if it lies within the table's folder.

    A data frame has no folder. It may name any file that is called a PDF or a text file.
    """
    try:
        path = ((folder or Path()) / value.replace("\\", "/")).resolve()
        allowed = path.is_relative_to(folder.resolve()) if folder else path.suffix.lower() in (".pdf", ".txt")
        return path if allowed and path.is_file() else None
    except (OSError, RuntimeError, ValueError):
        return None


def read_beside(folder: Path | None, value: str) -> bytes | None:
    if not (path := locate(folder, value)):
        return None
    try:
        with path.open("rb") as file:
            return read_whole(value, file)
    except OSError:
        return None


def text_of(content: bytes) -> str | None:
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
