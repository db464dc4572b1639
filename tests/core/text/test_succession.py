import json

import pytest

from core.text.succession import includes, succession
from tests.kit import ROOT


def pairs(name, *relations):
    rows = map(json.loads, (ROOT / "bench/data" / name).read_text().splitlines())
    return [(row["older"], row["newer"]) for row in rows if row["relation"] in relations]


def test_different_things_never_replace_or_repeat_each_other():
    different = pairs("successions.jsonl", "both") + pairs("pairs.jsonl", "distinct")
    assert len(different) > 100
    assert [pair for pair in different if succession(*pair) or includes(*pair)] == []


def test_a_repeat_is_no_new_value():
    repeats = pairs("successions.jsonl", "same") + pairs("pairs.jsonl", "duplicate")
    assert [pair for pair in repeats if succession(*pair)] == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("叫我老板", "以后称呼我为林老师"),
        ("Please call me Dr. Osei", "I go by Kofi now"),
        ("What to call them: 队长（熟人都这么叫）", "以后都叫我老周"),
        ("别叫我队长", "还是叫我队长吧"),
        ("你叫小满", "从今天起你的名字是阿福"),
        ("以后都用中文回复", "From now on, reply in English"),
        ("周报每周五发", "周报改成每周一发"),
        ("合同都存在 ~/docs/contracts", "以后合同都存到 ~/work/legal"),
        ("Always use npm", "From now on use pnpm instead of npm"),
        ("Always add emoji to calendar events", "Never add emoji to calendar events"),
    ],
)
def test_a_new_value_for_the_same_thing_replaces_the_old(old, new):
    assert succession(old, new)
