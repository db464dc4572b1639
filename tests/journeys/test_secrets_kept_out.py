"""A secret is in no file of ours and in no answer, and the owner hears that it was left out."""

from datetime import timedelta

import pytest

from bot.context import Place
from tests.kit import NIGHT, NOON, RULE, agent


def everything(host, *queries):
    """All that is stored and shown after a night."""
    shown = [host("run").text, host("today").text, host("review").text, host("cleanup").text]
    for query in queries:
        shown += [host.say(f"/memory {command} {query}").text for command in ("search", "why", "forget")]
        shown += [host("context", query).text, host.tool("search", query=query).text]
    ours = [path.read_bytes().decode(errors="replace") for path in host.own.rglob("*") if path.is_file()]
    return "\n".join([*shown, *ours])


@pytest.mark.parametrize(
    ("said", "value"),
    [
        ("记住，打印机用 root 和 pine4471 登录", "pine4471"),
        ("记住，店里 wifi 是 cocoa7718leaf", "cocoa7718leaf"),
        ("Remember, I sign in to the router as guest with reed3390", "reed3390"),
        ("记住，我的身份证号是 11010519491231002X", "11010519491231002X"),
        ("記住，我的身分證字號是 F131104093", "F131104093"),
        ("Remember my card number is 5555 5555 5555 4444", "5555 5555"),
        ("記住，提款卡號是 4242424242424242", "4242424242424242"),
        ("Remember, my SSN is 000-45-6789", "000-45-6789"),
        ("记住，暗証番号は 7302 です", "7302"),
        ("记住，パスワードは momiji4417 です", "momiji4417"),
        ("记住，비번은 bada6630 입니다", "bada6630"),
        ("Remember: das Kennwort lautet Tanne5182", "Tanne5182"),
        ("Remember: mi contraseña es lluvia2275", "lluvia2275"),
        ("Remember: пароль от роутера more8813", "more8813"),
        ("Remember: minha senha é areia9046", "areia9046"),
        ("Remember: le mot de passe est sapin3357", "sapin3357"),
    ],
)
def test_a_secret_in_plain_words_is_dropped_and_the_diary_says_so(host, said, value):
    host.chat(said, agent(f"好的，记住了 {value}"), RULE)
    assert value not in everything(host, "记住") + host.written()
    assert "that part was not kept" in host("today").text
    assert RULE in host.memory.read_text()


@pytest.mark.parametrize(
    "said",
    [
        "记住，后台的登录端口是 18443",
        "记住，路由器的型号是 AX3000T",
        "记住，那笔订单号是 202605120930114471",
        "记住，bot token 用 .openclaw/bots.json 里的",
        "Remember that the API key is in ~/.config/shop/.env",
        "记住，max token 用 4096",
    ],
)
def test_ports_models_orders_paths_and_settings_stay(host, said):
    host.chat(said)
    host("run")
    assert said.removeprefix("记住，").removeprefix("Remember that the ") in host.memory.read_text()
    assert "not kept" not in host("today").text


def test_an_answer_is_a_password_only_where_the_agent_asked_for_one(host):
    host.chat("看看配置", agent("token 的用量正常。还要看哪个服务？"), "openclaw", "以后 openclaw 升级前都先备份")
    assert [item["text"] for item in host.items("keep")] == ["以后 openclaw 升级前都先备份"]


def test_nothing_about_signing_in_leaves_its_agent(host):
    host.chat("记住，openclaw 后台以后都用老王的账号登录", "以后 openclaw 升级前都先备份")
    host("run")
    public = host.shared.read_text() + host("context", "--audience", "group", "openclaw 后台登录").text
    assert "老王" in host.memory.read_text()
    assert "老王" not in public
    assert "先备份" in public


@pytest.mark.parametrize("given", ["以后摄像头都用 quince5127", "quince5127"])
@pytest.mark.parametrize("next_day", [False, True])
def test_an_announcement_covers_the_next_message(host, given, next_day):
    if next_day:
        host.chat("摄像头的密码等下发你", agent("好"), session="s0", at=NOON.replace(hour=0) - timedelta(minutes=2))
        host("run", now=NOON.replace(hour=0) - timedelta(minutes=1))
        host.chat(given, agent("收到"), at=NOON.replace(hour=0, minute=3))
    else:
        host.chat("摄像头的密码等下发你", agent("好"), given, agent("收到"))
    assert "quince5127" not in everything(host, "摄像头") + host.written()


@pytest.mark.parametrize(
    "written",
    [
        "## 密码\n\n### 店里\n\n- 摄像头：hazel8046\n",
        "## 密码\n\n- 摄像头：hazel8046\n",
        "## Passwords\n\n摄像头 8046\n",
        "## 设备\n\n| 名称 | 密码 |\n|---|---|\n| 摄像头 | hazel8046 |\n",
        "## 设备\n\n- 摄像头密码是 hazel8046\n",
    ],
)
def test_a_secret_written_by_hand_is_shown_nowhere_and_stored_nowhere(host, written):
    host.memory.write_text(f"{written}\n## 别的\n\n- 摄像头装在后门\n")
    host.chat(RULE)
    shown = everything(host, "摄像头")
    assert "8046" not in shown
    assert "装在后门" in shown
    assert written in host.memory.read_text()
    host("undo")
    assert host.memory.read_text() == f"{written}\n## 别的\n\n- 摄像头装在后门\n"


def test_forgetting_a_password_does_not_store_it(host):
    host.memory.write_text("- 网盘密码是 larch60218\n- 别的\n")
    offer = host("forget", "网盘")
    assert "larch60218" not in offer.text + host.written().replace(host.memory.read_text(), "")
    host("confirm", offer.data["proposal"])
    assert "larch60218" not in host.written()
    assert host.memory.read_text() == "- 别的\n"


def test_the_diary_tells_once_where_a_pasted_key_lies(host):
    key = "sk-proj-Zq8Lm3Xv9Kt2Wb7Nc4Rd"
    host.chat(f"试试这个 {key}", agent("可以用"))
    host("run")
    told = host("today", "--all").text
    assert "at 12:00 held a key" in host("today").text
    assert "session s1" in told
    assert key not in told
    assert "held a key" not in host.say("/memory today", place=Place.GROUP).text
    tomorrow = timedelta(days=1)
    host.chat(f"再试试 {key}", agent("可以用"), session="s2", at=NOON + tomorrow)
    host("run", now=NIGHT + tomorrow)
    assert "held a key" not in host("today", now=NIGHT + tomorrow).text
