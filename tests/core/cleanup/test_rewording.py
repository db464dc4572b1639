import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cleanup.rewording import compare


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Labels are 60x40", "Label size is 60x40"),
        ("Send receipts to books@shop.example", "Receipts go to books@shop.example"),
        ("Ana reviews pull requests", "Ana reviews PRs"),
        ("Guests check out by 10am", "Checkout for guests is 10:00"),
        ("The milk delivery is on Monday", "The milk delivery arrives on Monday"),
        ("菜单里不能有错别字", "菜单不要带错别字"),
    ],
)
def test_a_word_that_adds_nothing_leaves_a_duplicate(first, second):
    assert compare(first, second) == compare(second, first) == "duplicate"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The voucher lasts 30 days", "Vouchers are 60 days long"),
        ("起送门槛是 20 元", "满 35 元才起送"),
        ("The blend is 60% arabica and 40% robusta", "The blend is 40% arabica and 60% robusta"),
        ("对账单发给老何", "对账单以后发给老钱，不发老何了"),
        ("I bank at Fernhill", "I bank at Oakmere now"),
        ("Export menus as PDF", "Export menus as PNG"),
    ],
)
def test_another_answer_in_other_words_is_a_conflict(first, second):
    assert compare(first, second) == compare(second, first) == "conflict"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Send receipts to Ana", "Send unpaid receipts to Ana"),
        ("The stall fee is $90", "The stall fee deposit is $90"),
        ("Answer complaints within 12 hours", "Answer urgent complaints within 2 hours"),
        ("The bakery opens at 7am", "The bakery closes at 4pm"),
        ("The fair is on 5 June", "The fair ends on 5 June"),
        ("Scans go in /srv/scans", "Compress scans in /srv/scans"),
        ("We sell cheese", "We don't sell blue cheese"),
        ("楼上的冰柜设 4 度", "楼下的冰柜设 4 度"),
        ("退货邮费顾客出", "换货邮费顾客出"),
        ("问问能不能延长租期", "问问延长租期"),
    ],
)
def test_a_word_that_narrows_or_opposes_lets_both_stand(first, second):
    assert compare(first, second) is compare(second, first) is None


WORDS = "send size is not to from now moved at 3 7pm Monday /srv a prs pull requests , 不 是 给 的 元 改到 发 货 先 再"
lines = st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join)


@given(lines, lines)
def test_any_lines_can_be_compared_and_another_number_is_never_a_duplicate(first, second):
    assert compare(first, second) in ("duplicate", "conflict", None)
    assert compare(f"限额 20 元 {first}", f"限额 25 元 {second}") != "duplicate"


def test_the_owner_settles_a_conflict_that_took_guessing(host):
    host.memory.write_text("## 2026-05-01\n- 起送门槛是 20 元\n\n## 2026-05-08\n- 满 35 元才起送\n")
    reply = host("cleanup")
    assert [finding["kind"] for finding in reply.data["findings"]] == ["conflict"]
    host("confirm", reply.data["proposal"])
    assert "20 元" in host.memory.read_text()
