"""Small operations on text that every part needs."""

import codecs
import hashlib
import math
import re
import string
from contextlib import suppress

from core.text.patterns import lazy

# Terminal colours, controls, zero-width spaces, direction overrides and lone surrogates. The joiner inside emoji stays.
_INVISIBLE = lazy(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
_DIGITS = dict(zip("零一二三四五六七八九两", (*range(10), 2), strict=True))
_TENS = {"十": 10, "百": 100, "千": 1000}
_LETTERS_AND_SPACE = f"{string.ascii_letters} ".encode()


def visible(text: str) -> str:
    if text.isprintable():
        return text
    return _INVISIBLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def width(text: str) -> int:
    """Count a Chinese character as two, which is about how much more it says."""
    return (len(text) + len(text.encode(errors="replace"))) // 2


def cut(text: str, limit: int) -> str:
    """Cut the text short, but never through a word, since half a key would no longer look like one."""
    return text if len(text) <= limit else re.sub(r"^[!-~]+", "", text[limit - 1 :: -1])[::-1]


def chinese_number(digits: str) -> int:
    total = digit = 0
    for mark in digits:
        if mark in _TENS:
            total, digit = total + (digit or 1) * _TENS[mark], 0
        else:
            digit = digit * 10 + _DIGITS[mark]
    # 一百五 is 150.
    return total + digit * (_TENS[digits[-2]] // 10 if len(digits) > 1 and digits[-2] in _TENS else 1)


def md5(text: str) -> str:
    return hashlib.md5(text.encode(errors="replace"), usedforsecurity=False).hexdigest()


def decode(data: bytes) -> str:
    """Read text as editors save it: UTF-16 with a mark, UTF-8, or Chinese Windows' GB18030. Never write it back."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    for encoding in "utf-8-sig", "gb18030":
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    return data.decode("utf-8-sig", errors="replace")


def is_utf8(data: bytes) -> bool:
    try:
        return "\0" not in data.decode()  # UTF-16 without a mark can be valid UTF-8
    except UnicodeDecodeError:
        return False


def cause_of(error: BaseException) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error) or type(error).__name__


def tokens(text: str) -> int:
    """Estimate a model's tokens. It errs high for common tokenizers, since budgets are limits."""
    data = text.encode(errors="replace")
    plain = len(text.encode("ascii", errors="ignore"))
    letters = len(data) - len(data.translate(None, _LETTERS_AND_SPACE))
    return math.ceil(letters / 3.5 + (plain - letters) * 0.75 + (len(data) - plain) / 2.2)


def characters(text: str) -> int:
    """Count characters as the host does: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2
