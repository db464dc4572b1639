"""Notion, through notion-client. Since API version 2025-09-03, pages belong to a database's data source."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import httpx
from notion_client import Client
from notion_client.errors import HTTPResponseError, RequestTimeoutError

from adapters.chat.platform import seconds_in
from core.news.stories import Story
from core.wording import Message, Problem, news

# Each with its type, and the names by which it is known.
OPTIONAL = {
    "Summary": ("rich_text", ("summary", "摘要")),
    "Category": ("select", ("category", "分类")),
    "Score": ("number", ("score", "相关度")),
    "Source": ("rich_text", ("source", "来源")),
    "Date": ("date", ("date", "日期")),
}
_VERSION = "2025-09-03"
_LONGEST_TEXT = 1000  # Notion takes 2000, and counts an emoji as two


class Later(Problem):
    """The same request may work after a wait. Whether this one was carried out is not known."""

    def __init__(self, message: Message, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds


class Rejected(Problem):
    """Of this one page."""


@dataclass(frozen=True)
class Table:
    database: str
    source: str
    title: str  # the names of its properties
    url: str
    others: dict[str, str]  # by our name for each


class Notion:
    def __init__(self, token: str, base: str, seconds: float) -> None:
        silent = logging.Logger("notion")  # the client would log Notion's answers on standard error
        silent.addHandler(logging.NullHandler())
        options = {
            "auth": token,
            "notion_version": _VERSION,
            "timeout_ms": int(seconds * 1000),
            "logger": silent,
            "retry": False,
        }
        self._client: Any = Client(options | ({"base_url": base.rstrip("/")} if base else {}))

    def table(self, database: str) -> Table:
        with _translated(database):
            source = self._client.databases.retrieve(database)["data_sources"][0]["id"]
            types = {
                name: one["type"] for name, one in self._client.data_sources.retrieve(source)["properties"].items()
            }
        links = sorted(
            (name for name in types if types[name] == "url"),
            key=lambda name: name.lower() not in ("url", "link", "链接"),
        )
        if not links:
            raise Problem(news.NO_URL_PROPERTY(id=database))
        others = {
            ours: name
            for ours, (kind, names) in OPTIONAL.items()
            for name in types
            if name.strip().lower() in names and types[name] == kind
        }
        return Table(
            database, source, next((name for name in types if types[name] == "title"), "title"), links[0], others
        )

    def has(self, table: Table, story: Story) -> bool:
        tests = [{"property": table.url, "url": {"equals": story.address}}]
        tests += [{"property": table.title, "title": {"equals": story.title}}] * (not story.link)
        with _translated(table.database):
            return bool(self._client.data_sources.query(table.source, filter={"and": tests}, page_size=1)["results"])

    def add(self, table: Table, story: Story, day: str) -> None:
        values = {
            "Summary": _text(story.summary),
            "Category": {"name": story.category.replace(",", " ")[:50]},  # an option cannot hold a comma
            "Score": round(story.score, 2),
            "Source": _text(story.source),
            "Date": {"start": day},
        }
        properties = {table.title: {"title": _text(story.title)}, table.url: {"url": story.address}}
        others = {name: {OPTIONAL[ours][0]: values[ours]} for ours, name in table.others.items()}
        with _translated(table.database):
            self._client.pages.create(
                parent={"type": "data_source_id", "data_source_id": table.source}, properties=properties | others
            )


def _text(text: str) -> list[object]:
    return [{"type": "text", "text": {"content": text[:_LONGEST_TEXT]}}] if text else []


@contextmanager
def _translated(database: str) -> Iterator[None]:
    try:
        yield
    except HTTPResponseError as error:
        if error.status == 401:
            raise Problem(news.NOTION_REFUSES()) from None
        if error.status in (403, 404):
            raise Problem(news.NO_DATABASE(id=database)) from None
        if error.status in (409, 429) or error.status >= 500:
            raise Later(
                news.NOTION_BUSY(cause=f"HTTP {error.status}"), seconds_in(error.headers.get("Retry-After"))
            ) from None
        raise Rejected(news.NOTION_REJECTS(cause=f"HTTP {error.status}")) from None
    except (RequestTimeoutError, httpx.HTTPError, LookupError, TypeError, ValueError) as error:
        raise Later(news.NOTION_BUSY(cause=type(error).__name__), 0) from None
