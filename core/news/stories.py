"""A story, made plain from whatever a source sent."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from urllib.parse import quote, urljoin, urlsplit, urlunsplit

from core.store.stories import Story
from core.text.prose import sentences
from core.text.secrets import Secrets
from core.text.strings import one_line, shorten
from core.text.words import words
from core.wording import Message

_LONGEST_TITLE, _LONGEST_TEXT, _LONGEST_SUMMARY, _LONGEST_LINK = 200, 600, 160, 1500
_READ_OF_A_BODY = 20_000
_UNSEEN = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.IGNORECASE | re.DOTALL)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*+>")
_BOILERPLATE = re.compile(
    r"^Comments$|(?:Article|Comments) URL: \S+|(?:Points|# Comments): \d+|submitted by /u/\S+|\[(?:link|comments)\]"
)
_TRACKING = re.compile(
    r"(?:utm_\w+|ref|ref_src|referrer|fbclid|gclid|igshid|mc_[ce]id|spm|share_\w+|from|source)(?:=|$)", re.IGNORECASE
)
# What a chat would take for markup or a mention. Encoded, the link leads to the same place.
_ACTIVE_IN_A_LINK = re.compile(
    r"[\s*|<>()\[\]`\"\\]|~(?=~)|(?<!\w)_|_(?=_)|(?<=_)_|@(?=everyone|here|_?all\b|_user|所有人|全体)", re.I
)


@dataclass(frozen=True)
class Fetched:
    """What reading one source gave."""

    stories: Sequence[Story] = ()
    trouble: Message | None = None
    validators: Mapping[str, str] = field(default_factory=dict)  # the headers of the next conditional request


def story(
    title: str, link: str, body: str, source: str, base: str, published: datetime | None = None, votes: int = 0
) -> Story | None:
    """Make a story from a plain `title` and a `body` that may be HTML. None where there is nothing to read."""
    text = one_line(_BOILERPLATE.sub("", plain(body)))
    title = one_line(title[:_READ_OF_A_BODY]) or text
    if not words(title[:_LONGEST_TITLE]):
        return None
    title, text = shorten(title, _LONGEST_TITLE), shorten(text, _LONGEST_TEXT)
    return Story(title, _clean_link(link, base), text, source, published, votes)


def plain(markup: str) -> str:
    return one_line(html.unescape(_TAG.sub(" ", _UNSEEN.sub(" ", markup[:_READ_OF_A_BODY]))))


def _clean_link(link: str, base: str) -> str:
    """The link made absolute and without tracking; empty unless it leads to the web."""
    try:
        parts = urlsplit(urljoin(base, one_line(link)) if link.strip() else "")
    except ValueError:
        return ""
    host = parts.netloc.rpartition("@")[2]
    query = "&".join(pair for pair in parts.query.split("&") if pair and not _TRACKING.match(pair))
    rest = urlunsplit(("", "", parts.path, query, parts.fragment))
    whole = f"{parts.scheme}://{host}" + _ACTIVE_IN_A_LINK.sub(
        lambda mark: quote(mark[0], safe="").replace("_", "%5F").replace("~", "%7E"), rest
    )
    is_web = parts.scheme in ("http", "https") and re.fullmatch(r"[\w.:\[\]-]+", host)
    return whole if is_web and len(whole) <= _LONGEST_LINK else ""


def shown_address(address: str) -> str:
    """The address without whatever may be a private feed's key."""
    parts = urlsplit(address)
    site = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    page = site + parts.path
    for form in f"{page}?{parts.query}" if parts.query else page, page:
        if not (Secrets().within(form) or re.search(r"(?i)[?&]\w*(?:key|token|feed|auth)=", form)):
            return form
    return f"{site}/…"


def opening_of(text: str) -> str:
    """Its first sentences, as a summary that needs no model."""
    summary = ""
    for sentence in sentences(text):
        if summary and len(summary + sentence) > _LONGEST_SUMMARY:
            break
        summary += sentence
    return shorten(summary.strip(), _LONGEST_SUMMARY)
