"""An `openclaw` program whose agent carries out a hand-over, well or badly; and the chats of OpenClaw's own."""

import json

from adapters.system.files import write_file
from bot.agents import plugin
from bot.agents.command import answer_command
from bot.jobs.runners import private_chat
from core.store.jobs import Connection, Runner, write_connection
from tests.kit import NIGHT

SOURCE = """
    import hashlib, re, sqlite3
    if "--help" in words:
        sys.exit(print("--session-key"))
    message = words[words.index("-m") + 1]
    state.setdefault("turns", []).append(words)
    for edit in json.loads(message.splitlines()[-2]):
        path = pathlib.Path({workspace!r}, edit["file"])
        lines = path.read_text().split("\\n")
        remove = {{row["line"] - 1 for row in edit["remove"] if row.get("text") in (None, lines[row["line"] - 1])}}
        {slip}
        lines = [None if at in remove else line for at, line in enumerate(lines)]
        for row in reversed(edit["add"]):
            lines.insert(row["after"], row["text"])
        lines = [line for line in lines if line is not None]
        path.write_text("\\n".join(lines))
        with sqlite3.connect({database!r}) as db:
            query = "UPDATE plugin_state_entries SET value_json = json_set(value_json, '$.fileHash', ?)"
            db.execute(query, (hashlib.sha256(path.read_bytes()).hexdigest(),))
"""


def obliging_agent(host, slip=""):
    """`slip` runs before the edit, and may change `remove` and `lines`. Returns a reader of the agent's turns."""
    places = {"workspace": str(host.workspace), "database": str(host.state / "state/openclaw.sqlite")}
    state = host.fake_program("openclaw", SOURCE.format(slip=slip, **places))
    return lambda: state().get("turns", [])


SCHEDULER = """
    flags = dict(zip(words, words[1:]))
    jobs = state.setdefault("jobs", [])
    if "--help" in words:
        print({help!r})
    elif words[:2] == ["cron", "add"] and {keeps_jobs}:
        schedule = {{"expr": flags["--cron"], "tz": flags["--tz"]}}
        job = {{"name": flags["--name"], "schedule": schedule, "flags": flags}}
        job["state"] = {{"nextRunAtMs": 1778600700000}}
        state["last"] = state.get("last", 0) + 1
        jobs.append(job | {{"id": str(state["last"])}})
    elif words[:2] == ["cron", "rm"]:
        state["jobs"] = [job for job in jobs if job["id"] != words[2]]
    elif words[:2] == ["cron", "list"]:
        print("[plugins] {{loaded}}\\n" + json.dumps({{"jobs": [*jobs, {{"id": "x", "name": "theirs"}}]}}, indent=1))
    elif words[:2] == ["message", "send"]:
        if (down := store.parent / "channel is down").exists():
            state["refused"], passing = flags, down.read_text()
            print(json.dumps({{"ok": False, "error": {{"message": passing or "Bad Gateway"}}}}))
            if passing:
                down.unlink()
            sys.exit(1)
        state.setdefault("sent", []).append(flags)
    elif words[0] in ("plugins", "config", "mcp"):
        state.setdefault("changes", []).append(words)
"""


def openclaw(host, help="--command-argv", keeps_jobs=True):
    host.configure(commands={"ownerAllowFrom": ["discord:42"]})
    return host.fake_program("openclaw", SCHEDULER.format(help=help, keeps_jobs=keeps_jobs))


def with_plugin(host, owner="telegram:1", **config):
    """OpenClaw as `connect` leaves it, with the diary going to the owner."""
    host.configure(
        commands={"ownerAllowFrom": [owner]}, plugins={"entries": {"clawdiary": {"enabled": True}}}, **config
    )
    write_file(plugin.folder_in(host.own) / "commands.js", b"")
    write_connection(host.own, Connection(Runner.OPENCLAW, private_chat(owner)))
    return host.fake_program("openclaw", SCHEDULER.format(help="--command-argv", keeps_jobs=True))


def command(host, text, now=NIGHT, **envelope):
    """The message that answers a command, which by default the owner has typed privately on Telegram."""
    usual = {"channel": "telegram", "senderId": "1", "source": "telegram:1", "to": "telegram:1", "isAuthorized": True}
    return answer_command(host.context(now), json.dumps({"text": text} | usual | envelope).encode())["reply"]


def clicks(presentation):
    return [button["action"]["command"] for block in presentation["blocks"] for button in block["buttons"]]
