"""Product Hunt, through its GraphQL API."""

from datetime import datetime, timedelta
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from adapters.news import web
from adapters.news.result import Haul
from core.news.stories import shown_address, story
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


class _Posts(Struct):
    edges: list[_Edge]


class _Data(Struct):
    posts: _Posts


class _Answer(Struct):
    data: _Data


def read_products(address: str, token: str, now: datetime, seconds: float) -> Haul:
    body = {"query": _QUERY, "variables": {"after": (now - _LOOK_BACK).isoformat(timespec="seconds")}}
    page = web.request(address, {"Authorization": f"Bearer {token}"}, seconds, body)
    if page.status == 401:
        raise Problem(news.BAD_TOKEN(setting="CLAWDIARY_PRODUCTHUNT_TOKEN"))
    if page.status != 200:
        raise Problem(news.REFUSED(status=page.status))
    try:
        posts = [edge.node for edge in msgspec.json.decode(page.body, type=_Answer).data.posts.edges]
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Problem(news.ODD_ANSWER()) from None
    source = shown_address(address)
    stories = (
        story(
            ": ".join(filter(None, [one.name, one.tagline])),
            one.url,
            one.description or "",
            source,
            address,
            one.created_at,
            one.votes_count,
        )
        for one in posts
    )
    return Haul(list(filter(None, stories)))
