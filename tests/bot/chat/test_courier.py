"""No refusal loses or garbles a message, and a click changes the message that it was made in."""

import asyncio
import re
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.chat.platform import Admission, Fault, Incoming, Platform, SendFailed
from adapters.chat.reply import Button, Reply, Section
from bot.chat import courier
from bot.chat.channels import Target, read_channels
from bot.chat.outbox import allot, stranded
from bot.chat.parts import compose, pushes
from bot.chat.reception import Reception
from core.store import outbox, seen_messages
from core.store.database import open_state
from core.store.outbox import Address
from tests.kit import RULE, this_morning

ME, OTHER = Address("discord", "1"), Address("discord", "2")
YES = Button("Yes", "confirm a")
DAY = 24 * 3600
DOUBTS = ["冻品只能用仓库的冷柜", "瓷器只能用仓库的木箱", "鲜花只能用仓库的水桶"]


class Scripted(Platform):
    """Refuses as `faults` say, and every message with the word "poison"."""

    draws_pictures = True

    def __init__(self, *faults, name="discord"):
        self.name, self.faults, self.sent, self.redrawn, self.pictures = name, list(faults), [], [], []

    def refuse(self):
        if self.faults and (fault := self.faults.pop(0)):
            raise SendFailed(fault, 4711, detail="no such luck")

    async def send(self, message):
        self.refuse()
        if "poison" in message.text:
            raise SendFailed(Fault.UNKNOWN, 4711)
        self.sent.append(message)
        return str(len(self.sent))

    async def send_picture(self, message, png):
        self.pictures.append(png)

    async def redraw(self, message, clicked):
        self.refuse()
        self.redrawn.append(message)

    def texts(self):
        return [message.text for message in self.sent]


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(courier, "_GAP_SECONDS", 0)


def push(home, reply, to=ME, limit=2000, at=None):
    with open_state(home, writing=True) as db:
        outbox.append(db, pushes([Target(to, limit=limit)], reply, "", at or time.time()))


def deliver(home, platform, rounds=1):
    """Between two rounds, every wait runs out."""
    for _ in range(rounds):
        asyncio.run(courier.Courier(platform, home, bool, "en").drain())
        with open_state(home, writing=True) as db:
            db.execute("UPDATE outbox SET part = json_set(part, '$.retry_at', 0)")


@settings(max_examples=15, deadline=None)
@given(st.lists(st.sampled_from([None, *set(Fault) - {Fault.CONTENT}]), max_size=10), st.sampled_from(["qq", "feishu"]))
def test_after_any_refusals_every_word_arrives_once_and_in_order(faults, name):
    words = [f"w{number}.example.org" for number in range(36)]
    items = [" ".join(words[start : start + 4]) for start in range(0, len(words), 4)]
    platform, to = Scripted(*faults, name=name), Address(name, "1")
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        push(home, Reply("Diary", sections=[Section("Done", items=items)]), to, limit=260)
        for turn in range(len(faults) + 5):
            deliver(home, platform)
            with open_state(home, writing=True) as db:
                if not outbox.parts(db):
                    break
                allot(db, stranded(db, to, time.time()), f"message {turn}", "en")  # the owner writes
    assert re.findall(r"w\d+\.example\.org", "\n".join(platform.texts())) == words
    assert max(map(len, platform.texts())) <= 260


def test_an_unknown_error_keeps_a_message_whole_and_is_shown_with_its_cause(host):
    reply, platform = Reply("Call 13800001111", buttons=(YES,)), Scripted(*[Fault.UNKNOWN] * 12)
    push(host.own, reply)
    deliver(host.own, platform, rounds=6)
    for told in host("doctor").text, host.say("/memory status").text:
        assert re.search(r"since \d\d-\d\d \d\d:\d\d; the platform says 4711 “no such luck”", told)
    deliver(host.own, platform)
    assert [(message.text, message.buttons) for message in platform.sent] == [(reply.text, reply.buttons)]
    assert "4711" not in host.say("/memory status").text


def test_a_diary_that_nothing_has_tried_to_send_is_reported(host):
    push(host.own, Reply("Diary"), at=host.context().now.timestamp() - DAY / 2)
    assert "1 message for Discord could not be delivered" in host.say("/memory status").text


@pytest.mark.parametrize("fault", [Fault.LAYOUT, Fault.UNKNOWN, Fault.CONTENT])
def test_a_refused_page_goes_as_its_whole_plain_text(host, fault):
    push(host.own, reply := Reply("Diary", sections=[Section("Done", items=["See https://shop.example"])]))
    deliver(host.own, platform := Scripted(fault))
    assert [(message.text, message.page) for message in platform.sent] == [(reply.text, None)]


@pytest.mark.parametrize(("refusals", "sent", "buttons"), [(2, "Call […]", (YES,)), (4, "rejected this part", ())])
def test_rejected_words_can_be_read_whole_on_the_server(host, refusals, sent, buttons):
    push(host.own, Reply("Call 13800001111", buttons=(YES,)))
    deliver(host.own, platform := Scripted(*[Fault.CONTENT] * refusals))
    (text,) = platform.texts()
    assert sent in text
    assert "on the server, where “more” shows" in text
    assert platform.sent[0].buttons == buttons
    assert host("more").text.count("Call 13800001111") == 1


def test_a_stuck_message_silences_neither_later_pushes_nor_later_answers(host):
    push(host.own, Reply("poison"))
    push(host.own, Reply("next night"))
    with open_state(host.own, writing=True) as db:
        for text in "poison too", "an answer":
            outbox.append(db, compose(ME, Reply(text), 2000, time.time()))
    deliver(host.own, platform := Scripted(), rounds=3)
    assert sorted(platform.texts()) == ["an answer", "next night"]
    assert [part.text for part in outbox.read_parts(host.own)] == ["poison", "poison too"]


def test_after_an_outage_the_older_diary_comes_first(host):
    push(host.own, Reply("Monday"))
    deliver(host.own, platform := Scripted(*[Fault.TRANSIENT] * 3), rounds=2)
    asyncio.run(courier.Courier(platform, host.own, bool, "en").drain())
    push(host.own, Reply("Tuesday"))
    deliver(host.own, platform)
    assert platform.texts() == ["Monday", "Tuesday"]


def test_a_request_that_hangs_holds_up_no_other_chat(host):
    class Hanging(Scripted):
        other_is_served = asyncio.Event()

        async def send(self, message):
            if message.to == ME:
                await self.other_is_served.wait()
            await super().send(message)
            self.other_is_served.set()

    push(host.own, Reply("slow"))
    push(host.own, Reply("quick"), OTHER)
    deliver(host.own, platform := Hanging())
    assert platform.texts() == ["quick", "slow"]


def test_diaries_that_grew_too_old_leave_one_notice(host):
    for days in 16, 15, 1:
        push(host.own, Reply(f"{days} days old"), at=time.time() - days * DAY)
    deliver(host.own, platform := Scripted())
    notice, diary = platform.texts()
    assert "Every diary is kept" in notice
    assert diary == "1 days old"


@pytest.mark.parametrize(("faults", "inside", "after"), [([], b"png", []), ([Fault.REFUSED], b"", [b"png"])])
def test_a_picture_comes_inside_its_page_or_else_after_it(host, faults, inside, after):
    (picture := host.home / "chart.png").write_bytes(b"png")
    push(host.own, Reply("The week", picture=picture))
    deliver(host.own, platform := Scripted(*faults))
    assert [message.png for message in platform.sent] == [inside]
    assert platform.pictures == after


def hear(host, platform, *messages):
    """Take messages as a bot that has just been started would, and deliver their answers."""
    host.env |= {"CLAWDIARY_DISCORD_TOKEN": "t", "CLAWDIARY_DISCORD_OWNERS": ME.id}
    context = host.context()

    async def serve():
        couriers = {"discord": courier.Courier(platform, host.own, bool, "en")}
        reception = Reception(context, read_channels(context.settings), couriers)
        for fields in messages:
            reception.receive(Incoming(outbox.new_key(), ME, ME, **fields))
        await reception.finish(30)
        await couriers["discord"].drain()

    asyncio.run(serve())


def click(button, message="1"):
    return {"words": tuple(button.command.split()), "clicked": message}


@pytest.fixture
def asking(host):
    """A platform whose first message is a diary with three questions."""
    host.chat(*DOUBTS, at=this_morning())
    host("run", now=None)
    hear(host, platform := Scripted(), {"text": "/memory today"})
    assert [button.number for button in platform.sent[0].buttons] == [1, 1, 2, 2, 3, 3]
    return platform


def test_two_quick_clicks_settle_their_items_and_the_third_is_answered_by_number(host, asking):
    keep, _, _, drop, *rest = asking.sent[0].buttons
    hear(host, asking, click(keep), click(drop))
    assert len(asking.sent) == 1
    page = asking.redrawn[-1]
    assert [button.command for button in page.buttons] == [button.command for button in rest]
    assert re.findall(r"(?m)^(\d)\. .*\n +→ ", page.text) == ["1", "2"]
    assert [page.text.count(doubt) for doubt in DOUBTS] == [1, 1, 1]
    hear(host, asking, {"text": "keep 3"})
    assert sum(doubt in host.memory.read_text() for doubt in DOUBTS) == 2


def test_where_redrawing_fails_the_result_is_a_new_message_and_a_second_click_names_no_id(host, asking):
    keep = asking.sent[0].buttons[0]
    asking.faults = [Fault.UNKNOWN]
    hear(host, asking, click(keep), click(keep))
    first, second = asking.texts()[1:]
    assert any(doubt in first for doubt in DOUBTS)
    assert second == "That is settled already; nothing was done again."


def test_a_click_that_asks_for_more_leaves_its_message_alone(host):
    hear(host, platform := Scripted(), {"text": "/memory status"})
    hear(host, platform, click(platform.sent[0].buttons[0]))
    assert platform.redrawn == []
    assert len(platform.sent) == 2


def test_a_result_with_buttons_of_its_own_is_a_new_message(host):
    host.memory.write_text("- Water the ferns\n- The van is green\n- Water the ferns\n")
    hear(host, platform := Scripted(), {"text": "/memory cleanup"})
    hear(host, platform, click(confirm := platform.sent[0].buttons[0]))
    assert platform.redrawn[0].buttons == ()
    assert platform.redrawn[0].text.endswith(f"→ {confirm.label}")
    assert "Cleaned up 1 finding" in platform.texts()[1]


def test_forget_clears_sent_pages_and_waiting_lines(host):
    host("remember", RULE)
    diary = Reply("Diary", sections=[Section(items=[RULE, "Watered the ferns"])])
    push(host.own, replace(diary, buttons=(Button("Yes", f"remember -- {RULE}"),)), at=time.time() + DAY)
    hear(host, platform := Scripted(), {"text": f"/memory forget {RULE}"})
    hear(host, platform, click(platform.sent[0].buttons[0]))
    assert "Forgotten" in platform.texts()[1]
    with open_state(host.own, writing=False) as db:
        assert RULE not in str(db.execute("SELECT part FROM pages UNION SELECT part FROM outbox").fetchall())
    assert "Watered the ferns" in outbox.read_parts(host.own)[0].text


def test_a_route_and_what_a_platform_has_learned_outlive_a_restart(host):
    before, after = Scripted(), Scripted()
    before.facts["markdown"] = "no"
    hear(host, before, {"text": "/memory help", "route": "oc_1"})
    push(host.own, Reply("Diary"))
    deliver(host.own, after)
    assert after.sent[0].route == "oc_1"
    assert after.facts == {"markdown": "no"}


def test_a_click_is_acknowledged_before_any_look_up(host, monkeypatch):
    steps = []

    async def acknowledge(admission):
        steps.append(admission)

    monkeypatch.setattr(seen_messages, "was_seen", lambda home, name: steps.append("look-up"))
    hear(host, Scripted(), {"words": ("help",), "acknowledge": acknowledge})
    assert steps == [Admission.ACCEPTED, "look-up"]
