"""The tokeniser: folding a text, and splitting it into words and into the terms under which it is found.

`words` keeps every word, and its output must never change, since `state.db` stores digests of it. Terms are for
finding: stems and pairs of Chinese characters, without the commonest words. Raise `TERMS_VERSION` when they change.
"""

import re
import threading
import unicodedata
from collections.abc import Callable, Collection, Iterator
from functools import cache, lru_cache
from itertools import count, filterfalse
from operator import add

import Stemmer

from core.text.patterns import lazy
from core.text.strings import md5

TERMS_VERSION = f"2:{Stemmer.version()}"  # an index made with other terms is rebuilt
CJK = "\u3400-\u4dbf\u4e00-\u9fff"
EMOJI = "\u2600-\u27bf\U0001f300-\U0001faff"
# Punctuation between ASCII letters or digits belongs to the word: 1.5 is not 15, and a/b is not ab.
ASCII_WORD = r"[a-z0-9]+(?:[./:_@-][a-z0-9]+)*"
JOINERS = "._-/:@+#"  # these stand inside a term

_WORD = lazy(rf"{ASCII_WORD}[+#%]*|[^\W_]|[<>=≤≥{EMOJI}]")
_UNSPACED = f"{CJK}\u3040-\u30ff\u0e00-\u0e7f\uac00-\ud7af"
_LETTERS = rf"[^\W_{_UNSPACED}]"
# Each of these wide classes is slow to compile, so it is written once.
_PIECE = lazy(rf"([{_UNSPACED}]+)|((?![._/:@-])(?:[._/:@-]?{_LETTERS}++)++(?:\+\+|#)?|[{EMOJI}])")
_ASCII_PIECE = lazy(r"()([a-zA-Z0-9]++(?:[._/:@-][a-zA-Z0-9]++)*+(?:\+\+|#)?)")  # the same, but quicker
_PART = lazy(r"\d+|[^\W\d_]+")
_CONTRACTION = lazy(r"(?<=[a-z])(?:n['’]t|['’](?:s|m|re|ve|ll|d))\b", re.ASCII)
_ACCENT = lazy("[\u0300-\u036f]")
_LONGEST_WORD = 80
PARTICLES = frozenset("的了吗呢吧啊呀嘛哦是我你")
_STOP_WORDS = frozenset(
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
_HAN = range(0x3400, 0xA000)
# The whole table takes longer to build than a search does, so the first short texts go without it.
_SHORT, _CONVERSIONS_WITHOUT_TABLE = 1000, 400
_conversions = count()
_stemmers = threading.local()  # a stemmer cannot be shared between threads


def simplified(text: str) -> str:
    """Return the text in simplified characters, for matching only. Each character keeps its position."""
    if text.isascii():
        return text
    if len(text) < _SHORT and next(_conversions) < _CONVERSIONS_WITHOUT_TABLE:
        return text.translate(_simpler_forms({sign for sign in text if ord(sign) in _HAN}))
    table, traditional = simplified_characters()
    return text.translate(table) if traditional.search(text) else text  # looking is many times quicker


def folded(text: str) -> str:
    """Return the text as patterns expect it: simplified, in lower case, with straight apostrophes. Positions hold."""
    lower = text.lower()
    if len(lower) != len(text):  # İ becomes two characters
        lower = "".join(character.lower()[0] for character in text)
    return simplified(lower)


def plain(text: str) -> str:
    """Fold the text for terms: as `folded`, but also at half width and without accents, so positions may shift."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", simplified(text)))).casefold()


@cache
def simplified_characters() -> tuple[dict[int, str], re.Pattern[str]]:
    """Return the table for all characters, and a pattern that finds those in it."""
    table = _simpler_forms(list(map(chr, _HAN)))
    return table, re.compile(f"[{''.join(map(chr, table))}]")


def _simpler_forms(characters: Collection[str]) -> dict[int, str]:
    """Map single characters, since OpenCC's phrases would fold a search word differently from its sentence."""
    converted = _converter()("\n".join(characters)).split() if characters else []
    table = {ord(old): new for old, new in zip(characters, converted, strict=True) if old != new}
    return table | str.maketrans({"著": "着", "妳": "你", "’": "'"})


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


def words(text: str) -> list[str]:
    """Return lower-case words and single simplified characters, without spacing or punctuation."""
    return _words_as_written(simplified(text))


def _words_as_written(text: str) -> list[str]:
    # This is NFKC, which takes ten times as long over Chinese when it is asked for by that name.
    return _WORD.findall(unicodedata.normalize("NFC", unicodedata.normalize("NFKD", text)).casefold())


def has_words(text: str, least: int) -> bool:
    """Whether it has at least so many words. Its start nearly always settles that."""
    return len(words(text[: 4 * least])) > least or len(words(text)) >= least


def spaced(text: str) -> str:
    """Join its words with a space on either side, so that one such text is in another only as whole words."""
    return f" {' '.join(words(text))} "


@lru_cache(maxsize=8192)  # an item is asked for its fingerprint at every step
def fingerprint(text: str) -> str:
    """Return a digest that ignores case, width, spacing and punctuation."""
    return md5(" ".join(_words_as_written(text)))


def stem(word: str) -> str:
    if not hasattr(_stemmers, "english"):
        _stemmers.english = Stemmer.Stemmer("english")
    return str(_stemmers.english.stemWord(word))


def pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Yield each word or unspaced run of a plain text, and whether it is such a run."""
    return ((run or word, bool(run)) for run, word in _runs_and_words(text))


def _runs_and_words(text: str) -> list[tuple[str, str]]:
    if "'" in text or "’" in text:
        text = _CONTRACTION.sub("", text)
    return (_ASCII_PIECE if text.isascii() else _PIECE).findall(text)


def pairs(run: str) -> list[str]:
    return list(map(add, run, run[1:]))


def terms_of(text: str, *, singles: bool = True) -> tuple[list[str], int]:
    """Return the text's terms, and its length in words, of which two Chinese characters make one.

    Without `singles`, a character is a term only where it stands alone, which halves the terms of Chinese.
    """
    terms: list[str] = []
    halves = 0
    for run, word in _runs_and_words(plain(text)):
        if run:
            terms += map(add, run, run[1:])
            if singles or len(run) == 1:
                terms += filterfalse(PARTICLES.__contains__, run)
            halves += len(run)
        elif forms := word_terms(word):
            terms += forms
            halves += 2
    return terms, (halves + 1) // 2


@lru_cache(maxsize=20_000)
def word_terms(word: str) -> tuple[str, ...]:
    """Return a word's term and then those of its parts: `sync_stock.py` is found by `stock` too."""
    if word in _STOP_WORDS:
        return ()
    if word.isalpha() and len(word) <= _LONGEST_WORD:
        return (base_form(word),)
    parts = (base_form(part) for part in _PART.findall(word) if part not in _STOP_WORDS)
    return tuple(dict.fromkeys(term for term in (word, *parts) if len(term) <= _LONGEST_WORD))


def base_form(word: str) -> str:
    return stem(_IRREGULAR.get(word, word))
