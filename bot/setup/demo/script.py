"""A day at an invented tea shop, whose owner runs three agents."""

from dataclasses import dataclass

Text = tuple[str, str]  # in Chinese and in English


@dataclass(frozen=True)
class Step:
    tool: str
    target: str
    output: str = "ok"
    exit_code: int = 0


@dataclass(frozen=True)
class Exchange:
    clock: str
    message: Text
    reply: Text
    steps: tuple[Step, ...] = ()
    error: str = ""  # the model's, in place of a reply


def _both(text: str) -> Text:
    return text, text


NAMES = {"main": ("管家", "Butler"), "coder": ("程序员", "Coder"), "scout": ("情报员", "Scout")}
MEMORY = ("# 记忆\n\n- 主人开一家网上茶叶店。\n", "# Memory\n\n- The owner runs an online tea shop.\n")

_NO_REPLY = _both("")

# By the session's key.
SESSIONS = {
    "agent:main:main": (
        Exchange("08:05", ("在吗", "you there?"), ("在的，早上好！", "I am here. Good morning!")),
        Exchange(
            "08:10",
            ("麻烦帮我把上周的订单汇总成周报", "hey, could you please summarise last week's orders as a report"),
            (
                "周报有两种排法：\n\n1. 按天\n2. 按茶叶品种\n\n你要哪一种？",
                "I can lay the report out in two ways:\n\n1. By day\n2. By tea\n\nWhich would you like?",
            ),
            (Step("read", "orders/last-week.csv"),),
        ),
        Exchange("08:12", ("第二种", "option 2"), _NO_REPLY, error="Request timed out."),
        Exchange(
            "08:16",
            _both("??"),
            (
                "✅ 上周 86 单，比前一周多 12%，桂花乌龙卖得最好。\n\n| 品种 | 单数 |\n|---|---|\n| 桂花乌龙 | 31 |\n"
                "| 龙井 | 24 |\n\n需要我再画一张图吗？",
                "✅ 86 orders last week, up 12%, and osmanthus oolong sold best.\n\n| Tea | Orders |\n|---|---|\n"
                "| Osmanthus oolong | 31 |\n| Longjing | 24 |\n\nWould you like a chart too?",
            ),
            (Step("write", "reports/weekly.md"),),
        ),
        Exchange(
            "08:20",
            ("不对，以后报表里的金额都按含税价算", "no, from now on always use prices with tax in reports"),
            ("好的。", "Will do."),
        ),
        Exchange(
            "09:30",
            ("把春茶上新的通知发到飞书客户群", "Post the spring tea announcement to the customer group on Feishu"),
            (
                "❌ 发送失败：应用缺少发消息的权限。",
                "❌ Sending failed: the app has no permission to post messages.",
            ),
            (Step("exec", "python3 announce.py", "HTTP 403 Forbidden", 1),),
        ),
        Exchange(
            "09:34",
            ("再试一次", "try again"),
            (
                "❌ 还是发不出去，应用缺少发消息的权限。",
                "❌ It still fails, because the app has no permission to post messages.",
            ),
            (Step("exec", "python3 announce.py", "HTTP 403 Forbidden", 1),),
        ),
        Exchange(
            "11:30",
            ("快递平台的密码是 jasmine-demo-77", "The courier site password is jasmine-demo-77"),
            ("收到。", "Got it."),
        ),
        Exchange("12:00", _both("[OpenClaw heartbeat poll]"), _both("NO_REPLY")),
        Exchange(
            "14:05",
            ("装一个查天气的技能吧", "install a weather skill for me"),
            ("✅ weather 已装好，杭州明天有小雨。", "✅ Installed and working: light rain in Hangzhou tomorrow."),
            (Step("exec", "clawhub install weather"),),
        ),
        Exchange(
            "15:20",
            ("记住，供应商合同都放在 ~/shop/contracts", "Remember, supplier contracts are kept in ~/shop/contracts"),
            ("记住了。", "I will remember."),
        ),
        Exchange("16:40", ("新茶只能走顺丰", "Fresh tea must go by express"), ("好的。", "OK.")),
        Exchange(
            "17:50",
            ("一斤是多少克", "how many grams in a pound"),
            ("500 克。", "About 454 grams."),
        ),
    ),
    "agent:coder:main": (
        Exchange(
            "10:02",
            ("跑一下库存同步脚本", "Run the stock sync script"),
            ("同步已经在后台启动。", "The sync has started in the background."),
            (Step("exec", "nohup python3 sync_stock.py &"),),
        ),
        Exchange(
            "10:09",
            _both(
                'Traceback (most recent call last):\n  File "sync_stock.py", line 3, in <module>\n'
                "ModuleNotFoundError: No module named 'openpyxl'"
            ),
            ("同步完成，更新了 42 个商品。", "Done: 42 products updated."),
            (
                Step("exec", "python3 sync_stock.py", "ModuleNotFoundError: No module named 'openpyxl'", 1),
                Step("exec", "pip install openpyxl"),
                Step("exec", "python3 sync_stock.py"),
            ),
        ),
        Exchange(
            "10:45",
            ("以后安装 skill 之前都先检查源码", "From now on, always read a skill's source before installing it"),
            ("明白。", "Understood."),
        ),
        Exchange(
            "18:20",
            ("帮我把商城后台的退款单导出来", "can you export the refunds from the shop's admin site"),
            (
                "后台的登录过期了，需要你重新扫码登录。扫完告诉我，我接着导。",
                "The login has expired, so I need you to scan the QR code. Tell me when you have, and I will carry on.",
            ),
            (Step("exec", "python3 export_refunds.py", "session expired", 1),),
        ),
    ),
    "agent:scout:cron:prices": tuple(
        Exchange(
            clock,
            ("[cron:prices 同行比价] 看看同行的价格。", "[cron:prices Price watch] Check the rivals' prices."),
            ("查了 5 家店，有 2 家的龙井降了价。", "Checked 5 shops: 2 cut their Longjing prices."),
            (Step("exec", "python3 prices.py"),),
        )
        for clock in ("07:30", "13:30", "19:30")
    ),
    "agent:scout:cron:briefing": (
        Exchange(
            "07:00",
            ("[cron:briefing 早报] 整理今天的茶叶行情。", "[cron:briefing Morning news] Sum up today's tea market."),
            _NO_REPLY,
            error="429 You exceeded your current quota.",
        ),
    ),
}
