"""Invented OpenClaw installations, and ways to run clawdiary on them."""

import hashlib
import json
import os
import sqlite3
import subprocess
import sys
import textwrap
from contextlib import closing
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import zstandard

from adapters.chat.reply import Reply
from bot.agents import tools
from bot.chat.answers import note_delivered
from bot.commands.chat import CONSOLE
from bot.context import Caller, Context, Place
from bot.dispatch import dispatch, dispatch_line
from bot.environment import Environment
from core.openclaw.reader import Reader
from core.text.days import Days

ROOT = Path(__file__).parents[1]
ZONE = ZoneInfo("Asia/Shanghai")
DAY = date(2026, 5, 12)
NOON = datetime(2026, 5, 12, 12, tzinfo=ZONE)
NIGHT = datetime(2026, 5, 12, 23, 45, tzinfo=ZONE)

RULE = "以后发票都存成 PDF"
OTHER_RULE = "Never deploy without running the tests"

SCHEMA = """
    PRAGMA journal_mode = WAL;
    PRAGMA user_version = 23;
    CREATE TABLE IF NOT EXISTS session_windows (session_id, session_key, chat_type, hook_external_content_source);
    CREATE TABLE IF NOT EXISTS transcript_events (
        session_id, seq, event_json, event_zstd, PRIMARY KEY (session_id, seq)
    );
    CREATE TABLE IF NOT EXISTS session_transcript_archives (
        session_id, session_key, reason, encoding, archive_name, created_at, archive_blob
    );
    CREATE TABLE IF NOT EXISTS session_transcript_cold_archives (
        session_id, storage, archive_name, archived_at, archive_blob
    );
"""


def user(text, **host):
    return {"role": "user", "content": text, **({"__openclaw": host} if host else {})}


def owner(text):
    return user(text, senderIsOwner=True)


def guest(text):
    return user(text, senderIsOwner=False, senderId="77")


def agent(text, **fields):
    return {"role": "assistant", "content": [{"type": "text", "text": text}], **fields}


def tool(name, arguments, output="ok", details=None, is_error=False):
    """A call and its result; unpack it into a list of messages."""
    call = {"type": "toolCall", "id": "c1", "name": name, "arguments": arguments}
    content = [{"type": "text", "text": output}]
    return [
        {"role": "assistant", "content": [call]},
        {"role": "toolResult", "toolCallId": "c1", "content": content, "details": details, "isError": is_error},
    ]


def shell(command, code=0, output="ok"):
    return tool("exec", {"command": command}, output, {"status": "completed", "exitCode": code})


def envelope(title="Conversation info", note="untrusted metadata", **fields):
    return f"{title} ({note}):\n```json\n{json.dumps(fields, ensure_ascii=False, indent=2)}\n```\n\n"


def entries(session, messages, at=NOON):
    """JSON lines, a second apart."""
    events = [{"type": "session", "id": session, "timestamp": at.isoformat()}]
    for place, message in enumerate(messages):
        time = (at + timedelta(seconds=place)).isoformat()
        events.append({"type": "message", "id": f"{session}-{place}", "timestamp": time, "message": message})
    return [json.dumps(event, ensure_ascii=False).encode() + b"\n" for event in events]


def packed(lines):
    return zstandard.ZstdCompressor().compress(b"".join(lines))


def sha256(data):
    return hashlib.sha256(data if isinstance(data, bytes) else str(data).encode()).hexdigest()


class Host:
    """A home folder with an OpenClaw state folder and clawdiary's own in it."""

    def __init__(self, home):
        self.home = home.resolve()
        self.state = self.home / ".openclaw"
        self.workspace = self.state / "workspace"
        self.memory = self.workspace / "MEMORY.md"
        self.companion = self.workspace / "memory/long-term.md"
        self.summary = self.workspace / f"memory/{DAY}-Summary.md"
        self.shared = self.state / "workspace-shared/MEMORY.md"
        self.own = self.home / "own"
        self.env = {
            "HOME": str(self.home),
            "CLAWDIARY_HOME": str(self.own),
            "CLAWDIARY_TIMEZONE": ZONE.key,
            "CLAWDIARY_LANG": "en",
            "CLAWDIARY_EMBED_MODEL": "off",
        }

    def configure(self, *agents, **config):
        self.workspace.mkdir(parents=True, exist_ok=True)
        roster = [{"id": entry} if isinstance(entry, str) else entry for entry in agents or ["main"]]
        (self.state / "openclaw.json").write_text(json.dumps({"agents": {"list": roster}} | config))
        return self

    def sessions(self, agent="main"):
        folder = self.state / "agents" / agent / "sessions"
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def chat(self, *messages, session="s1", agent="main", at=NOON, suffix="", key=None):
        """Bare strings are the owner's."""
        messages = [owner(message) if isinstance(message, str) else message for message in messages]
        path = self.sessions(agent) / f"{session}.jsonl{suffix}"
        path.write_bytes(b"".join(entries(session, messages, at)))
        if key:
            index = path.with_name("sessions.json")
            known = json.loads(index.read_text()) if index.exists() else {}
            index.write_text(json.dumps(known | {key: {"sessionId": session}}))
        return path

    def database(self, agent="main"):
        path = self.state / "agents" / agent / "agent/openclaw-agent.sqlite"
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def connect(self, agent="main"):
        db = sqlite3.connect(self.database(agent), isolation_level=None)
        db.executescript(SCHEMA)
        return db

    def rows(self, db, *messages, session="s1", key="agent:main:main", compress=False):
        db.execute("INSERT INTO session_windows VALUES (?, ?, NULL, NULL)", (session, key))
        for seq, line in enumerate(entries(session, messages)):
            stored = (None, packed([line])) if compress else (line.decode(), None)
            db.execute("INSERT INTO transcript_events VALUES (?, ?, ?, ?)", (session, seq, *stored))

    def guard(self, path, origin="agent", workspace=None, seen_at=None):
        """Record that the agent wrote this file, as the gateway does."""
        workspace = workspace or self.workspace
        relative = path.relative_to(workspace).as_posix()
        value = {"relativePath": relative, "fileHash": sha256(path.read_bytes()), "originClass": origin}
        row = (
            "core:memory-artifact-provenance",
            "workspace-files",
            f"{sha256(seen_at or workspace)}:{sha256(relative)}",
        )
        (self.state / "state").mkdir(exist_ok=True)
        with closing(sqlite3.connect(self.state / "state/openclaw.sqlite")) as db, db:
            columns = "plugin_id, namespace, entry_key, value_json, created_at"
            db.execute(f"CREATE TABLE IF NOT EXISTS plugin_state_entries ({columns})")
            db.execute(
                f"INSERT INTO plugin_state_entries ({columns}) VALUES (?, ?, ?, ?, 1)", (*row, json.dumps(value))
            )

    def context(self, now=NIGHT):
        return Context(Environment(self.env, inherited=self.env), now=now or datetime.now(ZONE))

    def read(self, agent="main", day=DAY):
        world = self.context().world
        reader = Reader(world.installation, Days(day, day, ZONE), world.read_deleted)
        return reader.read(world.installation.agent(agent))

    def __call__(self, *words, now=NIGHT, status=0):
        """Run a command in this process, with a fixed clock."""
        reply = dispatch([str(word) for word in words], self.context(now))
        assert reply.status == status, reply.text
        return reply

    def say(self, line, now=NIGHT, place=Place.PRIVATE):
        """Type a line in a chat."""
        return dispatch_line(line, replace(self.context(now), place=place))

    def talk(self, line, now=NIGHT):
        """Type a line in a private chat that keeps its last list."""
        context = replace(self.context(now), place=Place.PRIVATE, chat=CONSOLE)
        reply = dispatch_line(line, context)
        note_delivered(context, reply or Reply("?"))
        return reply

    def fake_program(self, name, source):
        """Put a Python script on the path. It keeps what it wants in `state`, a dict that the test can read back."""
        script = self.home / "bin" / name
        script.parent.mkdir(exist_ok=True)
        store = script.with_suffix(".json")
        store.write_text("{}")
        script.write_text(
            f"#!{sys.executable}\nimport atexit, json, pathlib, sys\nstore = pathlib.Path({str(store)!r})\n"
            "state, words = json.loads(store.read_text()), sys.argv[1:]\n"
            f"atexit.register(lambda: store.write_text(json.dumps(state)))\n{textwrap.dedent(source)}"
        )
        script.chmod(0o755)
        self.env |= {"PATH": str(script.parent), "PYTHONPATH": str(ROOT)}
        return lambda: json.loads(store.read_text())

    def lay_out(self, now=NOON):
        self("init", "--yes", now=now)
        return self

    def file(self, relative, text=None):
        """A file of the first workspace, written first if there is text for it."""
        path = self.workspace / relative
        if text is not None:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def tool(self, name, now=NIGHT, agent="main", **values):
        """Call it as an agent does."""
        return tools.call(self.context(now), name, values, Caller(agent))

    def items(self, *verdicts):
        found = self("run", "--dry-run").data["agents"][0]["items"]
        return [item for item in found if not verdicts or item["verdict"] in verdicts]

    def process_env(self):
        return {"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT), **self.env}

    def program(self, *words, **options):
        """Run the real program."""
        command = [sys.executable, "-m", "bot", *map(str, words)]
        settings = {"env": self.process_env(), "cwd": self.home, "capture_output": True, "encoding": "utf-8"}
        return subprocess.run(command, timeout=120, **settings | options)

    def files(self, root=None):
        """Every file and folder, for comparing before and after."""
        root = root or self.state
        return {str(path.relative_to(root)): path.is_dir() or path.read_bytes() for path in root.rglob("*")}

    def written(self):
        """All the text in workspaces and in our own folder."""
        paths = [*self.state.rglob("*.md"), *self.own.rglob("*")]
        return "\n".join(path.read_bytes().decode(errors="replace") for path in paths if path.is_file())


def long_day(host, count=80):
    """Today, with so many rules that the whole diary passes 6000 characters. Returns them."""
    subjects = ("".join(chr(0x4E00 + number * 60 + place) for place in range(60)) for number in range(count))
    rules = [f"以后 {number} 号“{subject}”都用列表" for number, subject in enumerate(subjects)]
    host.chat(*rules, at=this_morning())
    return rules


def this_morning():
    return datetime.now(ZONE).replace(hour=0, minute=0, second=0)
