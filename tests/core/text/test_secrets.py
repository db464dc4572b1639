import pytest

from core.text.secrets import Secrets
from tests.kit import agent, shell

RANDOM = "q7Zx9Lm2Vb4Nc8Kd1Rt6"


@pytest.mark.parametrize(
    "text",
    [
        "sk-" + "demo0000demo0000",
        "sk-dem…0000",
        "abc123***9876",
        "ghp_" + "x" * 20,
        "AKIA" + "DEMODEMODEMODEMO",
        f"就是这个{RANDOM}你收好",
        "0123456789abcdef0123456789abcdef",
        "-----BEGIN RSA PRIVATE KEY-----\nAAAA",
        "postgres://app:teapot@db.example/shop",
        "https://api.example/v1?access_token=teapot",
        "curl -H 'Authorization: Bearer teapotteapot' api.example",
        "curl -u app:teapot api.example",
        "mysql -uroot -pteapot shop",
        "sshpass -p teapot ssh box",
        "echo teapot | sudo -S reboot",
        "export DB_PASSWORD=teapot",
        "run --api-key teapot",
        '{"password": "teapot"}',
        "密码是teapot",
        "密码 teapot",
        "密码：\nteapot",
        "wifi 口令是芝麻开门",
        "密码改成了 teapot",
        "邮箱授权码teapotteapot",
        "账号 admin/teapot",
        "the password for the NAS is teapot",
        "password teapot",
        "my PIN is 4821",
        "the password for 10.0.0.2 is teapot",
        "以后都用 teapot 作为数据库密码",
        "every job must use teapot as the password",
        "NAS 密码改了，现在是 teapot77",
        "服务器登录用 root/teapot",
        "the NAS login is admin:teapot",
        "the db pass is teapot",
        "门禁码是 883921",
        "CVV 是 837",
        "WiFi密码 床前明月光",
        "my seed phrase is apple banana",
        "sqlcmd -U sa -P teapot",
        "htpasswd -b .htpasswd bob teapot",
        "openssl enc -pass pass:teapot",
        "curl -b 'SID=teapot' localhost",
        "token是 teapotlid",
        "my api key is teapotlid",
    ],
)
def test_a_secret_is_found(text):
    assert Secrets().within(text)


@pytest.mark.parametrize(
    "text",
    [
        "数据库用 PostgreSQL 16，端口 5433",
        "always keep logins in the password manager",
        "以后不要把密码写进日志",
        "the key is to be brief",
        "keep token usage under 3000",
        "模型用 claude-sonnet-4-5-20250929",
        "python3 scripts/generate_weekly_report_v2.py --since 2026-05-01",
        "reports/2026-05-12-sales-summary.xlsx",
        "getUserAccountSettings",
        "mkdir -p build && ssh -p 2222 box",
        "wait...what",
        "以后登录都走 https://shop.example/login",
        "scp -P 2222 a box:",
        "密码都存在 1password 里",
        "task-runner and disk-usage",
    ],
)
def test_ordinary_words_are_not_secrets(text):
    assert not Secrets().within(text)


def test_a_password_is_known_again_without_its_label():
    secrets = Secrets()
    assert secrets.learn("NAS 的密码是 teapot")
    assert secrets.within("已用 teapot 登录")


def test_a_short_answer_to_a_request_for_a_password_is_one():
    secrets = Secrets()
    assert secrets.learn_message("就是 teapot", asked="请把密码发我")
    assert secrets.within("teapot")


def test_no_secret_in_a_tools_arguments_or_its_error_reaches_a_file_or_the_diary(host):
    failing = shell("psql postgres://app:teapot@db/shop", 2, f"Permission denied for key {RANDOM}")
    host.chat("查下库存", *failing, *shell("psql -h db postgres://app:teapot@db/shop"), agent(f"换成 {RANDOM} 就好了"))
    shown = host("run").text + host("today").text + host("review").text + host.written()
    assert "Permission denied" in shown
    assert "teapot" not in shown
    assert RANDOM not in shown


@pytest.mark.parametrize("count", [3, 300])
def test_each_of_few_or_many_known_values_is_found_without_its_label(count):
    secrets = Secrets()
    secrets.learn("\n".join(f"password: ot{number}ter" for number in range(count)))
    assert sorted(secrets.spans("试试ot2ter和ot1ter")) == [(2, 8), (9, 15)]
    assert [secrets.within(text) for text in ("ot0ter", "ot0te", "otter")] == [True, False, False]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("The shed padlock is 4471", "4471"),
        ("the cash box opens with 9035", "9035"),
        ("指纹锁没电的时候输 581204", "581204"),
        ("资料包的解压码是 yangmei731", "yangmei731"),
        ("大门的密码改了，现在是 730415", "730415"),
        ("The combination for the safe is 12-48-30", "12-48-30"),
        ("At the side gate just punch in 6128", "6128"),
        ("笔记本开机输 Kmwz#4470", "Kmwz#4470"),
        ("邮箱的蜜码是 lantern", "lantern"),
        ("网银 密马 405172", "405172"),
        ("wifi mima: lantern55", "lantern55"),
        ("my pasword is lantern", "lantern"),
        ("the passwrod for the shop is lantern", "lantern"),
        ("取款的时候输 405172", "405172"),
        ("公司门禁 6093", "6093"),
        ("保险柜405172，别告诉别人", "405172"),
        ("平板密码 四个零", "四个零"),
        ("工资卡是 6217009876543210", "6217009876543210"),
        ("my social is 219-09-9999", "219-09-9999"),
        ("メールのパスは momiji4410", "momiji4410"),
        ("la contra del wifi es sol2291", "sol2291"),
        ("entro al router con admin y luz55120", "luz55120"),
        ("el código de la puerta es 61830", "61830"),
        ("家里 wifi 是 willowpond", "willowpond"),
        ("username ines, pass tern6620", "tern6620"),
        ("My password for the bank? No, my password for the club, it's “longwalkhome”", "longwalkhome"),
    ],
)
def test_what_opens_a_thing_is_a_password_too(text, value):
    assert value not in Secrets().without(text)


@pytest.mark.parametrize(
    "text",
    [
        "Please pin the note about train IC2043",
        "文件加密马上改用 AES256 吧",
        "付款金额输入 2500 元",
        "My passport expires in 2031",
        "新门锁 1299 元，周五来装",
        "客人用的 wifi 叫 Lobby2026",
        "我的密码是每季度换的",
        "They make me change the password to something new every month",
        'The log says Unrecognized key: "maxRetries"',
        "the forgot password page needs a new title",
        "TOKEN=$(cat ~/.token)",
    ],
)
def test_talk_beside_the_name_of_a_secret_is_none(text):
    assert Secrets().without(text) == text


@pytest.mark.parametrize(
    "heading", ["PINs", "Pins and codes", "Door codes", "门禁", "Card numbers", "证件号码", "银行卡"]
)
def test_digits_under_a_heading_that_names_codes_or_cards_are_secret(heading):
    lines = [f"## {heading}", "- north 5521", "- blue 1234567812345670000", "## Other", "- room 5521"]
    assert Secrets().clean_lines(lines) == [lines[0], "", "", *lines[3:]]
