"""A reply's picture on every platform, through the real `serve` and the real SDKs."""

import time

import pytest

from adapters.chat.reply import Reply
from bot.chat.channels import Target
from bot.chat.parts import pushes
from core.store.database import open_state
from core.store.outbox import Address, append, read_parts
from tests.fakes.base import eventually
from tests.kit import agent, shell, this_morning

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
everywhere = pytest.mark.parametrize("name", ["qq", "feishu", "discord"])


def push(host, fake, text, picture=None):
    target = Target(Address(fake.name, fake.OWNER))
    with open_state(host.own, writing=True) as db:
        append(db, pushes([target], Reply(text, picture=picture), "", time.time()))


@pytest.fixture
def picture(host):
    path = host.home / "chart.png"
    path.write_bytes(PNG)
    return path


def wait_until_sent(host):
    eventually(lambda: not read_parts(host.own))


@everywhere
def test_the_week_comes_with_its_picture_when_asked_for_and_when_pushed(host, serving, name):
    server, fake = serving(name)
    host.chat("Renew the certificate of the shop", *shell("certbot renew"), agent("✅ Renewed."), at=this_morning())
    server.start()
    assert "certificate of the shop" in fake.ask("/memory week").text
    eventually(lambda: fake.pictures)
    assert host("job", "run", "weekly", now=None).status == 0
    wait_until_sent(host)
    (drawn,) = host.own.glob("pictures/*")
    assert [picture.png for picture in fake.pictures] == [drawn.read_bytes()] * 2
    assert [picture.texts_before for picture in fake.pictures] == [1, 2]


@everywhere
def test_a_picture_follows_its_text_even_through_an_outage(host, serving, picture, name):
    server, fake = serving(name)
    fake.faults, fake.upload_faults = ["down"], ["down"]
    push(host, fake, "The week", picture)
    server.start()
    wait_until_sent(host)
    (sent,) = fake.pictures
    assert fake.texts() == ["The week"]
    assert sent.png == PNG
    assert sent.to == fake.OWNER
    assert sent.texts_before == 1


@everywhere
def test_a_picture_that_is_refused_or_missing_costs_no_text(host, serving, picture, name):
    server, fake = serving(name)
    fake.upload_faults = ["refused", "unheard of"] * 2  # inside the page, and after it
    push(host, fake, "one", picture)
    push(host, fake, "two", picture)
    push(host, fake, "three", picture.with_name("gone.png"))
    server.start()
    wait_until_sent(host)
    assert fake.texts() == ["one", "two", "three"]
    assert fake.pictures == []
    assert "its text is not affected" in server.log


def test_no_text_waits_for_a_picture_and_one_that_keeps_failing_is_given_up(host, serving, picture):
    server, qq = serving("qq")
    qq.upload_faults = ["down"] * 10
    push(host, qq, "one", picture)
    server.start()
    eventually(lambda: len(qq.upload_faults) < 10)
    push(host, qq, "two")
    eventually(lambda: qq.texts() == ["one", "two"])
    assert any(part.picture for part in read_parts(host.own))
    wait_until_sent(host)
    assert len(qq.upload_faults) == 6
    assert qq.wakeups == []


@pytest.mark.parametrize(("later", "pictures"), [(["two"], 1), (["two", "three", "four"], 0)])
def test_on_qq_a_parked_picture_gets_only_a_reply_that_no_text_needs(host, serving, picture, later, pictures):
    server, qq = serving("qq")
    qq.push_fault = "refused"
    push(host, qq, "one", picture)
    for text in later:
        push(host, qq, text)
    server.start()
    eventually(lambda: qq.wakeups)
    qq.say("")  # as a sticker comes
    wait_until_sent(host)
    assert qq.texts() == ["one", *later]
    assert len(qq.pictures) == pictures


def test_a_group_gets_no_picture_unless_it_may_read_memory(picture):
    counts, full = Target(Address("qq", "A", group=True), full=False), Target(Address("qq", "B", group=True))
    parts = pushes([counts, full], Reply("private", picture=picture), "counts", 0)
    assert [part.to.id for part in parts if part.picture] == ["B"]
    assert all(part.private for part in parts if part.picture)
