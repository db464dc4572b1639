"""What the plugin gives an agent, and what it borrows from the host."""

import json
from contextlib import contextmanager

from bench.gateway import telegram
from bench.gateway.rig import MEMORY, VERSION, drive
from bench.gateway.stage import (
    RULE,
    agent_does,
    check,
    clawdiary,
    injected,
    loaded_by_host,
    prompt,
    teach_rule,
    tool_results,
    writing,
)
from bench.gateway.telegram import GROUP, OWNER, STRANGER, text_of

_SEARCH = drive.T("clawdiary__search", query="发票")
_WRITERS_PROMPT = "You edit the nightly diary"


def tools():
    teach_rule()
    clawdiary("run")
    agent_does("look it up", _SEARCH)
    check("an agent finds the rule with the native tool, under the coding profile", RULE in tool_results())
    agent_does("search and write", _SEARCH, writing("The shop opens at nine.", "Invoices were looked up."))
    if VERSION.startswith(("2026.7.", "2026.8.")):  # there any tool call taints the turn
        check("a write in the same turn is held back", "Not written" in tool_results())
        check("MEMORY.md still loads afterwards", "opens at nine" in loaded_by_host())
    else:
        check("it writes MEMORY.md in the same turn", "were looked up" in MEMORY.read_text() and RULE in tool_results())
        check("MEMORY.md still loads afterwards", "were looked up" in loaded_by_host())
    for where, who, chat in ("the owner in a group", OWNER, GROUP), ("a stranger in private", STRANGER, None):
        agent_does(f"@claw_test_bot search for {where}", _SEARCH, who=who, chat=chat)
        check(f"the tool gives {where} nothing private", "记忆工具不可用" in tool_results() and RULE not in prompt())


def writer():
    check("the writer is turned on with one command", clawdiary("writer", "on")["ok"])
    agent_does(
        "帮我查一下杭州仓库的库存还剩多少", drive.T("exec", command="echo 42"), reply="杭州仓库的库存还剩 42 件。"
    )
    with _writer_answers(_reword) as asked:
        clawdiary("run")
    diary = text_of(telegram.write("/memory today"))
    check("the host's model is asked once, and its wording reaches the diary", len(asked) == 1 and "库存查询" in diary)

    telegram.write("/new")
    agent_does(
        "帮我把十月的报销单汇总成表格", drive.T("exec", command="echo 17"), reply="十月的报销单已汇总，共 17 张。"
    )
    with _writer_answers(lambda data: '{"id":"t1","title":"Bananas 9000"} bananas') as asked:
        done = clawdiary("run")
    diary = text_of(telegram.write("/memory today"))
    check("nonsense from it leaves the local text", asked and done["ok"] and "报销单" in diary and "anana" not in diary)
    clawdiary("writer", "off")


def _reword(data):
    task = next(task for task in data["tasks"] if "库存" in task["title"])
    return json.dumps(task | {"title": "杭州仓库的库存查询", "outcome": "库存还剩 42 件"}, ensure_ascii=False)


@contextmanager
def _writer_answers(answer):
    """Script the answer to the writer's requests, and yield the list of them."""
    usual, asked = drive.decide, []

    def decide(request):
        if _WRITERS_PROMPT not in drive.txt(request["messages"][0]):
            return usual(request)
        asked.append(request)
        return drive.R(answer(json.loads(drive.txt(request["messages"][-1]))))

    drive.decide = decide
    try:
        yield asked
    finally:
        drive.decide = usual


def recall():
    teach_rule()
    before = MEMORY.read_bytes()
    clawdiary("run")
    check("the guarded file is left alone", MEMORY.read_bytes() == before)
    telegram.write("/new")
    telegram.write("整理一下十月的账")
    check("a rule said once reaches the prompt after /new", RULE in injected())
    check("what the host loads is not injected", "opens at nine" in prompt() and "opens at nine" not in injected())
    check("the skill is listed", "skills/clawdiary/SKILL.md" in prompt())
    agent_does("second note", writing("The shop opens at nine.", "Parcels go by post."))
    check("MEMORY.md still loads after the agent's next write", "Parcels go by post" in loaded_by_host())

    # The host keeps the last three turns word for word, and on Telegram it repeats the chat's history too.
    session = "agent:coder:main"
    for text in "库存服务的端口用 6543", "读一下配置文件", "看一下抓取日志", "draft the changelog", "run the build":
        drive.web(session, text)
    drive.rpc("sessions.compact", key=session)
    drive.web(session, "服务起不来，继续查")
    check("compaction dropped the port", prompt().count("6543") == injected().count("6543"))
    check("the port survives compaction", "6543" in injected())


def handover():
    agent_does("third note", writing("Crates go by rail.", "Crates go by rail", "The van is green."))
    edits = [{"oldText": "- Crates go by rail\n", "newText": ""}]
    drive.S["clawdiary-handover"] = [drive.T("edit", path="MEMORY.md", edits=edits), drive.R("Done.")]
    drive.ST["cur"] = "clawdiary-handover"
    done = clawdiary("confirm", clawdiary("cleanup", "--agent", "main")["proposal"])
    check("a clean-up is handed to the agent", done["ok"] and MEMORY.read_text().count("Crates") == 1)
    agent_does("fourth note", drive.T("edit", path="MEMORY.md", edits=[{"oldText": "green", "newText": "blue"}]))
    check("MEMORY.md still loads after the hand-over and another write", "van is blue" in loaded_by_host())
    check("nothing is learnt from the hand-over", "Crates" not in json.dumps(clawdiary("run")["agents"]))
