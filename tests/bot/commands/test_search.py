import re

from tests.kit import agent, shell


def test_a_hit_in_a_chat_shows_no_number_but_its_own(host):
    host.chat("打印机怎么连", agent("3. 打印机先插电源\n4. 打印机再连办公室的网络"))
    text = host.talk("搜一下 打印机").text
    assert "先插电源" in text
    assert re.findall(r"(?m)^\s*(\d+)\. ", text) == ["1"]


def test_a_memory_and_its_shared_copy_are_one_hit_in_a_chat(host):
    name = host("remember", "打印机在二楼").data["id"]
    host("share", name)
    assert [choice.text for choice in host.talk("搜一下 打印机").choices] == ["打印机在二楼"]


def test_a_search_in_plain_words_goes_on_past_its_first_page(host):
    for floor in range(7):
        host.chat(f"{floor} 楼的房间 {floor}01 缺什么", agent(f"缺 {floor} 台打印机"), session=f"s{floor}")
    assert "--from 6" in host.talk("搜一下 打印机").more


def test_hits_of_one_task_bear_its_title_once(host):
    host.chat(
        *("帮我把办公室的网络重新配置一下", *shell("ip addr"), agent("先看到路由器的地址冲突了，要改吗？")),
        *("改吧", *shell("netplan try"), agent("路由器的地址改好了，要重启吗？")),
        *("好", *shell("reboot"), agent("✅ 路由器重启完成。")),
    )
    reply = host.talk("搜一下 路由器")
    titles = [hit["title"] for hit in reply.data["hits"]]
    assert titles.count(titles[0]) > 1
    assert [choice.text for choice in reply.choices].count(titles[0]) == 1
