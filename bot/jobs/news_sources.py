"""The news sources and Notion databases that the settings name.

Each source is read in a process of its own, so that none can hold up or bring down the rest.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from adapters.news.feeds import read_feed
from adapters.news.producthunt import read_products
from bot.context import Context
from bot.settings import Settings
from bot.wording import news as says
from core.news.stories import Fetched, shown_address
from core.nightly.pool import OnStep, Stopped, run_pool
from core.options import Limits
from core.text.strings import md5
from core.wording import Problem, UsageProblem, news

if TYPE_CHECKING:
    from adapters.news.notion import Database

_WORKERS = 4
_TO_START, _TO_PARSE = 5, 10  # seconds

T = TypeVar("T")


def fetch(context: Context, validators: Mapping[str, Mapping[str, str]]) -> dict[str, Fetched]:
    """Read every source. The result is by address, in the order of the settings."""
    settings, seconds = context.settings, context.settings.news_timeout
    readers = {feed: partial(read_feed, feed, validators.get(md5(feed), {}), seconds) for feed in settings.news_feeds}
    if token := settings.producthunt_token:
        address = settings.producthunt_url
        readers[address] = partial(read_products, address, token, context.now, seconds)
    sources = dict.fromkeys(readers, Fetched())
    for done, (address, result) in enumerate(_in_processes(readers, seconds + min(seconds, _TO_PARSE)), 1):
        context.on_progress(done, len(readers), shown_address(address))
        sources[address] = _unread(result, seconds) if isinstance(result, Stopped) else result
    return sources | browse(settings, settings.news_pages)


def browse(settings: Settings, pages: Sequence[str]) -> dict[str, Fetched]:
    if not pages:
        return {}
    seconds, pause = settings.news_timeout, settings.news_pause
    reader = partial(_read_pages, settings.news_cdp_url, pages, pause, seconds)
    ((_, result),) = _in_processes({"browser": reader}, _TO_START + seconds + len(pages) * (pause + 2 * seconds))
    return dict.fromkeys(pages, _unread(result, seconds)) if isinstance(result, Stopped) else result


def notion_databases(settings: Settings) -> dict[str, Callable[[], "Database"]]:
    """For each collection that has a database, a function that connects to it."""
    ids = {"all": settings.notion_all, "top": settings.notion_top}
    if any(ids.values()) != bool(settings.notion_token):
        raise UsageProblem(says.HALF_OF_NOTION())
    return {collection: partial(_connect, settings, ids[collection]) for collection in ids if ids[collection]}


def _connect(settings: Settings, database_id: str) -> "Database":
    try:
        from adapters.news.notion import Database
    except ImportError:
        raise Problem(says.NOTION_NEEDS(what=news.NO_EXTRA())) from None
    token = settings.notion_token
    return Database(database_id, token, settings.notion_api_base, settings.news_timeout)


def _read_pages(cdp_url: str, pages: Sequence[str], pause: float, seconds: float) -> dict[str, Fetched]:
    try:
        from adapters.news.browser import read_pages
    except ImportError:
        raise Problem(news.NO_EXTRA()) from None
    return read_pages(cdp_url, pages, pause, seconds)


def _in_processes(readers: Mapping[str, Callable[[], T]], seconds: float) -> Iterator[tuple[str, T | Stopped]]:
    jobs = {name: partial(_without_steps, reader) for name, reader in readers.items()}
    return run_pool(jobs, Limits(_WORKERS, seconds * (len(jobs) + 1), seconds, seconds), lambda *_: None)


def _without_steps(reader: Callable[[], T], on_step: OnStep) -> T:
    return reader()


def _unread(result: Stopped, seconds: float) -> Fetched:
    return Fetched(trouble=news.TOO_SLOW(seconds=seconds) if result.timed_out else result.message)
