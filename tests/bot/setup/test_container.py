import os
import sys
from pathlib import Path

import pytest

from bot.setup import container
from tests.fakes.openclaw import openclaw

ONBOARDED = {"defaults": {"workspace": "/home/node/.openclaw/workspace"}}


def checks(host, **options):
    return [row for row in host("doctor", **options).data["checks"] if "container" in row["text"].split("/")[0]]


@pytest.fixture
def mounts(host, monkeypatch):
    """Puts the installation in the gateway's container. Returns the list of what is mounted."""
    openclaw(host)
    mounted = [host.state]
    monkeypatch.setattr(container, "CONTAINER_HOME", host.state.parent)
    monkeypatch.setattr(container, "_MARKERS", [host.state])
    monkeypatch.setattr(os.path, "ismount", mounted.__contains__)
    return mounted


def test_outside_the_container_doctor_says_how_to_move_in(host):
    assert checks(host) == []
    host.configure(agents=ONBOARDED)
    (check,) = checks(host)
    assert check["level"] == "ok"
    assert f"{host.state}/clawdiary-source" in check["text"]
    assert "-e CLAWDIARY_HOME=/home/node/.openclaw/clawdiary openclaw-gateway" in check["text"]


def test_a_plugin_that_the_container_cannot_start_is_an_error(host):
    host.configure(agents=ONBOARDED, plugins={"load": {"paths": [str(host.own / "plugin")]}})
    assert [check["level"] for check in checks(host, status=1)] == ["error"]


@pytest.mark.parametrize("words", [[], ["--no-jobs"]])
def test_connect_gives_a_container_no_path_from_outside(host, words):
    gateway = openclaw(host)
    host.env["OPENCLAW_CONTAINER"] = "openclaw"
    assert "docker compose exec" in host("connect", *words, status=1).text
    assert not gateway()
    assert not (host.own / "plugin").exists()


def test_inside_the_container_doctor_names_what_is_not_mounted(host, mounts):
    text = host("doctor").text
    assert f"{host.own} is not mounted" in text
    assert f"installed in {sys.prefix}, which is not mounted" in text
    mounts += [host.own.parent, Path(sys.prefix).resolve()]
    assert "not mounted" not in host("doctor").text
