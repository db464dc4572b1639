"""The documentation says only what the program does."""

import re
from datetime import date, datetime

import pytest
from markdown_it import MarkdownIt

from bot import help
from bot.environment import PREFIX
from bot.jobs.schedule import all_jobs
from bot.settings import Settings
from bot.setup.demo.installation import build
from bot.table import COMMANDS, find_command
from tests.fakes.news import FakeSite, rss
from tests.kit import ROOT, ZONE, Host
from tools import reference

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
SETTINGS = {PREFIX + name.upper() for name in Settings.by_name()}
DEMO_DAY, NEXT_MORNING = date(2026, 12, 29), datetime(2026, 12, 30, 9, tzinfo=ZONE)
# What the manual's clean-up finds.
UNTIDY = {
    "zh": "\n## 店铺\n\n- 2026-11-02 包邮门槛是 99 元\n- 2026-12-20 包邮门槛是 129 元\n" + "- 每周五盘点库存\n" * 2,
    "en": "\n## Shop\n\n- 2026-11-02 Free shipping starts at $49\n- 2026-12-20 Free shipping starts at $59\n"
    + "- Count the stock on Fridays\n" * 2,
}
STORIES = {
    "zh": ("春茶提前上市，龙井价格走低", "https://example.org/1", "今年气温偏高，茶叶提前十天开采。"),
    "en": ("Spring tea comes early", "https://example.org/1", "A warm month brought the harvest forward."),
}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
each_language = pytest.mark.parametrize("lang", reference.SUFFIXES)


def read(name, lang):
    return (ROOT / f"docs/{name}{reference.SUFFIXES[lang]}").read_text()


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", re.sub(r"(?s)```.*?```", "", page.read_text()))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def code_in(page):
    """Each code span, and each line of a shell block."""
    for block in MarkdownIt().parse(page.read_text()):
        if block.info == "sh":
            yield from block.content.splitlines()
        yield from (span.content for span in block.children or () if span.type == "code_inline")


def tea_shop(folder, lang):
    host = Host(folder)
    host.env["CLAWDIARY_LANG"] = lang
    build(host.state, DEMO_DAY, ZONE, lang)
    host("run", now=NEXT_MORNING)
    host.memory.write_text(host.memory.read_text() + UNTIDY[lang])
    return host


@pytest.fixture
def site():
    fake = FakeSite()
    yield fake
    fake.stop()


def test_the_reference_pages_are_as_generated():
    """If not, run `python -m tools.reference`."""
    assert {page: page.read_text() for page in reference.pages()} == reference.pages()


@each_language
def test_the_reference_has_every_setting_and_job(host, lang):
    assert set(re.findall(rf"{PREFIX}\w+", read("settings", lang))) == SETTINGS
    for job in all_jobs(host.context().settings):
        assert f"`{job.name}`" in read("commands", lang).partition("<!-- end -->")[2]


@each_page
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (path or page.name)
        assert target.exists()
        assert not anchor or anchor in anchors(target)
    for picture in re.findall(r'<img src="(.+?)"', page.read_text()):
        assert (page.parent / picture).exists()


@each_page
def test_every_setting_that_is_named_exists(page):
    assert set(re.findall(rf"{PREFIX}\w+", page.read_text())) <= SETTINGS


@each_page
def test_every_command_that_is_named_exists_and_takes_its_flags(page):
    names = {command.name.split()[0] for command in COMMANDS}
    for code in code_in(page):
        typed = re.search(r"(?:^|bin/)clawdiary ([a-z].*)", code)
        words = (typed[1] if typed else code).split()
        flags = {word for word in words if word.startswith("--")} - {"--help", "--json"}
        if typed or (flags and words[0] in names):
            command, _ = find_command(words)
            assert command, code
            assert flags <= set(map(help.flag, command.arguments.by_name())), code


def test_every_page_that_the_program_names_exists():
    sources = [path for package in ("adapters", "bot", "core") for path in (ROOT / package).rglob("*.py")]
    named = {page for path in sources for page in re.findall(r"docs/[\w.{}-]+\.md", path.read_text())}
    assert named <= {page.relative_to(ROOT).as_posix() for page in PAGES}


@each_language
def test_a_file_holds_its_entries_as_shown(tmp_path, lang):
    sample = re.search(r"(?s)```markdown\n(.*?)```", read("files", lang))[1]
    assert sample in tea_shop(tmp_path, lang).memory.read_text()


@pytest.mark.parametrize(("lang", "prefix"), [("zh", ""), ("zh", "/记忆 "), ("en", "")])
def test_the_manuals_examples_are_what_the_program_answers(tmp_path, site, lang, prefix):
    host, manual = tea_shop(tmp_path, lang), read("manual", lang)
    site.pages["/feed"] = rss(STORIES[lang])
    host.env["CLAWDIARY_NEWS_FEEDS"] = f"{site.url}/feed"
    host.env["CLAWDIARY_NEWS_INTERESTS"] = re.search("NEWS_INTERESTS=(.+)", manual)[1]
    host("job", "run", "news", now=NEXT_MORNING)

    chats = "".join(re.findall(r"(?s)```text\n(.*?)```", manual))
    exchanges = re.split(r"(?m)^(?:你：|You: )", chats)[1:]
    assert exchanges
    for said, *shown in map(str.splitlines, exchanges):
        answer = host.talk(prefix + said, NEXT_MORNING).text.splitlines()
        assert [line for line in shown if line not in ("", "…", *answer)] == [], "\n".join([said, *answer])

    rows = re.findall(r"(?m)^\| (.+) \| `([a-z ]+)` \|$", manual)
    assert rows
    for sayings, command in rows:
        for said in re.findall(r'[「"](.+?)[」"]', sayings):
            assert host.talk(prefix + said, NEXT_MORNING).data["understood"] == command, said
