"""Recall, the hand-over and learning on the real gateway, with a scripted model. It needs root, and 15 minutes.

    PREFIX/rig/offline.sh PREFIX FRESH_FOLDER "$PWD/.venv/bin/python" -m bench.gateway PREFIX/rig

The rig (`../shared/openclaw/rig`) supplies the model, a fake Telegram and a network with nothing but loopback.
"""

import argparse
import importlib
import json
import os
import sqlite3
import subprocess
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path

RULE = "以后发票都存成 PDF"
HOME = Path(os.environ["HOME"])
MEMORY = HOME / ".openclaw/workspace/MEMORY.md"

sys.path.insert(0, sys.argv[1])
rig = importlib.import_module("drive")
results = {}


def clawdiary(*words, **settings):
    env = os.environ | {"CLAWDIARY_EMBED_MODEL": "off"} | settings
    done = subprocess.run([sys.executable, "-m", "bot", *words, "--json"], env=env, cwd=HOME, capture_output=True)
    reply = json.loads(done.stdout)
    print(reply["text"], flush=True)
    return reply


def prompt():
    """All that the model was given in the agent's latest turn."""
    requests = map(json.loads, (HOME / "llm.jsonl").read_text().splitlines())
    return "\n".join(map(rig.txt, [request for request in requests if request["tools"]][-1]["messages"]))


def injected():
    _, opening, rest = prompt().rpartition("<clawdiary-context>\n")
    return rest.partition("</clawdiary-context>")[0] if opening else ""


def agent_writes(trigger, *lines):
    content = "# Memory\n\n" + "".join(f"- {line}\n" for line in lines)
    rig.S[trigger] = [rig.T("write", path="MEMORY.md", content=content), rig.R("Written.")]
    rig.tg(trigger)


def check(name, passed):
    results[name] = bool(passed)
    print("PASS" if passed else "FAIL", name, flush=True)


def install():
    agent_writes("first note", "The shop opens at nine.")
    rig.tg(RULE)
    check("connect succeeds", clawdiary("connect")["ok"])


def use():
    clawdiary("run")
    check("the guarded file is left alone", RULE not in MEMORY.read_text())
    rig.tg("/new")
    rig.tg("整理一下十月的账")
    check("a rule said once reaches the prompt after /new", RULE in injected())
    check("what the host loads is not injected", "opens at nine" in prompt() and "opens at nine" not in injected())
    check("the skill is listed", "skills/clawdiary/SKILL.md" in prompt())

    agent_writes("second note", "The shop opens at nine.", "Parcels go by post.")
    rig.tg("/new")
    rig.tg("hello again")
    check("MEMORY.md still loads after the agent's next write", "Parcels go by post" in prompt())

    rig.S["look it up"] = [rig.T("clawdiary__search", query="发票"), rig.R("Found.")]
    rig.tg("look it up")
    check("the agent can search over MCP", "long-term.md 第" in prompt())
    write = rig.T("write", path="MEMORY.md", content="# Memory\n\n- Parcels go by post.\n- Looked it up.\n")
    rig.S["search and write"] = [rig.T("clawdiary__search", query="发票"), write, rig.R("Done.")]
    for text in "search and write", "/new", "hello once more":
        rig.tg(text)
    check("MEMORY.md still loads after a search and a write in one turn", "Parcels go by post" in prompt())
    rig.tg("@claw_test_bot look it up", rig.BOB, rig.GROUP)
    check("a group gets nothing private", RULE not in prompt() and "记忆工具不可用" in prompt())

    # The host keeps the last three turns word for word.
    for text in "库存服务的端口用 6543", "读一下配置文件", "看一下抓取日志", "draft the changelog", "run the build":
        rig.web("agent:coder:main", text)
    rig.rpc("sessions.compact", key="agent:coder:main")
    rig.web("agent:coder:main", "服务起不来，继续查")
    check("compaction dropped the port", prompt().count("6543") == injected().count("6543"))
    check("the port survives compaction", "6543" in injected())

    agent_writes("third note", "Parcels go by post.", "Parcels go by post", "The van is green.")
    edits = [{"oldText": "- Parcels go by post\n", "newText": ""}]
    rig.S["clawdiary-handover"] = [rig.T("edit", path="MEMORY.md", edits=edits), rig.R("Done.")]
    rig.ST["cur"] = "clawdiary-handover"
    done = clawdiary("confirm", clawdiary("cleanup")["proposal"])
    check("a clean-up is handed to the agent", done["ok"] and MEMORY.read_text().count("Parcels") == 1)
    rig.S["fourth note"] = [
        rig.T("edit", path="MEMORY.md", edits=[{"oldText": "green", "newText": "blue"}]),
        rig.R("Done."),
    ]
    for text in "fourth note", "/new", "hello at last":
        rig.tg(text)
    check(
        "MEMORY.md still loads after the hand-over and another write",
        "van is blue" in prompt().replace(injected() or "?", ""),
    )
    check("nothing is learnt from the hand-over", "Parcels" not in json.dumps(clawdiary("run")["agents"]))

    learning()

    due = datetime.now().astimezone() + timedelta(minutes=2)
    clawdiary("connect", "--no-plugin", CLAWDIARY_NIGHTLY_AT=f"{due:%H:%M}")
    rig.settle(lambda: any("📔" in str(sent.get("text")) for sent in rig.SENT), 200)
    check("the registered job fires by itself", any("📔" in str(sent.get("text")) for sent in rig.SENT))
    sent, jobs = len(rig.SENT), rig.oc("cron", "list", "--all", "--json")["jobs"]
    rig.oc("cron", "run", next(job["id"] for job in jobs if job["name"] == "clawdiary-state"))
    time.sleep(10)
    logs = "".join(path.read_text() for path in HOME.glob(".openclaw/projects/code/memory/????-??-??.md"))
    check("the state job archives, and says nothing", "6543" in logs and len(rig.SENT) == sent)
    check("connect --remove succeeds", clawdiary("connect", "--remove")["ok"])
    check("nothing of ours is left", "clawdiary" not in (HOME / ".openclaw/openclaw.json").read_text())


def learning():
    clawdiary("init", "--yes")
    rig.S["log it"] = [rig.T("clawdiary__log", title="Parcels", body="Three went out."), rig.R("Logged.")]
    for text in "/new", "log it":
        rig.tg(text)
    logs = "".join(path.read_text() for path in MEMORY.parent.glob("memory/????-??-??*.md"))
    check("the agent is told of the layers, and can log", "Every Session" in prompt() and "Three went out" in logs)

    name = clawdiary("learn", "add", "practice", "--action", "先称重: 再贴单", "寄件之前要称重")["id"]
    clawdiary("confirm", clawdiary("learn", "skill", name, "weigh-parcels")["proposal"])
    listed = rig.oc("skills", "list", "--agent", "main", "--json")["skills"]
    for text in "/new", "hello with a skill":
        rig.tg(text)
    is_listed = any(skill["name"] == "weigh-parcels" and skill["eligible"] for skill in listed)
    check("an extracted skill is listed", is_listed and "skills/weigh-parcels/SKILL.md" in prompt())

    # Two earlier days are put on record, since the gateway's clock cannot be moved.
    request, due = "查一下 $(id) 仓库的库存", datetime.now().astimezone() + timedelta(minutes=3)
    due += timedelta(minutes=-due.minute % 5)
    rig.S[request] = [rig.R("库存 42 件。")]
    rig.tg(request)
    with sqlite3.connect(HOME / ".local/share/clawdiary/state.db") as db:
        for at in due - timedelta(days=1), due - timedelta(days=2):
            row = ("main", "request", "earlier", f"{at:%F}", "s", at.timestamp(), 1, request)
            db.execute("INSERT INTO occurrences VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
    offer = next(question for question in clawdiary("review")["questions"] if question["kind"] == "schedule")
    check("a repeated request is registered", clawdiary("confirm", offer["id"])["ok"])
    sent, rig.ST["cur"] = len(rig.SENT), request
    rig.settle(lambda: any("42 件" in str(message.get("text")) for message in rig.SENT[sent:]), 540)
    check("it fires by itself, in the owner's words", request in prompt() and len(rig.SENT) > sent)


def restarted():
    """The second gateway needs the rig's port, and must not be taken for ready before it polls."""
    rig.ST["poll"] = 0
    rig.UP.clear()
    rig.ThreadingHTTPServer = lambda *arguments: argparse.Namespace(serve_forever=lambda: None)
    rig.run(use)


if __name__ == "__main__":
    rig.configure()
    rig.run(install)
    restarted()
    print(json.dumps(results, indent=1))
    sys.exit(not all(results.values()))
