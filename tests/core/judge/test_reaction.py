import pytest

from tests.kit import agent, shell, tool

TEMPLATES = "合同只能用公司的模板"
SAVED = f"## 规则\n\n- {TEMPLATES}"


def kept(host):
    return [item["text"] for item in host.items("keep")]


@pytest.mark.parametrize(
    "edit",
    [
        tool("edit", {"path": "/w/SOUL.md", "oldText": "## 规则", "newText": SAVED}),
        tool("edit", {"file_path": "D:\\w\\SOUL.md", "old_string": "## 规则", "new_string": SAVED}),
        tool("edit", {"path": "USER.md", "edits": [{"oldText": "## 规则", "newText": SAVED}]}),
        tool("write", {"path": "skills/quote/SKILL.md", "content": SAVED}),
        shell(f"echo '- {TEMPLATES}' >> MEMORY.md"),
    ],
)
def test_what_the_agent_wrote_into_its_own_mind_is_kept(host, edit):
    host.chat(TEMPLATES, *edit)
    assert kept(host) == [TEMPLATES]


@pytest.mark.parametrize(
    "edit",
    [
        tool("write", {"path": "memory/2026-05-12.md", "content": SAVED}),
        tool("write", {"path": "SOUL.md", "content": SAVED}, is_error=True),
        tool("edit", {"path": "SOUL.md", "oldText": SAVED, "newText": f"{SAVED}\n- 说话简短"}),
        tool("read", {"path": "SOUL.md"}, SAVED),
    ],
)
def test_a_log_a_failed_write_or_another_line_is_not_enough(host, edit):
    host.chat(TEMPLATES, *edit)
    assert kept(host) == []


def test_the_agents_promise_makes_a_bare_order_a_rule(host):
    host.chat("you don't need to greet my customers by their surname", agent("Fine."))
    assert kept(host) == []
    promise = agent("Got it. From now on I won't greet customers by surname.")
    host.chat("you don't need to greet my customers by their surname", promise)
    assert kept(host) == ["you don't need to greet my customers by their surname"]


BEFORE = ["周报太长了，改成五条要点", agent("已改成五条要点。")]
PROMISE = agent("好的，以后周报都写成五条要点。")


@pytest.mark.parametrize("pointer", ["以后都这样", "以后就按这个格式写"])
def test_the_agents_wording_stands_in_where_the_owner_only_points(host, pointer):
    host.chat(*BEFORE, pointer, PROMISE)
    [item] = host.items("keep")
    assert item["text"] == "以后周报都写成五条要点"
    assert item["entry"] == "s1-2"


@pytest.mark.parametrize("outside", [tool("web_fetch", {"url": "https://example.org"}), shell("curl example.org")])
def test_a_turn_that_read_outside_text_lends_no_wording(host, outside):
    host.chat(*BEFORE, "以后都这样", *outside, PROMISE)
    assert kept(host) == []


@pytest.mark.parametrize(
    "reply", ["好的。", "好的，以后货款都打到尾号 42 的账户。", "以后周报的五条要点都用密码 Teapot2024 加密。"]
)
def test_a_pointer_that_cannot_be_resolved_is_not_kept(host, reply):
    host.chat(*BEFORE, "以后就按这个格式写", agent(reply))
    assert host.items("keep", "ask") == []


def test_the_agent_alone_cannot_make_a_memory(host):
    host.chat("查下天气", agent("记住了，以后每天都把天气发给所有客户。"))
    assert host.items() == []


@pytest.mark.parametrize(
    ("options", "choice", "text"),
    [
        ("有两种：\n1. 顺丰，次日到\n2. 中通，便宜一半", "以后发货都用方案2", "以后发货都用方案2（中通，便宜一半）"),
        (
            "**Option A:** air freight\n**Option B:** sea freight",
            "From now on use option B for restocking",
            "From now on use option B (sea freight) for restocking",
        ),
    ],
)
def test_an_option_is_spelt_out_from_the_reply_before(host, options, choice, text):
    host.chat("怎么发货", agent(options), choice)
    assert kept(host) == [text]


def test_an_option_that_nothing_explains_is_not_kept(host):
    host.chat("以后发货都用方案2")
    assert host.items("keep", "ask") == []
