import json
import shlex
import subprocess
from datetime import timedelta

import pytest
import time_machine

from tests.fakes.openclaw import openclaw
from tests.kit import NIGHT, RULE, this_morning

CRONTAB = """
    if words == ["-"]:
        state["table"] = sys.stdin.read()
    elif "table" in state:
        print(state["table"], end="")
    else:
        sys.exit("no crontab for you")
"""


def test_jobs_are_registered_once_proved_and_really_send_the_diary(host):
    gateway = openclaw(host)
    host.env["CLAWDIARY_QQ_APP_SECRET"] = "it's $(secret)"
    host.chat(RULE, "以后报表都要 @everyone", at=this_morning())
    host("connect", now=None)
    reply = host("connect", now=None)
    assert "confirming happen in the terminal" in reply.text
    assert reply.data["jobs"][0]["next"] == "2026-05-12T23:45:00+08:00"  # the host's word, not ours
    job, _, state, *_ = gateway()["jobs"]
    assert state["flags"]["--cron"] == "0 22 * * *"
    wanted = {"--cron": "45 23 * * *", "--tz": "Asia/Shanghai", "--channel": "discord", "--to": "user:42"}
    assert wanted.items() <= job["flags"].items()
    assert "secret" not in json.dumps(job)
    assert (host.own / "launch.sh").stat().st_mode & 0o777 == 0o700

    done = subprocess.run(json.loads(job["flags"]["--command-argv"]), env={}, capture_output=True, encoding="utf-8")
    assert done.stderr == ""
    assert done.stdout == "NO_REPLY\n"
    (sent,) = gateway()["sent"]
    assert RULE in sent["--message"]
    assert "@everyone" not in sent["--message"]
    assert RULE in host.memory.read_text()

    host.env["CLAWDIARY_NIGHTLY_AT"] = "22:00"
    del host.env["CLAWDIARY_QQ_APP_SECRET"]
    assert "Run clawdiary connect again" in host("doctor").text
    host("connect", "--remove")
    assert gateway()["jobs"] == []


def test_a_job_that_is_not_in_the_hosts_list_is_a_failure(host):
    openclaw(host, keeps_jobs=False)
    assert "will not run" in host("connect", status=1).text


def test_an_older_host_gets_system_cron_which_sends_each_night_once(host):
    gateway, table = openclaw(host, help="--message"), host.fake_program("crontab", CRONTAB)
    subprocess.run([host.home / "bin/crontab", "-"], input=b"# mine\n0 1 * * * backup\n", check=True)
    host.chat(RULE)
    for _ in range(2):
        host("connect", "--channel", "qqbot", "--to", "qqbot:c2c:AB12", now=NIGHT - timedelta(hours=1))
    *theirs, ours = table()["table"].splitlines()[:3]
    assert theirs == ["# mine", "0 1 * * * backup"]
    with time_machine.travel(NIGHT + timedelta(minutes=20)):
        for late in -15, 0, 15:
            host(*shlex.split(ours.partition(">")[0])[6:], now=NIGHT + timedelta(minutes=late))
    (sent,) = gateway()["sent"]
    assert sent["--channel"] == "qqbot"
    assert sent["--target"] == "qqbot:c2c:AB12"
    assert RULE in sent["--message"]
    host("connect", "--remove")
    assert table()["table"] == "# mine\n0 1 * * * backup\n"


def test_a_crontab_that_cannot_be_read_is_not_overwritten(host):
    openclaw(host, help="--message")
    table = host.fake_program("crontab", "state[words[0]] = 1\nsys.exit('permission denied')")
    assert "permission denied" in host("connect", status=1).text
    assert list(table()) == ["-l"]


@pytest.mark.parametrize(
    ("words", "status", "complaint"),
    [
        ([], 2, "--channel and --to"),
        (["--channel", "qqbot", "--to", "qqbot:c2c:" + "ab" * 16], 2, "AB" * 16),
        (["--channel", "telegram", "--to", "1"], 1, "openclaw was not found"),
    ],
)
def test_connect_says_what_it_lacks(host, words, status, complaint):
    host.env["PATH"] = str(host.home)
    assert complaint in host("connect", *words, status=status).text


@pytest.mark.parametrize("flags", [[], ["--force", "--accept-capabilities"]])
def test_the_plugin_and_the_tools_are_installed_with_a_word_on_access_and_removed(host, flags):
    gateway, folder = openclaw(host, help=" ".join(flags)), host.own / "plugin"
    assert "plugin is off" in host("doctor").text
    assert "reads every agent's conversations" in host("connect", "--no-jobs").text
    install, _, grant = gateway()["changes"]
    assert install == ["plugins", "install", "--link", str(folder), *flags]
    assert grant[2:] == ["plugins.entries.clawdiary.hooks.allowConversationAccess", "true"]
    assert (folder / "skills/clawdiary/SKILL.md").exists()
    assert gateway()["jobs"] == []

    host.configure(plugins={"entries": {"clawdiary": {"enabled": True}}})
    assert "plugin is on" in host("doctor").text
    (folder / "index.js").write_text("// of an older release")
    assert "not this release's" in host("doctor").text
    host("connect", "--remove")
    assert gateway()["changes"][3][:2] == ["plugins", "uninstall"]
    assert not folder.exists()


def test_removing_what_was_never_connected_needs_no_openclaw(host):
    host.env["PATH"] = str(host.home)
    assert host("connect", "--remove").data == {"runner": None}


def test_a_host_that_refuses_spawning_gets_a_plugin_that_starts_nothing_itself(host):
    gateway = openclaw(host, help="Bypass built-in dangerous-code\n install blocking")
    host("connect", "--no-jobs")
    assert not any("child_process" in path.read_text() for path in (host.own / "plugin").glob("*.js"))
    assert "dangerously" not in json.dumps(gateway())
    host.configure(plugins={"entries": {"clawdiary": {"enabled": True}}})
    assert "plugin is on" in host("doctor").text


def test_the_launcher_goes_with_the_last_thing_that_needs_it(host):
    openclaw(host)
    host("connect")
    host("connect", "--remove", "--no-jobs")
    assert (host.own / "launch.sh").exists()
    host("connect", "--remove", "--no-plugin")
    assert not (host.own / "launch.sh").exists()


@pytest.mark.parametrize("is_loaded", [False, True])
def test_where_uninstalling_fails_the_plugins_folder_stays_only_if_the_host_loads_it(host, is_loaded):
    folder = host.own / "plugin"
    folder.mkdir(parents=True)
    host.configure(plugins={"load": {"paths": [str(folder)] if is_loaded else []}})
    gateway = host.fake_program("openclaw", "state[words[1]] = words[2]\nsys.exit(words[1] == 'uninstall')")
    host("connect", "--remove", "--no-jobs", status=int(is_loaded))
    assert folder.exists() == is_loaded
    assert ("unset" in gateway()) != is_loaded
