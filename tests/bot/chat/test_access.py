import asyncio
import time

import pytest

from adapters.chat.messages import Address
from adapters.chat.platform import Fault, Platform, SendFailed
from bot.chat import outbox, pairing
from bot.chat.channels import read_channels
from bot.chat.courier import Courier
from bot.chat.database import Store
from core.store.database import open_state
from core.wording import UsageProblem
from tests.kit import NIGHT

ME, OTHER = Address("qq", "ME"), Address("qq", "OTHER")


@pytest.fixture
def db(host):
    with open_state(host.own, writing=True) as db:
        yield db


def test_a_code_works_once_and_in_any_case(host, db):
    code = host("pair").data["code"]
    assert code.encode() not in (host.own / "state.db").read_bytes()
    assert [pairing.redeem(db, who, code.upper(), NIGHT) for who in (ME, OTHER)] == [True, False]
    assert pairing.paired(db) == [ME]
    host("unpair", "qq:me", status=2)
    host("unpair", "qq:ME")
    assert pairing.paired(db) == []


def test_a_code_expires_and_a_new_one_replaces_it(db):
    first, second = pairing.new_code(db, NIGHT), pairing.new_code(db, NIGHT)
    assert not pairing.redeem(db, ME, first, NIGHT)
    assert not pairing.redeem(db, ME, second, NIGHT + pairing.LIFETIME)


def test_tries_are_limited_and_a_stranger_cannot_use_up_the_owners(db):
    code = pairing.new_code(db, NIGHT)
    for _ in range(pairing.TRIES):
        pairing.redeem(db, OTHER, "guess", NIGHT)
    assert [pairing.redeem(db, who, code, NIGHT) for who in (OTHER, ME)] == [False, True]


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


class Recording(Platform):
    name = "qq"

    def __init__(self):
        self.sent = []

    async def send(self, message):
        if message.text == "poison":
            raise SendFailed(Fault.UNKNOWN, 1)
        self.sent.append(message.text)


def deliver(host, *allowed, pace=None):
    platform = Recording()
    platform.pushes_a_minute = pace
    asyncio.run(Courier(platform, Store(host.own), allowed.__contains__, "en").drain())
    return platform.sent


def test_what_was_queued_for_a_former_owner_or_target_is_not_sent(host, db):
    for to in OTHER, Address("qq", "G", group=True), ME:
        outbox.push(db, to, str(to), 2000, time.time())
    assert (deliver(host, ME), outbox.parts(db)) == (["qq:ME"], [])


def test_pushes_keep_to_the_platforms_pace_and_their_order(host, db):
    for text in "abcd":
        outbox.push(db, ME, text, 2000, time.time())
    assert deliver(host, ME, pace=2) == ["a", "b"]
    assert [part.text for part in outbox.parts(db)] == ["c", "d"]


def test_a_group_that_lost_its_full_standing_gets_only_counts(host, db):
    group = Address("qq", "G", group=True)
    host.env |= {"CLAWDIARY_QQ_APP_ID": "1", "CLAWDIARY_QQ_APP_SECRET": "s", "CLAWDIARY_TARGETS": "qq:group:G"}
    assert not read_channels(host.context().settings).may_read_memory(group, [])
    outbox.push(db, group, "memory", 2000, time.time())
    outbox.push(db, group, "counts", 2000, time.time(), private=False)
    assert deliver(host) == ["counts"]


def test_a_part_that_always_fails_is_reported_and_blocks_nothing_for_good(host, db):
    outbox.push(db, ME, "poison", 2000, time.time())
    assert deliver(host, ME) == []
    outbox.push(db, ME, "morning", 2000, time.time() + 3600)
    assert [part.text for part in outbox.stranded(db, ME, time.time(), rationed=True)] == ["poison"]
    outbox.push(db, ME, "next night", 2000, time.time())
    notice, diary = deliver(host, ME)
    assert ("rejected this part" in notice, diary) == (True, "next night")


def test_a_push_for_the_morning_holds_up_nothing(host, db):
    outbox.push(db, ME, "later", 2000, time.time() + 3600)
    outbox.push(db, ME, "now", 2000, time.time())
    assert deliver(host, ME) == ["now"]
