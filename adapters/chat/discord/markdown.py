"""Keeping text as text in Discord's Markdown. Marks become their full-width twins."""

import re

_TWINS = str.maketrans("*_~|`#>", "＊＿～｜｀＃＞") | {ord("\\"): "\\\\"}  # a Windows path stays fit to copy
_CODE = r"```[\s\S]+?```|(?<!`)`[^`\n]+`(?!`)"
_LINK = r"https?://[^\s*|`\\<>]++"
_INLINE = r"[*`]|_{2,}|(?<![A-Za-z0-9])_(?=\S)|~{2,}|\|{2,}|\\(?![A-Za-z0-9])"
# A heading, small print or a quotation, which may also open a list's item.
_BLOCK = r"^[ \t]*+(?:(?:-|\d++\.) ++)*+(?:#{1,3}|-#|>|>>>)(?= )"
_MARKUP = re.compile(rf"({_CODE}|{_LINK})|{_BLOCK}|{_INLINE}", re.MULTILINE)
_NUMBER = re.compile(r"^(\d{1,9})\. ", re.MULTILINE)


def as_typed(text: str) -> str:
    """Return text that shows as it was typed. Code and links are left as they are."""
    return _MARKUP.sub(lambda match: match[1] or match[0].translate(_TWINS), text)


def with_own_numbers(text: str) -> str:
    """Discord counts a list's items by itself, and would show 1 and 3 as 1 and 2. Such lines are made no list."""
    numbers = [int(number) for number in _NUMBER.findall(text)]
    if not numbers or numbers == list(range(numbers[0], numbers[0] + len(numbers))):
        return text
    return _NUMBER.sub("\\1.\N{NO-BREAK SPACE}", text)
