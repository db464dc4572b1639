"""What the bot says about chats, owners and delivery, to the owner or in its log."""

from adapters.chat.registry import PLATFORMS
from core.wording import Phrase

*_OTHERS, _LAST = PLATFORMS.values()

# In a chat

NOT_YOURS = Phrase("只有主人可以使用这个机器人。", "Only this bot's owner can use it.")
MORE_WAITING = Phrase("（还有 {count} 条，发送 /memory more 继续）", "({count} more: send /memory more)")
NO_MORE = Phrase("没有更多了。", "There is no more.")
NO_MORE_HERE = Phrase(
    "在终端里，看一天的全部请用 clawdiary day 日期 --all。",
    "In the terminal, clawdiary day DATE --all shows all of a day.",
)
WAKE_UP = Phrase(
    "📔 有一篇 AI 日记在等你，回复任意消息即可收到。", "📔 Your AI diary is waiting. Send any message to get it."
)
PART_REJECTED = Phrase(
    "⚠️ 这一段被平台拒收了（{code}）。原文留在服务器上，那里的「more」能看到。",
    "⚠️ The platform rejected this part ({code}). It is kept whole on the server, where “more” shows it.",
)
PART_PLAINER = Phrase(
    "⚠️ 平台拒收了原文，这里略去了链接和号码。原文留在服务器上，那里的「more」能看到。",
    "⚠️ The platform rejected links or numbers here. They are kept on the server, where “more” shows them.",
)
WITHHELD = Phrase(
    "有 {count} 条消息因为内容被平台拒收，用 clawdiary more 可以看到原文。",
    "A platform rejected the words of {count:message|messages}; clawdiary more shows them whole.",
)
WITHHELD_PART = Phrase("{at:%m-%d %H:%M} 发给 {to}，被平台拒收：", "Rejected on its way to {to}, {at:%m-%d %H:%M}:")
TOO_OLD = Phrase(
    "⚠️ 有些消息过了 {days} 天还没能送到，不再补发。日记都还在，想看哪天就发 /memory day 加日期。",
    "⚠️ Some messages could not be delivered for {days} days. Every diary is kept: send /memory day and its date.",
)
NOT_TAKEN = Phrase(
    "有 {count} 条发给 {to} 的消息从 {since:%m-%d %H:%M} 起没送到，平台的答复是 {cause}。消息还在，会再发。",
    "{count:message|messages} for {to} could not be delivered since {since:%m-%d %H:%M}; the platform says {cause}. "
    "Nothing is lost, and it is tried again.",
)
LOG_PLAIN = Phrase(
    "平台不接受发给 {to} 的排版（{code}），改发纯文字。",
    "The platform refused the layout of a message for {to} ({code}); sending it as plain text.",
)
PAIRED = Phrase(
    "配对成功，你是这个机器人的主人。发送 /memory today 看今天的日记。",
    "You are paired as this bot's owner. Send /memory today for today's diary.",
)
TEST_MESSAGE = Phrase(
    "✅ 这是 clawdiary 的测试消息。日记会发到这里。", "✅ This is a test from clawdiary. The diary will come here."
)
UNEXPECTED = Phrase(
    "出了意外的错误（{cause}）。请在服务器上运行 clawdiary doctor。",
    "Something unexpected went wrong ({cause}). Run clawdiary doctor on the server.",
)

# In the terminal

CONSOLE = Phrase("像在聊天里一样输入 /memory 命令，Ctrl-D 退出。", "Type /memory commands as in a chat. Ctrl-D ends.")
CODE = Phrase(
    "请在 {minutes} 分钟内私聊机器人，发送：\n\n    /memory pair {code}\n\n"
    "配对码只能用一次，每人最多试 {tries} 次；输错或过期时机器人不会回复。不要给别人，谁用了它谁就能看到全部记忆。",
    "Within {minutes} minutes, send this to the bot in a private chat:\n\n    /memory pair {code}\n\n"
    "It works once, with {tries} tries each; a wrong or expired code gets no answer. "
    "Whoever uses it can read all memory.",
)
CODE_GOES_TO_BOT = Phrase(
    "配对码要发给机器人，不是在终端里输入。要新的配对码，请运行 clawdiary pair。",
    "Send the code to the bot, not to the terminal. For a new one, run clawdiary pair.",
)
START_SERVE = Phrase(
    "机器人还没运行。请先运行 clawdiary service 或 clawdiary serve。",
    "The bot is not running yet. Run clawdiary service or clawdiary serve first.",
)
OWNERS = Phrase("现在的主人：{owners}", "Owners so far: {owners}")
UNPAIRED = Phrase("{id} 已不再是主人。", "{id} is no longer an owner.")
NOT_PAIRED = Phrase(
    "{id} 不是配对过的主人（配对过的：{known}）。写在 .env 里的主人请到那里删除。",
    "{id} is not a paired owner (paired: {known}). An owner named in .env is removed there.",
)

# Settings

HALF_SET_UP = Phrase(
    "{platform}只设置了一半，还缺 {name}。请把它写进 .env。",
    "{platform} is only half set up: {name} is missing. Add it to .env.",
)
LOWER_CASE_ID = Phrase(
    "{name} 里的 {platform} OpenID {typed} 含小写字母，{platform} 不认。请改成 {upper}",
    "The {platform} OpenID {typed} in {name} has lower-case letters, which {platform} refuses. Write it as {upper}",
)
BAD_TARGET = Phrase(
    "CLAWDIARY_TARGETS 里的「{text}」不对。请写成 qq:ID 或 feishu:group:ID；可以加 /full，"
    "或 /长度（{least} 到 {most}）。",
    '"{text}" in CLAWDIARY_TARGETS is wrong. Write qq:ID or feishu:group:ID, '
    "with /full or /LENGTH ({least} to {most}) if need be.",
)
TARGET_WITHOUT_BOT = Phrase(
    "CLAWDIARY_TARGETS 里有「{text}」，但那个平台没有设置。"
    f"请设置 {'、'.join(row.name for row in _OTHERS)} 或 {_LAST.name} 的机器人，或删掉这一项。",
    'CLAWDIARY_TARGETS has "{text}", but that platform is not set up. '
    f"Set up its {', '.join(row.name for row in _OTHERS)} or {_LAST.name} bot, or remove it.",
)

# For the log and for doctor

NO_CHAT = Phrase(
    f"还没有设置 {'、'.join(row.title.zh for row in _OTHERS)}或 {_LAST.title.zh}，日记不会推送。见 docs/bots.zh.md。",
    f"None of {', '.join(row.title.en for row in _OTHERS)} and {_LAST.title.en} is set up, so no diary is pushed. "
    "See docs/bots.md.",
)
NO_OWNER = Phrase(
    "还没有主人，任何人的消息都不会理。请运行 clawdiary pair。",
    "It has no owner yet, and answers nobody. Run clawdiary pair.",
)
SAME_BOT = Phrase(
    "这是 OpenClaw 自己在用的机器人。为了不抢它的消息，clawdiary 只推送、不接收命令。请另建一个机器人，"
    "或改用 clawdiary connect。",
    "This is the bot that OpenClaw itself uses. So as not to take its messages, clawdiary only pushes and hears no "
    "commands. Create a second bot, or use clawdiary connect.",
)
DENIED = Phrase(
    "平台拒绝了这个机器人（{code}），不再重试。请核对 {names} 和机器人的权限，然后重启。",
    "The platform denied this bot ({code}), and it will not be retried. Check the credentials in {names} and the bot's "
    "permissions, then restart.",
)
ADDRESS_DENIED = Phrase(
    "这台服务器的 IP 不在机器人的白名单里（{code}），不再重试。请到 {site} 把它加进去，然后重启。",
    "This server's IP address is not on the bot's allow-list ({code}), and it will not be retried. Add it at {site}, "
    "then restart.",
)
BACKLOG = Phrase(
    "有 {count} 条发给 {to} 的消息还没送到。请检查网络和 ID；被平台拒收的，给机器人发条消息就会补发。",
    "{count:message|messages} for {to} could not be delivered yet. Check the network and the id; what the platform "
    "refused goes out when you write to the bot.",
)
LOG_STARTED = Phrase("clawdiary 已启动，下一个定时任务在 {next}", "clawdiary has started; the next job runs at {next}")
LOG_CONNECTED = Phrase("已连接。", "Connected.")
LOG_DISCONNECTED = Phrase(
    "连接中断或连不上（{cause}），会自动重试。", "The connection failed or was lost ({cause}); retrying."
)
LOG_STRANGER = Phrase(
    "{sender} 不是主人，已拒绝。如果那是你，请运行 clawdiary pair。",
    "Refused {sender}, who is no owner. If that is you, run clawdiary pair.",
)
LOG_UNREADABLE = Phrase(
    "有一个事件（{kind}）读不懂，所以没有回复。", "An event ({kind}) could not be read, so it got no answer."
)
LOG_PAIRED = Phrase("{sender} 配对成功。", "Paired {sender}.")
LOG_WILL_RETRY = Phrase(
    "发给 {to} 的消息暂时没发出去（{code}），会重试。", "A message for {to} did not go out ({code}); retrying."
)
LOG_PARKED = Phrase(
    "平台拒绝推送给 {to}（{code}），等主人下次发消息时补发。",
    "The platform refused a push to {to} ({code}); it goes out when the owner next writes.",
)
LOG_NO_PICTURE = Phrase(
    "发给 {to} 的图片没发出去（{code}），文字不受影响。请检查机器人有没有发图片的权限。",
    "A picture for {to} was not sent ({code}); its text is not affected. Check that the bot may upload pictures.",
)
LOG_REJECTED = Phrase(
    "平台拒收了发给 {to} 的一段（{code}），改写后重发。",
    "The platform rejected a part for {to} ({code}); sending it in a plainer form.",
)
