"""What QQ and its SDK do in a way of their own."""

import pytest

from tests.fakes.base import SECRET, eventually
from tests.kit import RULE, long_day, this_morning


def answers(fake):
    return "📔" in fake.ask("/memory today").text


def test_qq_recovers_from_a_failed_first_request_a_dead_session_and_silence(serving):
    server, qq = serving("qq")
    qq.gateway_faults = [(500, 1)]
    server.start()
    qq.call(qq.socket.send_json({"op": 7}))  # the half-hourly request to reconnect
    qq.online(2)
    assert qq.resumes == 1
    assert answers(qq)
    qq.session_alive = False
    qq.hang_up(4006)
    qq.online(3)
    assert answers(qq)
    qq.session_alive, qq.answers_heartbeats = True, False
    qq.online(4)
    assert answers(qq)


def test_qq_recovers_from_a_revoked_token(serving):
    server, qq = serving("qq")
    server.start()
    qq.token = f"{SECRET}-renewed"
    qq.hang_up(4009)
    qq.online(2)
    assert answers(qq)
    assert qq.resumes == 0


@pytest.mark.parametrize("cause", ["banned", "address"])
def test_qq_is_not_retried_when_that_cannot_help(serving, cause):
    server, qq = serving("qq")
    if cause == "address":
        qq.address_allowed = False
    server.start(wait=cause == "banned")
    if cause == "banned":
        qq.hang_up(4915)
    assert server.process.wait(60) == 2
    assert ("4915" if cause == "banned" else "allow-list") in server.log


def test_qq_gets_four_replies_and_the_rest_on_request(host, serving):
    server, qq = serving("qq")
    rules = long_day(host, 150)
    server.start()
    qq.say("/记忆 今天 --all")
    eventually(lambda: len(qq.delivered) == 4)
    assert qq.texts()[-1].endswith("more: send /memory more)")
    qq.say("／memory  more")
    eventually(lambda: all(rule in "".join(qq.texts()) for rule in rules))
    assert not any(message.pushed for message in qq.delivered)
    assert {body["msg_type"] for body in qq.bodies} == {2}
    assert qq.ask("/memory more").text == "There is no more."


def test_qq_without_pushes_gets_a_wake_up_and_then_the_diary_for_any_message(host, serving):
    server, qq = serving("qq")
    host.env["CLAWDIARY_TARGETS"] = f"qq:{qq.OWNER}/300"
    rules = long_day(host, 5)
    qq.push_fault = "refused"
    host.program("job", "run", "nightly")
    server.start()
    eventually(lambda: qq.wakeups)
    server.restart()
    qq.say("")  # as a sticker comes
    eventually(lambda: all(rule in "".join(qq.texts()) for rule in rules))
    assert len(qq.wakeups) == 1


def test_a_qq_push_that_is_rate_limited_rides_on_the_next_reply(host, serving):
    server, qq = serving("qq")
    host.chat(RULE, at=this_morning())
    qq.push_fault, qq.token_faults = "too fast", [100002]  # and a passing fault is no wrong secret
    host.program("job", "run", "nightly")
    server.start()
    eventually(lambda: len(qq.attempts) > 1)
    qq.say("/memory history")
    eventually(lambda: len(qq.delivered) == 2)
    assert RULE in qq.texts()[0]


def test_cutting_smaller_keeps_to_qqs_allowance(host, serving):
    server, qq = serving("qq")
    rules = long_day(host)
    server.start()
    qq.faults = ["too long"]
    qq.say("/memory today --all")
    eventually(lambda: qq.delivered and qq.texts()[-1].endswith("/memory more)"))
    qq.say("/memory more")
    eventually(lambda: all(rule in "".join(qq.texts()) for rule in rules))


def test_commands_sent_back_to_back_run_in_order(host, serving):
    server, qq = serving("qq")
    server.start()
    qq.say("/memory today")
    qq.say(f"/memory remember {RULE}")
    qq.say("/memory undo")
    eventually(lambda: len(qq.delivered) == 3)
    assert "📔" in qq.texts()[0]
    assert RULE in qq.texts()[2]
    assert len(qq.delivered[2].buttons) == 2


def test_qq_falls_back_from_buttons_to_typing_and_from_a_reply_to_a_push(host, serving):
    server, qq = serving("qq")
    server.start()
    qq.faults = ["expired"]
    assert qq.ask(f"/memory remember {RULE}").pushed
    qq.faults = ["buttons"]
    question = qq.ask("/memory forget 发票")
    assert question.buttons == []
    typed = question.text.partition("Reply “")[2].partition("”")[0]
    assert "Forgotten" in qq.ask(typed).text


def test_a_qq_reply_in_doubt_is_not_sent_twice(host, serving):
    server, qq = serving("qq")
    long_day(host)
    qq.stall_at = 2
    server.start()
    qq.say("/memory today --all")
    eventually(lambda: len(qq.delivered) == 2)
    server.kill()
    server.start()
    eventually(lambda: len(qq.delivered) == 4)
    assert [text.splitlines()[-1][:5] for text in qq.texts()[:3]] == ["(1/4)", "(2/4)", "(3/4)"]
    assert "(4/4)" in qq.texts()[3]


def test_a_lower_case_qq_id_stops_start_up(host, serving):
    _, qq = serving("qq")
    host.env["CLAWDIARY_QQ_OWNERS"] = qq.OWNER.lower()
    done = host.program("serve")
    assert done.returncode == 2
    assert qq.OWNER in done.stderr
    assert qq.logins == 0


def test_qq_starts_in_any_environment_and_remembers_that_it_may_not_use_markdown(host, serving):
    server, qq = serving("qq")
    host.env |= {"HOST": "my-server", "DRIVER": "~fastapi", "LOG_LEVEL": "TRACE", "QQ_API_BASE": f"{qq.url}/elsewhere"}
    rules = long_day(host, 5)
    qq.may.remove("markdown")
    server.start()
    for _ in range(2):
        qq.emit("C2C_MESSAGE_CREATE", {"id": qq.new_id(), "content": RULE})
    first = qq.ask("/memory today --all").text
    assert all(rule in first for rule in rules)
    assert server.log.count("C2C_MESSAGE_CREATE") == 1
    server.restart()
    assert answers(qq)
    assert [body["msg_type"] for body in qq.bodies] == [2, 0, 0]


def test_one_platform_failing_leaves_the_others_up_and_targets_get_what_they_may(host, serving):
    server, qq, feishu, discord = serving("qq", "feishu", "discord")
    host.chat(RULE, *(f"以后 {number} 号柜都要上锁" for number in range(20)), at=this_morning())
    (host.home / ".env").write_bytes("# 设置\n".encode("gb18030"))  # which nonebot would choke on
    host.env["CLAWDIARY_TARGETS"] = f"feishu:{feishu.GROUP},discord:group:{discord.GROUP}/full/300"
    qq.secret = "another"
    server.start(wait=False)
    feishu.online()
    discord.online()
    feishu.say("/memory job run nightly")
    eventually(lambda: "都要上锁" in "".join(discord.texts()) and len(feishu.delivered) == 2)
    assert "on its way to 2" in "".join(feishu.texts())
    (counts,) = (message.text for message in feishu.delivered if message.public)
    assert counts.endswith("21 messages from you, no tasks")
    assert max(map(len, discord.texts())) <= 300
    server.stop()
