"""A month and a half of corrections, through the real jobs."""

from datetime import timedelta

from tests.fakes.openclaw import openclaw
from tests.kit import NIGHT, NOON, agent, shell

REPORT = agent("- 订单 12 笔\n- 退款 1 笔，已处理")
WEATHER = {
    10: "帮我查一下今天上海的天气",
    11: "上海天气怎么样",
    12: "看看上海今天天气如何",
    13: "上海天气怎么样",
    14: "上海的天气呢？",
}


def test_a_rule_graduates_a_breach_is_looked_back_on_and_a_request_is_scheduled(host):
    instructions = {name: host.file(name, f"# {name}\n").read_bytes() for name in ("SOUL.md", "AGENTS.md", "TOOLS.md")}
    gateway, seen, answered = openclaw(host), [], []
    for number in range(45):
        night = NIGHT + timedelta(days=number)
        said = {
            0: ["不对，日报不要用表格，以后都用列表"],
            5: ["No, that's wrong: use pnpm in this repo, never npm."],
            8: ["install the packages", *shell("npm install"), agent("Done."), "I told you: use pnpm, never npm."],
        }.get(number, [])
        if number % 2:
            said += ["发日报", REPORT]
        if number in WEATHER:
            said += [WEATHER[number], agent("晴，25 度")]
        if said:
            host.chat(*said, session=f"s{number}", at=NOON + timedelta(days=number))
        host("job", "run", "nightly", now=night)
        if night.weekday() == 4:
            host("job", "run", "rules", now=night)
        seen.append(host("rule", "list", now=night).data["rules"][0]["status"])
        for question in host("review", now=night).data["questions"] if number in (8, 12, 14) else ():
            if question["kind"] in ("adopt", "schedule"):
                answered.append((number, question["kind"]))
                host("confirm", question["id"], now=night)

    assert seen == ["pending"] * 5 + ["active"] * 33 + ["graduated"] * 7
    assert host.memory.read_text().count("日报不要用表格") == 1
    (record,) = (path.read_text() for path in host.workspace.glob("evolution/retrospectives/*"))
    assert "Cause B (knew but forgot): on 05-20 12:00, MEMORY.md already said so" in record
    assert (
        "the retrospective of 2026-05-20\nRule: Before you reply, check: never run `npm`"
        in host.file("evolution/rules.md").read_text()
    )
    assert answered == [(8, "adopt"), (12, "schedule")]
    (job,) = gateway()["jobs"]
    flags = {name: job["flags"][name] for name in ("--message", "--cron", "--to")}
    assert flags == {"--message": WEATHER[10], "--cron": "0 12 * * *", "--to": "user:42"}
    assert {name: host.file(name).read_bytes() for name in instructions} == instructions
    assert "From 05-18: 1, of which 1 repeated" in host("status", "--all", now=night).text
