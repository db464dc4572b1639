"""The jobs on the news."""

from contextlib import AbstractContextManager
from datetime import datetime
from urllib.parse import urlsplit

from adapters.chat.escape import inert
from adapters.chat.reply import Reply, Section
from adapters.system.files import locked
from bot.commands.news import show_digest
from bot.context import Context
from bot.jobs import news_sources
from bot.jobs.schedule import JobResult
from bot.wording import jobs
from bot.wording import news as says
from core.news import digest, notion, outages
from core.store.stories import last_round, take_unpushed
from core.text.strings import md5


def fetch(context: Context, due: datetime | None) -> JobResult:
    """A source that fails is named in the evening's digest. Only the browser's troubles need the owner now."""
    world, settings = context.world, context.settings
    databases = news_sources.notion_databases(settings)  # half a set-up is refused before anything counts as seen
    with _lock(context):
        last = last_round(world.home)
        sources = news_sources.fetch(context, last.validators if last else {})
        folder = settings.news_folder or world.home / "news"
        collections, latest = digest.keep(world, sources, settings.news_interests, folder, databases)
        undelivered = notion.deliver(world, databases)
    title = context.say(says.FETCHED, count=len(collections["all"]), top=len(collections["top"]))
    warnings = [*(f"⚠️ {trouble}" for trouble in latest.troubles), *context.warnings(undelivered)]
    long_dead = {name for name, outage in latest.outages.items() if outage.died and outage.died < world.today}
    failing = {address for address, source in sources.items() if source.trouble and md5(address) not in long_dead}
    failed = bool(undelivered or failing) or len(long_dead) == len(sources)
    reply = Reply(sections=[Section(title, list(map(inert, warnings)))], status=int(failed))
    return JobResult(reply, title, quiet=failing.isdisjoint(settings.news_pages))


def report(context: Context, due: datetime | None) -> JobResult:
    last = last_round(context.world.home)
    if not last or last.day != context.world.today:
        fetch(context, due)
    with _lock(context):
        undelivered = notion.deliver(context.world, news_sources.notion_databases(context.settings))
        # One that died after that day's digest had gone out is named now.
        missed = [each for each in take_unpushed(context.world.home) if each.died != context.world.today]
    reply = show_digest(context, warnings=[*map(outages.last_word, missed), *undelivered])
    return JobResult(reply, reply.text, quiet=not (reply.data["items"] or reply.data["errors"]))


def check_logins(context: Context, due: datetime | None) -> JobResult:
    """Open the first page of each site."""
    firsts = {urlsplit(page).netloc: page for page in reversed(context.settings.news_pages)}
    with _lock(context):
        pages = news_sources.browse(context.settings, list(firsts.values())[::-1])
    troubles = outages.troubles(pages, {}, context.world.today, context.lang)
    title = context.say(says.LOGINS_FAIL if troubles else says.LOGINS_HOLD)
    reply = Reply(sections=[Section(title, items=list(map(inert, troubles)))], status=int(bool(troubles)))
    return JobResult(reply, title, quiet=not troubles)


def _lock(context: Context) -> AbstractContextManager[None]:
    """Two jobs at once would write a story to Notion twice."""
    settings = context.settings
    return locked(settings.home / "news-work.lock", settings.step_timeout, jobs.STILL_RUNNING(name="news"))
