import asyncio
import time

import pytest
from msgspec.structs import replace

from adapters.chat.platform import Platform
from adapters.chat.registry import PLATFORMS
from adapters.chat.reply import Button, Reply
from bot.chat.channels import Target, read_channels
from bot.chat.courier import Courier
from bot.chat.parts import pushes
from core.store import outbox, pairing
from core.store.database import open_state
from core.store.outbox import Address
from core.wording import UsageProblem
from tests.kit import NIGHT

ME, OTHER = Address("qq", "ME"), Address("qq", "OTHER")


@pytest.fixture
def db(host):
    with open_state(host.own, writing=True) as db:
        yield db


def test_a_code_works_once_and_in_any_case(host):
    code = host("pair").data["code"]
    assert code.encode() not in (host.own / "state.db").read_bytes()
    assert [pairing.redeem(host.own, who, code.upper(), NIGHT) for who in (ME, OTHER)] == [True, False]
    assert pairing.paired(host.own) == [ME]
    host("unpair", "qq:me", status=2)
    host("unpair", "qq:ME")
    assert pairing.paired(host.own) == []


def test_a_code_expires_and_a_new_one_replaces_it(host):
    first, second = pairing.new_code(host.own, NIGHT), pairing.new_code(host.own, NIGHT)
    assert not pairing.redeem(host.own, ME, first, NIGHT)
    assert not pairing.redeem(host.own, ME, second, NIGHT + pairing.LIFETIME)


def test_tries_are_limited_and_a_stranger_cannot_use_up_the_owners(host):
    code = pairing.new_code(host.own, NIGHT)
    for _ in range(pairing.TRIES):
        pairing.redeem(host.own, OTHER, "guess", NIGHT)
    assert [pairing.redeem(host.own, who, code, NIGHT) for who in (OTHER, ME)] == [False, True]


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"QQ_APP_ID": "1"}, "QQ_APP_SECRET is missing"),
        ({"TARGETS": "qq:A"}, "not set up"),
        ({"DISCORD_TOKEN": "t", "TARGETS": "discord:1/20"}, "150 to 2000"),
        ({"DISCORD_TOKEN": "t", "TARGETS": "123"}, "Write qq:ID"),
        ({"QQ_APP_ID": "1", "QQ_APP_SECRET": "s", "TARGETS": "qq:group:" + "ab" * 16}, "AB" * 16),
        ({"PUSH_AT": "25:00"}, "24-hour clock"),
        ({"FEISHU_DOMAIN": "飞书"}, "whole address"),
    ],
)
def test_bad_chat_settings_are_named(host, settings, complaint):
    host.env |= {f"CLAWDIARY_{name}": value for name, value in settings.items()}
    with pytest.raises(UsageProblem, match=complaint):
        read_channels(host.context().settings)


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("feishu:oc_abc/full/300", Target(Address("feishu", "oc_abc", group=True), 300)),
        ("lark/ou_abc/300", Target(Address("feishu", "ou_abc"), 300)),
        ("Feishu=oc_abc", Target(Address("feishu", "oc_abc", group=True), full=False)),
    ],
)
def test_a_target_keeps_its_options(host, text, target):
    host.env |= {"CLAWDIARY_FEISHU_APP_ID": "1", "CLAWDIARY_FEISHU_APP_SECRET": "s", "CLAWDIARY_TARGETS": text}
    assert read_channels(host.context().settings).targets == (target,)


class Recording(Platform):
    name = "qq"

    def __init__(self):
        self.sent, self.buttons = [], []

    async def send(self, message):
        self.sent.append(message.text)
        self.buttons += message.buttons


def push(db, to, text, delay=0, holds_memory=True):
    outbox.append(db, pushes([Target(to)], Reply(text), "", time.time() + delay, holds_memory=holds_memory))


def deliver(host, *allowed):
    platform = Recording()
    asyncio.run(Courier(platform, host.own, allowed.__contains__, "en").drain())
    return platform.sent


def test_what_was_queued_for_a_former_owner_or_target_is_not_sent(host, db):
    for to in OTHER, Address("qq", "G", group=True), ME:
        push(db, to, str(to))
    assert deliver(host, ME) == ["qq:ME"]
    assert outbox.parts(db) == []


def test_pushes_keep_to_the_platforms_pace_and_their_order(host, db, monkeypatch):
    monkeypatch.setitem(PLATFORMS, "qq", replace(PLATFORMS["qq"], pushes_a_minute=2))
    for text in "abcd":
        push(db, ME, text)
    assert deliver(host, ME) == ["a", "b"]
    assert [part.text for part in outbox.parts(db)] == ["c", "d"]


def test_a_group_that_lost_its_full_standing_gets_only_counts(host, db):
    group = Address("qq", "G", group=True)
    host.env |= {"CLAWDIARY_QQ_APP_ID": "1", "CLAWDIARY_QQ_APP_SECRET": "s", "CLAWDIARY_TARGETS": "qq:group:G"}
    assert not read_channels(host.context().settings).may_read_memory(group, [])
    push(db, group, "memory")
    push(db, group, "counts", holds_memory=False)
    assert deliver(host) == ["counts"]


def test_a_push_for_the_morning_holds_up_nothing(host, db):
    push(db, ME, "later", delay=3600)
    push(db, ME, "now")
    assert deliver(host, ME) == ["now"]


def test_a_part_that_an_earlier_release_stored_is_delivered(host, db):
    stored = (
        '{"key":"k","position":1,"to":{"platform":"qq","id":"ME","group":false},"text":"diary",'
        f'"made_at":{time.time()},"release_at":0,'
        '"buttons":[{"label":"Keep","command":"confirm k3x9","row":1}],"is_push":true,"private":true,"state":"queued",'
        '"handle":"","number":0,"footer":"","retry_at":0,"attempts":0,"refusals":0,"rejections":0}'
    )
    db.execute("INSERT INTO outbox VALUES ('k', 1, 'qq', 'qq:ME', ?)", (stored,))
    platform = Recording()
    asyncio.run(Courier(platform, host.own, ME.__eq__, "en").drain())
    assert platform.sent == ["diary"]
    assert platform.buttons == [Button("Keep", "confirm k3x9", 1)]
    assert outbox.parts(db) == []
