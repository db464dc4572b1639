import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.text.comparison import relation_of


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("发票存成 PDF", "记住，以后发票都存成pdf！"),
        ("盘点在周五晚上七点", "星期五 19:00 盘点"),
        ("Ana is our plumber", "Our plumber is Ana"),
        ("Never reboot the till", "Don't reboot the till."),
        ("删除订单之前要跟我确认", "删订单前先问我"),
        ("底单保留两周", "底单保留 14 天"),
        ("The lease starts on 4 June", "The lease starts June 4th"),
        ("Count the till before closing", "Before closing, count the till"),
        ("Postage is paid by the buyer", "The buyer pays for postage"),
        ("不要在店里给顾客拍照", "店里别给顾客拍照"),
        ("订单超过 300 元要复核", "300 元以上的订单要复核"),
    ],
)
def test_duplicates(first, second):
    assert relation_of(first, second) == relation_of(second, first) == "duplicate"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("起送价是 20 元", "起送价是 25 元"),
        ("盘点在周五", "盘点改到周六"),
        ("Scans are in /srv/Scans", "Scans are in /srv/scans"),
        ("快递用顺丰", "快递用中通"),
        ("菜单用中文写", "菜单用英文写"),
        ("以后周报都用表格", "以后周报用列表，不要用表格"),
        ("Use Helvetica for menus", "Use Garamond for menus"),
        ("小票要打印", "小票不要打印"),
        ("先称重再贴单", "先贴单再称重"),
        ("I prefer tea to coffee", "I prefer coffee to tea"),
    ],
)
def test_conflicts(first, second):
    assert relation_of(first, second) == relation_of(second, first) == "conflict"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Water is paid from card A", "Power is paid from card A"),
        ("Ana reports to Bo", "Bo reports to Ana"),
        ("老周欠小李钱", "小李欠老周钱"),
        ("城南店九点开门", "城北店十点开门"),
        ("我对花生过敏", "我对芒果过敏"),
        ("我不吃葱", "我女儿不吃葱"),
        ("订单当天发货", "预售订单不用当天发货，等通知"),
        ("合同用公司模板", "合同在 /srv/legal"),
        ("Refund within 7 days", "If it is faulty, refund within 30 days"),
        ("Ana is tall", "Ana is vegan"),
        ("Ana is Bo's coach", "Bo is Ana's coach"),
        ("小陈向小何交班", "小何向小陈交班"),
        ("Pay Ana $30", "Ana pays $30"),
        ("Remind me to ring Ana", "Remind Ana to ring me"),
        ("I eat pork, Ana doesn't", "I don't eat pork, Ana does"),
        ("Don't show the order number", "Don't save the order number"),
        ("Not all orders need a receipt", "No orders need a receipt"),
        ("活动时间写在海报上", "活动地点写在海报上"),
        ("包裹当天寄出", "加急包裹当天寄出"),
        ("门店报销快递", "门店报销快递费"),
        ("摊位费每月 800 元", "摊位费每月 6 号"),
        ("The shelves are counted on Monday", "The shelves are dusted on Monday"),
    ],
)
def test_both_stand(first, second):
    assert relation_of(first, second) is relation_of(second, first) is None


@given(
    st.text("一二十百点半周月不先再是用在到给，/~: 1290apm-Ⓟ", max_size=24), st.integers(0, 999), st.integers(0, 999)
)
def test_any_text_can_be_compared_and_another_number_is_never_a_duplicate(text, first, second):
    assert first == second or relation_of(f"{text} 限额 {first} 元", f"{text} 限额 {second} 元") != "duplicate"
