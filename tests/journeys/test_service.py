import sys

import pytest

from bot.jobs.runners import is_serving
from tests.fakes.base import eventually
from tests.fakes.server import Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it stands in for systemd")

# It really starts what the unit names, with an empty environment.
SYSTEMCTL = """
    import os, re, shlex, signal, subprocess
    if words[1] == "restart" and {starts}:
        unit = pathlib.Path(os.environ["HOME"], ".config/systemd/user", words[2]).read_text()
        quiet = dict(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        state["pid"] = subprocess.Popen(shlex.split(re.search("ExecStart=(.*)", unit)[1]), env={{}}, **quiet).pid
    elif words[1] == "disable" and "pid" in state:
        os.kill(state.pop("pid"), signal.SIGTERM)
    sys.exit(words[1] == "is-active" and "pid" not in state)
"""


def test_the_service_is_installed_seen_to_run_and_removed(host):
    host.fake_program("systemctl", SYSTEMCTL.format(starts=True))
    host("service", "status", status=1)
    try:
        reply = host("service")
        assert reply.data["running"]
        assert "enable-linger" in reply.text
        assert host("job", "list").data["jobs"][0]["runners"] == ["serve"]
    finally:
        host("service", "remove")
    eventually(lambda: not is_serving(host.own))
    assert list(host.home.glob(".config/systemd/user/*")) == []


def test_a_unit_that_does_not_start_is_a_failure(host):
    host.fake_program("systemctl", SYSTEMCTL.format(starts=False))
    assert "journalctl" in host("service", status=1).text


def test_with_no_systemd_nothing_is_left_behind_and_another_way_is_given(host):
    host.fake_program("systemctl", "sys.exit('Failed to connect to bus')")
    text = host("service", status=1).text
    assert "Failed to connect to bus" in text
    assert f"nohup {host.own}/launch.sh serve" in text
    assert list(host.home.glob(".config/systemd/user/*")) == []
    host("service", "remove")


def test_a_serve_started_by_hand_is_not_called_removed(host):
    server = Server(host).start()
    try:
        eventually(lambda: is_serving(host.own))
        assert host("service", "remove", status=1).data["running"]
    finally:
        server.kill()
