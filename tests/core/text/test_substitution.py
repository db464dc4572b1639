import pytest

from core.text.substitution import substituted


@pytest.mark.parametrize(
    ("line", "old", "new", "result"),
    [
        ("周会在周三下午三点", "周会", "周四", "周会在周四下午三点"),
        ("端口 3000，备用 30001", "3000", "8080", "端口 8080，备用 30001"),
        ("收货地址是家里，工作日送", "收货地址", "公司", "收货地址是公司，工作日送"),
        ("My dentist is Dr Lee", "dentist", "Dr Wu", "My dentist is Dr Wu"),
        ("发票都存成 PDF", "", "发票都存成 OFD 格式", "发票都存成 OFD 格式"),
        ("我不吃香菜", "", "葱", None),
        ("周二交月报，不是周一", "月报", "周三", None),
    ],
)
def test_only_the_part_that_is_meant_changes(line, old, new, result):
    assert substituted(line, old, new) == result
