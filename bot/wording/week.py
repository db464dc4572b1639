"""The week's report and its picture."""

from core.wording import Phrase

ABOUT = Phrase("最近七天的周报，附一张图", "The last seven days, with a picture")
LAST_DAY = Phrase(
    "七天里的最后一天，默认是今天；也可以是一段时间，如「上个月」",
    'The last of the seven days, today by default; or a period such as "last month"',
)

SPAN = Phrase("{first} - {last}", "{first} - {last}")
HEADLINE = Phrase("📔 周报 {span} · {news}", "📔 The week of {span} · {news}")
HEADLINE_OF_DAYS = Phrase("📔 {span} · {news}", "📔 {span} · {news}")
ONLY_THE_LAST_DAYS = Phrase(
    "一次最多看 {count} 天，下面是其中最后 {count} 天。更早的请按月问。",
    "A report holds {count} days at most, so these are the last {count}. Ask for earlier ones by the month.",
)
COUNT_DONE = Phrase("做成 {count} 件", "{count} done")
COUNT_OPEN = Phrase("{count} 件还没了结", "{count} still open")
COUNT_LEARNT = Phrase("学到 {count} 条", "{count} learnt")
NOTHING_DONE = Phrase("没有做成的事", "No task done")

NOT_READ = Phrase("⚠️ 没读到的（周报不完整）", "⚠️ Could not read (this report is incomplete)")
STILL_OPEN = Phrase("还没了结", "Still open")
LEARNT = Phrase("学到了", "Learnt")
AND_MORE = Phrase("还有 {count} 条", "{count} more")
NO_PICTURE = Phrase("图没画成：{cause}", "No picture: {cause}")

CAN_TIDY = Phrase(
    "🧹 记忆里有 {count} 处可以整理：{program} cleanup",
    "🧹 {count:thing|things} in memory could be tidied: {program} cleanup",
    chat=Phrase(
        "🧹 记忆里有 {count} 处可以整理，说「清理一下」查看",
        "🧹 {count:thing|things} in memory could be tidied; say “cleanup”",
    ),
)
TIDY = Phrase("去整理", "Tidy up")

# The picture. Its English keeps to ASCII, which is all that the built-in font is sure to have.

TASKS = Phrase("任务", "Tasks")
TOKENS = Phrase("用量 (tokens)", "Tokens")
OTHERS = Phrase("其余 {count} 个", "{count} others")
UNKNOWN = Phrase("? 和 +：有些数字没有记录，或者没读到", "? and +: some figures were not recorded, or not read")
