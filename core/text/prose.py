"""An agent's reply as plain sentences."""

import re

from core.text.strings import one_line

_CODE = re.compile(r"```[\s\S]*?(?:```|\Z)")
_NOT_PROSE = re.compile(r"\s*(?:[|>#{<]|[-=*_]{3})")
_BULLET = re.compile(r"\A\s*(?:[-*•]|\d+[.、])\s+")
_SENTENCE = re.compile(r".(?:[^。！？.!?\n]++|[.!?]++(?! |$))*+(?:[。！？]++|[.!?]++|$)")


def prose_of(reply: str) -> str:
    """Return the reply on one line, without code, tables, headings, quotations or bullets."""
    lines = (
        _BULLET.sub("", line).replace("**", "")
        for line in _CODE.sub("", reply).split("\n")
        if not _NOT_PROSE.match(line)
    )
    return one_line(" ".join(lines))


def sentences(prose: str) -> list[str]:
    """Split prose into sentences. Joined again, they give the text back."""
    return _SENTENCE.findall(prose)
