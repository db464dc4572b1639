"""Making a piece of a chat into one plain line of limited length."""

import re
from functools import lru_cache
from pathlib import PurePosixPath

from core.diary.tasks import cues
from core.text.patterns import lazy
from core.text.strings import one_line, width
from core.text.words import CJK, EMOJI, folded, terms_of
from core.wording import Lang

_LINK = lazy(r"\[([^\]\n]{1,200})\]\([^)\s]{1,500}\)")
_URL = lazy(r"https?://(?:[^\s/@]{1,200}@)?(?:www\.)?([\w.:-]+)([!-~]*)", re.ASCII)
_PATH = lazy(r"(?<![\w.:/-])(?:[A-Za-z]:\\|~?/)[\w.@-]+(?:[\\/][\w.@-]+){2,}[\\/]?", re.ASCII)
_A_NAME = lazy(r"[A-Za-z]{2,15}(?:[-_][A-Za-z]{2,15}){0,3}")
_MARKS = lazy(
    rf"\*\*+(?!/)|`+|~~|^ *_|_ *$|^\W*\.\.\."
    rf"|(?<!\S)\*(?=\S)|(?<=\S)\*(?!\S)|[{EMOJI}\u2300-\u23ff\u2b50\ufe0f\u200d\u20e3]"
)
_SPACE_IN_CHINESE = lazy(r" +(?=[，。：；！？])|(?<=[，。：；！？]) +")
_PAUSE = lazy(
    rf"[，；。！？：、（]|[,;:.!?] | [-–—(]|——|(?<=[{CJK}])[, ](?=[{CJK}])"
    r"| (?:and|but|so|that|which|because|then) "
)
# Chinese has no spaces, so a word is known to end only before Latin text, or beside a word of grammar.
_WORD_END = lazy(
    rf" |(?<=[{CJK}])(?=[!-~])|(?<=[!-~])(?=[{CJK}])"
    r"|(?<=[的了])(?!解)|(?=[把给让和并或]|然后|就是|可以)"
)
_ALL_QUOTED = lazy('["“「]([^"“”「」]+)["”」]')
_PAIRS = list(zip("(（“「《【[", ")）”」》】]", strict=True))
_EDGES = " ，。：；！、,;:!-–—～→"


def plain_line(text: str) -> str:
    """Return the text without Markdown or emoji, and with addresses and long paths cut down to a name."""
    if "](" in text:
        text = _LINK.sub(r"\1", text)
    if "/" in text or "\\" in text:
        text = _URL.sub(_name_of_address, text)
        text = _PATH.sub(lambda path: PurePosixPath(path[0].replace("\\", "/")).name, text)
    text = one_line(_MARKS.sub("", text))
    return trimmed(text if text.isascii() or " " not in text else _SPACE_IN_CHINESE.sub("", text))


@lru_cache(maxsize=256)  # a line is counted, weighed, and compared with others
def terms_in(line: str) -> tuple[frozenset[str], int]:
    """Return the line's terms, and its length in words."""
    terms, length = terms_of(line, singles=False)
    return frozenset(terms), length


def trimmed(text: str) -> str:
    text = text.strip(_EDGES).rstrip(".~ ")
    return quoted[1] if (quoted := _ALL_QUOTED.fullmatch(text)) else text


def capitalised(text: str) -> str:
    """Begin with a capital, unless the first word may be a name such as `gog.json`."""
    is_a_word = text.isascii() and text.partition(" ")[0].replace("'", "").isalpha()
    return text[:1].upper() + text[1:] if is_a_word else text


def fitted(text: str, most: int, lang: Lang) -> str:
    """Cut the text to its limit: after a clause if enough is left, and else between two words."""
    limit = most
    while lang == "en" and width(text[:limit]) > most:
        limit -= 1
    if len(text) <= limit:
        return text
    for breaks, ending in (_PAUSE, ""), (_WORD_END, "…"):
        for place in reversed([found.start() for found in breaks.finditer(text, limit * 2 // 5, limit + 8)]):
            if place < limit and _is_balanced(text[:place]) and not cues.DANGLES.search(trimmed(text[:place])):
                return trimmed(text[:place]) + ending
    return trimmed(re.sub(r"[!-~]+$", "", text[: limit - 1])) + "…"


def _is_balanced(text: str) -> bool:
    return text.count('"') % 2 == 0 and all(text.count(opening) <= text.count(closing) for opening, closing in _PAIRS)


def _name_of_address(address: re.Match[str]) -> str:
    path = address[2].partition("?")[0]
    name = PurePosixPath(path).name
    return f"{name} " if _A_NAME.fullmatch(name) else f"{address[1]} "


def without_address(text: str) -> str:
    """Take away "Boss," or "Done —" at the start, and "…, boss" at the end."""
    start = lead.end() if (lead := cues.ADDRESS_BEFORE.match(folded(text))) else 0
    return capitalised(trimmed(cues.ADDRESS_AFTER.sub("", text[start:])))
