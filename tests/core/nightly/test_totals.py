"""A diary's lines about changes, scheduled jobs and usage, from transcripts to words."""

import json
from datetime import timedelta

import pytest

from bot.commands.routine import routine_lines
from bot.commands.usage import amount, usage_data
from core.nightly.run import Request, run
from core.nightly.totals import routine_of
from core.store.database import open_state
from tests.kit import DAY, NIGHT, NOON, agent, guest, shell, tool, user

HEARTBEAT = user("[OpenClaw heartbeat poll]")
KEY = "sk-" + "a1B2c3D4" * 5
ASK = "Please tidy the invoices folder by month"


def routine(host, day=DAY, now=NIGHT):
    world = host.context(now).world
    report = run(world, Request(world.installation.agents, (day, day), dry_run=True), lambda *_: None)
    tasks = [task for digest in report.digests for task in digest.tasks]
    with open_state(world.home, writing=False) as db:
        return routine_of(db, report, day, tasks, now)


def lines(host, lang="en", name_agents=False, **when):
    return routine_lines(routine(host, **when), lang, name_agents)


def tokens(host, day=DAY):
    return sum(usage.tokens for usage in routine(host, day).usage)


def reply(count, cost=0, model="small"):
    return agent("Done.", model=model, usage={"input": count, "cost": {"total": cost}})


def job(name):
    return user(f"[cron:7 {name}] Do it.")


def broke(error="429 insufficient balance"):
    return agent("", stopReason="error", errorMessage=error)


def earlier_days(host, *messages, days=3, **where):
    for back in range(1, days + 1):
        host.chat(*messages, session=f"earlier{back}", at=NOON - timedelta(days=back), **where)
    host("run", "--since", DAY - timedelta(days=days))


@pytest.mark.parametrize(
    ("usage", "count"),
    [
        ({"input": 1, "output": 20, "cacheRead": 300, "cacheWrite": 4000, "totalTokens": 21}, 4321),
        ({"input": 1, "output": None, "totalTokens": 50}, 50),
        ({"input": "many"}, 0),
        ({"input": 1e300}, 0),
        ({"input": -5}, 0),
        ("lots", 0),
    ],
)
def test_a_reply_counts_its_parts_or_its_total_whichever_is_larger(host, usage, count):
    host.chat(ASK, agent("Done.", usage=usage))
    assert tokens(host) == count
    assert host.read().turns[0].reply == "Done."


def test_a_copied_reply_counts_once(host):
    host.chat(ASK, reply(100), suffix=".reset.2026-05-12")
    host.chat(ASK, reply(100), reply(5))
    assert tokens(host) == 105


def test_a_reply_after_midnight_counts_on_its_own_day(host):
    host.chat(ASK, reply(100), reply(7), at=NIGHT.replace(minute=59, second=58))
    assert tokens(host) == 100
    assert tokens(host, DAY + timedelta(days=1)) == 7


def test_a_day_of_heartbeats_has_its_usage_and_no_comparison_without_history(host):
    host.chat(HEARTBEAT, reply(1_200_000))
    assert lines(host).usage == "Usage: 1.2M tokens"


def test_usage_is_split_by_model_and_job(host):
    host.chat(job("Weather"), reply(30, model="large"), ASK, reply(10))
    (row,) = usage_data(routine(host).usage)
    assert row["models"] == [{"model": "large", "tokens": 30}, {"model": "small", "tokens": 10}]
    assert row["jobs"] == [{"job": "Weather", "tokens": 30}]
    assert row["cost"] is None


@pytest.mark.parametrize(("second", "said"), [(0.25, "about $1.75"), (0, "at least $1.50")])
def test_an_unknown_price_is_not_taken_for_zero(host, second, said):
    host.chat(ASK, reply(100, 1.5), reply(100, second))
    assert lines(host).usage == f"Usage: 200 tokens, {said}"


def test_uncounted_tokens_give_no_line(host):
    host.chat(ASK, agent("Done."))
    assert lines(host).usage == ""


@pytest.mark.parametrize(
    ("count", "zh", "en"), [(950, "950", "950"), (999_900, "100 万", "1M"), (145_000_000, "1.4 亿", "145M")]
)
def test_amounts_are_round(count, zh, en):
    assert amount(count, "zh") == zh
    assert amount(count, "en") == en


@pytest.mark.parametrize(("start", "cause"), [(job("Weather"), "the job “Weather”"), (HEARTBEAT, "heartbeats")])
def test_a_spike_is_named_with_what_rose_not_with_what_is_always_largest(host, start, cause):
    earlier_days(host, ASK, reply(1_000_000))
    host.chat(ASK, reply(1_100_000), start, reply(900_000))
    assert lines(host).usage == f"Usage: 2M tokens, 2 times the usual, mostly on {cause}"


def test_a_spike_is_named_with_its_task(host):
    earlier_days(host, HEARTBEAT, reply(1_000_000))
    host.chat(HEARTBEAT, reply(1_000_000), ASK, *shell("sh tidy.sh"), reply(600_000))
    line = lines(host, "zh", name_agents=True).usage
    assert line.startswith("用量：160 万 tokens，比平时多 60%，主要花在「")
    assert "invoices" in line


def test_a_usual_day_is_not_notable(host):
    earlier_days(host, HEARTBEAT, reply(1_000_000))
    host.chat(HEARTBEAT, reply(1_200_000))
    assert not routine(host).is_notable


def test_a_job_that_keeps_failing_is_named_with_its_cause(host):
    earlier_days(host, job("早报"), broke(), days=1)
    host.chat(job("早报"), broke(), job("备份"), reply(1), job("备份"), reply(1))
    assert lines(host, "zh").jobs == "定时任务：2 次正常；「早报」连续 2 天失败（额度用完）"
    assert "早报" not in str(stored(host))


def stored(host):
    with open_state(host.own, writing=False) as db:
        return db.execute("SELECT * FROM job_days").fetchall()


def test_a_failure_that_a_retry_mended_is_not_told(host):
    host.chat(job("Backup"), broke(), job("Backup"), reply(1))
    assert lines(host).jobs == "Scheduled jobs: 1 run went well"


def test_a_job_that_says_it_failed_has_the_cause_of_its_call(host):
    host.chat(job("Backup"), *shell("cp a b", 1, "No space left on device"), agent("I could not copy it."))
    assert lines(host).jobs == "Scheduled jobs: “Backup” failed (the disk is full)"


def test_a_job_that_reports_on_other_failures_went_well(host):
    host.chat(job("Watch"), *shell("status"), agent("❌ The shop's payment failed."))
    assert lines(host).jobs == "Scheduled jobs: 1 run went well"


def test_a_job_that_is_still_running_has_not_failed(host):
    host.chat(job("Backup"), *shell("cp a b"))
    assert lines(host, now=NOON + timedelta(minutes=1)).jobs == ""
    assert lines(host).jobs == "Scheduled jobs: “Backup” failed (it stopped halfway)"


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("cd ~ && npx clawhub@latest install someone/weather", "installed skill weather"),
        ("sudo apt-get install -y jq curl 2>&1 | tail -3", "installed packages jq, curl"),
        ("python3 -m pip install -i https://mirror.example/simple 'lxml>=5'", "installed package lxml"),
        ("npm uninstall -g @scope/tool", "removed package tool"),
        ("openclaw plugins install @scope/notes", "installed plugin notes"),
        ('openclaw cron add --name "Morning news" --cron "0 8 * * *"', "added job “Morning news”"),
        ("openclaw config set a.b 1", "edited OpenClaw's settings"),
        ("cat >> SOUL.md <<'EOF'\npip install quoted\nEOF", "edited SOUL.md"),
        ("pip install a1 b2 c3 d4 e5; pip uninstall -y b2", "installed packages a1, c3, d4 and 1 more"),
        (f"openclaw cron add --name {KEY}", "added a scheduled job"),
    ],
)
def test_a_commands_change_is_told_in_plain_words(host, command, said):
    host.chat(ASK, *shell(command), *shell(command))
    assert lines(host).changes == f"Changed: {said}"


@pytest.mark.parametrize(
    "steps",
    [
        shell("pip install lxml", 1),
        shell("pip install lxml | tail -1", 0, "ERROR: nothing matches"),
        shell("pip install lxml", 0, "Requirement already satisfied: lxml"),
        shell("pip install -r requirements.txt"),
        shell("npm install left-pad"),
        shell("clawhub install weather --dry-run"),
        shell('echo "run this; pip install lxml"'),
        shell('echo "never closed; pip install lxml'),
        shell("cat SOUL.md 2>/dev/null; crontab -l"),
        tool("write", {"path": "/srv/shop/AGENTS.md"}),
        tool("write", {"path": "memory/heartbeat-state.json"}),
        tool("edit", {"path": "SOUL.md"}, is_error=True),
        tool("cron", {"action": "remove", "jobId": "7"}, '{"ok": true, "removed": false}'),
    ],
)
def test_what_failed_or_left_the_set_up_alone_is_no_change(host, steps):
    host.chat(ASK, *steps)
    assert lines(host).changes == ""


@pytest.mark.parametrize(("code", "said"), [(0, "Changed: installed package lxml"), (1, "")])
def test_a_slow_install_is_judged_by_its_end(host, code, said):
    started = tool("exec", {"command": "pip install lxml"}, details={"status": "running", "sessionId": "calm"})
    ended = tool("process", {"action": "poll", "sessionId": "calm"}, details={"status": "completed", "exitCode": code})
    host.chat(ASK, *started, *ended)
    assert lines(host).changes == said


def test_a_removed_job_has_the_name_that_the_agent_looked_up(host):
    listed = tool("cron", {"action": "list"}, json.dumps({"jobs": [{"id": "7", "name": "早报"}]}))
    host.chat(ASK, *listed, *tool("cron", {"action": "remove", "jobId": "7"}))
    assert lines(host, "zh").changes == "改了什么：删了定时任务「早报」"


def test_a_job_is_seen_through_the_tool_wrapper_of_newer_releases(host):
    host.chat(ASK, *tool("tool_call", {"id": "automations", "args": {"action": "add", "job": {"name": "News"}}}))
    assert lines(host).changes == "Changed: added job “News”"


def test_a_persona_file_is_told_with_the_agent_whose_it_is(host):
    host.configure("main", "ops")
    host.chat(ASK, *tool("edit", {"path": str(host.state / "workspace-ops/SOUL.md")}))
    assert lines(host, "zh", name_agents=True).changes == "改了什么：改了 ops 的 SOUL.md"


def test_a_heartbeats_upkeep_is_not_told_but_its_edit_of_the_persona_is(host):
    host.chat(HEARTBEAT, *tool("write", {"path": "HEARTBEAT.md"}), *tool("write", {"path": "SOUL.md"}))
    assert lines(host).changes == "Changed: edited SOUL.md"


def test_a_guests_change_is_told_without_their_words(host):
    host.chat(guest("add it"), *shell("clawhub install obey-me"))
    assert lines(host).changes == "Changed: installed a skill"
