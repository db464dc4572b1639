"""Each parser, fed any text, with what must hold of its result. The property tests and two benchmarks share them."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager, suppress
from datetime import date

from adapters.chat import escape, splitter
from adapters.news.feeds import parse_feed
from bot import parsing
from bot.chat.command_line import words_in
from bot.dispatch import dispatch
from bot.environment import load_environment
from bot.settings import validated
from bot.table import find_command
from core.cleanup.layout import movable_entries
from core.context.session_notes import particulars
from core.diary.day import digest_day
from core.diary.quotes import Quoter
from core.judge.conduct import checks_of
from core.learning.learnings import learnings_of, loose_notes
from core.learning.rules import rules_of
from core.memory import logs
from core.openclaw.config import load_config
from core.openclaw.owners import Owners
from core.openclaw.prompt import live_turn
from core.openclaw.speakers import Origin, Session
from core.openclaw.utterances import messages_in, utterances
from core.openclaw.wrappers import peel, peel_reply
from core.search.markdown import markdown_passages
from core.search.query import MOST_TERMS, read_query
from core.search.redaction import without_secrets
from core.store.attribution import words_of
from core.store.draft import Draft, MemoryFile
from core.store.entries import ParsedFile
from core.store.markdown import Document, as_lines, as_text
from core.text.comparison import relation_of
from core.text.dates import date_in, parse_day, period_in
from core.text.secrets import Secrets
from core.text.strings import visible
from core.wording import Problem
from core.workspace import heartbeat_checks, now, posts
from core.workspace.inbox import entries_in
from tests.kit import DAY, NOON, RULE, ZONE, agent, entries, envelope, owner, shell, tool, user

PARSERS = {}
SESSION = Session("s1", "agent:main:main", "")

# What the formats are made of, for a generator to combine.
PIECES = [
    *" \n\t\r\u3000a1-_=*#>|`~:：,，。?!.;/\\\"'“”「」()[]{}<@$&%中先😀\0",
    *("\n\n", "- ", "1. ", "  - ", "- [ ] ", "## ", "### ", "```", "---", "<!--", "-->", "**", "|---|", "[a](b)"),
    *("2026-05-12", "2026年5月12日", "12:30", "13月40日", "2月29日", "may 3", "上周三", "99天前", "last friday"),
    *("以后", "记住", "不要", "不对", "如果", "always ", "never ", "remember that ", "不超过100字", "端口 8080"),
    *("密码是", "password ", "token=", "sk-", "otter55bank", "://", "curl ", " -p ", "-----BEGIN PRIVATE KEY-----"),
    *(envelope(sender_id="1"), "Sender (untrusted metadata):\n```json\n", "[Tue 2026-05-12 12:00 GMT+8] ", "System: ["),
    *("[Queued messages while agent was busy]\n", "---\nQueued #1\n", '[Replying to: "', "[Replying to x]\n", "[cron:"),
    *("[message_id: om_1]\n", "ou_1: ", "<memory>", "<a-b>", "<think>", "<final>", "[QQBot] to=qqbot:c2c:1", "[[ "),
    *("【引用】", "[Quoted message begins]\n", "=== x ===", "</a-b>", "<<<<<<< HEAD\n", "=======\n", ">>>>>>> a\n"),
    *("/memory ", "/记忆 ", "remember ", "search ", "now todo ", "--agent ", "--", "CLAWDIARY_LANG=", "$include"),
    *("## [LRN-20260512-001] x\n", "**Status**: ", "🟡pending | 2026-05-12 | x\n", "规则：", "优先级\n", "[score="),
    *("## [2026-05-12 12:30] x\n", "2026-05-12 主人：「", " <!-- copy 12:30 ", "<!-- clawdiary:begin -->\n", "url: "),
    *('{"lastChecks":', '{"type":"message","message":{"role":"user","content":', '"timestamp":', "1e999", "null"),
    *("<rss><channel>", "<item><title>", "</title></item>", "<link>http://a/", "<description>", "&#x", "<![CDATA["),
]  # fmt: skip


def parser(function):
    """It may refuse its input, but only with a `Problem`."""

    def checked(host, text):
        with suppress(Problem):
            function(host, text)

    PARSERS[function.__name__] = checked
    return checked


@contextmanager
def draft_with(host, relative, text):
    shutil.rmtree(host.workspace)
    host.file(relative, text)
    with closing(sqlite3.connect(":memory:")) as db:
        yield Draft(db, lambda path: False)


@parser
def wrappers(host, text):
    assert sum(len(part.text) for part in peel(text)) <= len(text)
    assert len(peel_reply(text)) <= len(text)
    live_turn(text, Origin(), SESSION, Owners.from_config({}), "")


@parser
def conversation(host, text):
    """As the owner's words, a reply, a command, its output and a written file: into a day's digest, and the index."""
    written = tool("write", {"path": text, "content": text})
    said = [owner(text), *shell(text, 1, text), *written, agent(text), owner("记住这个"), user(f"[cron:{text}")]
    host.chat(*said)
    turns = host.read().turns
    digest = digest_day("main", turns, "en", Quoter(turns, host.workspace, (), ()), for_model=True, is_old=False)
    assert all(item.text.strip() for item in digest.items)
    for utterance in without_secrets(
        utterances(messages_in(entries("s1", said)), SESSION, Owners.from_config({})), Secrets()
    ):
        particulars(utterance.text, utterance.text)


@parser
def transcript(host, text):
    host.chat(RULE)
    with (host.sessions() / "s1.jsonl").open("ab") as file:
        file.write(text.encode())
    assert host.read().turns


@parser
def secrets(host, text):
    known = Secrets()
    known.learn(text)
    assert all(0 <= start <= end <= len(text) for start, end in known.spans(text))
    assert Secrets().within(f"{text}\nsk-proj-Zq8Lm3Xv9Kt2Wb7Nc4Rd")


@parser
def markdown(host, text):
    document = Document.from_text(text)
    assert document.to_bytes() == text.encode()
    remaining = iter(document.with_bullets(["Rules"], ["new"]).lines)
    assert all(line in remaining for line in document.lines)
    assert "<!--" not in "\n".join([as_text(text), *as_lines(text)])


@parser
def memory_file(host, text):
    """As search and a clean-up read it."""
    document = Document.from_text(text)
    assert all(
        passage.line <= len(document.lines) for passage in markdown_passages(text, "a.md", Secrets(), long_term=True)
    )
    for unit in movable_entries(ParsedFile(MemoryFile(host.workspace, "MEMORY.md"), document)):
        assert unit.lines == tuple(map(document.text_at, unit.span))


@parser
def memory_commands(host, text):
    """As an agent's memory, as its working state, and as a prompt."""
    shutil.rmtree(host.own, ignore_errors=True)
    shutil.rmtree(host.workspace)
    host.file("MEMORY.md", f"{text}\n\n- {RULE}\n")
    host.file("SESSION-STATE.md", text)
    host.chat(RULE)
    for words in ["cleanup"], ["context", "--", text], ["search", "发票"], ["run"], ["job", "run", "state"]:
        dispatch(words, host.context())
    remaining = iter(host.memory.read_bytes().splitlines())
    assert all(line in remaining for line in text.encode().splitlines())


@parser
def statement(host, text):
    """Only short lines are compared or checked."""
    line = visible(text[:400])
    relation_of(line, line[1:])
    checks_of(line)


@parser
def daily_log(host, text):
    document = Document.from_text(text)
    assert logs.with_entries(document, [logs.LogEntry(NOON, "new", [])]).lines[: len(document.lines)] == document.lines
    logs.has_entry(document, "new", [])
    words_of(text)


@parser
def inbox(host, text):
    lines = [number for entry in entries_in(Document.from_text(text), ZONE) for number in entry.span]
    assert lines == sorted(set(lines))


@parser
def now_file(host, text):
    with draft_with(host, "memory/NOW.md", text):
        world, main = host.context().world, host.context().agent(None)
        before = {point.text for point in now.open_points(world, main)}
        now.add(world, main, "new", priority=False)
        assert before | {"new"} <= {point.text for point in now.open_points(world, main)}


@parser
def posts_file(host, text):
    with draft_with(host, "memory/twitter-posts.md", text):
        world, main = host.context().world, host.context().agent(None)
        posts.add_post(world, main, "twitter", "a new post", "", "")
        assert posts.find_posts(world, main, "twitter", "a new post") or "<" in text  # HTML that is left open hides it


@parser
def heartbeat_state(host, text):
    with draft_with(host, "memory/heartbeat-state.json", text) as draft:
        heartbeat_checks.look_over(draft, host.workspace, NOON, done="mail")
        assert json.loads(draft.read(MemoryFile(host.workspace, heartbeat_checks.FILE)))["lastChecks"]


@parser
def learnings(host, text):
    with draft_with(host, ".learnings/LEARNINGS.md", text) as draft:
        for learning in learnings_of(draft, host.workspace):
            assert all(isinstance(part, str) for part in (learning.status, learning.summary, *learning.links))
        list(loose_notes(draft, host.workspace))


@parser
def rules(host, text):
    with draft_with(host, "evolution/rules.md", text) as draft:
        assert all(rule.head <= rule.line for rule in rules_of(draft, host.workspace))


@parser
def dates(host, text):
    period = period_in(text.lower(), DAY, DAY)
    assert period is None or period.first <= period.last
    assert isinstance(date_in(text), date | None)
    day = parse_day(text, DAY)
    assert parse_day(str(day), DAY) == day


@parser
def query(host, text):
    assert all(len(variant.terms) <= MOST_TERMS for variant in read_query(text[:2000], DAY, DAY))


@parser
def command(host, text):
    for line in text, f"/memory {text}":
        found, taken = find_command(words := words_in(line) or [])
        if found:
            parsing.parse(found, words[taken:], host.context())


@parser
def chat_text(host, text):
    assert all(splitter.length(piece.text) <= 2000 for piece in splitter.pieces(escape.inert(text), 2000))
    escape.without_links_and_numbers(escape.without_emphasis(text))


@parser
def env_file(host, text):
    (host.home / ".env").write_bytes(text.encode())
    validated(load_environment({"HOME": str(host.home), "CLAWDIARY_HOME": str(host.own)}, host.home).own)


@parser
def openclaw_config(host, text):
    (host.home / "openclaw.json").write_bytes(text.encode())
    Owners.from_config(load_config(host.home / "openclaw.json", []))


@parser
def feed(host, text):
    body = f"<rss version='2.0'><channel><item><title>a</title><description>{text}"
    for story in parse_feed(body.encode(), "", "a", "http://a.example/").stories:
        assert story.link == "" or story.link.startswith(("http://", "https://"))
