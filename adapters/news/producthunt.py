"""Product Hunt, through its GraphQL API."""

from datetime import datetime, timedelta
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from adapters.web import request
from core.news.stories import Fetched, shown_address, story
from core.openclaw.config import lookup
from core.wording import Problem, news

_LOOK_BACK = timedelta(days=2)  # its day begins in California, and repeats are dropped anyway
_QUERY = """
    query ($after: DateTime) {
        posts(first: 20, order: VOTES, postedAfter: $after) {
            edges { node { name tagline description url votesCount createdAt } }
        }
    }
"""


class _Post(Struct, rename="camel"):
    name: str
    url: str
    tagline: str | None = None
    description: str | None = None
    votes_count: Annotated[int, Meta(ge=0, le=10**9)] = 0
    created_at: Annotated[datetime, Meta(tz=True)] | None = None


class _Edge(Struct):
    node: _Post


def read_products(address: str, token: str, now: datetime, seconds: float) -> Fetched:
    body = {"query": _QUERY, "variables": {"after": (now - _LOOK_BACK).isoformat(timespec="seconds")}}
    response = request(address, {"Authorization": f"Bearer {token}"}, seconds, body)
    if response.status == 401:
        raise Problem(news.BAD_TOKEN(setting="CLAWDIARY_PRODUCTHUNT_TOKEN"))
    if response.status != 200:
        raise Problem(news.REFUSED(status=response.status))
    try:
        edges = msgspec.convert(lookup(response.decoded(dict), "data", "posts", "edges"), list[_Edge])
    except msgspec.ValidationError:
        raise Problem(news.ODD_ANSWER()) from None
    source, stories = shown_address(address), []
    for post in (edge.node for edge in edges):
        title, text = ": ".join(filter(None, [post.name, post.tagline])), post.description or ""
        stories.append(story(title, post.url, text, source, address, post.created_at, post.votes_count))
    return Fetched(list(filter(None, stories)))
