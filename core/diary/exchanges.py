"""What a model may see of an owner's message and the reply to it."""

from datetime import datetime
from itertools import groupby

from msgspec import Struct

from core.diary.quotes import Quoter
from core.diary.tasks.lines import plain_line
from core.judge.clauses import Clause, Role
from core.text.strings import cut, md5, one_line, width
from core.text.words import has_words
from core.transcripts.turns import Action, Turn

GAP = " […] "  # stands for what was withheld or left out

_WITHHELD = (Role.SECRET, Role.BORROWED)
_LONGEST_SAID = 600  # characters
_REPLY_WIDTH = 500


class Exchange(Struct, frozen=True):
    """Without secrets, pasted text, or anything that a tool returned."""

    agent: str
    session: str
    entry: str
    time: datetime
    sender: str
    said: str
    reply: str  # its first and last sentences
    states_something: bool
    used_tools: bool
    read_outside: bool  # so its reply may carry somebody else's words

    @property
    def key(self) -> str:
        return md5(f"{self.agent} {self.entry} {self.time.timestamp()} {self.said}")


def exchange_of(turn: Turn, clauses: list[Clause], agent: str, quoter: Quoter) -> Exchange | None:
    if quoter.is_forgotten(turn):
        return None
    runs = [list(run) for shown, run in groupby(clauses, lambda clause: clause.role not in _WITHHELD) if shown]
    said = GAP.join(one_line(turn.text[run[0].start : run[-1].end + run[-1].asks]) for run in runs)
    sentences = [plain_line(sentence.text) for sentence in quoter.reply_sentences(turn)]
    has_read = any(call.action is not Action.WRITE for call in turn.calls)
    return Exchange(
        agent,
        turn.session,
        turn.entry,
        turn.time,
        turn.sender,
        cut(said, _LONGEST_SAID) if has_words(said, 2) else "",  # one word may be a password
        _ends(list(filter(None, sentences))),
        states_something=any(clause.role is Role.CONTENT and has_words(clause.plain, 3) for clause in clauses),
        used_tools=bool(turn.calls),
        read_outside=bool(has_read or turn.quote or turn.group or any(c.role is Role.BORROWED for c in clauses)),
    )


def _ends(sentences: list[str]) -> str:
    """Join the last sentence, and as many of the first as fit. A reply tells how things stand at either end."""
    ended = [cut(text, _REPLY_WIDTH // 3) + ("" if text[-1] in "?？" else ".") for text in sentences]
    room, opening = _REPLY_WIDTH - sum(map(width, ended[-1:])), list[str]()
    for text in ended[:-1]:
        if opening and width(text) > room:
            return " ".join(opening) + GAP + ended[-1]
        opening.append(text)
        room -= width(text)
    return " ".join(ended)
