"""Stories wait in the outbox until Notion has them."""

import sqlite3
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING

import msgspec

from adapters.chat.messages import Address
from bot.chat import outbox
from bot.chat.outbox import Part
from bot.context import Context
from bot.settings import Settings
from bot.wording import news as says
from core.news.digest import collections
from core.news.stories import Story
from core.store.database import open_state, transaction
from core.wording import Message, Problem, UsageProblem, news

if TYPE_CHECKING:
    from adapters.news.notion import Notion, Table

PLATFORM = "notion"

_SECONDS = 300  # for one sitting; the rest wait for the next job
_GAP_SECONDS = 0.34  # three requests a second
_ATTEMPTS = 4
_KEEP_SECONDS = 30 * 24 * 3600  # the Markdown collections have them too


def databases(settings: Settings) -> dict[str, str]:
    """By collection."""
    named = {name: one for name, one in (("all", settings.notion_all), ("top", settings.notion_top)) if one}
    if bool(named) != bool(settings.notion_token.get_secret_value()):
        raise UsageProblem(says.HALF_OF_NOTION())
    return named


def client(settings: Settings) -> "Notion":
    try:
        from adapters.news.notion import Notion
    except ImportError:
        raise Problem(says.NOTION_NEEDS(what=news.NO_EXTRA())) from None
    return Notion(settings.notion_token.get_secret_value(), settings.notion_api_base, settings.news_timeout)


def queue(db: sqlite3.Connection, context: Context, stories: Sequence[Story]) -> None:
    """Addressed to a collection and not to a database, so that correcting a wrong id loses nothing."""
    (last,) = db.execute("SELECT coalesce(max(position), 0) FROM outbox").fetchone()
    wanted = [(name, one) for name in databases(context.settings) for one in collections(stories)[name]]
    now, day = context.now.timestamp(), str(context.world.today)
    outbox.save(
        db,
        (
            Part(
                key=f"{name} {one.id}",
                position=last + place,
                to=Address(PLATFORM, name),
                text=msgspec.json.encode((day, one)).decode(),
                made_at=now,
            )
            for place, (name, one) in enumerate(wanted, 1)
        ),
    )


def deliver(context: Context) -> list[Message]:
    """Call it under the news lock. Returns what the owner should know."""
    named, told = databases(context.settings), []
    with open_state(context.settings.home, writing=True) as db:
        every = outbox.parts(db, platform=PLATFORM)
        oldest = context.now.timestamp() - _KEEP_SECONDS
        with transaction(db):
            outbox.remove(db, [part for part in every if part.made_at < oldest])
        waiting = sorted(
            (part for part in every if part.to.id in named and part.made_at >= oldest),
            key=lambda part: part.to.id != "top",
        )
        deadline = time.monotonic() + _SECONDS
        for name, own in groupby(waiting, lambda part: part.to.id):
            try:
                told += _Sitting(db, client(context.settings), named[name], deadline).send(list(own))
            except Problem as problem:
                told.append(problem.message)
        left = sum(part.to.id in named for part in outbox.parts(db, platform=PLATFORM))
    return [*told, *[says.STILL_QUEUED(count=left)] * bool(left)]


@dataclass
class _Sitting:
    db: sqlite3.Connection
    notion: "Notion"
    database: str
    deadline: float
    table: "Table | None" = None
    rejections: list[Message] = field(default_factory=list)

    def send(self, parts: Sequence[Part]) -> list[Message]:
        from adapters.news.notion import Later, Rejected

        for part in parts:
            for attempt in range(1, _ATTEMPTS + 1):
                if time.monotonic() + (wait := max(_GAP_SECONDS, part.retry_at - time.time())) > self.deadline:
                    return self.rejections[:1]
                time.sleep(wait)
                try:
                    self._write(part)
                except Rejected as rejection:
                    self.rejections.append(rejection.message)
                except Later as later:
                    part.retry_at = time.time() + (later.seconds or 2 ** (attempt - 1))
                    outbox.save(self.db, [part])
                    if attempt < _ATTEMPTS:
                        continue
                    raise
                break
        return self.rejections[:1]

    def _write(self, part: Part) -> None:
        """The attempt is noted first, so that after a kill or a lost answer the story is looked for in Notion."""
        day, story = msgspec.json.decode(part.text, type=tuple[str, Story])
        self.table = self.table or self.notion.table(self.database)
        if not (part.attempts and self.notion.has(self.table, story)):
            part.attempts += 1
            outbox.save(self.db, [part])
            self.notion.add(self.table, story, day)
        outbox.remove(self.db, [part])
