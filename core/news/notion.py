"""The stories that wait in the outbox until Notion has them."""

import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Protocol

import msgspec

from core.store import outbox
from core.store.database import open_state, transaction
from core.store.outbox import Address, Part
from core.store.stories import Story
from core.wording import Message, Problem, collecting, news
from core.world import World

_PLATFORM = "notion"
_SECONDS = 300  # for one job; the rest wait for the next
_GAP_SECONDS = 0.34  # three requests a second
_ATTEMPTS = 4
_KEEP_SECONDS = 30 * 24 * 3600  # the Markdown collections have them too


class Database(Protocol):
    def has(self, story: Story) -> bool: ...

    def add(self, story: Story, day: str) -> None: ...


class TryLater(Problem):
    """The same request may work after a wait. Whether this one was carried out is not known."""

    def __init__(self, message: Message, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds


class PageRejected(Problem):
    """Notion will not take this story, though it may take others."""


def queue(db: sqlite3.Connection, world: World, collection: str, stories: Sequence[Story]) -> None:
    """They are addressed to a collection and not to a database, so that correcting a wrong id loses nothing."""
    to, now = Address(_PLATFORM, collection), world.now.timestamp()
    texts = {f"{collection} {story.id}": msgspec.json.encode((world.today, story)).decode() for story in stories}
    outbox.append(db, [Part(key=key, to=to, text=text, made_at=now) for key, text in texts.items()])


def deliver(world: World, databases: Mapping[str, Callable[[], Database]]) -> list[Message]:
    """Write each collection's stories to its database, and return what the owner should know. Hold the news lock."""
    messages: list[Message] = []
    oldest, deadline, left = world.now.timestamp() - _KEEP_SECONDS, time.monotonic() + _SECONDS, 0
    with open_state(world.home, writing=True) as db:
        with transaction(db):
            outbox.remove(db, [part for part in outbox.parts(db, platform=_PLATFORM) if part.made_at < oldest])
        for collection in sorted(databases, reverse=True):  # "top" before "all"
            to = Address(_PLATFORM, collection)
            with collecting(messages):
                if rejection := _send(db, to, cache(databases[collection]), deadline):
                    messages.append(rejection)
            left += len(outbox.parts(db, to))
    return [*messages, news.STILL_QUEUED(count=left)] if left else messages


def _send(db: sqlite3.Connection, to: Address, connect: Callable[[], Database], deadline: float) -> Message | None:
    """Returns the first rejection, if there was one."""
    rejection = None
    for part in outbox.parts(db, to):
        for attempt in range(1, _ATTEMPTS + 1):
            wait = max(_GAP_SECONDS, part.retry_at - time.time())
            if time.monotonic() + wait > deadline:
                return rejection
            time.sleep(wait)
            try:
                _write(db, connect(), part)
            except PageRejected as rejected:
                rejection = rejection or rejected.message
            except TryLater as later:
                part.retry_at = time.time() + (later.seconds or 2 ** (attempt - 1))
                outbox.save(db, [part])
                if attempt < _ATTEMPTS:
                    continue
                raise
            break
    return rejection


def _write(db: sqlite3.Connection, database: Database, part: Part) -> None:
    """The attempt is noted first, so that after a kill or a lost answer the story is looked for in Notion."""
    day, story = msgspec.json.decode(part.text, type=tuple[str, Story])
    if not (part.attempts and database.has(story)):
        part.attempts += 1
        outbox.save(db, [part])
        database.add(story, day)
    outbox.remove(db, [part])
