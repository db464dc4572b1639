"""Reading every configured source, each in a process of its own, so that none can hold up or bring down the rest."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from adapters.news.feeds import read_feed
from adapters.news.producthunt import read_products
from adapters.news.result import Haul
from bot.context import Context
from core.news.stories import shown_address
from core.nightly.pool import OnStep, Stopped, run_pool
from core.options import Limits
from core.text.strings import md5
from core.wording import news

_WORKERS = 4
_TO_START, _TO_PARSE = 5, 10  # seconds


def fetch(context: Context, validators: Mapping[str, Mapping[str, str]]) -> dict[str, Haul]:
    """By address, in the order of the settings."""
    settings, seconds = context.settings, context.settings.news_timeout
    readers: dict[str, Callable[[], Haul]] = {
        address: partial(read_feed, address, validators.get(md5(address), {}), seconds)
        for address in settings.news_feeds
    }
    if token := settings.producthunt_token.get_secret_value():
        readers[settings.producthunt_url] = partial(
            read_products, settings.producthunt_url, token, context.now, seconds
        )
    limit = seconds + min(seconds, _TO_PARSE)
    jobs = {address: partial(_unwatched, reader) for address, reader in readers.items()}
    hauls = {}
    for done, (address, result) in enumerate(
        run_pool(jobs, Limits(_WORKERS, limit * (len(jobs) + 1), limit, limit), lambda *_: None), 1
    ):
        context.on_progress(done, len(jobs), shown_address(address))
        hauls[address] = _stopped(result, seconds) if isinstance(result, Stopped) else result
    return {address: hauls[address] for address in readers} | browse(context, settings.news_pages)


def browse(context: Context, addresses: Sequence[str]) -> dict[str, Haul]:
    settings, seconds = context.settings, context.settings.news_timeout
    if not addresses:
        return {}
    limit = _TO_START + seconds + len(addresses) * (settings.news_pause + 2 * seconds)
    job = partial(_browse, settings.news_cdp_url, addresses, settings.news_pause, seconds)
    ((_, result),) = run_pool({"browser": job}, Limits(1, limit, limit, limit), lambda *_: None)
    return dict(
        zip(
            addresses,
            [_stopped(result, seconds)] * len(addresses) if isinstance(result, Stopped) else result,
            strict=True,
        )
    )


def troubles(context: Context, hauls: Mapping[str, Haul]) -> list[str]:
    return [
        f"{shown_address(address)} {haul.trouble.say(context.lang)}" for address, haul in hauls.items() if haul.trouble
    ]


def _unwatched(reader: Callable[[], Haul], on_step: OnStep) -> Haul:
    return reader()


def _browse(cdp_url: str, addresses: Sequence[str], pause: float, seconds: float, on_step: OnStep) -> list[Haul]:
    try:
        from adapters.news.browser import read_pages
    except ImportError:
        return [Haul(trouble=news.NO_EXTRA()) for _ in addresses]
    return read_pages(cdp_url, addresses, pause, seconds)


def _stopped(result: Stopped, seconds: float) -> Haul:
    return Haul(trouble=news.TOO_SLOW(seconds=seconds) if result.timed_out else result.message)
