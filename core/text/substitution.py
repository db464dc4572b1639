"""Changing one part of a line, as in "change the port to 8080", while the rest of it stays."""

import re

from core.text.overlap import share, subjects
from core.text.strings import width
from core.text.words import folded

_RESTATES = 0.3  # of the line's subjects
_SENTENCE_WIDTH = 12
# A new value takes the place of the line's only value of its kind.
_KINDS = (
    r"[\w.+-]+@[\w.-]*\w",
    r"https?://[!-~]+",
    r"(?:周|星期|礼拜)[一二三四五六日天]|\b(?:mon|tues|wednes|thurs|fri|satur|sun)days?\b",
    r"(?:[早晚]上|[上中下]午)? ?(?:\d\d?|[一二两三四五六七八九十]+) ?点(?:半|\d\d分?)?"
    r"|\d\d?(?::\d\d)? ?[ap]m\b|\d\d?:\d\d",
    r"\d+(?:[.:-]\d+)*",
    r"[a-z][a-z0-9._/-]*",
)
_COPULA = r"(?: ?(?:是|为|叫|在|用|:|：|=)| (?:is|are)\b) ?"
_STATED = rf"{_COPULA}([^,，。;；]+?)(?=[,，。;；]|\.?$)"
_LONGEST_VALUE = 3  # Chinese characters


def substituted(line: str, old: str, new: str, about: str = "") -> str | None:
    """Return the line with `new` in it, or None if its place is unclear.

    `old` is what goes, or the name of what changes. `about` holds further words that only say which line is meant.
    """
    text, wanted = folded(line), folded(old)
    found = re.search(_loosely(wanted), text) if wanted else None
    rest = text.replace(found[0], " ") if found else text
    if width(new) >= _SENTENCE_WIDTH and share(subjects(rest), subjects(new)) >= _RESTATES:
        return new
    name = found or (re.search(_loosely(folded(about)), text) if about else None)
    value = re.compile(_STATED).match(text, name.end()) if name else None
    kind = next((kind for kind in _KINDS if re.fullmatch(kind, folded(new), re.ASCII)), None)
    values = list(re.finditer(kind, text, re.ASCII)) if kind else []
    values = [one for one in values if one[0].strip() not in folded(f"{old} {about}")]
    if found and kind and not value and re.fullmatch(kind, wanted, re.ASCII):
        start, end = found.span()
    elif len(values) == 1:
        start, end = values[0].end() - len(values[0][0].lstrip()), values[0].end()
    elif values[1:] and kind != _KINDS[-1] and not value:
        return None
    elif value:
        start, end = value.span(1)
    elif found:
        start, end = found.span()
    elif _is_a_value(new) and len(stated := list(re.finditer(_STATED, text))) == 1:
        start, end = stated[0].span(1)
    else:
        return new if width(new) >= _SENTENCE_WIDTH else None
    return line[:start] + new + line[end:]


def corrected(line: str, new: str) -> str:
    """Return the line after "that should be `new`", or nothing if `new` is a scrap with no clear place in it."""
    is_a_value = _is_a_value(new) or any(re.fullmatch(kind, folded(new), re.ASCII) for kind in _KINDS)
    if not is_a_value or _is_a_value(line):
        return new
    changed = substituted(line, "", new)
    return changed if changed and changed != new else ""


def _is_a_value(text: str) -> bool:
    """Whether it is a word or a name, and too little for a note."""
    return bool(re.fullmatch(r"\S+(?: [A-Z]\S*)?", text) if text.isascii() else len(text) <= _LONGEST_VALUE)


def _loosely(words: str) -> str:
    """Return a pattern for the words with any spacing, that does not match within a longer word or number."""
    body = " ?".join(map(re.escape, words.replace(" ", "")))
    start = "(?<![a-z0-9])" if words[0].isascii() else ""
    return start + body + ("(?![a-z0-9])" if words[-1].isascii() else "")
