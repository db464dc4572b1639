import os
import shlex
import signal
import subprocess
import sys

import pytest

from bot.jobs.runners import is_serving
from bot.setup import service
from tests.fakes.base import eventually
from tests.fakes.server import Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it stands in for systemd")

# It really starts what the unit names, with an empty environment.
SYSTEMCTL = """
    import os, re, shlex, signal, subprocess
    action, *unit = [word for word in words if word != "--user"]
    if action == "enable":
        state["unit"] = str(pathlib.Path(os.environ["HOME"], ".config/systemd/user", unit[0]))
        state["for_user"] = "--user" in words
    elif action == "disable":
        del state["unit"]
    elif action == "restart" and {starts}:
        command = re.search("ExecStart=(.*)", pathlib.Path(state["unit"]).read_text())[1]
        quiet = dict(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        state["pid"] = subprocess.Popen(shlex.split(command), env={{}}, **quiet).pid
    elif action == "stop" and "pid" in state:
        os.kill(state.pop("pid"), signal.SIGTERM)
    sys.exit(action == "is-active" and "pid" not in state)
"""
CRONTAB = """
    if words == ["-"]:
        state["table"] = sys.stdin.read()
    else:
        print(state.get("table", "0 3 * * * backup\\n"), end="")
"""


@pytest.fixture(autouse=True)
def ordinary_user(host, monkeypatch):
    """Only stand-ins are on the path, and whatever a test started is stopped."""
    host.fake_program("loginctl", "print('Linger=no')")
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(service, "_STEADY_SECONDS", 0)
    yield
    for manager in service.installed(host.context()):
        manager.remove()


def test_root_gets_a_system_unit_that_is_seen_to_run_and_removed(host, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    systemd = host.fake_program("systemctl", SYSTEMCTL.format(starts=True))
    host("service", "status", status=1)
    assert host("service").data["lasting"]
    assert not systemd()["for_user"]
    assert "WantedBy=multi-user.target" in (host.own / "clawdiary.service").read_text()
    assert host("job", "list").data["jobs"][0]["runners"] == ["serve"]
    host("service", "remove")
    eventually(lambda: not is_serving(host.own))
    assert "unit" not in systemd()
    assert not (host.own / "clawdiary.service").exists()


def test_a_user_unit_that_does_not_start_is_a_failure(host):
    host.fake_program("loginctl", "print('Linger=yes')")
    host.fake_program("crontab", CRONTAB)
    host.fake_program("systemctl", SYSTEMCTL.format(starts=False))
    assert "journalctl --user" in host("service", status=1).text
    host("service", "remove")
    assert list(host.home.glob(".config/systemd/user/*")) == []


def test_where_a_unit_would_end_at_logout_cron_keeps_it_running(host):
    systemd = host.fake_program("systemctl", SYSTEMCTL.format(starts=True))
    cron = host.fake_program("crontab", CRONTAB)
    assert host("service").data["lasting"]
    assert systemd() == {}
    theirs, at_boot, watchdog = cron()["table"].splitlines()
    assert watchdog.startswith("*/5 ")
    pid = int((host.own / "serve.pid").read_text())
    assert os.getsid(pid) == pid

    os.kill(pid, signal.SIGKILL)
    eventually(lambda: not is_serving(host.own))
    subprocess.run(shlex.split(at_boot.removeprefix("@reboot ").partition(" >")[0]), env={}, check=True)
    eventually(lambda: is_serving(host.own))

    host("service", "remove")
    assert not is_serving(host.own)
    assert cron()["table"] == f"{theirs}\n"


def test_with_neither_a_session_nor_cron_it_runs_and_says_that_a_restart_ends_it(host):
    host.fake_program("systemctl", "sys.exit('Failed to connect to bus')")
    reply = host("service")
    assert reply.data["running"]
    assert f"{host.own}/launch.sh service start" in reply.text
    assert list(host.home.glob(".config/systemd/user/*")) == []


def test_a_serve_started_by_hand_is_not_called_removed(host):
    server = Server(host).start()
    try:
        eventually(lambda: is_serving(host.own))
        assert host("service", "remove", status=1).data["running"]
    finally:
        server.kill()
