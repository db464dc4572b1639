"""A story, made plain from whatever a source sent."""

import html
import re
from datetime import datetime
from functools import cached_property
from urllib.parse import quote, urljoin, urlsplit, urlunsplit

from msgspec import Struct

from core.text.prose import sentences
from core.text.secrets import Secrets
from core.text.strings import fingerprint, md5, one_line, shorten, words

ID_LENGTH = 8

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
_DRESSING = re.compile(r"^(?:show|launch) hn:|[(\[](?:pdf|video|\d{4})[)\]]$|\s\|\s[^|]{1,24}$", re.IGNORECASE)


class Story(Struct, frozen=True, dict=True):
    """`state.db` stores these as JSON, so a new field needs a default."""

    title: str
    link: str  # empty where the source gave none
    text: str
    source: str  # its address, as it may be shown
    published: datetime | None = None
    votes: int = 0
    summary: str = ""
    category: str = ""
    score: float = 0

    @property
    def id(self) -> str:
        return self.keys[0][:ID_LENGTH]

    @cached_property
    def keys(self) -> list[str]:
        """Two stories that share one are the same. A title of one word, such as "Release", names no story."""
        parts, title = urlsplit(self.link), _DRESSING.sub("", self.title)
        query = "&".join(sorted(parts.query.split("&")))
        route = parts.fragment * parts.fragment.startswith(("/", "!"))
        place = f"{parts.netloc.lower().removeprefix('www.')}{parts.path.rstrip('/')}?{query}#{route}"
        return [*[md5(place)] * bool(self.link), *[fingerprint(title)] * (len(words(title)) > 1 or not self.link)]

    @property
    def address(self) -> str:
        return self.link or self.source


def story(
    title: str, link: str, body: str, source: str, base: str, published: datetime | None = None, votes: int = 0
) -> Story | None:
    """`title` is plain text and `body` may be HTML. None where there is nothing to read."""
    text = one_line(_BOILERPLATE.sub("", plain(body)))
    title = one_line(title[:_READ_OF_A_BODY]) or text
    if not words(title[:_LONGEST_TITLE]):
        return None
    return Story(
        shorten(title, _LONGEST_TITLE), clean_link(link, base), shorten(text, _LONGEST_TEXT), source, published, votes
    )


def plain(markup: str) -> str:
    return one_line(html.unescape(_TAG.sub(" ", _UNSEEN.sub(" ", markup[:_READ_OF_A_BODY]))))


def clean_link(link: str, base: str) -> str:
    """Absolute and without tracking; empty unless it leads to the web."""
    try:
        parts = urlsplit(urljoin(base, one_line(link)) if link.strip() else "")
    except ValueError:
        return ""
    host = parts.netloc.rpartition("@")[2]
    query = "&".join(pair for pair in parts.query.split("&") if pair and not _TRACKING.match(pair))
    rest = urlunsplit(("", "", parts.path, query, parts.fragment))
    whole = f"{parts.scheme}://{host}" + _ACTIVE_IN_A_LINK.sub(
        lambda found: quote(found[0], safe="").replace("_", "%5F").replace("~", "%7E"), rest
    )
    is_web = parts.scheme in ("http", "https") and re.fullmatch(r"[\w.:\[\]-]+", host)
    return whole if is_web and len(whole) <= _LONGEST_LINK else ""


def shown_address(address: str) -> str:
    """A private feed's address holds its key."""
    parts = urlsplit(address)
    site = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    forms = (site + parts.path + f"?{parts.query}" * bool(parts.query), site + parts.path)
    return next(
        (
            form
            for form in forms
            if not (Secrets().within(form) or re.search(r"(?i)[?&]\w*(?:key|token|feed|auth)=", form))
        ),
        f"{site}/…",
    )


def opening_of(text: str) -> str:
    """Its first sentences, as a summary that needs no model."""
    summary = ""
    for sentence in sentences(text):
        if summary and len(summary + sentence) > _LONGEST_SUMMARY:
            break
        summary += sentence
    return shorten(summary.strip(), _LONGEST_SUMMARY)
