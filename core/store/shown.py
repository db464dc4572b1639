"""What each private chat was last shown, so that a number or a plain yes can refer to it."""

import sqlite3
from dataclasses import replace

import msgspec
from msgspec import Struct, structs

from core.store.choices import UNNUMBERED, Choice, Shown

_KEEP_SECONDS = 14 * 24 * 3600


class Last(Struct, frozen=True):
    """What a chat can refer to."""

    choices: tuple[Choice, ...] = ()  # of the last numbered list
    listed_at: float = 0
    replaced_another: bool = False
    is_push: bool = False  # the list came unasked
    is_in_view: bool = False  # it was the very last message
    is_covered: bool = False  # by an overview, whose lines a number may mean
    question: Choice | None = None  # of the very last message
    said_at: float = 0


def read_last(db: sqlite3.Connection, chat: str, now: float) -> Last:
    last = _load(db, chat)
    return last if now - last.listed_at < _KEEP_SECONDS else Last(question=last.question, said_at=last.said_at)


def note_shown(db: sqlite3.Connection, chat: str, shown: Shown, at: float, *, is_push: bool = False) -> None:
    """Note a message that has reached a private chat. Nothing that came unasked can be answered by a plain yes."""
    last = _load(db, chat)
    numbered = tuple(choice for choice in shown.choices if choice.number != UNNUMBERED)
    question = next((choice for choice in shown.choices if choice.number == UNNUMBERED), None)
    if numbered and last.choices and _goes_on(last.choices, numbered[0]):
        merged = {choice.number: choice for choice in (*last.choices, *numbered)}
        last = structs.replace(last, choices=tuple(merged.values()))
    elif numbered and numbered == last.choices:
        last = structs.replace(last, is_push=False)
    elif numbered or shown.has_numbers:
        last = Last(numbered, at, bool(last.listed_at), is_push)
    last = structs.replace(
        last, is_in_view=bool(numbered), is_covered=not numbered and (last.is_covered or shown.is_overview)
    )
    _save(db, chat, structs.replace(last, question=None if is_push else question, said_at=at))
    db.execute("DELETE FROM shown WHERE at < ?", (at - _KEEP_SECONDS,))


def _goes_on(listed: tuple[Choice, ...], first: Choice) -> bool:
    """Whether a line belongs to the list before it: by its series, or as the first of the next page."""
    return first.series == listed[0].series and (bool(first.series) or first.number == listed[-1].number + 1)


def erase_words(db: sqlite3.Connection) -> None:
    """Take all words out, since a clipped line cannot be told from another. Numbers and ids stay."""
    for (chat,) in db.execute("SELECT chat FROM shown").fetchall():
        last = _load(db, chat)
        _save(db, chat, structs.replace(last, choices=_without_words(last.choices), question=None))
    db.execute("DELETE FROM notes WHERE name LIKE 'more %' AND value LIKE '% -- %'")
    waiting = "SELECT key, json_extract(part, '$.shown') AS offered FROM outbox WHERE offered IS NOT NULL"
    for key, stored in db.execute(waiting).fetchall():
        shown = msgspec.json.decode(stored, type=Shown)
        erased = msgspec.json.encode(structs.replace(shown, choices=_without_words(shown.choices))).decode()
        db.execute("UPDATE outbox SET part = json_set(part, '$.shown', json(?)) WHERE key = ?", (erased, key))


def _without_words(choices: tuple[Choice, ...]) -> tuple[Choice, ...]:
    return tuple(
        replace(choice, text="", commands={act: line for act, line in choice.commands.items() if " -- " not in line})
        for choice in choices
    )


def _load(db: sqlite3.Connection, chat: str) -> Last:
    row = db.execute("SELECT last FROM shown WHERE chat = ?", (chat,)).fetchone()
    return msgspec.json.decode(row[0], type=Last) if row else Last()


def _save(db: sqlite3.Connection, chat: str, last: Last) -> None:
    row = (chat, last.said_at, msgspec.json.encode(last).decode())
    db.execute("INSERT OR REPLACE INTO shown VALUES (?, ?, ?)", row)
