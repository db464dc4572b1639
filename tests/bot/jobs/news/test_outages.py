from datetime import timedelta

import pytest
from aiohttp import web

from adapters.news.feeds import read_feed
from bot.jobs import news_sources
from core.news.stories import Fetched
from core.wording import Problem, news
from tests.fakes.news import rss
from tests.kit import NIGHT


@pytest.fixture(autouse=True)
def two_sources(host, site, monkeypatch):
    """They are read in this process, which is quicker, and Reddit is never asked."""

    def read(address):
        try:
            return read_feed(address, {}, 5) if site.url in address else Fetched(trouble=news.REFUSED(status=429))
        except Problem as problem:
            return Fetched(trouble=problem.message)

    monkeypatch.setattr(news_sources, "fetch", lambda context, _: {a: read(a) for a in context.settings.news_feeds})
    host.env["CLAWDIARY_NEWS_FEEDS"] += f",{site.url}/b"


def answering(status):
    async def handler(request):
        return web.Response(status=status)

    return handler


def evening(host, site, day):
    site.pages["/a"] = rss((f"Story number {day}", f"https://a.example/{day}"))
    return host("job", "run", "news-report", now=NIGHT + timedelta(days=day)).text


@pytest.mark.parametrize("page", [answering(410), answering(403), "<html>Moved on</html>"])
def test_a_dead_source_is_named_once_and_spares_the_rest(host, site, page):
    site.pages["/b"] = page
    assert "last notice" in evening(host, site, 0)
    later = evening(host, site, 1)
    assert "⚠️" not in later
    assert "Story number 1" in later


def test_a_dead_source_stays_in_doctor_until_it_returns(host, site):
    evening(host, site, 0)
    host("job", "run", "news", now=NIGHT + timedelta(days=1), status=0)
    assert f"{site.url}/b answered HTTP 404" in host("doctor").text
    site.pages["/b"] = rss(("Back again", "https://b.example/1"))
    assert "Back again" in evening(host, site, 2)
    assert "404" not in host("doctor").text
    del site.pages["/b"]
    assert "last notice" in evening(host, site, 3)


def test_a_source_that_is_down_is_named_for_three_days(host, site):
    site.pages["/b"] = answering(503)
    assert "last notice" not in evening(host, site, 0)
    assert "last notice" in evening(host, site, 2)
    assert "503" not in evening(host, site, 3)


def test_a_death_that_no_digest_told_of_is_told_in_the_next(host, site):
    host("job", "run", "news", status=1)
    assert f"{site.url}/b answered HTTP 404" in evening(host, site, 1)
    assert "404" not in evening(host, site, 2)


def test_with_every_source_dead_nothing_is_pushed_and_news_says_why(host):
    host.env |= {"CLAWDIARY_DISCORD_TOKEN": "t", "CLAWDIARY_DISCORD_OWNERS": "1"}
    tomorrow = NIGHT + timedelta(days=1)
    assert host("job", "run", "news-report").data["queued"] == ["discord:1"]
    assert host("job", "run", "news-report", now=tomorrow).data["queued"] == []
    assert "HTTP 404" in host("news", now=tomorrow).text


def test_a_subreddit_of_an_earlier_release_is_explained_once(host, site):
    host.env["CLAWDIARY_NEWS_FEEDS"] = f"r/selfhosted,{site.url}/a"
    first = evening(host, site, 0)
    assert "Reddit has ended its feeds" in first
    assert "Story number 0" in first
    assert "Reddit" not in evening(host, site, 1)
