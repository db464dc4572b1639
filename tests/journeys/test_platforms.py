"""What holds on every platform, through the real `serve` and the real SDKs."""

import re

import pytest

from tests.fakes.base import eventually
from tests.kit import RULE, long_day, this_morning

pytestmark = pytest.mark.parametrize("name", ["qq", "feishu", "discord"])


def joined(texts):
    return re.sub(r"\(\d+/\d+\)|\s", "", "".join(texts))


def whole(fake, first=0):
    """Wait for the last labelled part, and return them all."""
    eventually(lambda: any(re.match(r"\((\d+)/\1\)", text) for text in fake.texts()[first:]))
    return fake.texts()[first:]


def test_the_owner_is_answered_and_nobody_else(host, serving, name):
    server, fake = serving(name)
    host.chat(RULE, at=this_morning())
    server.start()
    for sender in {fake.STRANGER, fake.OWNER.swapcase()} - {fake.OWNER}:
        for _ in range(30):
            fake.say("/memory remember a stranger's order", sender=sender)
    answer = fake.ask("/memory today")
    assert answer.to == fake.OWNER
    assert RULE in answer.text
    assert not answer.public

    in_group = fake.ask("/memory today", group=True)
    assert "1 message from you" in in_group.text
    assert (RULE in in_group.text) != in_group.public
    assert len(fake.delivered) == 2
    assert not host.memory.exists()
    server.stop()


def test_a_duplicate_is_dropped_and_a_button_works_once_after_a_restart(host, serving, name):
    server, fake = serving(name)
    server.start()
    note = "Say \"it's\" to @everyone <@1> <at user_id='all'> <qqbot-cmd-enter/>"
    assert not re.search("@everyone|<[@aq]", fake.ask(f"/memory remember {note}", id="41").text)
    assert 'Say "it\'s" to @everyone' in host.memory.read_text()
    fake.say("/memory remember once", id="41")
    confirm, reject = fake.ask("/memory undo").buttons
    assert confirm.split()[0] == "confirm"
    assert reject.split()[0] == "reject"
    assert len(fake.delivered) == 2

    server.restart()
    fake.acknowledged.clear()
    fake.say("/memory remember twice", id="41")
    click = fake.click(confirm, sender=fake.STRANGER)
    eventually(lambda: fake.was_refused(click))
    assert host.memory.exists()
    click = fake.click(confirm)
    eventually(lambda: "Undid" in fake.texts()[-1])
    assert not host.memory.exists()
    assert click in fake.acknowledged
    assert not fake.was_refused(click)
    fake.click(confirm)
    eventually(lambda: "confirmed already" in fake.texts()[-1])
    assert len(fake.delivered) == 4


def test_a_diary_in_parts_is_pushed_whole_through_a_rate_limit_and_an_outage(host, serving, name):
    server, fake = serving(name)
    host.env["CLAWDIARY_TARGETS"] = f"{name}:{fake.OWNER}/150"
    long_day(host)
    server.start()
    fake.faults = [None, "too fast", None, "down"]
    assert host.program("job", "run", "nightly").returncode == 0
    diary = host.say("/memory today", now=None).text
    assert joined(whole(fake)) == joined(diary)
    assert fake.attempts[2] - fake.attempts[1] >= 2  # as long as the platform asked


def test_a_kill_in_the_middle_of_a_push_loses_nothing(host, serving, name):
    server, fake = serving(name)
    host.env["CLAWDIARY_TARGETS"] = f"{name}:{fake.OWNER}/150"
    long_day(host)
    host.program("job", "run", "nightly")
    fake.stall_at = 2
    server.start(wait=False)
    eventually(lambda: len(fake.delivered) == 2)
    server.kill()
    server.start()
    texts = whole(fake)
    if name == "qq":  # it has no idempotency key for a push, so the part in doubt comes twice
        assert texts.pop(1) == texts[1]
    assert joined(texts) == joined(host.say("/memory today", now=None).text)


def test_more_gives_all_of_a_pushed_diary_after_a_restart(host, serving, name):
    server, fake = serving(name)
    rules = long_day(host, 8)
    host.program("job", "run", "nightly")
    server.start()
    assert eventually(lambda: fake.texts())[0].endswith("“more” to see all")
    server.restart()
    everything = fake.ask("/memory more").text
    assert [rule for rule in rules if rule not in everything] == []
    assert fake.ask("/memory more").text == "There is no more."


def test_a_refused_push_goes_out_when_the_owner_next_writes(host, serving, name):
    server, fake = serving(name)
    host.chat(RULE, at=this_morning())
    fake.faults = ["refused"]
    host.program("job", "run", "nightly")
    server.start()
    eventually(lambda: "when the owner next writes" in server.log)
    assert fake.delivered == []
    fake.say("/memory history")
    eventually(lambda: len(fake.delivered) == 2)
    assert RULE in fake.texts()[0]


def test_rejected_content_is_sent_plainer_or_reported_and_a_long_part_is_halved(host, serving, name):
    server, fake = serving(name)
    server.start()
    fake.faults = ["content"]
    text = fake.ask("/memory remember call 13800001111 or see https://shop.example/a").text
    assert "call […] or see […]" in text
    fake.faults = ["content", "content"]
    assert "rejected this part" in fake.ask("/memory remember write to a@shop.example").text
    fake.faults = ["content", "content"]
    assert fake.ask("/memory undo").buttons == []
    fake.faults = ["unheard of"]
    assert "Reply “confirm”" in fake.ask("/memory undo").text
    expected = fake.ask("/memory help").text
    count, fake.faults = len(fake.delivered), ["too long"]
    fake.say("/memory help")
    eventually(lambda: joined(fake.texts()[count:]) == joined(expected))
    assert len(fake.delivered) > count + 1


def test_wrong_credentials_give_one_line_and_one_attempt(host, serving, name):
    server, fake = serving(name)
    fake.secret = "another"
    assert server.start(wait=False).process.wait(60) == 2
    assert server.log.count("denied this bot") == 1
    assert fake.logins == 1
    done = host.program("doctor")
    assert done.returncode == 1
    assert "denied this bot" in done.stdout


def test_pairing(host, serving, name):
    server, fake = serving(name)
    del host.env[f"CLAWDIARY_{name.upper()}_OWNERS"]
    server.start()
    code = host("pair", now=None).data["code"]
    fake.say("/memory pair wrong123", sender=fake.STRANGER)
    assert "You are paired" in fake.ask(f"/memory pair {code}").text
    fake.say(f"/memory pair {code}", sender=fake.STRANGER)
    assert "📔" in fake.ask("/memory today").text
    assert {message.to for message in fake.delivered} == {fake.OWNER}

    done = host.program("doctor", "--send")
    assert done.returncode == 0
    assert "credentials work" in done.stdout
    assert "a test" in fake.texts()[-1]


def test_the_pushed_diary_asks_and_its_buttons_answer(host, serving, name):
    server, fake = serving(name)
    ways = {"冻品": "冷柜", "瓷器": "木箱", "鲜花": "水桶", "图书": "纸盒", "家具": "货车", "药品": "药架"}
    doubts = [f"{thing}只能用仓库的{way}" for thing, way in ways.items()]
    host.chat(*doubts, at=this_morning())
    server.start()
    assert host.program("job", "run", "nightly").returncode == 0
    diary = eventually(lambda: fake.delivered)[0]
    shown = sorted((text for text in doubts if text in diary.text), key=diary.text.index)
    assert len(shown) == 3
    assert len(diary.buttons) == 6
    fake.click(diary.buttons[0])
    fake.click(diary.buttons[3])
    eventually(lambda: len(fake.delivered) == 3)
    assert [text for text in doubts if text in host.memory.read_text()] == shown[:1]


def test_a_clean_up_outlives_a_restart_and_an_edit_and_can_be_undone(host, serving, name):
    server, fake = serving(name)
    host.memory.write_text(before := "- Water the ferns\n- The van is green\n- Water the ferns\n")
    server.start()
    confirm, one_by_one, _ = fake.ask("/memory cleanup").buttons
    server.restart()
    click = fake.click(confirm, sender=fake.STRANGER)
    eventually(lambda: fake.was_refused(click))
    assert host.memory.read_text() == before
    host.memory.write_text(edited := f"- Written since\n{before}")
    fake.click(one_by_one)
    eventually(lambda: "1 to go" in fake.texts()[-1])
    for answer in "Cleaned up 1 finding", "confirmed already":
        fake.click(confirm)
        eventually(lambda answer=answer: answer in fake.texts()[-1])
    assert host.memory.read_text() == "- Written since\n- Water the ferns\n- The van is green\n"
    fake.click(fake.ask("/memory undo").buttons[0])
    eventually(lambda: "Undid" in fake.texts()[-1])
    assert host.memory.read_text() == edited
