"""RSS and Atom, through feedparser."""

import calendar
import io
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import feedparser

from adapters.web import request
from core.news.stories import Fetched, plain, shown_address, story
from core.store.stories import Story
from core.text.strings import decode, is_utf8
from core.wording import Problem, news

_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
_NOT_MODIFIED = 304
_CHARSET = re.compile(r"""(?:charset|encoding)=["']?([\w-]+)""", re.IGNORECASE)
_CLOSED = re.compile(r"</(?:rss|feed|rdf:RDF)\s*>", re.IGNORECASE)
_POINTS = re.compile(r"Points: (\d{1,6})")


def read_feed(address: str, validators: Mapping[str, str], seconds: float) -> Fetched:
    response = request(address, {"User-Agent": "clawdiary (feed reader)", **validators}, seconds)
    if response.status == _NOT_MODIFIED:
        return Fetched(validators=validators)
    if response.status != 200:
        raise Problem(news.REFUSED(status=response.status))
    headers = response.headers
    feed = parse_feed(response.body, headers.get("content-type", ""), shown_address(address), response.url)
    given = {ours: headers[theirs] for theirs, ours in _VALIDATORS.items() if theirs in headers}
    usable = {name: value for name, value in given.items() if value.isascii() and len(value) < 500}
    return feed if feed.trouble else Fetched(feed.stories, validators=usable)


def parse_feed(body: bytes, content_type: str, source: str, base: str) -> Fetched:
    """The feed's stories. Where it breaks off, those before the break are kept."""
    text = re.sub(r"^\s*<\?xml[^>]*>", "", _decoded(body, content_type).lstrip("\ufeff"))
    if "<!ENTITY" in text[:100_000].partition("<item")[0].partition("<entry")[0]:  # a few can expand to gigabytes
        return Fetched(trouble=news.MALFORMED())
    try:
        # A stream, since feedparser takes a string of bytes for the name of a file to open.
        parsed = feedparser.parse(
            io.BytesIO(text.encode(errors="replace")),
            response_headers={"content-type": "application/xml; charset=utf-8"},
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    except Exception:  # its forgiving parser fails in many ways on what is no feed at all
        return Fetched(trouble=news.MALFORMED())
    stories = list(filter(None, (_story(entry, source, base) for entry in parsed.entries)))
    is_whole = parsed.get("version") and (not parsed.bozo or _CLOSED.search(text))
    return Fetched(stories, trouble=None if is_whole else news.MALFORMED())


def _decoded(body: bytes, content_type: str) -> str:
    """The feed as text. Chinese feeds often name no encoding, or the wrong one."""
    named = _CHARSET.search(f"{body[:100].decode('latin-1')} {content_type}")
    if named and not is_utf8(body) and not named[1].lower().startswith(("utf", "gb")):
        with suppress(LookupError, UnicodeError):
            return body.decode(named[1], errors="replace")
    return decode(body)


def _story(entry: Any, source: str, base: str) -> Story | None:
    title, body = entry.get("title", ""), entry.get("summary", "")
    title = plain(title) if "html" in entry.get("title_detail", {}).get("type", "") else title
    link = entry.get("link", "")
    link = "" if entry.get("guidislink") and not link.startswith(("http", "/")) else link
    points = _POINTS.search(body[:2000])
    return story(title, link, body, source, base, _published(entry), int(points[1]) if points else 0)


def _published(entry: Any) -> datetime | None:
    given = dict(entry)  # feedparser warns when one of these stands in for the other
    parts = given.get("published_parsed") or given.get("updated_parsed")
    try:
        return datetime.fromtimestamp(calendar.timegm(parts), UTC) if parts else None
    except (ValueError, OverflowError):
        return None
