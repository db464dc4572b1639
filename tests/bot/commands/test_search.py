import re

from tests.kit import agent


def test_a_hit_in_a_chat_shows_no_number_but_its_own(host):
    host.chat("打印机怎么连", agent("3. 打印机先插电源\n4. 打印机再连办公室的网络"))
    text = host.talk("搜一下 打印机").text
    assert "先插电源" in text
    assert re.findall(r"(?m)^\s*(\d+)\. ", text) == ["1"]
