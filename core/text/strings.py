"""Small operations on text that every part needs."""

import codecs
import hashlib
import math
import re
import string
import unicodedata
from functools import cache, lru_cache

CJK = "\u3400-\u4dbf\u4e00-\u9fff"

# Terminal colours, controls, zero-width spaces, direction overrides and lone surrogates. The joiner inside emoji stays.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
# Punctuation between ASCII letters or digits belongs to the word: 1.5 is not 15, and a/b is not ab.
_WORD = re.compile(r"[a-z0-9]+(?:[./:_@-][a-z0-9]+)*[+#%]*|[^\W_]|[<>=≤≥\u2600-\u27bf\U0001f300-\U0001faff]")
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


def cut(text: str, limit: int) -> str:
    """Never through a word, since half a key would no longer look like one."""
    return text if len(text) <= limit else re.sub(r"^[!-~]+", "", text[limit - 1 :: -1])[::-1]


def simplified(text: str) -> str:
    """For matching only. Each character keeps its place, so a position found here holds in the text as written."""
    return text if text.isascii() else text.translate(_simplified_characters())


def folded(text: str) -> str:
    """As patterns expect it: simplified, in lower case and with straight apostrophes. Positions hold."""
    lower = text.lower()
    if len(lower) != len(text):  # İ becomes two characters
        lower = "".join(character.lower()[0] for character in text)
    return simplified(lower)


@cache
def _simplified_characters() -> dict[int, str]:
    """Character by character, since OpenCC's phrases would fold a search word differently from its sentence."""
    from opencc import OpenCC

    characters = list(map(chr, range(0x3400, 0xA000)))
    converted = OpenCC("t2s").convert("\n".join(characters)).split("\n")
    table = {ord(old): new for old, new in zip(characters, converted, strict=True) if old != new}
    return table | str.maketrans({"著": "着", "妳": "你", "’": "'"})


def words(text: str) -> list[str]:
    """Lower-case words and single simplified characters, without spacing or punctuation."""
    return _words_as_written(simplified(text))


def _words_as_written(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def has_words(text: str, least: int) -> bool:
    """Its start nearly always settles it."""
    return len(words(text[: 4 * least])) > least or len(words(text)) >= least


def spaced(text: str) -> str:
    """Its words with a space on either side, so that one such text is in another only as whole words."""
    return f" {' '.join(words(text))} "


@lru_cache(maxsize=8192)  # an item is asked for its fingerprint at every step
def fingerprint(text: str) -> str:
    """The same for two texts that differ only in case, width, spacing or punctuation. `state.db` stores these."""
    return md5(" ".join(_words_as_written(text)))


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
    """Text as editors save it: UTF-8, UTF-16 with a mark, or Chinese Windows' own encoding. For reading only."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    for encoding in "utf-8-sig", "gb18030":
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode("utf-8-sig", errors="replace")


def is_utf8(data: bytes) -> bool:
    try:
        return "\0" not in data.decode()  # UTF-16 without a mark can be valid UTF-8
    except UnicodeDecodeError:
        return False


def cause_of(error: BaseException) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error) or type(error).__name__


def tokens(text: str) -> int:
    """An estimate that errs high for common tokenizers, since budgets are limits."""
    data = text.encode(errors="replace")
    plain = len(text.encode("ascii", errors="ignore"))
    letters = len(data) - len(data.translate(None, _LETTERS_AND_SPACE))
    return math.ceil(letters / 3.5 + (plain - letters) * 0.75 + (len(data) - plain) / 2.2)


def characters(text: str) -> int:
    """As the host counts them: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2
