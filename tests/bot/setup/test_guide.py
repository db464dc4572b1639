"""`init`, with its answers piped in. OpenClaw's program and the service are stood in for within the process."""

import json
import subprocess
import sys
from datetime import timedelta
from itertools import pairwise

import pytest
import time_machine

from adapters.chat.reply import Reply
from adapters.system.programs import Programs
from bot.context import Context
from bot.dispatch import dispatch
from bot.environment import load_environment
from bot.setup import ways
from bot.setup.writer import offer_writer
from core.store.jobs import read_connection
from tests.kit import NIGHT, NOON, OTHER_RULE, RULE, envelope, user

ENTER = "\n" * 9
OPEN = {"telegram": {"dmPolicy": "open", "allowFrom": ["*"]}}
YESTERDAY = NOON - timedelta(days=1)


class Machine:
    """What `init` did to OpenClaw and to the system."""

    def __init__(self):
        self.sent, self.jobs, self.plugins, self.services, self.broken = [], {}, 0, 0, ""

    def attempt(self, *words, **options):
        flags, output = dict(pairwise(words)), ""
        if words[1] == self.broken:
            return subprocess.CompletedProcess(words, 1, "", "the gateway is down")
        if "--help" in words:
            output = "--command-argv"
        elif words[1:3] == ("cron", "add"):
            self.jobs[flags["--name"]] = f"{flags['--channel']}:{flags['--to']}"
        elif words[1:3] == ("cron", "list"):
            output = json.dumps({"jobs": [{"id": name, "name": name} for name in self.jobs]})
        elif words[1] == "message":
            self.sent.append((flags["--target"], flags["--message"]))
        self.plugins += words[1:3] == ("plugins", "install")
        return subprocess.CompletedProcess(words, 0, output, "")

    def keep_running(self, context):
        self.services += 1
        return Reply(data={"lasting": True})


@pytest.fixture
def machine(host, monkeypatch):
    machine = Machine()
    host.fake_program("openclaw", "")
    monkeypatch.setattr(Programs, "attempt", machine.attempt)
    monkeypatch.setattr(ways, "keep_running", machine.keep_running)
    monkeypatch.setattr("bot.setup.first_diary.start_logging", lambda: None)
    monkeypatch.setattr("socket.getaddrinfo", lambda *address, **how: pytest.fail("it went to the network"))
    monkeypatch.chdir(host.home)
    with time_machine.travel(NIGHT):
        yield machine


@pytest.fixture
def init(host, machine, monkeypatch, capsys):
    def answering(answers=ENTER, status=0):
        (host.home / "answers").write_text(answers)
        with (host.home / "answers").open() as piped:
            monkeypatch.setattr(sys, "stdin", piped)
            reply = dispatch(["init"], Context(load_environment(host.env, host.home), now=NIGHT))
        shown = capsys.readouterr().out + reply.text
        assert reply.status == status, shown
        return shown

    return answering


def writes(host, sender, text=RULE, days=1, each=1, chat="direct", **origin):
    for day in range(days):
        message = envelope(sender_id=sender, is_group_chat=chat == "group") + envelope("Sender", name="Ann") + text
        messages = [user(f"{message} {day}{number}" if day or number else message, **origin) for number in range(each)]
        key = f"agent:main:telegram:{chat}:{sender}:{day}"
        host.chat(*messages, session=f"{sender}-{day}", key=key, at=YESTERDAY - timedelta(days=day))


def test_enter_sends_yesterdays_diary_to_the_owners_chat_once_and_schedules_the_night(host, machine, init):
    writes(host, "31")
    host.chat(OTHER_RULE, session="today")
    shown = init()
    assert "(31) on telegram" in shown
    assert RULE in shown
    assert machine.jobs["clawdiary-nightly"] == "telegram:31"
    assert machine.plugins
    assert RULE in host.memory.read_text()
    assert not host.file("AGENTS.md").exists()
    files = host.files()
    assert "not sent again" in init()
    assert host.files() == files
    ((to, diary),) = machine.sent
    assert to == "31"
    assert RULE in diary


def test_a_chosen_chat_gets_the_whole_diary_though_its_address_could_be_a_groups(host, machine, init):
    host.chat(envelope(sender_id="lin") + RULE, key="agent:main:dingtalk:direct:lin", at=YESTERDAY)
    init()
    ((to, diary),) = machine.sent
    assert to == "lin"
    assert RULE in diary


def test_with_no_input_it_only_shows_what_yes_would_make(host, init):
    before = host.files()
    assert "init --yes" in init("")
    assert host.files() == before


def test_the_end_of_input_stops_it_before_anything_is_written_or_sent(host, machine, init):
    del host.env["CLAWDIARY_LANG"]
    writes(host, "31")
    before = host.files()
    assert "carries on" in init("２\n", status=1)
    assert host.files() == before
    assert machine.jobs == {}
    assert "Language" not in init()


def test_with_no_chat_the_latest_day_is_shown_and_the_night_still_runs(host, machine, init):
    host.chat(RULE, at=NOON - timedelta(days=90))
    assert RULE in init()
    assert machine.services == 1
    assert machine.sent == []


def test_of_two_people_neither_gets_the_diary_by_enter(host, machine, init):
    writes(host, "31")
    writes(host, "32", OTHER_RULE)
    init()
    assert machine.sent == []
    init("3\n\n")
    assert [to for to, _ in machine.sent] == ["32"]


def test_enter_accepts_the_only_person_who_has_written_for_days(host, machine, init):
    host.configure(channels=OPEN)
    writes(host, "31", days=3, each=4)
    assert "Is this you? Ann (31) on telegram, with 12 messages" in init()
    assert RULE in host.memory.read_text()
    assert machine.sent[0][0] == "31"


def test_enter_accepts_the_one_sender_whom_openclaw_admits(host, machine, init):
    host.configure(channels={"telegram": {"dmPolicy": "allowlist", "allowFrom": ["31"]}})
    writes(host, "31", senderIsOwner=False)
    init()
    assert machine.sent[0][0] == "31"


@pytest.mark.parametrize("doubt", ["few", "in a group", "not alone", "the owner is elsewhere", "another is listed"])
def test_enter_never_makes_a_doubtful_sender_the_owner(host, machine, init, doubt):
    host.configure(channels=OPEN, commands={"ownerAllowFrom": ["7"] if doubt == "another is listed" else []})
    writes(host, "31", days=1 if doubt == "few" else 3, each=4, chat="group" if doubt == "in a group" else "direct")
    if doubt == "not alone":
        writes(host, "32", "hello")
    if doubt == "the owner is elsewhere":
        host.chat(user("hello"), key="agent:main:main")
    assert "Enter = decide later" in init()
    assert machine.sent == []
    assert not host.memory.exists()
    init(f"y\n{ENTER}")
    assert RULE in host.memory.read_text()


@pytest.mark.parametrize(("broken", "cause"), [("cron", "gateway is down"), ("message", "has not reached")])
def test_a_failed_step_is_told_and_keeps_the_others_and_a_second_run_finishes(host, machine, init, broken, cause):
    writes(host, "31")
    machine.broken = broken
    assert cause in init(status=1)
    assert bool(machine.sent) != bool(machine.jobs)
    machine.broken = ""
    with time_machine.travel(NIGHT + timedelta(minutes=1)):
        init()
    assert len(machine.sent) == 1
    assert read_connection(host.own).to == "telegram:31"


def test_it_asks_where_openclaw_is_and_remembers(host, init):
    elsewhere = host.state.rename(host.home / "elsewhere")
    assert "OPENCLAW_STATE_DIR" in init(status=2)
    init(f"/nowhere\n{elsewhere}/openclaw.json\n{ENTER}")
    assert f"Found OpenClaw in {elsewhere}" in init()


def test_a_zone_and_a_new_bots_secret_are_saved_for_the_owner_alone(host, init):
    del host.env["CLAWDIARY_TIMEZONE"]
    shown = init("Mars\nasia/tokyo\n2\n2\n102\nit's#hidden\n", status=1)
    assert "pairing code" in shown
    assert "hidden" not in shown
    assert (host.own / ".env").stat().st_mode & 0o777 == 0o600
    saved = load_environment(host.env, host.home).own
    assert saved["timezone"] == "Asia/Tokyo"
    assert saved["qq_app_secret"] == "it's#hidden"


def test_files_appear_as_they_are_needed_and_an_idle_agent_gets_none(host, init):
    host.configure("main", "idle")
    idle = host.state / "workspace-idle"
    (idle / "memory").mkdir(parents=True)
    (idle / "memory/its-own.md").write_text("- a note\n")
    before = host.files(idle)
    host.chat("hi", agent="idle", session="ping")
    init()
    host("job", "run", "nightly")
    assert host.files(host.workspace) == {}
    host.chat(RULE)
    for days in range(3):
        for job in "inbox", "state", "nightly":
            host("job", "run", job, now=NIGHT + timedelta(days=days))
    assert {str(path.relative_to(host.workspace)) for path in host.workspace.rglob("*.*")} == {
        "MEMORY.md",
        "memory/2026-05-12-Summary.md",
        "memory/INDEX.md",
        "memory/preferences/README.md",
        "memory/preferences/user-preferences.md",
        "memory/reflections/2026-05-12.md",
    }
    assert host.files(idle) == before


def test_the_index_leaves_with_the_last_thing_in_it(host, init):
    init()
    host("remember", RULE)
    assert host.file("memory/INDEX.md").exists()
    host("undo")
    assert host.files(host.workspace) == {}


def test_only_a_yes_adds_the_block_and_remove_takes_all_back(host, init):
    host.configure("main", "idle")
    agents = host.file("AGENTS.md", "# Mine\n")
    host.chat("hello there", at=YESTERDAY)
    assert "Every Session" in init("\n?\ny\n")
    assert "clawdiary:begin" in agents.read_text()
    assert not host.file("HEARTBEAT.md").exists()
    assert not (host.state / "workspace-idle").exists()
    host("init", "--remove")
    host("remember", RULE)
    assert agents.read_text() == "# Mine\n"
    assert not host.file("memory/INDEX.md").exists()


def test_yes_still_creates_the_layers_afterwards(host, init):
    init()
    host.lay_out()("job", "run", "nightly")
    assert host.file("memory/INDEX.md").exists()
    assert host.file("memory/NOW.md").exists()


def test_the_writer_is_offered_with_its_cost_where_the_plugin_is_on_and_enter_leaves_it_off(host, monkeypatch):
    asked, answers = [], iter(["", "y"])
    monkeypatch.setattr("adapters.chat.console.ask", lambda question: asked.append(question) or next(answers))
    monkeypatch.chdir(host.home)
    host.context = lambda now=NIGHT: Context(load_environment(host.env, host.home), now=now)
    offer_writer(host.context())
    assert asked == []
    assert "First run clawdiary connect" in host("writer", "on", status=2).text
    host.configure(plugins={"entries": {"clawdiary": {"enabled": True}}})
    offer_writer(host.context())
    assert "costs tokens" in asked[0]
    assert not host("writer").data["on"]
    for _ in range(2):
        offer_writer(host.context())
    assert len(asked) == 2
    assert host("writer").data["on"]
