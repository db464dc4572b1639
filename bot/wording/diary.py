"""The diary."""

from core.store.tasks import Status
from core.wording import Phrase

MONTHS = [
    Phrase(f"{number}月", en)
    for number, en in enumerate(("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"), 1)
]
DATE = Phrase("{month}{day}日", "{month} {day}")
IN_YEAR = Phrase("{year}年{date}", "{date}, {year}")

# The headline

HEADLINE = Phrase("📔 {date} {weekday} · {news}", "📔 {weekday} {date} · {news}")
COUNTS = {
    Status.DONE: Phrase("做成 {count} 件", "{count} done"),
    Status.FAILED: Phrase("{count} 件没成", "{count} failed"),
    Status.WAITING: Phrase("{count} 件等你", "{count} waiting"),
}
NO_TASKS = Phrase("你发了 {count} 条消息，没有交办的事", "{count:message|messages} from you, no tasks")
FROM_GUESTS = Phrase("访客发来 {count} 条消息", "{count:message|messages} from guests")
ONLY_AUTOMATIC = Phrase(
    "没有对话，只有 {count} 次自动运行", "No conversations, only {count:automatic run|automatic runs}"
)
QUIET_DAY = Phrase("没有对话", "No conversations")
OPEN = Phrase(
    "有 {count} 件事还没了结：{program} todo",
    "{count} still open: {program} todo",
    chat=Phrase("有 {count} 件事还没了结，说「待办」查看", "{count} still open; say “todo”"),
)
SEE_LATEST = Phrase(
    "最近有对话的一天：{program} {day}",
    "The latest day with a conversation: {program} {day}",
    chat=Phrase("看最近有对话的一天就说「{day}」", "For the latest day with a conversation, say “{day}”"),
)
SEE_YESTERDAY = Phrase(
    "看昨天的：{program} 昨天",
    "For yesterday's: {program} yesterday",
    chat=Phrase("看昨天的就说「昨天」", "For the day before, say “yesterday”"),
)
INCOMPLETE = Phrase("⚠️ {count} 个 agent 没读全", "⚠️ {count:agent|agents} not fully read")

# Tasks

STATUS_MARKS = {Status.DONE: "✅", Status.FAILED: "❌", Status.WAITING: "⏳"}
WITH_ANSWER = Phrase("{title}{outcome}", "{title} {outcome}")
WITH_OUTCOME = Phrase("{title}：{outcome}", "{title}: {outcome}")
WITH_NOTES = Phrase("{text}（{notes}）", "{text} ({notes})")
COMMA = Phrase("，", ", ")
SINCE = Phrase("{date}起", "since {date}")
YESTERDAY = Phrase("昨天", "yesterday")
NEEDS_YOU = Phrase("要你看一下", "Needs you")
MORE_OPEN = Phrase(
    "还有 {count} 件：{program} todo",
    "{count} more: {program} todo",
    chat=Phrase("还有 {count} 件，说「待办」查看", "{count} more; say “todo”"),
)
DONE = Phrase("做成了", "Done")
GIVEN_UP = Phrase("先放下了", "Given up")
MORE_DONE = Phrase("还有 {count} 件", "{count} more")
OTHERS_OF = Phrase("{agent} 还做了 {count} 件", "{count} more by {agent}")
MORE_SMALL = Phrase("还有 {count} 件小事", "{count:more small thing|more small things}")

# Memories

REMEMBERED = Phrase("记住了", "Remembered")
TO_REMEMBER = Phrase("将要记住", "To remember")
NOW_AND_WAS = Phrase("现在是「{now}」，原来是「{was}」", "now “{now}”, was “{was}”")
SAVED_BY = Phrase("{agent} 已记在 {file}", "{agent} saved it in {file}")
SHARED = Phrase("已共享给所有 agent", "shared with all agents")
SPENT = Phrase(
    "写日记用的模型（{day}）：{tokens} / {limit} tokens", "The diary's own model on {day}: {tokens} of {limit} tokens"
)

# Warnings

NOT_READ = Phrase("⚠️ 没读到或没写成的（日记不完整）", "⚠️ Could not read or write (this diary is incomplete)")
NOTICES = Phrase("提醒", "Notices")
SORTS_OF_SECRET = {
    "password": Phrase("密码", "a password"),
    "key": Phrase("密钥", "a key"),
    "number": Phrase("证件号或卡号", "an identity or card number"),
    "unsure": Phrase("像密钥的内容", "what looks like a key"),
}
EXPOSED = Phrase(
    "🔑 你 {time} 发的{sort}还留在聊天记录里，建议换掉",
    "🔑 Your message at {time} held {sort}. It stays in the chat log, so change it",
)
NOT_KEPT = Phrase(
    "🔑 你 {time} 让记住的话里有{sort}，那部分没有记。可以只说它存在哪里",
    "🔑 What you asked to remember at {time} held {sort}, so that part was not kept. Say where it is kept instead",
)
IN_SESSION = Phrase("会话 {session}", "session {session}")

# The rest

SEE_ALL = Phrase("看全部", "See all")
HOW_TO_SEE_ALL = Phrase("看全部：{program} {command}", "See all: {program} {command}")
