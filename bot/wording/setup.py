"""What `init` asks and says as it leads through the set-up."""

from core.wording import Phrase

WHICH_LANGUAGE = "语言 Language：1 中文，2 English（回车 Enter = 1）"
WELCOME = Phrase(
    "几个小问题就能设置好，一路按回车即可。随时可以按 Ctrl-C 停下。",
    "A few short questions set it up. Enter takes the usual answer, and Ctrl-C stops at any time.",
)
NOT_UNDERSTOOD = Phrase("没看懂，请再答一次。", "That is not one of the answers. Please try again.")
STOPPED = Phrase(
    "先到这里，做完的都还在。再运行 clawdiary init 就能接着设置。",
    "Stopped. What was done stays, and clawdiary init carries on from there.",
)

WHERE_IS_OPENCLAW = Phrase(
    "没有找到 OpenClaw。clawdiary 要和它装在同一台机器、同一个账号下。\n"
    "它在别处的话，请输入 openclaw.json 所在的文件夹（回车 = 退出）：",
    "OpenClaw was not found. clawdiary has to run on its machine, under its account.\n"
    "If it is elsewhere, type the folder that holds openclaw.json (Enter = stop): ",
)
FOUND = Phrase(
    "✅ 找到 OpenClaw：{path}，有 {count} 个 agent。", "✅ Found OpenClaw in {path}, with {count:agent|agents}."
)
WHICH_ZONE = Phrase(
    "你那里现在是 {now} 吗（{zone}）？回车 = 是，否则输入时区，如 Asia/Tokyo：",
    "Is it {now} where you are ({zone})? Enter = yes, or type a zone such as Europe/London: ",
)

# The owner

ON_CHANNEL = Phrase("{channel} 上的 {name}", "{name} on {channel}")
PERSON = Phrase(
    "{who}，发过 {count} 条消息，最近一条在 {at:%m-%d %H:%M}",
    "{who}, with {count:message|messages}, the last on {at:%Y-%m-%d at %H:%M}",
)
IS_OWNER = Phrase("✅ 主人是 {person}。", "✅ The owner is {person}.")
UNNAMED_OWNER = Phrase(
    "✅ 直接和 OpenClaw 说话的算作你，读到 {count} 条消息。",
    "✅ Whoever talks to OpenClaw directly counts as you: {count:message|messages} so far.",
)
IS_THIS_YOU = Phrase(
    "这是你吗？{person}。\n只有主人的话会被记住，日记也只给主人看。",
    "Is this you? {person}.\nOnly the owner's words are remembered, and only the owner gets the diary.",
)
SURELY_YOU = Phrase("回车 = 是我，n = 不是：", "Enter = it's me, n = it is not: ")
PERHAPS_YOU = Phrase("y = 是我，n = 不是，回车 = 以后再说：", "y = it's me, n = it is not, Enter = decide later: ")

# The first diary, and where it goes

YESTERDAY = Phrase("这是昨天的日记：", "Here is yesterday's diary:")
LATEST_DAY = Phrase("这是最近一天的日记：", "Here is the diary of your latest day:")
NO_DAY_YET = Phrase(
    "还没有对话可写。和 agent 聊过之后，当晚就有日记。",
    "There is no conversation yet. The first one gets a diary that night.",
)
WHERE_TO = Phrase(
    "以后每晚 {at:%H:%M} 整理当天的记忆。日记发到哪里？\n{choices}\n回车 = 1：",
    "Each day will be put into memory at {at:%H:%M}. Where should the diary go?\n{choices}\nEnter = 1: ",
)
NO_PROGRAM = Phrase(
    "这个终端里没有 openclaw 命令，所以发不到你和它的聊天里。换到能运行它的终端再试即可。",
    "This terminal has no openclaw program, so the diary cannot go to your chat with it. Try one that has.",
)
OUR_BOT = Phrase("已经设置好的机器人：{title}", "The {title} bot that is set up already")
HOST_CHAT = Phrase(
    "你和 OpenClaw 的私聊：{who}（同时给 OpenClaw 装上记忆插件）",
    "Your chat with OpenClaw: {who} (OpenClaw gets the memory plugin too)",
)
TERMINAL = Phrase("先不发，在这个终端里看", "Nowhere yet; read it in this terminal")
NEW_BOT = Phrase("新建一个机器人：{title}", "A new {title} bot")
NO_BOT_MADE = Phrase(
    "机器人没有建好，所以日记没有发给它。", "The bot was left unfinished, so no diary went through it."
)
RESTART_SERVE = Phrase(
    "你手动启动的 clawdiary serve 还不认识新机器人，请重启它。",
    "The clawdiary serve that you started by hand does not know the new bot. Restart it.",
)
NOT_A_TARGET = Phrase(
    "日记只发给 CLAWDIARY_TARGETS 里的聊天，里面没有这个机器人。请加上它，或删掉这项设置。",
    "The diary goes only to CLAWDIARY_TARGETS, which has no chat of this bot. Add one, or remove the setting.",
)
SENT_THE_CODE = Phrase("发完后按回车：", "Press Enter once you have sent it: ")
NOT_PAIRED = Phrase(
    "机器人还不认识你，所以日记没有发。它要先收到配对码。",
    "The bot does not know you yet, so the diary was not sent. It has to get the pairing code first.",
)
SENT = Phrase("✅ 已发出，去聊天里看看吧。", "✅ Sent. Have a look in your chat.")
SENT_BEFORE = Phrase("✅ 第一篇日记已经发过，不再重复。", "✅ The first diary was sent before, and is not sent again.")
NOT_SENT = Phrase(
    "日记还没发到 {to}，先存着，不会丢。用 clawdiary doctor --send 可以检查。",
    "The diary has not reached {to}, and is kept for the next try. clawdiary doctor --send tests that chat.",
)
READ_IT_HERE = Phrase(
    "看日记：clawdiary today 或 clawdiary day 昨天", "To read a diary: clawdiary today, or clawdiary day yesterday"
)
READING = Phrase("正在读对话…", "Reading the conversations…")
ONE_MOMENT = Phrase("正在设置，请稍等……", "Setting that up; one moment…")
SCHEDULED = Phrase("✅ 每晚 {at:%H:%M}（{zone}）自动整理。", "✅ It runs every night at {at:%H:%M} ({zone}).")
NOT_SCHEDULED = Phrase("每晚的整理还没有排上：{problem}", "The night is not scheduled: {problem}")
AS_SAID = Phrase("{text}", "{text}")
NO_PLUGIN = Phrase("记忆插件没有装上：{problem}", "The memory plugin was not installed: {problem}")

# The agents' instructions

INSTRUCT = Phrase(
    "要教 {agents} 自己记笔记吗？不教也照样有日记和记忆。\n"
    "这会在 {files} 末尾加一段说明（每轮对话约多 550 token），没有记忆插件就一并装上。\n"
    "回车 = 不改，y = 加上，? = 先看内容：",
    "Teach {agents} to take notes too? The diary and the memory work without it.\n"
    "It adds a block to {files}, about 550 tokens in each prompt, and the memory plugin if that is missing.\n"
    "Enter = leave them, y = add it, ? = show it first: ",
)
INSTRUCTED = Phrase("✅ 已加上。撤销：clawdiary undo {id}", "✅ Added. To take it back: clawdiary undo {id}")

ALL_SET = Phrase("设置好了。", "All set.")
EARLIER_DAYS = Phrase(
    "想把更早的对话也记下来：clawdiary run --since {day}", "To remember earlier days too: clawdiary run --since {day}"
)
UNFINISHED = Phrase(
    "还差下面这些，其余都已生效。解决后再运行一次 clawdiary init。",
    "The rest is in place, but this is not. Mend it, and run clawdiary init again.",
)
