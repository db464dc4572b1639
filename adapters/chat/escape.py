"""Keeping remembered text as text. Marks become their full-width twins, so no length changes."""

import re

_TWINS = str.maketrans("<@(*_~|[]#>+=-.)`&$:\\", "＜＠（＊＿～｜［］＃＞＋＝－．）｀＆＄：＼")
# Mentions, QQ's and Discord's clickable commands, and links that hide their address.
_ACTIVE = re.compile(r"<(?=[@#/:!a-z]|\s+(?:at|qqbot)\b)|@(?=everyone|here|_?all\b|_user|所有人|全体)|(?<=\])\(", re.I)
_CODE_OR_MARKUP = re.compile(r"(```[\s\S]*?```|`[^`\n]+`)|\*+|_{2,}|(?<!\w)_(?=\S)|~{2,}|\|{2,}")
# Whole code in a line; or else a stray backtick, an escape, an entity, a formula, or emphasis.
_CODE_OR_INLINE = re.compile(
    r"((?<![`\\])`[^`\n]+`(?!`))|`+|\\(?=[!-/:-@\[-`{-~]|$)|&(?=#?\w+;)|\$(?=.*\$)|\*+|_{2,}|(?<!\w)_(?=\S)|~{2,}", re.M
)
# What makes a line a heading, a quotation, a rule, a list, a table or a link's definition.
_BLOCK = re.compile(r"^([ \t]*)(#|>|[-+=](?=[-=| :\t]|$)|\||:(?=-)|\d{1,9}[.)](?=\s|$)|\[(?=.*\]:))", re.M)
_LINK_SHAPE = re.compile(r"(?:\[([^\[\]\n]*))?\](?=\s*[(（])")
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


def as_typed(text: str) -> str:
    """Return text that shows as typed in Markdown that has no escapes to rely on. Code within a line stays code."""
    text = _CODE_OR_INLINE.sub(lambda match: match[1] or match[0].translate(_TWINS), inert(text))
    text = re.sub(r"^([ \t]*)- ", r"\1• ", text, flags=re.M)
    return _BLOCK.sub(lambda match: match[1] + match[2].translate(_TWINS), text)


def without_link_shapes(text: str) -> str:
    """Change square brackets that come before a round one, however far. QQ refuses such Markdown as a bad link."""
    return _LINK_SHAPE.sub(lambda match: "］" if match[1] is None else f"［{match[1]}］", text)


def without_links_and_numbers(text: str) -> str:
    """Leave out what content filters trip on: addresses, e-mail, and anything like a telephone number."""
    return _LINKS_AND_NUMBERS.sub("[…]", text)
