"""Feeds, pages, Product Hunt and Notion, on loopback."""

import time
from xml.sax.saxutils import escape

from aiohttp import web

from tests.fakes.base import SECRET, Fake

ALL, TOP = "a" * 32, "b" * 32


def rss(*items):
    """Each is a title, a link and perhaps a description."""
    body = ""
    for item in items:
        fields = zip(("title", "link", "description"), item, strict=False)
        body += "<item>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for tag, text in fields) + "</item>"
    return f'<rss version="2.0"><channel><title>t</title>{body}</channel></rss>'


class FakeSite(Fake):
    """`pages` holds a text, bytes or a handler for each path. It honours ETags."""

    def __init__(self):
        self.pages, self.asked = {}, []
        super().__init__()

    def routes(self):
        return [web.route("*", "/{path:.*}", self._serve)]

    async def _serve(self, request):
        page = self.pages.get(request.path)
        tag = f'"{hash(page)}"'
        self.asked.append((request.path, is_same := request.headers.get("If-None-Match") == tag))
        if callable(page):
            return await page(request)
        if page is None or is_same:
            return web.Response(status=304 if is_same else 404)
        kind = "text/html" if request.path.endswith(".html") else "application/xml"
        return web.Response(
            body=page if isinstance(page, bytes) else page.encode(), headers={"ETag": tag, "Content-Type": kind}
        )


class FakeNotion(Fake):
    """`after_page` is given the number of pages so far, once one is stored, and may return another answer."""

    def __init__(self):
        self.properties = {"名称": "title", "链接": "url", "摘要": "rich_text", "Category": "select", "Score": "number"}
        self.pages, self.times = {ALL: [], TOP: []}, []
        self.before_page = self.after_page = lambda count: None
        super().__init__()

    def env(self):
        names = {
            "TOKEN": SECRET,
            "ALL": f"https://notion.example/me/News-{ALL}?v={TOP}",
            "TOP": TOP,
            "API_BASE": self.url,
        }
        return {f"CLAWDIARY_NOTION_{name}": value for name, value in names.items()}

    def routes(self):
        return [web.route("*", "/v1/{kind}{rest:.*}", self._serve)]

    def titles(self, database):
        return [page["名称"]["title"][0]["text"]["content"] for page in self.pages[database]]

    async def _serve(self, request):
        self.require(request.headers["Notion-Version"] == "2025-09-03", "the version")
        kind, *rest = request.path.split("/")[2:]
        if request.headers.get("Authorization") != f"Bearer {self.secret}":
            return error(401, "unauthorized")
        if kind == "databases":
            return (
                web.json_response({"data_sources": [{"id": f"source-{rest[0]}"}]})
                if rest[0] in self.pages
                else error(404, "object_not_found")
            )
        if kind == "data_sources" and len(rest) == 1:
            return web.json_response({"properties": {name: {"type": kind} for name, kind in self.properties.items()}})
        body = await request.json()
        if kind == "data_sources":
            link = body["filter"]["and"][0]
            held = self.pages[rest[0].removeprefix("source-")]
            return web.json_response(
                {"results": [page for page in held if page[link["property"]]["url"] == link["url"]["equals"]]}
            )
        return self._create(body)

    def _create(self, body):
        self.times.append(time.monotonic())
        if refusal := self.before_page(len(self.times)):
            return refusal
        for name, value in body["properties"].items():
            ((kind, content),) = value.items()
            texts = [run["text"]["content"] for run in content] if kind in ("title", "rich_text") else [str(content)]
            self.require(
                self.properties.get(name) == kind and all(len(text.encode("utf-16-le")) <= 4000 for text in texts), name
            )
            self.require(kind != "select" or "," not in content["name"], "an option")
        self.pages[body["parent"]["data_source_id"].removeprefix("source-")].append(body["properties"])
        return self.after_page(sum(map(len, self.pages.values()))) or web.json_response({"object": "page"})


def error(status, code, **headers):
    return web.json_response(
        {"object": "error", "status": status, "code": code, "message": code}, status=status, headers=headers
    )
