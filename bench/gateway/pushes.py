"""What the jobs send to the owner's chat."""

import re
import time
from datetime import datetime, timedelta

from bench.gateway import telegram
from bench.gateway.rig import OWN, STATE, drive, wait_for
from bench.gateway.stage import agent_does, check, clawdiary, gateway, jobs, memory_files, requests
from bench.gateway.telegram import text_of

_DOUBTS = "合同只能用公司的模板", "冻品只能用仓库的冷柜"
_LEAD = timedelta(seconds=20)  # for the command line to set a job's time
_READING_SECONDS = 21  # a number that follows a push sooner may be meant for the list before it


def nightly():
    for text in _DOUBTS:
        agent_does(text, reply="好的。")
    mark, asked, job = len(telegram.sent), len(requests()), jobs()["clawdiary-nightly"]
    due, zone = datetime.now().astimezone() + _LEAD, ("--tz", job["schedule"]["tz"])
    drive.oc("cron", "edit", job["id"], "--cron", f"{due:%S %M %H} * * *", *zone)
    diary, arrived = text_of(wait_for(lambda: _diaries(mark), 90)), time.monotonic()
    check("the nightly job fires by itself, and its push has the questions", all(text in diary for text in _DOUBTS))
    check("the push has buttons", any(message.buttons for message in telegram.since(mark)))
    drive.oc("cron", "edit", job["id"], "--cron", job["schedule"]["expr"], *zone)
    _run_as_registered("inbox")
    time.sleep(max(0, arrived + _READING_SECONDS - time.monotonic()))
    check("it arrives once, with no model call", len(telegram.since(mark)) == 1 and len(requests()) == asked)

    was_kept = _is_kept(_DOUBTS[0])
    number = re.search(rf"(?m)^(\d+)\..*{_DOUBTS[0]}", diary)[1]
    telegram.write(f"/memory {number} 要")
    check("one question is answered by its number", not was_kept and _is_kept(_DOUBTS[0]) and not _is_kept(_DOUBTS[1]))


def by_hand():
    """The one push that can be checked on a host whose jobs go by system cron."""
    mark = len(telegram.sent)
    check("job run nightly pushes the diary", clawdiary("job", "run", "nightly")["ok"] and len(_diaries(mark)) == 1)


def weekly():
    agent_does("帮我把仓库的货架清点一遍", drive.T("exec", command="echo 12"), reply="货架清点完了，共 12 个。")
    mark = len(telegram.sent)
    drive.oc("cron", "run", jobs()["clawdiary-weekly"]["id"])
    photos = wait_for(lambda: [message.photo for message in telegram.since(mark) if message.photo], 90)
    drawn = [path.read_bytes() for path in OWN.rglob("*week*.png")]
    check("the weekly push brings its picture, byte for byte", len(photos) == 1 and photos[0] in drawn)
    check("and the report with it", "货架" in text_of(telegram.since(mark)))
    check("/memory week sends the picture too", any(message.photo for message in telegram.write("/memory week")))


def outage():
    """The gateway is restarted too, since it then sends what is left in a queue of its own."""
    mark = len(telegram.sent)
    with telegram.outage() as refused:
        _run_as_registered("nightly")
    check("Telegram refuses the push", refused and not _diaries(mark))
    gateway.restart()
    for _ in range(2):
        _run_as_registered("inbox")
    wait_for(lambda: len(_diaries(mark)) > 1, 10)
    check("the push that failed is delivered later, once", len(_diaries(mark)) == 1)


def state():
    telegram.write("发货服务的端口用 7654")
    mark = len(telegram.sent)
    drive.oc("cron", "run", jobs()["clawdiary-state"]["id"])
    logs = wait_for(lambda: [path for path in STATE.glob("workspace/memory/2*.md") if "7654" in path.read_text()])
    wait_for(lambda: telegram.since(mark), 4)
    check("the state job archives, and says nothing", logs and not telegram.since(mark))


def _run_as_registered(name):
    """Run a job's own command line, which unlike `cron run` returns when it is done."""
    clawdiary("job", "run", name, "--deliver", "openclaw")


def _diaries(mark):
    return [message for message in telegram.since(mark) if "📔" in message.text]


def _is_kept(text):
    files = memory_files().items()
    return any(text.encode() in content for path, content in files if path.name in ("MEMORY.md", "long-term.md"))
