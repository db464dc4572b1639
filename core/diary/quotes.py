"""The one gate through which transcript text reaches a summary or a diary: short, and with no secret or stranger."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, takewhile
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from core.judge.clauses import Clause, Role, split
from core.judge.patterns import RELAYS
from core.judge.scope import STANDING
from core.store.forgotten import Forgotten
from core.store.items import Item
from core.text.overlap import repeats
from core.text.patterns import lazy
from core.text.prose import Sentence, sentences_in
from core.text.secrets import Find, Secrets, Sort, digest_of
from core.text.strings import one_line, shorten, width
from core.text.words import folded, has_words
from core.transcripts.turns import STRANGERS, Action, Call, Speaker, Turn

_COURTESY = lazy(r"(?:好的?|收到|明白|没问题|ok(?:ay)?|sure|got it|understood|noted)(?:[，。！：]|[,.!:](?: |$))", re.I)
_OPENS_A_QUOTE = lazy('[：:“「"]')  # many times quicker to rule out than the words before it
_CHANGE_FOLDER = lazy(r"^cd \S+ && ")
_PRIVATE_DIARY = lazy(r"diary/(?<![a-z]diary/)|note (?<![a-z]note ) *(?:diary|日记)")
_WITHHELD = (Role.SECRET, Role.BORROWED)
LONGEST_CODE = 80  # characters
_TYPED = 300  # characters
_WIDTH = 110  # a Chinese character takes two


class Passage(Struct, frozen=True):
    text: str
    opens: bool  # a sentence
    closes: bool


class Quoter:
    def __init__(
        self, turns: Iterable[Turn], workspace: Path, known: Iterable[bytes], forgotten: Sequence[Forgotten]
    ) -> None:
        """`known` are the digests of passwords from other days."""
        self.secrets, self.finds = Secrets(known), dict[str, list[Find]]()  # the latter by turn
        self._workspace, self._forgotten = f"{workspace}/", forgotten
        self._sentences: dict[str, list[Sentence]] = {}  # by turn
        targets: set[str] = set()
        for turn in turns:
            finds = self.secrets.learn_message(turn.text, asked=turn.before, earlier=turn.earlier_words)
            if finds := finds + self.secrets.learn(turn.quote):
                self.finds[turn.identity] = finds
            targets.update(call.target for call in turn.calls)
        for target in targets:
            self.secrets.learn_command(target)
        given = {find.value for finds in self.finds.values() for find in finds if find.sort is Sort.PASSWORD}
        # The digests of those that the owner gave on this day.
        self.passwords = [digest_of(value) for value in self.secrets.new_passwords() if value in given]

    def is_forgotten(self, turn: Turn) -> bool:
        """Whether the owner had it forgotten. Such a turn is not quoted, and nor is its reply."""
        source, seconds = (turn.session, turn.entry), turn.time.timestamp()
        return any(entry.covers(source, turn.text, seconds) for entry in self._forgotten)

    def may_keep(self, item: Item) -> bool:
        return not any(entry.bars(item) for entry in self._forgotten)

    def safe(self, text: str) -> str:
        return "" if self.secrets.within(text) else one_line(text)

    def request(self, turn: Turn, clauses: list[Clause]) -> str:
        """The owner's first words, up to a secret, a paste or the end of the line."""
        said: list[Clause] = []
        for clause in () if self.is_forgotten(turn) else clauses:
            if clause.role in _WITHHELD or (said and "\n" in turn.text[said[-1].end : clause.start]):
                break
            if said or clause.role is not Role.FILLER:
                said.append(clause)
        while said and said[-1].role is Role.FILLER:
            said.pop()
        text = one_line(turn.text[said[0].start : said[-1].end + said[-1].asks]) if said else ""
        # One word tells nobody anything, and may be a password.
        return text if has_words(text, 2) else ""

    def passages_said(self, turn: Turn) -> Iterator[Passage]:
        """Each of the owner's clauses up to a secret or a paste: alone, and with the rest of its sentence."""
        clauses = [] if self.is_forgotten(turn) else split(turn.text, self.secrets)
        own = list(takewhile(lambda clause: clause.role not in _WITHHELD, clauses))
        if len(turn.text) > _TYPED and own:  # the lines after the first may have been pasted
            own = [clause for clause in own if "\n" not in turn.text[own[0].start : clause.start]]
        for _, run in groupby(own, lambda clause: clause.sentence):
            sentence = [clause for clause in run if clause.role is not Role.FILLER]
            for first in sentence:
                for last in dict.fromkeys([sentence[-1], first]):
                    if has_words(text := one_line(turn.text[first.start : last.end + last.asks]), 2):
                        yield Passage(text, first is sentence[0], last is sentence[-1])

    def reply_sentences(self, turn: Turn) -> list[Sentence]:
        """The agent's own sentences. None at all after a pasted secret, which a reply may echo in any form."""
        if not turn.identity:
            return self._own_sentences(turn)
        if turn.identity not in self._sentences:
            self._sentences[turn.identity] = self._own_sentences(turn)
        return self._sentences[turn.identity]

    def _own_sentences(self, turn: Turn) -> list[Sentence]:
        whole = turn.reply if turn.reply_size <= len(turn.reply) else f"{turn.reply}\n{turn.reply_end}"
        if turn.speaker in STRANGERS or turn.identity in self.finds or self.secrets.within(whole):
            return []
        if self.is_forgotten(turn) or any(entry.trace.is_in(whole) for entry in self._forgotten):
            return []
        has_read = turn.quote or any(call.action is not Action.WRITE for call in turn.calls)
        own = []
        for sentence in sentences_in(turn.reply_as_kept):
            plain = folded(sentence.text)
            if (turn.speaker is not Speaker.OWNER or has_read) and STANDING.search(plain):
                continue  # an order that is not the owner's came from something that the agent read
            if repeats(sentence.text, turn.foreign):
                continue
            if _OPENS_A_QUOTE.search(plain) and (relayed := RELAYS.search(plain)):
                own.append(replace(sentence, text=sentence.text[: relayed.end()].rstrip('：: “「"') + "…"))
                break
            own.append(sentence)
        return own

    def reply(self, turn: Turn) -> str:
        """The first sentences of prose."""
        quote = ""
        for sentence in self.reply_sentences(turn):
            text = sentence.text.strip()
            if courtesy := not quote and _COURTESY.match(folded(text)):
                text = text[courtesy.end() :].lstrip()
            if quote and width(quote + text) > _WIDTH:
                break
            if not sentence.is_heading:
                quote += f" {text}" if quote[-1:].isascii() else text
        return brief(quote.strip())

    def shows(self, turn: Turn, call: Call) -> bool:
        if call.action is Action.RUN and _PRIVATE_DIARY.search(call.target):
            return False
        return bool(call.target) and turn.speaker not in STRANGERS and not self.secrets.within(call.target)

    def call(self, turn: Turn, call: Call) -> str:
        """The command or path as code, or else just the tool's name."""
        return self.code(call.target) if self.shows(turn, call) else f"`{call.tool}`"

    def code(self, target: str, longest: int = LONGEST_CODE) -> str:
        """The command or path of a call that `shows`, as Markdown code."""
        return _as_code(target.replace(self._workspace, ""), longest)


@lru_cache(maxsize=1024)  # agents run the same commands all day
def _as_code(target: str, longest: int) -> str:
    line = _CHANGE_FOLDER.sub("", target.partition("\n")[0])
    return f"`{shorten(one_line(line).replace('`', chr(39)), longest)}`"


def brief(text: str) -> str:
    if width(text) <= _WIDTH:
        return text
    return shorten(text, bisect(range(1, _WIDTH + 1), _WIDTH, key=lambda limit: width(text[:limit])))
