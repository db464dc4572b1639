"""Whether a file already says something.

This leans towards "no": a second copy can be cleaned up, but a note taken for a copy is lost. So only filler words
may differ, and a changed number, name, order or negation never passes.
"""

from collections.abc import Iterable
from functools import lru_cache

from core.store.markdown import unescaped
from core.text.patterns import lazy
from core.text.words import folded, words

_FILLER_ZH = lazy("从今以后|从现在起|以后|今后|往后|记住|一律|全部|统一|主人|用户|请|的|了|吧|啊|哈|呀|都|就|使(?=用)")
_FILLER_EN = lazy(r"\b(?:from now on|going forward|please|always|remember|the|an?(?= [a-z]{2})|is|are)\b")
_SPEAKER = lazy(r"^\W*(?:i\b|we\b|我们?)")
_NEGATIVE_ZH = lazy("不要|不许|不准|不得|不能|禁止|严禁|别再|(?<![分区特个识级类])别|勿")
_NEGATIVE_EN = lazy(r"\b(?:never|do not|don['’]?t|must not|no longer|avoid|stop)\b")
_NOT_THE_OWNER = {*"不没非无未曾他她妈爸婆公儿", "not", "no", "t", "formerly", "he", "she", "they", "my", "his", "her"}
_NOT_THE_OWNER |= {"wife", "husband", "son", "daughter", "mum", "mom", "dad"}
_CLAUSE_END = lazy(r"[，。；！？：\n]|[,.;!?:](?:\s|$)")


class Knowledge:
    """What some statements say, ready to be asked many times."""

    def __init__(self, statements: Iterable[str] = ()) -> None:
        self._gists: list[tuple[str, list[list[str]]]] = []
        for statement in statements:
            self.add(statement)

    def add(self, statement: str) -> None:
        clauses = _clauses(unescaped(statement))
        self._gists.append((_joined(clauses), clauses))

    def covers(self, text: str) -> bool:
        """Whether one statement has the text's words, together and in order, with nothing before that changes them."""
        wanted = gist_of(text)
        for gist, clauses in self._gists if wanted.strip() else ():
            if (at := gist.find(wanted)) < 0:
                continue
            skip = len(gist[:at].split())
            for clause in clauses:
                if skip < len(clause):
                    if _is_only_a_subject(clause[:skip], text):
                        return True
                    break
                skip -= len(clause)
        return False


@lru_cache(maxsize=4096)  # the records are gone through again for each line that is retired
def gist_of(text: str) -> str:
    """Return its words without the filler. `state.db` stores digests of this, so it must not change."""
    return _joined(_clauses(text))


def _is_only_a_subject(lead: list[str], text: str) -> bool:
    """Allow a name in front: "Lin prefers tea" covers "I prefer tea", but "On Fridays use X" not "use X"."""
    return not lead or (bool(_SPEAKER.match(folded(text))) and len(lead) <= 2 and _NOT_THE_OWNER.isdisjoint(lead))


def _clauses(text: str) -> list[list[str]]:
    return [_gist(clause) for clause in _CLAUSE_END.split(text)]


@lru_cache(maxsize=8192)  # a file is read again after each line that is retired
def _gist(clause: str) -> list[str]:
    text = _NEGATIVE_EN.sub("not", _NEGATIVE_ZH.sub("不", folded(clause)))
    text = _SPEAKER.sub("", _FILLER_EN.sub("", _FILLER_ZH.sub("", text)))
    return [word.removesuffix("s") if len(word) > 5 and word.isalpha() else word for word in words(text)]


def _joined(clauses: Iterable[list[str]]) -> str:
    return f" {' '.join(word for clause in clauses for word in clause)} "
