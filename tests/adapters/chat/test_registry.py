import subprocess
import sys

import pytest

from tests.fakes.base import eventually
from tests.fakes.pigeon import PASSWORD
from tests.fakes.server import Server
from tests.kit import RULE, this_morning


@pytest.fixture
def loft(host):
    folder = host.home / "loft"
    folder.mkdir()
    settings = {"LOFT": str(folder), "PASSWORD": PASSWORD, "OWNERS": "ada"}
    host.env |= {f"CLAWDIARY_PIGEON_{name}": value for name, value in settings.items()}
    return folder


def python(host, *words):
    command = [sys.executable, *words]
    return subprocess.run(command, env=host.process_env(), cwd=host.home, capture_output=True, text=True, timeout=120)


def test_a_module_and_a_row_are_enough_for_a_reply_and_a_push(host, loft):
    host.chat(RULE, at=this_morning())
    for sender in "ada", "stranger":
        (loft / f"from-{sender}").write_text("/memory today")
    server = Server(host, module="tests.fakes.pigeon").start()
    try:
        assert python(host, "-m", "tests.fakes.pigeon", "job", "run", "nightly").returncode == 0
        for letter in loft / "reply-ada", loft / "push-ada":
            eventually(lambda letter=letter: letter.exists() and RULE in letter.read_text())
        server.stop()
    finally:
        server.kill()
    assert sorted(letter.name for letter in loft.iterdir()) == ["push-ada", "reply-ada"]
    assert "Pigeon: Connected." in server.log


def test_the_complaints_about_its_settings_follow_from_the_row(host, loft):
    host.env["CLAWDIARY_PIGEON_PASSWORD"] = "wrong"
    assert (
        "CLAWDIARY_PIGEON_LOFT, CLAWDIARY_PIGEON_PASSWORD" in python(host, "-m", "tests.fakes.pigeon", "serve").stderr
    )
    del host.env["CLAWDIARY_PIGEON_PASSWORD"]
    assert "Pigeon is only half set up" in python(host, "-m", "tests.fakes.pigeon", "serve").stderr


def test_no_sdk_is_imported_until_its_platform_is_built(host):
    loaded = python(host, "-c", "import sys, bot.commands.serve; print(*sys.modules)").stdout.split()
    assert "adapters.chat.registry" in loaded
    assert not {"nonebot", "lark_oapi", "discord"} & set(loaded)


def test_doctor_checks_it_and_sends_it_a_test(host, loft):
    report = python(host, "-m", "tests.fakes.pigeon", "doctor", "--send").stdout
    assert any("Pigeon" in line and "credentials work" in line for line in report.splitlines())
    assert "a test" in (loft / "push-ada").read_text()
