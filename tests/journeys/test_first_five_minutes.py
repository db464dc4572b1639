"""From a fresh install, by Enter alone, to a diary in a chat that the owner answers in plain words."""

import re
import sys
from datetime import timedelta

import pytest

from bot.setup import service
from tests.fakes.base import eventually
from tests.fakes.openclaw import openclaw
from tests.fakes.portal import FakePortal
from tests.kit import RULE, this_morning

ENTER = "\n" * 9
DOUBTS = "合同只能用公司的模板", "冻品只能用仓库的冷柜"
CRONTAB = "print(state.get('table', '')) if '-l' in words else state.update(table=sys.stdin.read())"


@pytest.fixture
def fresh(host):
    """Nothing is set, and only stand-ins are on the path. The service that `init` starts is stopped afterwards."""
    del host.env["CLAWDIARY_LANG"]
    host.fake_program("crontab", CRONTAB)
    host.chat(RULE, *DOUBTS, at=this_morning() - timedelta(hours=12))
    yield host
    for manager in service.installed(host.context()):
        manager.remove()


@pytest.mark.skipif(sys.platform != "linux", reason="it stands in for cron")
def test_enter_alone_brings_a_diary_to_our_bot_and_plain_words_answer_it(fresh, serving):
    _, qq = serving("qq")
    done = fresh.program("init", input=ENTER)
    assert done.returncode == 0, done.stdout + done.stderr
    diary = eventually(lambda: qq.delivered)[0]
    assert diary.to == qq.OWNER
    assert RULE in diary.text
    assert fresh("job", "list", now=None).data["jobs"][0]["runners"] == ["serve"]

    qq.online()
    kept, dropped = (re.search(rf"(?m)^(\d)\. .*{doubt}", diary.text)[1] for doubt in DOUBTS)
    qq.ask(f"{kept} 要，{dropped} 不要")
    assert DOUBTS[0] in fresh.memory.read_text()
    assert DOUBTS[1] not in fresh.memory.read_text()

    before = fresh.memory.read_text()
    assert "OFD" in qq.ask("把 PDF 改成 OFD").text
    assert fresh.memory.read_text() == before
    qq.ask("好")
    assert "存成 OFD" in fresh.memory.read_text()
    assert RULE not in fresh.memory.read_text()

    qq.ask("撤销")
    qq.ask("好")
    assert fresh.memory.read_text() == before


def test_enter_alone_brings_a_diary_to_the_chat_that_openclaw_has(fresh):
    gateway = openclaw(fresh)
    done = fresh.program("init", input=ENTER)
    assert done.returncode == 0, done.stdout + done.stderr
    (sent,) = gateway()["sent"]
    assert sent["--target"] == "user:42"
    assert RULE in sent["--message"]
    assert gateway()["jobs"][0]["name"] == "clawdiary-nightly"


@pytest.mark.skipif(sys.platform != "linux", reason="it stands in for cron")
def test_one_scan_creates_the_bot_and_the_scanner_gets_the_first_diary(fresh, serving):
    _, qq = serving("qq")
    for option in "APP_ID", "APP_SECRET", "OWNERS":
        del fresh.env[f"CLAWDIARY_QQ_{option}"]
    portal = FakePortal()
    portal.owners["qq"] = qq.OWNER
    fresh.env |= portal.env()
    done = fresh.program("init", input=f"\n2\n{ENTER}")
    portal.stop()
    assert done.returncode == 0, done.stdout + done.stderr
    assert qq.delivered[0].to == qq.OWNER
    assert RULE in qq.delivered[0].text
    qq.online()
    assert RULE in qq.ask("/memory list").text
    assert qq.secret not in done.stdout + done.stderr + (fresh.own / "serve.log").read_text()
