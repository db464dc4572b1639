"""The journal keeps a digest in place of each line that holds a secret.

Undo finds such a line again in the file itself. One that has left the file does not come back.
"""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache

from core.store.draft import MemoryFile
from core.text.secrets import Secrets
from core.text.strings import decode, is_utf8
from core.wording import Problem

_MARK = b"<!-- clawdiary:sealed "
_SEAL = re.compile(re.escape(_MARK) + rb"[0-9a-f]{16} -->")
_SEALED_LINE = re.compile(_SEAL.pattern + rb"(?:\r\n|\r|\n)?")
_LINE = re.compile(rb"[^\r\n]+")


@lru_cache(maxsize=32)  # one night edits the same few files again and again
def secret_lines(content: bytes, name: str, known: frozenset[bytes] = frozenset()) -> frozenset[bytes]:
    """Return the lines that hold a secret. A file that is not UTF-8 counts as one line."""
    if not is_utf8(content):
        lines = decode(content).splitlines()
        return frozenset([content] if Secrets(known).clean_lines(lines, name) != lines else [])
    raw = content.splitlines()
    lines = [line.decode() for line in raw]
    cleaned = Secrets(known).clean_lines(lines, name)
    return frozenset(data for data, line, clean in zip(raw, lines, cleaned, strict=True) if line != clean)


def seal(content: bytes | None, secret: Collection[bytes]) -> bytes | None:
    if not (content and secret):
        return content
    if content in secret:
        return _seal_of(content)
    return _LINE.sub(lambda line: _seal_of(line[0]) if line[0] in secret else line[0], content)


def is_sealed(content: bytes | None) -> bool:
    return _MARK in (content or b"")


def lines_by_seal(files: Iterable[MemoryFile]) -> dict[bytes, bytes]:
    """Index the lines of all the files that an operation changed, since it may have moved one between them."""
    lines: dict[bytes, bytes] = {}
    for file in files:
        with suppress(Problem):
            current = file.read() or b""
            lines |= {_seal_of(line): line for line in (current, *current.splitlines())}
    return lines


def unseal(content: bytes | None, lines: Mapping[bytes, bytes]) -> bytes | None:
    """Put the lines back. A seal whose line no file holds any more stays a seal."""
    return content and _SEAL.sub(lambda match: lines.get(match[0], match[0]), content)


def without_seals(content: bytes | None) -> bytes | None:
    return content and _SEALED_LINE.sub(b"", content)


def _seal_of(line: bytes) -> bytes:
    return _MARK + hashlib.blake2b(line, digest_size=8).hexdigest().encode() + b" -->"
