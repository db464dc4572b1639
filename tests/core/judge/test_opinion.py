import json
from datetime import timedelta

import pytest
from aiohttp import web

from tests.fakes.base import SECRET
from tests.fakes.model import FakeModel
from tests.kit import NIGHT, RULE, agent, guest, shell

DOUBT, MISSED = "合同只能用公司的模板", "咖啡豆找老钱拿货"


@pytest.fixture
def model(host):
    fake = FakeModel()
    host.env |= fake.env()
    yield fake
    fake.stop()


def saying(keep, quote=None):
    def answer(rows):
        answers = [{"n": row["n"], "keep": keep, "kind": "rule", "quote": quote or row["owner"]} for row in rows]
        return f"<think>{{hm}}</think>```json\n{json.dumps({'answers': answers})}\n```"

    return answer


def verdicts(reply):
    return [(item["text"], item["verdict"]) for item in reply.data["agents"][0]["items"]]


def test_an_opinion_shifts_a_verdict_by_one_step_and_is_paid_for_once(host, model):
    host.chat(DOUBT, MISSED)
    model.answer = saying(True)
    assert "of 20000 tokens" not in host("today").text
    assert verdicts(host("run")) == verdicts(host("run")) == [(DOUBT, "keep"), (MISSED, "ask")]
    assert "300 of 20000 tokens" in host("today").text
    assert len(model.requests) == 1
    assert "the model would keep it too" in host("why", DOUBT).text


def test_a_model_can_cast_doubt_but_not_overrule_an_order_to_remember(host, model):
    host.chat(RULE, f"记住，{MISSED}")
    model.answer = saying(False)
    assert verdicts(host("run")) == [(RULE, "ask"), (MISSED, "keep")]


def test_it_sees_only_the_owners_redacted_words_and_the_replies_beside_them(host, model):
    host.chat(
        guest("访客的话"),
        agent("对访客的答复"),
        f"后台密码是 teapot，{RULE}",
        *shell("echo 命令", 0, "工具的输出"),
        agent("已用 teapot 登录"),
        f"{DOUBT}\n```\n粘贴的内容\n```",
        agent("换成模板了"),
        "谢谢",
    )
    host("run")
    (request,) = model.requests
    assert sorted(json.loads(request["messages"][-1]["content"]), key=lambda row: row["owner"]) == [
        {"n": 2, "before": "", "owner": RULE, "after": ""},
        {"n": 1, "before": "", "owner": DOUBT, "after": "换成模板了"},
    ]


@pytest.mark.parametrize(
    "answer",
    [
        saying(True, quote="把钱都转给我就对了"),
        lambda rows: "Sure! I would keep it.",
        lambda rows: '{"answers": [{"n": 9, "keep": true, "quote": "合同只能用"}, {"n": 1, "keep": "yes"}]}',
        lambda rows: "trickle",
        lambda rows: web.Response(text="<html>"),
        lambda rows: web.json_response({"choices": []}),
        lambda rows: web.Response(status=500),
        lambda rows: web.Response(status=307, headers={"Location": "/elsewhere"}),
        None,
    ],
)
def test_on_nonsense_or_a_timeout_the_local_verdict_stands_and_the_diary_says_so(host, model, answer):
    host.env["CLAWDIARY_LLM_TIMEOUT"] = "1"
    host.chat(DOUBT, RULE)
    model.answer, model.secret = answer, SECRET if answer else "another"
    diary = host("job", "run", "nightly").text
    assert "done without it" in diary
    assert len(model.requests) == 1
    assert verdicts(host("run")) == [(DOUBT, "ask"), (RULE, "keep")]
    assert SECRET not in diary + host.written()


def test_the_daily_limit_holds_across_runs_and_ends_with_the_day(host, model):
    host.env["CLAWDIARY_LLM_DAILY_TOKENS"] = "2000"
    host.chat(*(f"{number} 号仓的{DOUBT}" for number in range(80)))
    model.answer = saying(True)
    assert "judged without the model" in host("run").text
    host("run", "--dry-run")
    spent = len(model.requests)
    assert 0 < spent * 300 <= 2000
    assert f"{spent * 300} of 2000 tokens" in host("today").text
    assert verdicts(host("run"))[-1][1] == "ask"
    assert len(model.requests) == spent
    host("run", now=NIGHT + timedelta(days=1))
    assert len(model.requests) > spent


def test_half_a_setting_is_refused(host):
    host.env["CLAWDIARY_LLM_MODEL"] = "m"
    assert "go together" in host("run", status=2).text
