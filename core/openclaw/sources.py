"""A transcript as a stream of lines, whichever store holds it."""

import io
from collections.abc import Callable, Iterator
from typing import IO

import zstandard
from msgspec import Struct

from core.openclaw.speakers import Session
from core.wording import Message

MAX_LINE = 16 * 1024 * 1024
_CHUNK = 64 * 1024
READ_ERRORS = (OSError, zstandard.ZstdError)  # of one transcript; a database that fails raises `Problem`

Line = bytes | None  # None stands for a line over the limit


class Source(Struct, frozen=True):
    session: Session
    place: str  # unique, and shown to the owner
    stamp: str  # changes when the content does; empty where that cannot be told
    modified: float  # nothing in it was written later
    lines: Callable[[], Iterator[Line]]
    caveat: Message | None = None


def read_lines(stream: IO[bytes]) -> Iterator[Line]:
    while line := stream.readline(MAX_LINE + 2):
        if len(line) <= MAX_LINE or len(line.rstrip(b"\r\n")) <= MAX_LINE:
            yield line
            continue
        while line and not line.endswith(b"\n"):
            line = stream.readline(_CHUNK)
        yield None


def read_zstd_lines(stream: IO[bytes]) -> Iterator[Line]:
    with io.BufferedReader(_Inflating(stream), _CHUNK) as inflated:
        yield from read_lines(inflated)


def inflate_row(blob: bytes, inflater: zstandard.ZstdDecompressor) -> Line:
    """Decompress a row, never past the line limit, whatever size the frame declares."""
    with inflater.stream_reader(blob) as reader:
        data = bytearray()
        while len(data) <= MAX_LINE and (chunk := reader.read(_CHUNK)):
            data += chunk
    return bytes(data) if len(data) <= MAX_LINE else None


class _Inflating(io.RawIOBase):
    """Decompresses an archive. zstandard's own reader accepts a cut-off one, which would pass for a quiet day."""

    _FEED = 512  # one byte can expand 32,000-fold, so this bounds what is held at once

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._frame = zstandard.ZstdDecompressor().decompressobj()
        self._ready = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "memoryview | bytearray") -> int:  # type: ignore[override]
        while not self._ready:
            data = (self._frame.unused_data if self._frame.eof else b"") or self._stream.read(self._FEED)
            if not data:
                if not self._frame.eof:
                    raise zstandard.ZstdError("the archive is cut short")
                return 0
            if self._frame.eof:
                self._frame = zstandard.ZstdDecompressor().decompressobj()
            self._ready = memoryview(self._frame.decompress(data))
        size = min(len(buffer), len(self._ready))
        buffer[:size], self._ready = self._ready[:size], self._ready[size:]
        return size
