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
from core.news import digest, notion
from core.store.stories import last_round


def fetch(context: Context, due: datetime | None) -> JobResult:
    """A source that fails is named in the evening's digest. Only the browser's troubles need the owner now."""
    world, settings = context.world, context.settings
    databases = news_sources.notion_databases(settings)  # half a set-up is refused before anything counts as seen
    with _lock(context):
        last = last_round(world.home)
        sources = news_sources.fetch(context, last.validators if last else {})
        folder = settings.news_folder or world.home / "news"
        collections, troubles = digest.keep(world, sources, settings.news_interests, folder, databases)
        undelivered = notion.deliver(world, databases)
    title = context.say(says.FETCHED, count=len(collections["all"]), top=len(collections["top"]))
    warnings = [*(f"⚠️ {trouble}" for trouble in troubles), *context.warnings(undelivered)]
    failed = bool(undelivered) or any(source.trouble for source in sources.values())
    reply = Reply(sections=[Section(title, list(map(inert, warnings)))], status=int(failed))
    return JobResult(reply, title, quiet=not any(sources[page].trouble for page in settings.news_pages))


def report(context: Context, due: datetime | None) -> JobResult:
    last = last_round(context.world.home)
    if not last or last.day != context.world.today:
        fetch(context, due)
    with _lock(context):
        undelivered = notion.deliver(context.world, news_sources.notion_databases(context.settings))
    reply = show_digest(context, warnings=undelivered)
    return JobResult(reply, reply.text, quiet=not (reply.data["items"] or reply.data["errors"]))


def check_logins(context: Context, due: datetime | None) -> JobResult:
    """Open the first page of each site."""
    firsts = {urlsplit(page).netloc: page for page in reversed(context.settings.news_pages)}
    with _lock(context):
        troubles = digest.troubles_of(news_sources.browse(context.settings, list(firsts.values())[::-1]), context.lang)
    title = context.say(says.LOGINS_FAIL if troubles else says.LOGINS_HOLD)
    reply = Reply(sections=[Section(title, items=list(map(inert, troubles)))], status=int(bool(troubles)))
    return JobResult(reply, title, quiet=not troubles)


def _lock(context: Context) -> AbstractContextManager[None]:
    """Two jobs at once would write a story to Notion twice."""
    settings = context.settings
    return locked(settings.home / "news-work.lock", settings.step_timeout, jobs.STILL_RUNNING(name="news"))
