"""A conversation as passages: each exchange in a block of its own, and each task with the exchange that ended it."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, tzinfo
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from core.search.passages import BLOCK, REACH, SCHEDULED, Passage, Voice
from core.store.tasks import Task
from core.text.words import terms_of
from core.transcripts.turns import MAX_REPLY, MAX_REPLY_END, MAX_TEXT, Action, Call, Speaker, Turn, Utterance
from core.wording import Lang

_MOST_MESSAGES = BLOCK - 2  # a task comes after them, and a gap before the next block
_PAUSE_SECONDS = 3600
_NUDGE = 1  # words

Exchange = tuple[Utterance, ...]


def exchanges_in(utterances: Iterable[Utterance]) -> list[Exchange]:
    """Group each prompt with its replies. A "??" after a message that got no reply belongs to that message."""
    exchanges: list[Exchange] = []
    for _, turn in groupby(utterances, lambda said: said.prompt):
        messages = tuple(turn)
        if exchanges and _nudges(messages[0], exchanges[-1][-1]):
            messages = exchanges.pop() + messages
        exchanges += (messages[start : start + _MOST_MESSAGES] for start in range(0, len(messages), _MOST_MESSAGES))
    return exchanges


def _nudges(message: Utterance, earlier: Utterance) -> bool:
    is_soon = abs(message.seconds - earlier.seconds) < _PAUSE_SECONDS
    return earlier.by_owner and message.by_owner and is_soon and terms_of(message.text[:100])[1] <= _NUDGE


def tasks_in(exchanges: Iterable[Exchange], zone: tzinfo, lang: Lang) -> Iterator[Task]:
    """Find the tasks as the diary does, day by day. The exchanges must hold no secret and nothing forgotten."""
    for _, day in groupby(exchanges, lambda exchange: datetime.fromtimestamp(exchange[0].seconds, zone).date()):
        yield from _tasks_of_a_day(tuple(day), zone, lang)


@lru_cache(maxsize=64)  # a transcript is read again whenever it grows, and only its last day has changed
def _tasks_of_a_day(exchanges: tuple[Exchange, ...], zone: tzinfo, lang: Lang) -> list[Task]:
    from core.diary.quotes import Quoter  # slow to import, and most searches read no transcript
    from core.diary.tasks.tasks import tasks_of

    turns = [_as_turn(exchange, zone) for exchange in exchanges]
    return list(tasks_of("", turns, (), Quoter((), Path(), (), ()), lang))


def _as_turn(exchange: Exchange, zone: tzinfo) -> Turn:
    first, reply = exchange[0], "" if exchange[-1].by_owner else exchange[-1].text
    return Turn(
        "",
        first.entry,
        datetime.fromtimestamp(first.seconds, zone),
        first.prompted_by,
        first.entry,
        text=first.text[:MAX_TEXT] if first.by_owner else "",
        reply=reply[:MAX_REPLY],
        reply_end=reply[-MAX_REPLY_END:],
        reply_size=len(reply),
        calls=[Call("", Action.RUN, said.entry, said.seconds, target) for said in exchange for target in said.commands],
    )


def conversation_passages(exchanges: Sequence[Exchange], tasks: Iterable[Task], zone: tzinfo) -> Iterator[Passage]:
    """Yield the messages and the tasks. A message's `line` is the position of its task, if it has one."""
    placed = list(zip(_starts(exchanges), exchanges, strict=True))
    starts = {exchange[0].entry: start for start, exchange in placed}
    ends = {starts[task.answer if task.answer in task.entries else task.entry] + _MOST_MESSAGES: task for task in tasks}
    task_at = {entry: position for position, task in ends.items() for entry in task.entries}
    for position, task in ends.items():
        yield Passage(position, Voice.TASK, f"{task.title}\n{task.outcome}".strip(), None, entry=task.entry)
    for start, exchange in placed:
        for position, said in enumerate(exchange, start):
            voice = Voice.OWNER if said.by_owner else Voice.AGENT
            day = datetime.fromtimestamp(said.seconds, zone).date()
            yield Passage(position, voice, said.text, day, task_at.get(exchange[0].entry, 0), said.entry)


def _starts(exchanges: Iterable[Exchange]) -> Iterator[int]:
    """Yield where each exchange begins. After a pause it is out of reach of the one before."""
    talk, scheduled, last = 0, SCHEDULED, 0.0
    apart = (REACH + 1) * BLOCK
    for exchange in exchanges:
        if exchange[0].prompted_by is Speaker.CRON:
            scheduled += apart
            yield scheduled
        else:
            talk += apart if abs(exchange[0].seconds - last) > _PAUSE_SECONDS else BLOCK
            last = exchange[-1].seconds
            yield talk
