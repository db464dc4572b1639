"""A real Chromium over CDP, against local pages."""

import os
import shutil
import signal
import subprocess
import time

import httpx
import pytest
from aiohttp import web

from tests.fakes.news import FakeSite

pytest.importorskip("playwright", reason="the news extra is not installed")
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium is on the path")

QUIET = """
    --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update
    --disable-sync --remote-debugging-port=0
""".split()
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
REDDIT = """<shreddit-post post-title="SQLite beats a captcha" permalink="/r/a/1">
    <p slot="text-body">a &lt;b&gt; c</p></shreddit-post>"""
TWEET = (
    "<article data-testid=tweet><a href='/ann/status/7'>1h</a><p data-testid=tweetText>Agents ship today</p></article>"
)


@pytest.fixture
def chrome(host, site, tmp_path):
    """The owner has logged in, in a tab that stays open."""

    async def log_in(request):
        return web.Response(text="welcome", headers={"Set-Cookie": "session=1"})

    site.pages["/welcome"] = log_in
    flags = [*QUIET, ONLY_LOOPBACK, f"--user-data-dir={tmp_path / 'chrome'}"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    process = subprocess.Popen(
        [CHROMIUM, *flags, f"{site.url}/welcome"], stderr=subprocess.DEVNULL, start_new_session=True
    )
    port, deadline = tmp_path / "chrome/DevToolsActivePort", time.monotonic() + 60
    while not (site.asked and port.exists()) and time.monotonic() < deadline:
        time.sleep(0.1)
    url = f"http://127.0.0.1:{port.read_text().split()[0]}"
    host.env |= {"CLAWDIARY_NEWS_FEEDS": "", "CLAWDIARY_NEWS_CDP_URL": url, "CLAWDIARY_NEWS_PAUSE": "0.1"}
    host.env |= {"CLAWDIARY_DISCORD_TOKEN": "t", "CLAWDIARY_DISCORD_OWNERS": "1"}
    yield lambda: [tab["url"] for tab in httpx.get(f"{url}/json", trust_env=False).json() if tab["type"] == "page"]
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def test_pages_are_read_with_the_owners_login_and_a_wall_stops_its_site(host, site, chrome):
    async def members_only(request):
        if "session" not in request.cookies:
            raise web.HTTPFound("/login")
        return web.Response(text=REDDIT, content_type="text/html")

    walled, challenged = FakeSite(), FakeSite()
    site.pages |= {
        "/r/a": members_only,
        "/x.html": f'<body><script>setTimeout(() => document.body.innerHTML = "{TWEET}", 300)</script>',
    }
    walled.pages = {"/home.html": f"{TWEET}<form><input name=user><input type=password></form>", "/more.html": TWEET}
    challenged.pages = {"/home.html": "<title>Just a moment...</title><p>Checking"}
    host.env["CLAWDIARY_NEWS_PAGES"] = f"{site.url}/r/a,{site.url}/x.html"
    assert host("job", "run", "news-logins").data["queued"] == []

    host.env["CLAWDIARY_NEWS_PAGES"] += f",{walled.url}/home.html,{walled.url}/more.html,{challenged.url}/home.html"
    for name in "news-logins", "news":
        reply = host("job", "run", name, status=1)
        assert reply.data["queued"] == ["discord:1"]
        assert f"{walled.url}/home.html asks for a login" in reply.text
        assert f"{challenged.url}/home.html shows a challenge" in reply.text
    items = [(item["title"], item["summary"], item["link"]) for item in host("news").data["items"]]
    assert items == [
        ("SQLite beats a captcha", "a <b> c", f"{site.url}/r/a/1"),
        ("Agents ship today", "", f"{site.url}/ann/status/7"),
    ]
    assert {path for path, _ in walled.asked} <= {"/home.html", "/favicon.ico"}
    assert chrome() == [f"{site.url}/welcome"]
    walled.stop()
    challenged.stop()


def test_a_browser_that_is_not_running_is_named(host, site):
    host.env |= {"CLAWDIARY_NEWS_PAGES": f"{site.url}/r/a", "CLAWDIARY_NEWS_CDP_URL": site.url}
    assert "Chrome did not answer" in host("job", "run", "news-logins", status=1).text
