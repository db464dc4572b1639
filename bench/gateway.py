"""Recall and the hand-over on the real gateway, with a scripted model. It needs root, and takes about seven minutes.

    PREFIX/rig/offline.sh PREFIX FRESH_FOLDER "$PWD/.venv/bin/python" -m bench.gateway PREFIX/rig

The rig (`../shared/openclaw/rig`) supplies the model, a fake Telegram and a network with nothing but loopback.
"""

import argparse
import importlib
import json
import os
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
    return prompt().rpartition("<clawdiary-context>\n")[2].partition("</clawdiary-context>")[0] * (
        "<clawdiary-context>\n" in prompt()
    )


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

    due = datetime.now().astimezone() + timedelta(minutes=2)
    clawdiary("connect", "--no-plugin", CLAWDIARY_NIGHTLY_AT=f"{due:%H:%M}")
    rig.settle(lambda: any("AI 日记" in str(sent.get("text")) for sent in rig.SENT), 200)
    check("the registered job fires by itself", any("AI 日记" in str(sent.get("text")) for sent in rig.SENT))
    sent, jobs = len(rig.SENT), rig.oc("cron", "list", "--all", "--json")["jobs"]
    rig.oc("cron", "run", next(job["id"] for job in jobs if job["name"] == "clawdiary-state"))
    time.sleep(10)
    logs = "".join(path.read_text() for path in HOME.glob(".openclaw/projects/code/memory/????-??-??.md"))
    check("the state job archives, and says nothing", "6543" in logs and len(rig.SENT) == sent)
    check("connect --remove succeeds", clawdiary("connect", "--remove")["ok"])
    check("nothing of ours is left", "clawdiary" not in (HOME / ".openclaw/openclaw.json").read_text())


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
