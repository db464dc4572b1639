"""The layers, skills and scheduled requests, as the host takes them."""

import sqlite3
from datetime import datetime, timedelta

from bench.gateway import telegram
from bench.gateway.rig import MEMORY, OWN, drive, wait_for
from bench.gateway.stage import agent_does, check, clawdiary, jobs, loaded_by_host, prompt


def skills():
    clawdiary("init", "--yes")
    telegram.write("/new")
    agent_does("log it", drive.T("clawdiary__log", title="Parcels", body="Three went out."))
    logs = "".join(path.read_text() for path in MEMORY.parent.glob("memory/????-??-??*.md"))
    check("the agent is told of the layers, and can log", "Every Session" in prompt() and "Three went out" in logs)

    name = clawdiary("learn", "add", "practice", "--action", "先称重: 再贴单", "寄件之前要称重")["id"]
    clawdiary("confirm", clawdiary("learn", "skill", name, "weigh-parcels")["proposal"])
    check("an extracted skill is listed", "skills/weigh-parcels/SKILL.md" in loaded_by_host())


def requests():
    request, now = "查一下 $(id) 仓库的库存", datetime.now().astimezone()
    agent_does(request, reply="库存 42 件。")
    # Two earlier days are put on record, since the gateway's clock cannot be moved.
    with sqlite3.connect(OWN / "state.db") as db:
        for at in now - timedelta(days=1), now - timedelta(days=2):
            row = ("main", "request", "earlier", f"{at:%F}", "s", at.timestamp(), 1, request)
            db.execute("INSERT INTO occurrences VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        db.execute("UPDATE proposals SET put_on = date(put_on, '-1 day')")  # a day has room for three questions
    offer = next(question for question in clawdiary("review")["questions"] if question["kind"] == "schedule")
    done = clawdiary("confirm", offer["id"])
    job = next(job for job in jobs().values() if job["payload"].get("message") == request)
    check("a repeated request is registered in the owner's words", done["ok"] and job["state"]["nextRunAtMs"])
    mark = len(telegram.sent)
    drive.S[job["id"]] = drive.S[request]  # the rig picks its script by the last command line
    drive.oc("cron", "run", job["id"])
    check("its answer reaches the owner", wait_for(lambda: "42 件" in telegram.text_of(telegram.since(mark))))
    drive.oc("cron", "rm", job["id"])
