import subprocess
import sys

import pytest

from tests.fakes.base import SECRET
from tests.fakes.news import ALL, TOP, FakeNotion, error, rss

pytest.importorskip("notion_client", reason="the news extra is not installed")

TITLES = ["SQLite, " + "🎉" * 191 + "…", "Two things", "Three things", "Four things"]


@pytest.fixture
def notion(host, site):
    fake = FakeNotion()
    host.env |= fake.env()
    site.pages["/a"] = rss(
        *((title.replace("…", "🎉" * 3000), f"https://a.example/{at}", "长" * 5000) for at, title in enumerate(TITLES))
    )
    yield fake
    fake.stop()
    assert fake.violations == []
    assert SECRET not in host.written()


def test_a_rate_limit_is_waited_out_and_a_lost_answer_writes_nothing_twice(host, notion):
    notion.before_page = lambda count: error(429, "rate_limited", **{"Retry-After": "2"}) if count == 2 else None
    notion.after_page = lambda count: error(502, "bad_gateway") if count == 3 else None
    for _ in range(2):
        host("job", "run", "news")
    assert notion.titles(ALL) == TITLES
    assert notion.titles(TOP) == TITLES[:1]
    assert notion.times[2] - notion.times[1] >= 2


def test_a_kill_in_mid_batch_loses_nothing_and_doubles_nothing(host, notion):
    process = subprocess.Popen(
        [sys.executable, "-m", "bot", "job", "run", "news"], env=host.process_env(), cwd=host.home
    )

    def kill_at_the_third(count):
        if count == 3:
            process.kill()
            process.wait()

    notion.after_page = kill_at_the_third
    assert process.wait(60) == -9
    assert len(notion.pages[ALL]) == 2
    host("job", "run", "news-report", now=None)
    assert notion.titles(ALL) == TITLES
    assert notion.titles(TOP) == TITLES[:1]


def test_a_long_wait_is_left_to_the_next_job_and_one_rejected_story_holds_up_no_other(host, notion):
    answers = {1: error(429, "rate_limited", **{"Retry-After": "3600"}), 3: error(400, "validation_error")}
    notion.before_page = answers.get
    assert "2 stories wait" in host("job", "run", "news", status=1).text
    assert len(notion.pages[ALL]) == 3
    assert "1 story waits" in host("job", "run", "news-report").text
    assert sorted(notion.titles(ALL)) == sorted(TITLES)
    assert notion.titles(TOP) == []


def test_doctor_names_what_a_database_lacks_and_the_stories_wait_until_it_is_mended(host, notion):
    assert "lacks these properties, which stay unfilled: Source / 来源 (rich_text), Date" in host("doctor").text
    del notion.properties["链接"]
    host.env["CLAWDIARY_NOTION_TOP"] = "c" * 32
    text = host("doctor", status=1).text
    assert "no property of the type URL" in text
    assert "Add your integration" in text
    assert "5 stories wait" in host("job", "run", "news", status=1).text
    notion.properties["链接"], host.env["CLAWDIARY_NOTION_TOP"] = "url", TOP
    host("job", "run", "news")
    assert notion.titles(ALL) == TITLES
    assert notion.titles(TOP) == TITLES[:1]
