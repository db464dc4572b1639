"""Whether the diary and the news would be made on time, and would reach their owner."""

import asyncio
import os
import re
from collections.abc import Iterator
from datetime import datetime
from importlib.util import find_spec

from adapters.chat.platform import REQUEST_SECONDS, Denied, Outgoing, Platform, SendFailed
from adapters.chat.registry import PLATFORMS
from adapters.openclaw.plugins import NAME
from bot.agents import plugin
from bot.chat.backlog import backlog
from bot.chat.channels import Channels, read_channels
from bot.chat.host_chat import host_channel, host_target
from bot.chat.log import cause, explanation, start_logging
from bot.chat.supervisor import close, denial
from bot.context import Context
from bot.jobs.runners import bookings
from bot.setup.checks import ERROR, OK, WARNING, Check
from bot.wording import chat, jobs, search
from bot.wording import doctor as says
from core.store import pairing
from core.store.database import open_state
from core.store.jobs import last_run, read_connection
from core.store.outbox import Address, new_key, read_facts, read_route, withheld
from core.text.strings import md5
from core.wording import Problem, files, news


def check_jobs(context: Context) -> Iterator[Check]:
    by_job = bookings(context)
    if names := ", ".join(name for name, booked in by_job.items() if not booked):
        yield WARNING, files.NAMED(what=names, name=jobs.NOT_SCHEDULED())
    for name, booked in by_job.items():
        for booking in booked:
            if booking.agrees:
                yield OK, says.BOOKED(name=name, runner=jobs.RUNNERS[booking.runner]())
            else:
                yield WARNING, says.BOOKED_OTHERWISE(name=name)
        if (last := last_run(context.world.home, name)).failed:
            yield WARNING, says.LAST_FAILED(name=name, at=datetime.fromtimestamp(last.at, context.world.zone))


def check_plugin(context: Context) -> Iterator[Check]:
    world = context.world
    if NAME not in world.installation.plugins:
        unseen = [
            world.memory_of(world.shared_workspace).main,
            *(world.memory_of(path).companion for path in world.workspaces),
        ]
        is_needed = any(os.path.lexists(file.path) for file in unseen)
        yield (WARNING, search.PLUGIN_OFF()) if is_needed else (OK, search.PLUGIN_NOT_NEEDED())
    elif plugin.is_current(context):
        yield OK, search.PLUGIN_ON()
    else:
        yield WARNING, search.PLUGIN_OUTDATED()


def check_news(context: Context) -> Iterator[Check]:
    """No source is fetched, since the last fetch noted those that fail."""
    from bot.jobs.news_sources import notion_databases
    from core.store.stories import last_round

    settings = context.settings
    products = [settings.producthunt_url] if settings.producthunt_token else []
    sources, last = [*settings.news_feeds, *settings.news_pages, *products], last_round(context.world.home)
    yield OK, says.SOURCES(count=len(sources))
    for address in sources:
        if last and (outage := last.outages.get(md5(address))):
            yield WARNING, says.DEAD_SOURCE(cause=outage.cause, since=outage.since)
    if not settings.news_interests:
        yield WARNING, says.NO_INTERESTS()
    if settings.news_pages and not find_spec("playwright"):
        yield ERROR, files.NAMED(what="CLAWDIARY_NEWS_PAGES", name=news.NO_EXTRA())
    for connect in notion_databases(settings).values():
        try:
            database = connect()
        except Problem as problem:
            yield ERROR, problem.message
            continue
        if missing := database.missing_properties():
            yield WARNING, says.LACKS(id=database.id, names=", ".join(missing))
        else:
            yield OK, says.DATABASE_FITS(id=database.id)


def check_chats(context: Context, *, send: bool) -> Iterator[Check]:
    home = context.world.home
    channels, paired = read_channels(context.settings), pairing.paired(home)
    tested = [target.address for target in channels.recipients(paired)] if send else []
    if connection := read_connection(home):
        yield OK, says.THROUGH_HOST(to=connection.to)
        target = host_target(context, connection.to)
        if not target.full:
            yield WARNING, jobs.COUNTS_ONLY(to=connection.to)
        if channels.recipients(paired):
            yield OK, jobs.OWN_BOT_FIRST()
        if send:
            yield asyncio.run(_send_test(context, host_channel(context), target.address))
    elif not channels.names:
        yield OK, chat.NO_CHAT()
    if send and not (connection or tested):
        yield ERROR, says.NOBODY_TO_TEST()
    for name in dict.fromkeys([*channels.names, *(owner.platform for owner in channels.owners)]):
        for level, message in _check_platform(context, channels, name, paired, tested):
            yield level, files.NAMED(what=PLATFORMS[name].title(), name=message)
    yield from ((WARNING, line) for line in backlog(context))
    if refused := withheld(home):
        yield WARNING, chat.WITHHELD(count=len(refused))


def _check_platform(
    context: Context, channels: Channels, name: str, paired: list[Address], tested: list[Address]
) -> Iterator[Check]:
    if name not in channels.names:
        yield WARNING, says.OWNERS_WITHOUT_BOT(names=channels.credential_names(name))
        return
    start_logging()
    yield from asyncio.run(_log_in(context, channels, channels.platform(name), tested))
    if context.world.installation.uses_bot(channels.identity(name)):
        yield WARNING, chat.SAME_BOT()
    owners = [owner for owner in channels.all_owners(paired) if owner.platform == name]
    yield (OK, chat.OWNERS(owners=", ".join(owner.id for owner in owners))) if owners else (WARNING, chat.NO_OWNER())
    for owner in owners:
        if owner not in paired and not re.fullmatch(PLATFORMS[name].id_shape, owner.id):
            yield WARNING, says.ODD_ID(id=owner.id)


async def _log_in(context: Context, channels: Channels, platform: Platform, tested: list[Address]) -> list[Check]:
    """Try the credentials and send the tests. It opens no socket, so a running bot loses no events."""
    try:
        await asyncio.wait_for(platform.connect(), REQUEST_SECONDS)
        tests = [await _send_test(context, platform, to) for to in tested if to.platform == platform.name]
        return [(OK, says.CREDENTIALS_WORK()), *tests]
    except Denied as denied:
        return [(ERROR, denial(channels, platform.name, denied))]
    except Exception as error:
        return [(ERROR, says.UNREACHABLE(cause=cause(error)))]
    finally:
        await close(platform)


async def _send_test(context: Context, platform: Platform, to: Address) -> Check:
    with open_state(context.world.home, writing=False) as db:
        route = read_route(db, to)
        platform.facts.update(read_facts(db, platform.name))
    try:
        await platform.send(Outgoing(to, context.say(chat.TEST_MESSAGE), new_key(), route=route))
    except SendFailed as failure:
        return ERROR, says.TEST_FAILED(to=to.id, code=explanation(failure))
    return OK, says.TEST_SENT(to=to.id)
