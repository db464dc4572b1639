"""What holds on every platform, through the real `serve` and the real SDKs."""

import re

import pytest

from tests.fakes.base import eventually
from tests.kit import RULE, long_day, this_morning

pytestmark = pytest.mark.parametrize("name", ["qq", "feishu", "discord"])


def joined(texts):
    return re.sub(r"\(\d+/\d+\)|\s", "", "".join(texts))


def whole(fake):
    """Wait for the last labelled part, and return them all."""
    eventually(lambda: any(re.search(r"\((\d+)/\1\)", text) for text in fake.texts()))
    return fake.texts()


def nightly(host):
    assert host("job", "run", "nightly", now=None).status == 0


def press(fake, command, words):
    """Click, and return the message that shows these words, whether it is redrawn or new."""
    before = list(map(id, fake.shown()))
    click = fake.click(command)
    shown = eventually(lambda: [each for each in fake.shown() if id(each) not in before and words in each.text])
    assert eventually(lambda: click in fake.acknowledged)
    assert not fake.was_refused(click)
    return shown[0]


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


def test_buttons_and_duplicates_are_known_after_a_restart(host, serving, name):
    server, fake = serving(name)
    ways = {"冻品": "冷柜", "瓷器": "木箱", "鲜花": "水桶", "图书": "纸盒", "家具": "货车", "药品": "药架"}
    doubts = [f"{thing}只能用仓库的{way}" for thing, way in ways.items()]
    host.chat(*doubts, at=this_morning())
    host.memory.write_text("- Water the ferns\n- The van is green\n- Water the ferns\n")
    nightly(host)
    server.start()
    diary = eventually(lambda: fake.delivered)[0]
    asked = sorted((text for text in doubts if text in diary.text), key=diary.text.index)
    assert len(asked) == 3
    note = "Say \"it's\" to @everyone <@1> <at user_id='all'> <qqbot-cmd-enter/>"
    assert not re.search("@everyone|<[@aq]", fake.ask(f"/memory remember {note}", id="41").text)
    assert 'Say "it\'s" to @everyone' in host.memory.read_text()
    fake.say("/memory remember once", id="41")
    clean_up, one_by_one, _ = fake.ask("/memory cleanup").buttons
    assert len(fake.delivered) == 3

    server.restart()
    fake.acknowledged.clear()
    fake.say("/memory remember twice", id="41")
    before, click = host.memory.read_text(), fake.click(clean_up, sender=fake.STRANGER)
    eventually(lambda: fake.was_refused(click))
    fake.click(diary.buttons[3])
    result = press(fake, diary.buttons[0], "will remember")
    assert result.buttons == ([] if name == "qq" else diary.buttons[4:])  # QQ cannot change a message
    assert [text for text in doubts if text in host.memory.read_text()] == asked[:1]
    assert before.count("Water the ferns") == host.memory.read_text().count("Water the ferns") == 2

    host.memory.write_text(edited := f"- Written since\n{host.memory.read_text()}")
    assert "twice" not in edited
    press(fake, one_by_one, "1 to go")
    press(fake, clean_up, "Cleaned up 1 finding")
    assert clean_up.split()[1] not in press(fake, clean_up, "settled already").text
    assert host.memory.read_text().count("Water the ferns") == 1
    press(fake, fake.ask("/memory undo").buttons[0], "Undid")
    assert host.memory.read_text() == edited


def test_a_diary_in_parts_arrives_whole_through_a_kill_a_rate_limit_and_unknown_errors(host, serving, name):
    server, fake = serving(name)
    host.env["CLAWDIARY_TARGETS"] = f"{name}:{fake.OWNER}/150"
    long_day(host, 8)
    nightly(host)
    fake.stall_at = 2
    fake.faults = ["too fast"]
    server.start(wait=False)
    eventually(lambda: len(fake.delivered) == 2)
    assert fake.attempts[1] - fake.attempts[0] >= 2  # as long as the platform asked
    server.kill()
    fake.faults = [None, "unheard of", "unheard of", "unheard of", None, "down"]
    server.start()
    texts = whole(fake)
    if name == "qq":  # it has no idempotency key for a push, so the part in doubt comes twice
        assert texts.pop(1) == texts[1]
    assert joined(texts) == joined(host.say("/memory today", now=None).text)


def test_a_refused_push_waits_for_the_owner_and_refused_words_are_sent_plainer(host, serving, name):
    server, fake = serving(name)
    rules = long_day(host, 8)
    fake.faults = ["refused"]
    nightly(host)
    server.start()
    eventually(lambda: "when the owner next writes" in server.log)
    assert fake.delivered == []
    fake.say("hello")
    eventually(lambda: len(fake.delivered) == 2)
    assert fake.texts()[0].endswith("“more” to see all")
    everything = fake.ask("/memory more").text
    assert [rule for rule in rules if rule not in everything] == []
    assert fake.ask("/memory more").text == "There is no more."

    fake.faults = ["content"] * 2  # for the page, and for its plain text
    text = fake.ask("/memory remember call 13800001111 or see https://shop.example/a").text
    assert "call […] or see […]" in text
    assert "call 13800001111 or see https://shop.example/a" in host("more").text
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
