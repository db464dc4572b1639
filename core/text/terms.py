"""The terms under which a text is indexed: word stems, and Chinese characters alone and in pairs."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from operator import add

from core.text import stems
from core.text.strings import CJK, simplified

VERSION = f"2:{stems.VERSION}"  # an index made with other terms is rebuilt
JOINERS = "._-/:@+#"  # these stand inside a term

_UNSPACED = f"{CJK}\u3040-\u30ff\u0e00-\u0e7f\uac00-\ud7af"
_LETTERS = rf"[^\W_{_UNSPACED}]"
_PIECE = re.compile(
    rf"(?P<run>[{_UNSPACED}]+)|{_LETTERS}+(?:[._/:@-]{_LETTERS}+)*(?:\+\+|#)?|[\u2600-\u27bf\U0001f300-\U0001faff]"
)
_PART = re.compile(r"\d+|[^\W\d_]+")
_CONTRACTION = re.compile(r"(?<=[a-z])(?:n['’]t|['’](?:s|m|re|ve|ll|d))\b", re.ASCII)
_ACCENT = re.compile("[\u0300-\u036f]")
_LONGEST_WORD = 80
PARTICLES = frozenset("的了吗呢吧啊呀嘛哦是我你")
_COMMON = frozenset(
    """a about after all also am an and any are as at be been before being both but by ca can could did do does doing
    done each for from had has have having he her hers him his how i if in into is it its just me my of on or our she
    should so some such than that the their them then there these they this those to too us very was we were what when
    where which while who whom whose why will with wo would you your""".split()
)
_IRREGULAR = {
    form: forms[0]
    for forms in map(
        str.split,
        """become became; begin began begun; break broke broken; bring brought; build built; buy bought;
        catch caught; child children kid kids; choose chose chosen; come came; draw drew drawn; drink drank;
        drive drove driven; eat ate eaten; fall fell fallen; father dad; feel felt; find found; fly flew flown;
        forget forgot forgotten; get got gotten; give gave given; go went gone; grow grew grown; hear heard; hold held;
        keep kept; know knew known; lead led; lose lost; make made; meet met; mother mom mum; pay paid;
        person people; photo photos pic pics picture pictures photograph; ride rode; run ran; say said; see saw seen;
        sell sold; send sent; sing sang sung; sleep slept; speak spoke spoken; spend spent; swim swam; take took taken;
        teach taught; tell told; think thought; throw threw thrown; wake woke; wear wore worn; win won;
        write wrote written""".split(";"),
    )
    for form in forms[1:]
}


def plain(text: str) -> str:
    """In lower case, simplified, at half width and without accents."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", simplified(text)))).casefold()


def pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Each word or unspaced run of a plain text, and whether it is such a run."""
    for found in _PIECE.finditer(_CONTRACTION.sub("", text)):
        yield found[0], bool(found["run"])


def pairs(run: str) -> list[str]:
    return list(map(add, run, run[1:]))


def terms_of(text: str) -> tuple[list[str], int]:
    """Also its length in words, of which two Chinese characters make one."""
    found: list[str] = []
    halves = 0
    for piece, is_run in pieces(plain(text)):
        if is_run:
            found += [*pairs(piece), *(one for one in piece if one not in PARTICLES)]
            halves += len(piece)
        elif forms := word_terms(piece):
            found += forms
            halves += 2
    return found, (halves + 1) // 2


@lru_cache(maxsize=20_000)
def word_terms(word: str) -> tuple[str, ...]:
    """The whole first, then its parts: `sync_stock.py` is found by `stock` too."""
    if word in _COMMON:
        return ()
    if word.isalpha() and len(word) <= _LONGEST_WORD:
        return (_stem(word),)
    parts = (_stem(part) for part in _PART.findall(word) if part not in _COMMON)
    return tuple(dict.fromkeys(term for term in (word, *parts) if len(term) <= _LONGEST_WORD))


def _stem(word: str) -> str:
    return stems.stem(_IRREGULAR.get(word, word))
