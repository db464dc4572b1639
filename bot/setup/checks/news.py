"""Whether the news digest has what it needs."""

from collections.abc import Iterator
from importlib.util import find_spec

from bot.context import Context
from bot.jobs import notion
from bot.setup.checks import Check, Level
from bot.wording import news as says
from core.wording import Problem, files, news


def check_news(context: Context) -> Iterator[Check]:
    """No source is fetched, since the digest names those that fail."""
    settings = context.settings
    yield (
        Level.OK,
        says.SOURCES(
            count=len(settings.news_feeds)
            + len(settings.news_pages)
            + bool(settings.producthunt_token.get_secret_value())
        ),
    )
    if not settings.news_interests:
        yield Level.WARNING, says.NO_INTERESTS()
    if settings.news_pages and not find_spec("playwright"):
        yield Level.ERROR, files.NAMED(what="CLAWDIARY_NEWS_PAGES", name=news.NO_EXTRA())
    for database in notion.databases(settings).values():
        try:
            table = notion.client(settings).table(database)
        except Problem as problem:
            yield Level.ERROR, problem.message
            continue
        from adapters.news.notion import OPTIONAL

        missing = ", ".join(
            f"{name} / {names[1]} ({kind})" for name, (kind, names) in OPTIONAL.items() if name not in table.others
        )
        yield (
            (Level.WARNING, says.LACKS(id=database, names=missing))
            if missing
            else (Level.OK, says.DATABASE_FITS(id=database))
        )
