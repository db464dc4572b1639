"""Notion, through notion-client. Since API version 2025-09-03, pages belong to a database's data source."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import httpx
from notion_client import Client
from notion_client.errors import HTTPResponseError, RequestTimeoutError

from adapters.chat.platform import seconds_in
from core.news.notion import PageRejected, TryLater
from core.store.stories import Story
from core.wording import Problem, news

# The properties that are filled where a database has them, each with its type and its Chinese name.
_OPTIONAL = {
    "Summary": ("rich_text", "摘要"),
    "Category": ("select", "分类"),
    "Score": ("number", "相关度"),
    "Source": ("rich_text", "来源"),
    "Date": ("date", "日期"),
}
_VERSION = "2025-09-03"
_LONGEST_TEXT = 1000  # Notion takes 2000, and counts an emoji as two


class Database:
    def __init__(self, database_id: str, token: str, base_url: str, seconds: float) -> None:
        """Asks Notion for the database's properties."""
        silent = logging.Logger("notion")  # the client would log Notion's answers on standard error
        silent.addHandler(logging.NullHandler())
        options = {"auth": token, "notion_version": _VERSION, "timeout_ms": int(seconds * 1000), "retry": False}
        if base_url:
            options["base_url"] = base_url.rstrip("/")
        self.id, self._client = database_id, cast(Any, Client({**options, "logger": silent}))
        with self._as_problems():
            self._source = self._client.databases.retrieve(database_id)["data_sources"][0]["id"]
            properties = self._client.data_sources.retrieve(self._source)["properties"]
            types = {name: about["type"] for name, about in properties.items()}
        links = [name for name in types if types[name] == "url"]
        if not links:
            raise Problem(news.NO_URL_PROPERTY(id=database_id))
        self._url = next((name for name in links if name.lower() in ("url", "link", "链接")), links[0])
        self._title = next((name for name in types if types[name] == "title"), "title")
        self._optional = {
            ours: theirs
            for ours, (kind, chinese) in _OPTIONAL.items()
            for theirs in types
            if theirs.strip().lower() in (ours.lower(), chinese) and types[theirs] == kind
        }

    def missing_properties(self) -> list[str]:
        return [
            f"{name} / {chinese} ({kind})" for name, (kind, chinese) in _OPTIONAL.items() if name not in self._optional
        ]

    def has(self, story: Story) -> bool:
        tests = [{"property": self._url, "url": {"equals": story.address}}]
        if not story.link:
            tests.append({"property": self._title, "title": {"equals": story.title}})
        with self._as_problems():
            return bool(self._client.data_sources.query(self._source, filter={"and": tests}, page_size=1)["results"])

    def add(self, story: Story, day: str) -> None:
        values = {
            "Summary": _text(story.summary),
            "Category": {"name": story.category.replace(",", " ")[:50]},  # an option cannot hold a comma
            "Score": round(story.score, 2),
            "Source": _text(story.source),
            "Date": {"start": day},
        }
        properties = {self._title: {"title": _text(story.title)}, self._url: {"url": story.address}}
        optional = {theirs: {_OPTIONAL[ours][0]: values[ours]} for ours, theirs in self._optional.items()}
        parent = {"type": "data_source_id", "data_source_id": self._source}
        with self._as_problems():
            self._client.pages.create(parent=parent, properties=properties | optional)

    @contextmanager
    def _as_problems(self) -> Iterator[None]:
        try:
            yield
        except HTTPResponseError as error:
            cause = f"HTTP {error.status}"
            if error.status == 401:
                raise Problem(news.NOTION_REFUSES()) from None
            if error.status in (403, 404):
                raise Problem(news.NO_DATABASE(id=self.id)) from None
            if error.status in (409, 429) or error.status >= 500:
                raise TryLater(news.NOTION_BUSY(cause=cause), seconds_in(error.headers.get("Retry-After"))) from None
            raise PageRejected(news.NOTION_REJECTS(cause=cause)) from None
        except (RequestTimeoutError, httpx.HTTPError, LookupError, TypeError, ValueError) as error:
            raise TryLater(news.NOTION_BUSY(cause=type(error).__name__), 0) from None


def _text(text: str) -> list[object]:
    return [{"type": "text", "text": {"content": text[:_LONGEST_TEXT]}}] if text else []
