"""A message as the short lines that an excerpt is made of, each with the line that it stands under."""

from collections.abc import Iterator
from textwrap import wrap

from msgspec import Struct

from core.text.patterns import lazy
from core.text.prose import sentences
from core.text.strings import one_line
from core.text.words import EMOJI

_LONGEST = 140  # characters

_DECORATION = lazy(rf"\*\*+(?!/)|^\s*(?:#+ |> |[-*•] )|(?![✅❌✓✗⚠])[{EMOJI}]\ufe0f?")
_HEADING = lazy(r"\s*(?:#+ |\*\*[^*]+\*\*[:：]?\s*$)")
_LISTED = lazy(r"\s*(?:[-*•]|\d+[.、)])\s")
_WORD = lazy(r"[^\W_]")
_TABLE_RULE = lazy(r"\s*\|?[ :]*-[-:| ]*\|[-:| ]*$")


class Line(Struct, frozen=True, eq=False):
    text: str
    number: int  # in its message; the sentences of one line share it
    under: "Line | None"  # its table's header, or else the heading or lead-in above it
    leads_in: bool = False
    is_row: bool = False
    is_code: bool = False
    is_listed: bool = False

    @property
    def asks(self) -> bool:
        return self.text.endswith(("?", "？"))


def lines_of(message: str) -> Iterator[Line]:
    """Yield the lines that hold words, without Markdown's decoration. A long one comes sentence by sentence."""
    raws = message.split("\n")
    under: Line | None = None
    header: Line | None = None
    is_code = False
    for number, (raw, following) in enumerate(zip(raws, [*raws[1:], ""], strict=True)):
        if raw.lstrip().startswith("```") and raw.count("```") == 1:
            is_code = not is_code
            continue
        header = header if "|" in raw else None
        if not _WORD.search(raw):
            continue
        text = one_line(raw if is_code else _DECORATION.sub("", raw))
        if _TABLE_RULE.match(following):
            header = Line(text.strip("| "), number, under, leads_in=True)
            yield header
        elif header:
            for part in wrap(text.strip("| "), 2 * _LONGEST):
                yield Line(part, number, header, is_row=True)
        else:
            is_heading, is_listed = not is_code and bool(_HEADING.match(raw)), bool(_LISTED.match(raw))
            for part in _parts(text):
                leads_in = is_heading or (not is_code and part.endswith((":", "：")))
                above = None if is_heading else under
                line = Line(part, number, above, leads_in, False, is_code, is_listed)
                under = line if leads_in else under
                yield line


def _parts(text: str) -> list[str]:
    if len(text) <= _LONGEST // 2:
        return [text]
    parts: list[str] = []
    for sentence in sentences(text):
        if parts and len(parts[-1]) < _LONGEST // 8:  # a step's number, or "Yes."
            parts[-1] += sentence
        else:
            parts.append(sentence)
    return [piece for part in parts for piece in (wrap(part, _LONGEST) if len(part) > 2 * _LONGEST else [part.strip()])]
