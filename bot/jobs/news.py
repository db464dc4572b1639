"""What the jobs on the news do."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from urllib.parse import urlsplit

import filelock

from adapters.chat.escape import inert
from bot.commands.news import digest
from bot.context import Context
from bot.jobs import news_sources, notion
from bot.jobs.schedule import Post
from bot.wording import jobs
from bot.wording import news as says
from core.news.digest import collections, judge, write_collections
from core.news.stories import Story
from core.store import stories as store
from core.store.database import open_state, transaction
from core.store.journal import Operation
from core.store.writer import Writer
from core.text.strings import md5
from core.wording import Problem, UsageProblem


def fetch(context: Context, due: datetime | None) -> Post:
    """A source that fails is named in the evening's digest. Only the browser's troubles need the owner now."""
    world, settings = context.world, context.settings
    notion.databases(settings)  # so that half a set-up is refused before anything counts as seen
    with _alone(context):
        with open_state(world.home, writing=False) as db:
            last = store.last_round(db)
        hauls = news_sources.fetch(context, last.validators if last else {})
        fetched, troubles = (
            [story for haul in hauls.values() for story in haul.stories],
            news_sources.troubles(context, hauls),
        )
        with open_state(world.home, writing=True) as db:
            judged = judge(db, world, fetched, settings.news_interests)
            _collect(context, db, judged.stories)
            validators = {md5(address): haul.validators for address, haul in hauls.items() if haul.validators}
            done = store.Round(
                world.today, [*troubles, *(one.say(context.lang) for one in judged.warnings)], validators
            )
            with transaction(db):
                store.save(db, judged.stories, fetched, done)
                notion.queue(db, context, judged.stories)
        undelivered = [one.say(context.lang) for one in notion.deliver(context)]
    count = context.say(says.FETCHED, count=len(judged.stories), top=len(collections(judged.stories)["top"]))
    text = inert("\n".join([count, *(f"⚠️ {line}" for line in (*done.troubles, *undelivered))]))
    walled = any(hauls[address].trouble for address in settings.news_pages)
    return Post(text, count, bool(troubles or undelivered), quiet=not walled)


def report(context: Context, due: datetime | None) -> Post:
    with open_state(context.world.home, writing=False) as db:
        last = store.last_round(db)
    if not last or last.day != context.world.today:
        fetch(context, due)
    with _alone(context):
        undelivered = notion.deliver(context)
    reply = digest(context, more=undelivered)
    return Post(
        reply.text,
        reply.text,
        failed=False,
        buttons=reply.buttons,
        quiet=not (reply.data["items"] or reply.data["errors"]),
    )


def check_logins(context: Context, due: datetime | None) -> Post:
    """One page of each site."""
    firsts = {urlsplit(address).netloc: address for address in reversed(context.settings.news_pages)}
    with _alone(context):
        troubles = news_sources.troubles(context, news_sources.browse(context, list(firsts.values())[::-1]))
    title = context.say(says.LOGINS_FAIL if troubles else says.LOGINS_HOLD)
    return Post(
        inert("\n".join([title, *(f"- {line}" for line in troubles)])), title, bool(troubles), quiet=not troubles
    )


def _collect(context: Context, db: sqlite3.Connection, stories: list[Story]) -> None:
    world = context.world
    folder = context.settings.news_folder or world.home / "news"
    if any(folder.resolve().is_relative_to(workspace) for workspace in world.workspaces):
        raise UsageProblem(says.INSIDE_A_WORKSPACE(path=folder))
    writer = Writer(
        db, world.home, lambda path: False, Operation("news", world.now, undoable=False), world.limits.step_seconds
    )
    writer.apply(partial(write_collections, folder=folder, stories=stories, day=world.today, lang=world.lang))


@contextmanager
def _alone(context: Context) -> Iterator[None]:
    """Two at once would write a story to Notion twice."""
    context.settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with filelock.FileLock(
            context.settings.home / "news-work.lock", timeout=context.settings.step_timeout, mode=0o600
        ):
            yield
    except filelock.Timeout:
        raise Problem(jobs.STILL_RUNNING(name="news")) from None
