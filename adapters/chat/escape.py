"""Keeping remembered text as text. Marks become their full-width twins, so no length changes."""

import re

_TWINS = str.maketrans("<@(*_~|", "＜＠（＊＿～｜")
# Mentions, QQ's and Discord's clickable commands, and links that hide their address.
_ACTIVE = re.compile(r"<(?=[@#/:!a-z]|\s+(?:at|qqbot)\b)|@(?=everyone|here|_?all\b|_user|所有人|全体)|(?<=\])\(", re.I)
_CODE_OR_MARKUP = re.compile(r"(```[\s\S]*?```|`[^`\n]+`)|\*+|_{2,}|(?<!\w)_(?=\S)|~{2,}|\|{2,}")
_LINKS_AND_NUMBERS = re.compile(
    r"[a-z]{2,10}://[!-~]+|(?<![\w.+-])(?:[\w.+-]{1,64}@)?(?:[a-z0-9-]{1,63}\.){1,6}[a-z]{2,10}\b(?:/[!-~]*)?"
    r"|\d{1,3}(?:\.\d{1,3}){3}|(?<![\d-])(?!\d{4}-\d\d-\d\d\b)\d(?:[ -]?\d){4,}",
    re.ASCII | re.IGNORECASE,
)


def inert(text: str) -> str:
    """Return text that can neither mention anybody nor become a command or a hidden link."""
    return _ACTIVE.sub(lambda match: match[0].translate(_TWINS), text)


def without_emphasis(text: str) -> str:
    """Return text that shows as typed where the platform renders Markdown. Code is left as it is."""
    return _CODE_OR_MARKUP.sub(lambda match: match[1] or match[0].translate(_TWINS), text)


def without_links_and_numbers(text: str) -> str:
    """Leave out what content filters trip on: addresses, e-mail, and anything like a telephone number."""
    return _LINKS_AND_NUMBERS.sub("[…]", text)
