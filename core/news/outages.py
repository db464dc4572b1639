"""Sources that have stopped working. A dead one is named once, and is still tried at every fetch."""

from collections.abc import Mapping
from datetime import date
from urllib.parse import urlsplit

from msgspec import structs

from core.news.stories import Fetched, shown_address
from core.store.stories import Outage
from core.text.strings import md5
from core.wording import Lang, Message, news

_DAYS_OF_PATIENCE = 3
_GONE_STATUSES = (401, 403, 404, 410, 451)
_GONE = (news.MALFORMED, news.MOVED, news.GOES_IN_CIRCLES)
# Any other trouble, such as a login that has run out, is the owner's to mend, and is named until then.
_MAY_PASS = (news.REFUSED, news.UNREACHABLE, news.TOO_SLOW, news.TOO_LARGE, news.ODD_ANSWER)


def followed(
    before: Mapping[str, Outage], sources: Mapping[str, Fetched], today: date, lang: Lang
) -> dict[str, Outage]:
    """Return the outages after a fetch, by a digest of each address. A source that works again has none."""
    outages = {}
    for address, read in sources.items():
        if read.stories or not read.trouble or read.trouble.phrase not in (*_GONE, *_MAY_PASS):
            continue
        outage = before.get(md5(address), Outage(today))
        trouble = news.REDDIT_ENDED() if _is_a_reddit_feed(address) else read.trouble
        is_dead = _is_gone(trouble) or (today - outage.since).days + 1 >= _DAYS_OF_PATIENCE
        outages[md5(address)] = structs.replace(
            outage,
            cause=f"{shown_address(address)} {trouble.say(lang)}",
            died=outage.died or (today if is_dead else None),
        )
    return outages


def troubles(sources: Mapping[str, Fetched], outages: Mapping[str, Outage], today: date, lang: Lang) -> list[str]:
    """Return a line for each source that failed, but for those that died on an earlier day."""
    lines = []
    for address, read in sources.items():
        outage = outages.get(md5(address))
        if outage and outage.died:
            if outage.died == today:
                lines.append(last_word(outage).say(lang))
        elif read.trouble:
            lines.append(f"{shown_address(address)} {read.trouble.say(lang)}")
    return lines


def last_word(outage: Outage) -> Message:
    return news.LAST_WORD(cause=outage.cause)


def _is_gone(trouble: Message) -> bool:
    return trouble.phrase in (*_GONE, news.REDDIT_ENDED) or trouble.details.get("status") in _GONE_STATUSES


def _is_a_reddit_feed(address: str) -> bool:
    parts = urlsplit(address)
    return f".{parts.hostname}".endswith(".reddit.com") and parts.path.endswith(".rss")
