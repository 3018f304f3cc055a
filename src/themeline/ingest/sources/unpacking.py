"""The documents within a file: through compression and archives, with nothing written to disk."""

import bz2
import gzip
import io
import lzma
import posixpath
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

from themeline.core.errors import ThemelineError
from themeline.ingest.sources import limits
from themeline.ingest.sources.document import Document
from themeline.ingest.sources.inputs import Input, printable

_DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}


@dataclass
class _Expansion:
    """Weighs what came out of a file against what was read of it, so that a bomb is found early."""

    name: str
    file: IO[bytes]
    packed: int = 0
    unpacked: int = 0

    def add(self, size: int) -> None:
        self.unpacked += size
        self.expect(0)

    def expect(self, size: int) -> None:
        self.packed = max(self.packed, self.file.tell())
        if self.unpacked + size > limits.EXPANSION_ALLOWANCE + limits.EXPANSION_RATIO * self.packed:
            raise limits.expands_too_far(self.name)


class _Unpacked(io.RawIOBase):
    def __init__(self, name: str, stream: IO[bytes], expansion: _Expansion | None) -> None:
        self._name, self._stream, self._expansion = name, stream, expansion

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _damage_named(self._name):
            block = self._stream.read(min(len(buffer), limits.PIECE))
        if self._expansion:
            self._expansion.add(len(block))
        buffer[: len(block)] = block
        return len(block)


def documents(source: Input) -> Generator[Document, None, None]:
    """Each must be read before the next is asked for. A data frame has one, with no content."""
    if source.path is None:
        yield Document(source.name, b"", io.BytesIO(), None, source)
        return
    try:
        file = io.BufferedReader(io.FileIO(source.path), limits.MB)
    except OSError as error:
        raise ThemelineError(f"{source.name} cannot be opened: {error.strerror}.") from error
    with file:
        whole = Document(source.name, file.peek(), file, source.path, source)
        yield from _within(whole, _Expansion(source.name, file), 0)


def _within(document: Document, expansion: _Expansion, depth: int) -> Iterator[Document]:
    for inner in _unpacked(document, expansion):
        if inner is document:
            yield inner
        elif depth < limits.PACKING_DEPTH:
            yield from _within(inner, expansion, depth + 1)
        else:
            raise ThemelineError(
                f"{document.name} is packed more than the limit of {limits.PACKING_DEPTH} layers deep. "
                "Unpack it first."
            )


def _unpacked(document: Document, expansion: _Expansion) -> Iterator[Document]:
    """What lies one layer down, or the document itself."""
    for magic, decompress in _DECOMPRESSORS.items():
        if re.match(magic, document.head):
            with decompress(document.stream) as stream:
                yield _opened(document.name, stream, expansion, document.origin)
            return
    with _damage_named(document.name):
        if document.head.startswith((b"PK\3\4", b"PK\5\6")):
            yield from _zip_members(document, expansion)
        elif document.head[257:263] in (b"ustar\0", b"ustar "):
            yield from _tar_members(document, expansion)
        else:
            yield document


def _zip_members(document: Document, expansion: _Expansion) -> Iterator[Document]:
    if not document.path:
        document.stream = io.BytesIO(document.whole())
    with zipfile.ZipFile(document.stream) as archive:
        expansion.expect(sum(member.file_size for member in archive.infolist()))
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # an office document
            document.stream.seek(0)
            yield document
            return

        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            if not member.is_dir():
                with archive.open(member) as stream:
                    yield _opened(_member_name(document, member.filename), stream, expansion, document.origin)


def _tar_members(document: Document, expansion: _Expansion) -> Iterator[Document]:
    with tarfile.open(fileobj=document.stream, mode="r|") as archive:
        for member in archive:
            if member.isfile() and (stream := archive.extractfile(member)):
                # Only a sparse member gives more than it takes of the archive.
                meter = expansion if member.issparse() else None
                yield _opened(_member_name(document, member.name), stream, meter, document.origin)
        # tarfile takes a cut or damaged header for the end. A true end is a block of zeros.
        ended = archive.fileobj.tell() - archive.offset == tarfile.BLOCKSIZE
        while block := archive.fileobj.read(limits.MB):
            ended &= not block.strip(b"\0")
        if not ended:
            raise EOFError("the archive breaks off")


def _member_name(archive: Document, name: str) -> str:
    return f"{archive.name}/{printable(posixpath.normpath(name)).lstrip('/')}"


def _opened(name: str, stream: IO[bytes], expansion: _Expansion | None, origin: Input) -> Document:
    buffered = io.BufferedReader(_Unpacked(name, stream, expansion), limits.MB)
    return Document(name, buffered.peek(), buffered, None, origin)


@contextmanager
def _damage_named(name: str) -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError) as error:
        raise ThemelineError(
            f"{name} is truncated or damaged ({error}). Download or pack it again."
        ) from error
    except RuntimeError as error:  # zipfile's word for a password or an unknown method
        raise ThemelineError(f"{name} is encrypted or packed in an unusual way. Unpack it first.") from error
