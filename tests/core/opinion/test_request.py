import json
from datetime import timedelta

import pytest
from aiohttp import web

from core.text.strings import tokens
from tests.fakes.base import SECRET
from tests.kit import DAY, NIGHT, NOON, RULE, agent, guest, shell

KEEP = '{"id": "m1", "keep": true}'


def completion(**message):
    return web.json_response({"choices": [{"message": message}]})


def test_only_a_run_asks_and_it_pays_once(host, model):
    host.chat(RULE)
    model.answer = lambda data: KEEP
    assert "of 20000 tokens" not in host("today").text
    host("run")
    host("run")
    assert "300 of 20000 tokens" in host("today").text
    assert len(model.requests) == 1


def test_a_long_catch_up_is_one_request(host, model):
    host.chat("以后报价都用人民币", session="old", at=NOON - timedelta(days=50))
    host.chat(RULE)
    model.answer = lambda data: KEEP
    host("run", "--since", DAY - timedelta(days=50))
    assert len(model.requests) == 1


def test_it_sees_only_the_owners_redacted_words_and_the_replies_to_them(host, model):
    host.chat(
        guest("访客的话"),
        agent("对访客的答复"),
        f"后台密码是 teapot，{RULE}",
        *shell("echo 命令", 0, "工具的输出"),
        agent("已用 teapot 登录"),
        "以后合同都用公司的模板\n```\n粘贴的内容\n```",
        agent("换成模板了"),
    )
    host("run")
    sent = json.dumps(model.sent, ensure_ascii=False)
    assert RULE in sent
    assert "换成模板了" in sent
    assert [word for word in ("访客", "teapot", "命令", "输出", "粘贴") if word in sent] == []


@pytest.mark.parametrize(
    "answer",
    [
        lambda data: "Sure! I would keep it.",
        lambda data: '{"answers": [{"id": "m9", "keep": false}, {"id": "m1", "keep": "perhaps"}]}',
        lambda data: '<think>{"id": "m1", "keep": false}, or perhaps',
        lambda data: completion(content=None, reasoning_content='{"id": "m1", "keep": false}'),
        lambda data: "{" * 50_000,
        lambda data: "trickle",
        lambda data: web.Response(text="<html>"),
        lambda data: web.json_response({"choices": []}),
        lambda data: web.Response(status=500),
        None,
    ],
)
def test_on_nonsense_or_a_timeout_the_local_text_stands_and_the_diary_says_so(host, model, answer):
    host.env["CLAWDIARY_LLM_TIMEOUT"] = "1"
    host.chat(RULE)
    model.answer, model.secret = answer, SECRET if answer else "another"
    diary = host("job", "run", "nightly").text
    assert "done without it" in diary
    assert RULE in host.memory.read_text()
    assert len(model.requests) == 1
    assert SECRET not in diary + host.written()


@pytest.mark.parametrize(
    "answer",
    [
        lambda data: f'<think>{{"id": "m1", "keep": false}}</think>\n{KEEP}',
        lambda data: f'{{"id": "m1", "keep": false}}? No.</think>{KEEP}',
        lambda data: completion(content=KEEP, reasoning={"text": "hm"}),
    ],
)
def test_thoughts_get_room_and_are_not_taken_for_the_answer(host, model, answer):
    host.chat(RULE)
    model.answer = answer
    host("run")
    assert "the model would keep it too" in host("why", RULE).text
    assert model.requests[0]["max_tokens"] > 4000


def test_a_request_that_is_refused_costs_nothing(host, model):
    host.chat(RULE)
    model.secret = "another"
    assert "HTTP 401" in host("run").text
    assert "of 20000 tokens" not in host("today").text


def test_a_busy_day_is_cut_down_to_the_limit_with_both_tasks_and_memories(host, model):
    host.env["CLAWDIARY_LLM_DAILY_TOKENS"] = "3000"
    for number in range(30):
        rule, task = f"以后 {number} 号仓的货都走{chr(0x4E00 + number * 9)}线", f"帮我导出 report{number}.xlsx"
        host.chat(task, *shell(f"export{number}"), agent("导出完成。"), session=f"t{number}")
        host.chat(rule, session=f"r{number}")
    model.answer = lambda data: KEEP
    assert "written without the model" in host("run").text
    (request,) = model.requests
    assert sum(tokens(message["content"]) for message in request["messages"]) + request["max_tokens"] <= 3001
    assert model.sent["tasks"]
    assert model.sent["memories"]


def test_the_daily_limit_holds_across_runs_and_ends_with_the_day(host, model):
    host.env["CLAWDIARY_LLM_DAILY_TOKENS"] = "3000"
    host.chat(RULE)
    model.answer = lambda data: web.Response(status=500)
    host("run")
    assert "tokens ran out" in host("run").text
    assert len(model.requests) == 1
    host("run", now=NIGHT + timedelta(days=1))
    assert len(model.requests) == 2


def test_extra_fields_are_sent_and_a_null_takes_one_out(host, model):
    host.env["CLAWDIARY_LLM_EXTRA_BODY"] = '{"enable_thinking": false, "max_tokens": null, "path": 1}'
    host.chat(RULE)
    host("run")
    assert model.requests[0]["enable_thinking"] is False
    assert "max_tokens" not in model.requests[0]


@pytest.mark.parametrize("value", ["enable_thinking=false", "[1]"])
def test_extra_fields_that_are_no_json_object_are_refused(host, model, value):
    host.env["CLAWDIARY_LLM_EXTRA_BODY"] = value
    assert """a JSON object, such as '{"enable_thinking": false}'""" in host("run", status=2).text


def test_half_a_setting_is_refused(host):
    host.env["CLAWDIARY_LLM_MODEL"] = "m"
    assert "go together" in host("run", status=2).text
