import pytest

from core.text.grounding import adds_particulars, flips


@pytest.mark.parametrize(
    ("line", "source"),
    [
        ("Water the ferns at 19:00", "water the ferns at 7pm"),
        ("It is done: 3,000 rows are in out/rows.csv", "wrote 3000 rows to out/rows.csv"),
        ("Renewed the Acme licences", "renew my acme licence"),
        ("已完成 3 张发票的导出", "把三张发票导出来"),
        ("发票都存成 PDF", "發票都存成pdf"),
    ],
)
def test_another_spelling_adds_nothing(line, source):
    assert not adds_particulars(line, source)


@pytest.mark.parametrize(
    ("line", "source"),
    [
        ("Moved to version 5", "move to version 4.5"),
        ("The server is at 10.0.0.12", "the server is at 10.0.12.0"),
        ("Greta is paying the rent", "she is paying the rent"),
        ("发票存成 png", "发票存成 PDF"),
        ("仓库搬到杭州", "仓库搬到南京"),
        ("发票交给小王", "发票交给小的那位"),
        ("导出四张发票", "导出三张发票"),
    ],
)
def test_a_new_number_or_name_is_seen(line, source):
    assert adds_particulars(line, source)


@pytest.mark.parametrize(
    ("line", "source", "is_flipped"),
    [
        ("Use tables, never use emoji", "don't use tables, use emoji", True),
        ("Use lists", "use lists\nI cannot read tables", False),
        ("Never use tables", "Don’t use tables, please", False),
        ("周报不要发到群里", "周报发到群里，别私聊", True),
        ("周报发到群里", "周报能不能发到群里", False),
        ("打印机连上了", "打印机没连上。现在打印机连上了", False),
    ],
)
def test_a_negation_stays_with_its_clause(line, source, is_flipped):
    assert flips(line, source) is is_flipped
