"""An agent's reply as plain sentences."""

from collections.abc import Iterator

from msgspec import Struct

from core.text.patterns import lazy
from core.text.strings import one_line

_CODE = lazy(r"```[\s\S]*?(?:```|\Z)")
_NOT_PROSE = lazy(r"\s*(?:[|>{<]|[-=*_]{3}(?![*\w]))")
_HEADING = lazy(r"\s*(?:#+\s*|(?=\*\*[^*。.!！]+\*\*[:：]?\s*$))")
_BULLET = lazy(r"\A\s*(?:[-*•]|\d+[.、])\s+")
_SENTENCE = lazy(r".(?:[^。！？.!?\n]++|[.!?]++(?! |$))*+(?:[。！？]++|[.!?]++|$)")
_GLUED = lazy(r"[.!](?=[A-Z][a-z]+[ !,])(?<=[a-z]{2}.)")  # some providers join thought and answer with no space


class Sentence(Struct, frozen=True):
    text: str
    is_heading: bool
    is_listed: bool

    @property
    def leads_in(self) -> bool:
        return self.text.rstrip().endswith((":", "："))


def sentences_in(reply: str) -> Iterator[Sentence]:
    """Yield the sentences and headings of a reply, without code, tables or quotations."""
    for line in _GLUED.sub(lambda stop: f"{stop[0]}\n", _CODE.sub("", reply)).split("\n"):
        if not line.strip() or _NOT_PROSE.match(line):
            continue
        mark = (heading := _HEADING.match(line)) or _BULLET.match(line)
        for sentence in sentences(one_line(line[mark.end() if mark else 0 :].replace("**", ""))):
            yield Sentence(sentence, bool(heading), bool(mark and not heading))


def prose_of(reply: str) -> str:
    """Return the reply on one line, without code, tables, headings, quotations or bullets."""
    return " ".join(sentence.text.strip() for sentence in sentences_in(reply) if not sentence.is_heading)


def sentences(prose: str) -> list[str]:
    """Split prose into sentences. Joined again, they give the text back."""
    return _SENTENCE.findall(prose)
