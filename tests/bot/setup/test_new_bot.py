"""`add-bot`, against a stand-in for the platforms' pages. The service and the sending are left to the journey."""

import gzip
import json
import logging
import re
import socket
import sys
from base64 import urlsafe_b64decode
from urllib.parse import parse_qs, urlsplit

import pytest
from discord.http import Route

from adapters.chat import qr_code
from adapters.chat.reply import Reply
from bot.context import Context
from bot.dispatch import dispatch
from bot.environment import load_environment
from bot.setup import questions
from core.store.outbox import Address
from core.store.pairing import paired
from tests.fakes.base import SECRET
from tests.fakes.portal import FakePortal
from tests.kit import NIGHT


@pytest.fixture
def portal(host, monkeypatch):
    """Nothing but the stand-in can be reached."""
    look_up = socket.getaddrinfo

    def only_loopback(name, *rest, **options):
        assert name in ("127.0.0.1", b"127.0.0.1")
        return look_up(name, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    portal = FakePortal()
    host.env |= portal.env() | {"CLAWDIARY_DISCORD_API_BASE": portal.url}
    monkeypatch.setattr(Route, "BASE", portal.url)
    monkeypatch.setattr("adapters.chat.new_bot.qq._POLL_SECONDS", 0)
    yield portal
    portal.stop()


@pytest.fixture
def sent(monkeypatch):
    sent = []
    monkeypatch.setattr("bot.setup.ways.keep_running", lambda context: Reply(data={"lasting": True}))
    monkeypatch.setattr("bot.setup.guide.send_once", lambda _, diary, targets: sent.extend(t.address for t in targets))
    return sent


@pytest.fixture
def add_bot(host, portal, sent, monkeypatch, capsys, caplog):
    monkeypatch.chdir(host.home)
    caplog.set_level(logging.INFO)

    def answering(platform, answers="\n", status=0):
        (host.home / "answers").write_text(answers)
        with (host.home / "answers").open() as piped:
            monkeypatch.setattr(sys, "stdin", piped)
            reply = dispatch(["add-bot", *platform.split()], Context(load_environment(host.env, host.home), now=NIGHT))
        shown = capsys.readouterr().out + reply.text
        assert reply.status == status, shown
        assert [word for word in (SECRET, *filter(None, portal.owners.values())) if word in shown + caplog.text] == []
        return shown

    return answering


def saved(host):
    return load_environment(host.env, host.home).own


@pytest.mark.parametrize("platform", ["qq", "feishu"])
def test_a_scan_saves_the_secret_for_the_owner_alone_and_the_scanner_gets_the_diary(
    host, portal, sent, add_bot, platform
):
    portal.polls = ["waiting"]
    assert "█" in add_bot(platform)
    assert saved(host)[f"{platform}_app_secret"] == SECRET
    assert "feishu_domain" not in saved(host)
    assert (host.own / ".env").stat().st_mode & 0o777 == 0o600
    assert sent == [Address(platform, portal.owners[platform])]


def test_feishu_is_asked_for_a_new_app_with_only_what_we_use(add_bot):
    link = re.search(r"http\S+", add_bot("", "飞书\n\n"))[0]
    query = parse_qs(urlsplit(link).query)
    asked = json.loads(gzip.decompress(urlsafe_b64decode(query["addons"][0] + "==")))
    assert query["createOnly"] == ["true"]
    assert asked["preset"] is False
    assert all(scope.startswith(("im:message", "im:resource")) for scope in asked["scopes"]["tenant"])
    assert asked["callbacks"] == {"items": ["card.action.trigger"]}


@pytest.mark.parametrize(("polls", "brand"), [(["at lark"], None), ([], "lark")])
def test_a_lark_tenant_gets_larks_domain_until_a_feishu_app_replaces_it(host, portal, add_bot, polls, brand):
    portal.polls, portal.brand = list(polls), brand
    add_bot("lark")
    assert saved(host)["feishu_domain"] == "https://open.larksuite.com"
    portal.brand = "feishu"
    add_bot("feishu", "y\n\n")
    assert saved(host)["feishu_domain"] == "https://open.feishu.cn"


@pytest.mark.parametrize(
    ("platform", "polls", "told"),
    [
        ("qq", ["expired"], "expired"),
        ("qq", ["refused"], "30012"),
        ("qq", ["garbled"], "no usable answer"),
        ("qq", ["down"] * 5, "could not be reached"),
        ("feishu", ["expired"], "expired"),
        ("feishu", ["declined"], "declined"),
        ("feishu", ["garbled"], "no usable answer"),
    ],
)
def test_a_failed_scan_says_why_and_is_offered_again(portal, sent, add_bot, platform, polls, told):
    portal.polls = list(polls)
    assert told in add_bot(platform, "\n\n")
    assert len(sent) == 1


def test_a_short_outage_does_not_spoil_a_scan(portal, sent, add_bot):
    portal.polls = ["down", "waiting", "down"]
    add_bot("qq")
    assert len(sent) == 1


@pytest.mark.parametrize(("platform", "module"), [("qq", "new_bot.qq"), ("feishu", "feishu.scan")])
def test_a_scan_has_a_time_limit_and_giving_up_saves_nothing(host, add_bot, monkeypatch, platform, module):
    monkeypatch.setattr(f"adapters.chat.{module}._SCAN_SECONDS", 0)
    assert "expired" in add_bot(platform, "\nn\n", status=1)
    assert not (host.own / ".env").exists()


def test_after_ctrl_c_the_credentials_can_be_typed(host, add_bot, monkeypatch):
    def interrupt(link):
        raise KeyboardInterrupt

    monkeypatch.setattr(qr_code, "draw", interrupt)
    shown = add_bot("qq", "\n2\n103\ntyped\n", status=1)
    assert "cancelled" in shown
    assert "pairing code" in shown
    assert saved(host)["qq_app_secret"] == "typed"


def test_openclaws_own_bot_is_warned_of_and_its_new_secret_is_handed_back(host, add_bot):
    host.configure(channels={"qqbot": {"appId": "102", "clientSecret": "the old one"}})
    shown = add_bot("qq", "\nn\n", status=1)
    assert shown.index("may reset its secret") < shown.index("█") < shown.index("openclaw gateway restart")
    assert (host.own / "qq-secret-for-openclaw.txt").read_text() == f"{SECRET}\n"
    assert (host.own / "qq-secret-for-openclaw.txt").stat().st_mode & 0o777 == 0o600
    assert "qq_app_id" not in saved(host)
    assert paired(host.own) == []


def test_enter_keeps_a_bot_and_a_replacement_drops_the_ids_of_the_old_one(host, portal, add_bot):
    add_bot("qq")
    portal.app_id, portal.owners["qq"] = "103", "D" * 32
    add_bot("qq")
    assert saved(host)["qq_app_id"] == "102"
    add_bot("qq", "y\n\n")
    assert saved(host)["qq_app_id"] == "103"
    assert paired(host.own) == [Address("qq", "D" * 32)]


def test_a_setting_that_hides_the_new_bot_is_named(host, add_bot):
    host.env |= {"CLAWDIARY_QQ_APP_ID": "7", "CLAWDIARY_QQ_APP_SECRET": "old"}
    assert "CLAWDIARY_QQ_APP_SECRET is also set" in add_bot("qq", "y\n\n", status=1)
    assert SECRET in (host.own / ".env").read_text()
    assert paired(host.own) == []


def test_a_scan_that_names_nobody_asks_for_pairing_though_another_bot_has_an_owner(portal, add_bot):
    add_bot("feishu")
    portal.owners["qq"] = ""
    assert "pairing code" in add_bot("qq", status=1)


def test_discord_refuses_a_wrong_token_and_a_right_one_gives_the_invitation_and_the_owner(host, portal, sent, add_bot):
    shown = add_bot("discord", f"wrong\n{SECRET}\n\n")
    assert "not saved" in shown
    assert "scope=bot+applications.commands&permissions=35840" in shown
    assert "wrong" not in (host.own / ".env").read_text()
    assert sent == [Address("discord", portal.owners["discord"])]


def test_a_teams_discord_bot_gets_its_owner_by_pairing(host, portal, add_bot):
    portal.team = {"id": "5", "name": "us", "icon": None, "owner_user_id": "6", "members": []}
    assert "pairing code" in add_bot("discord", f"{SECRET}\n\n", status=1)
    assert paired(host.own) == []


def test_an_unknown_platform_or_no_terminal_gets_the_next_step(add_bot):
    assert "qq, feishu, discord" in add_bot("wechat", status=2)
    assert "in a terminal" in add_bot("qq", "", status=2)


def test_the_code_has_its_own_colours_and_is_not_drawn_where_it_would_wrap(monkeypatch, capsys):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "30")
    assert not qr_code.draw("long " * 20)
    assert qr_code.draw("short")
    assert all(line.startswith("\x1b[38;5;231;48;5;16m") for line in capsys.readouterr().out.strip().splitlines())


@pytest.mark.parametrize("quote", ["'", "’", "\\'"])
def test_a_saved_value_cannot_set_another_variable(host, quote):
    value = f"a{quote}\nCLAWDIARY_LLM_MODEL=other\nX={quote}b"
    own = questions.saved(host.context(), {"CLAWDIARY_QQ_APP_SECRET": value}).environment.own
    assert "llm_model" not in own
    assert own["qq_app_secret"] == value.replace("’", "'")
