import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.text.comparison import Relation, relation_of
from core.text.strings import md5
from core.text.words import fingerprint, folded
from tests.kit import agent

PAIRS = [
    ("從今天開始報價單都用港幣", "从今天开始报价单都用港币"),
    ("永遠不要刪除客戶的郵件", "永远不要删除客户的邮件"),
    ("記住，倉庫的電話是總機轉八號", "记住，仓库的电话是总机转八号"),
    ("以後開會紀錄都發給財務", "以后开会纪录都发给财务"),
    ("每次發佈之前都要先備份", "每次发布之前都要先备份"),
    ("幫我查一下明天的天氣", "帮我查一下明天的天气"),
    ("以後還會漲價嗎", "以后还会涨价吗"),
]


@pytest.mark.parametrize(("traditional", "simplified"), PAIRS)
def test_both_scripts_are_judged_alike_and_stored_as_typed(host, traditional, simplified):
    host.chat(simplified, agent("好"))
    expected = [(item["kind"], item["score"], len(item["text"])) for item in host.items()]
    host.chat(traditional, agent("好"))
    assert [(item["kind"], item["score"], len(item["text"])) for item in host.items()] == expected
    assert all(item["text"] in traditional for item in host.items())


def test_a_rule_is_written_in_the_owners_script_and_only_once(host):
    host.chat(*PAIRS[0])
    host("run")
    assert PAIRS[0][0] in host.memory.read_text()
    assert PAIRS[0][1] not in host.memory.read_text()


@pytest.mark.parametrize(
    ("written", "query"), [("發票放在藍色資料夾", "蓝色 发票"), ("发票放在蓝色文件夹", "藍色 發票")]
)
def test_search_finds_either_script_by_the_other(host, written, query):
    host.memory.write_text(f"- {written}\n")
    assert [hit["text"] for hit in host("search", query).data["hits"]] == [written]


def test_lines_are_compared_across_scripts():
    assert relation_of("週報每週五發給財務", "周报每周五发给财务") is Relation.DUPLICATE
    assert relation_of("商城的端口改為 9090", "商城的端口是 8080") is Relation.CONFLICT


def test_a_personal_rule_does_not_float_in_either_script(host):
    host.chat("以後定時任務都先通知老闆")
    host("run")
    assert "老闆" in host.memory.read_text()
    assert not host.shared.exists()


def test_stored_fingerprints_stay_valid():
    assert fingerprint("發票") == md5("發 票")


@given(st.text())
def test_folding_keeps_every_position(text):
    assert len(folded(text)) == len(text)
