"""Help, and complaints about commands and settings."""

from core.wording import Phrase

ABOUT = Phrase(
    "clawdiary：每晚整理 OpenClaw 各个 agent 的对话，记住值得记的，写成一篇日记。",
    "clawdiary reads what your OpenClaw agents did each night, keeps what is worth keeping, and writes a diary.",
)
FOOTER = Phrase(
    "每个命令的说明：clawdiary help --all，或 clawdiary 命令 --help。For English, set CLAWDIARY_LANG=en.",
    "See clawdiary help --all, or clawdiary COMMAND --help. 中文：CLAWDIARY_LANG=zh",
)
FIRST_STEPS = Phrase(
    "  clawdiary init              第一次用：带你完成全部设置\n"
    "  clawdiary today             看今天的日记（别的日子：day 昨天；一周：week）\n"
    "  clawdiary todo              看还有什么没做完\n"
    "  clawdiary search 域名       找以前说过的事\n"
    "  clawdiary list              看记着什么（用 remember、edit、forget 来改）\n"
    "  clawdiary cleanup           清理重复和过时的记忆（undo 可以撤销）\n"
    "  clawdiary doctor            出了问题时查原因",
    "  clawdiary init              Set everything up, the first time\n"
    "  clawdiary today             Read today's diary (or: day yesterday, week)\n"
    "  clawdiary todo              See what is left to do\n"
    "  clawdiary search domain     Find something that was said\n"
    "  clawdiary list              See the memories (change them: remember, edit, forget)\n"
    "  clawdiary cleanup           Clear out repeats and stale memories (undo reverses)\n"
    "  clawdiary doctor            Find out what is wrong",
    chat=Phrase("见 /memory help", "See /memory help"),
)
SIX_THINGS = Phrase(
    "直接跟我说就行：\n"
    "📔 看日记：「今天做了什么」「上周五」「这周」\n"
    "📌 看待办：「还有什么没做完」\n"
    "🔍 找东西：「搜一下 域名」\n"
    "🧠 看记忆：「你记得什么」\n"
    "✏️ 改记忆：「记住 我不吃香菜」「忘掉 香菜」\n"
    "🧹 清理：「清理一下」",
    "Just say it:\n"
    "📔 Read the diary: “what happened today”, “last Friday”, “this week”\n"
    "📌 See what is open: “what is left to do”\n"
    "🔍 Find something: “search for the domain”\n"
    "🧠 See the memories: “what do you remember”\n"
    "✏️ Change them: “remember I don't eat fish”, “forget the fish”\n"
    "🧹 Tidy up: “clean up”",
)
BY_NUMBER = Phrase(
    "有序号的可以按序号回，如「1 3 要」。弄错了就说「撤销」。\n其他命令：发「更多」。",
    "Answer a list by number, as in “keep 1 3”. After a mistake, say “undo”.\nFor the other commands, send “more”.",
)
IN_A_GROUP = Phrase(
    "群里只能看条数：/memory today、/memory day 昨天、/memory week。\n其余请私聊我。",
    "A group gets only counts: /memory today, /memory day yesterday, /memory week.\n"
    "For the rest, write to me in private.",
)
ALL_COMMANDS = Phrase("全部命令", "All commands")
EVERY_COMMAND = Phrase("列出全部命令", "List every command")
AN_ARGUMENT = Phrase("{name}：{about}", "{name}: {about}")

DAILY = Phrase("常用", "Every day")
NOTES = Phrase("笔记和文件", "Notes and files")
LEARNING = Phrase("规则和经验", "Rules and learnings")
RUNNING = Phrase("运行和确认", "Runs and answers")
SETTING_UP = Phrase("安装和设置", "Setting up")

CHAT_NAME = Phrase("{chinese}", "{name}")
CHAT_TOPIC = Phrase("{topic}：{names}", "{topic}: {names}")
CHAT_ABOUT = Phrase("在 /memory 或 /记忆 后面加上：", "After /memory, type:")
CHAT_FOOTER = Phrase(
    "例如 /记忆 今天、/记忆 昨天。某个命令怎么用：/记忆 帮助 搜索",
    "Such as /memory today, or /memory day yesterday. For details: /memory help COMMAND",
)

TODAY = Phrase("今天到现在的日记（只看不写）", "Today's diary so far; writes nothing")
DAY = Phrase("某一天的日记（只看不写）", "The diary of one day; writes nothing")
RUN = Phrase(
    "整理对话，写入每日摘要和长期记忆；默认整理今天、昨天和漏掉的日子",
    "Write summaries and long-term memory; by default for today, yesterday and any missed days",
)
UNDO = Phrase("撤销最近一次改动，或指定编号的那次", "Reverse the latest change, or the one with this id")
HISTORY = Phrase("列出还能撤销的改动", "List the changes that can be undone")
REMEMBER = Phrase("让 agent 记住一句话", "Have an agent remember something")
FORGET = Phrase("删掉一条记忆和它的副本", "Delete a memory and its copies")
OPEN = Phrase("打开一条搜索结果，看前后文", "Read around a hit of a search")
A_HIT = Phrase("它在上次搜索里的序号，或它的 id", "Its number in the last search, or its id")
SEARCH = Phrase(
    "在记忆和对话里搜索，关键词或整句话都行", "Search memory and conversations, by keywords or a whole question"
)
CONTEXT = Phrase("一条消息会让 agent 想起哪些记忆", "Show the memory that an agent is given for a message")
MCP = Phrase("通过 MCP 给别的客户端提供记忆工具", "Offer other clients the memory tools over MCP")
BRIDGE = Phrase("为 OpenClaw 插件服务（由插件自己启动）", "Serve the OpenClaw plugin, which starts it by itself")
CLEANUP = Phrase(
    "找出重复、矛盾和没用的记忆，你确认后才清理", "Find duplicate, conflicting and unused memories, for you to confirm"
)
REVIEW = Phrase("看看有什么等你决定", "Show what waits for your decision")
WHY = Phrase("一条记忆是谁说的、为什么记", "Show who said something, and why it was kept or not")
BOTH = Phrase("新旧两条矛盾时，两条都留着", "Where a new statement contradicts an old one, keep both")
CONFIRM = Phrase("确认一个待确认的操作", "Confirm a change that is waiting")
REJECT = Phrase("取消一个待确认的操作", "Cancel a change that is waiting")
JOB_LIST = Phrase("查看定时任务的下次和上次运行", "Show each job's next and last run")
JOB_RUN = Phrase("立刻运行一个任务并推送结果", "Run a job now, and push its result")
MORE = Phrase("看上一篇日记的全部，或没发完的回复", "Get all of the last diary, or the rest of a long answer")
PAIR = Phrase(
    "用终端给出的配对码成为机器人的主人",
    "Become the bot's owner, with a code from the terminal",
    chat=Phrase("用配对码成为机器人的主人", "Become the bot's owner, with a pairing code"),
)
HELP = Phrase("看看能做什么", "Show what you can do")
UNPAIR = Phrase("移除一个配对过或确认过的主人", "Remove an owner who was paired, or confirmed with “It's me”")
SERVE = Phrase("运行聊天机器人和定时任务", "Run the chat bots and the schedule")
SERVICE = Phrase(
    "把 serve 装成后台服务，并检查它在运行", "Install serve as a background service, and check that it runs"
)
CONNECT = Phrase(
    "接入 OpenClaw：安装记忆插件和工具，并让它定时运行、发送日记",
    "Install the recall plugin and tools in OpenClaw, and have it run the jobs and deliver the diary",
)
CHAT = Phrase("在终端里输入 /memory 命令", "Type /memory commands in the terminal")
DOCTOR = Phrase("检查找到了什么、哪里有问题、该怎么办", "Show what was found, what is wrong, and what to do")
DEMO = Phrase("在临时文件夹里用虚构的对话演示一遍", "Try it on an invented installation in a temporary folder")

WHOLE_DIARY = Phrase("全部列出，不限于一条消息", "Everything, however long")
A_DAY = Phrase("日期，如 2026-12-25、12月25日、昨天", "A date, such as 2026-12-25 or yesterday")
ONLY_DAY = Phrase("只整理这一天", "Only this day")
SINCE = Phrase("从这一天整理到今天", "From this day to today")
AGENT = Phrase("只限这个 agent（ID 或名字）", "Only this agent, by id or name")
DRY_RUN = Phrase("只显示将要做的改动，不写入", "Show the changes and write nothing")
REDO = Phrase(
    "恢复撤销过的整理，并重建被删掉的摘要文件", "Bring back an undone run, and summary files that were deleted"
)
AN_ID = Phrase("history 命令列出的编号", "A number from the history command")
TEXT = Phrase("要记住的话", "What to remember")
TO_AGENT = Phrase(
    "让哪个 agent 记住；默认是 OpenClaw 的默认 agent", "Who should remember it; by default, OpenClaw's default agent"
)
AN_ENTRY = Phrase("那条记忆里的几个字，或它 # 后面的编号", "A few of the memory's words, or its id after #")
A_PROPOSAL = Phrase("询问消息里的编号", "The id from the question")
A_JOB = Phrase("任务名，如 nightly", "A job's name, such as nightly")
DELIVER = Phrase(
    "outbox（默认）推送到平时收日记的地方；print 和 openclaw 供 connect 登记的任务使用",
    "outbox (the default) pushes to where the diary goes; print and openclaw are for the jobs that connect registers",
    chat=Phrase("不用填", "Leave it out"),
)
A_CODE = Phrase(
    "clawdiary pair 给出的配对码，只在聊天里填",
    "The code from clawdiary pair; only in a chat",
    chat=Phrase("配对码", "The pairing code"),
)
AN_OWNER = Phrase("主人的 ID，如 qq:ABC123", "An owner's id, such as qq:ABC123")
AN_ACTION = Phrase(
    "install（默认）、status 或 remove；start 供 cron 使用",
    "install (the default), status or remove; start is for cron",
)
CHANNEL = Phrase("OpenClaw 的渠道，如 qqbot、feishu、telegram", "One of OpenClaw's channels, such as telegram")
TO = Phrase("那个渠道里你的私聊地址", "Your private chat in that channel")
REMOVE = Phrase("移除 connect 装上的东西", "Remove what connect set up")
QUERY = Phrase("要找什么", "What to look for")
WITHIN = Phrase("memory（记忆）、conversations（对话）或 all（默认）", "memory, conversations, or all (the default)")
LIMIT = Phrase("最多几条，1 到 100，默认 10", "How many hits at most, from 1 to 100; 10 by default")
ONLY_SHARED = Phrase("只搜共享记忆", "Only the shared memory")
ONLY_OWN = Phrase("只搜一个 agent 自己的，不含共享记忆", "Only one agent's own, without the shared memory")
BOTH_SCOPES = Phrase("agent 自己的和共享的都搜（默认）", "The agent's own and the shared (the default)")
MESSAGE = Phrase("发给 agent 的消息", "The message to the agent")
FOR_AGENT = Phrase(
    "给哪个 agent；默认是 OpenClaw 的默认 agent", "For which agent; by default, OpenClaw's default agent"
)
BUDGET = Phrase("最多多少 token，0 到 100000，默认 3000", "How many tokens at most, from 0 to 100000; 3000 by default")
AUDIENCE = Phrase("owner（默认）或 group；群聊不给私人内容", "owner (the default) or group, which gets nothing private")
TIER = Phrase(
    "minimal、standard、full 或 sub-agent；默认按消息判断",
    "minimal, standard, full or sub-agent; by default the message decides",
)
RESTORE = Phrase("对话刚被压缩过，找回工作状态", "The conversation was just compacted, so bring its working state back")
AS_AGENT = Phrase(
    "调用者是哪个 agent；默认按当前目录判断",
    "The agent that calls; by default, the one whose workspace is the current folder",
)
NO_JOBS = Phrase("不登记定时任务（已经有自己的机器人时）", "Leave the jobs out, as when you run a bot of its own")
NO_PLUGIN = Phrase("不安装插件、技能和工具", "Leave the plugin, the skill and the tools out")
DETAILS = Phrase("查看这个编号的报告的详情", "Show the report with this id in full")
STEP = Phrase("逐条查看这个编号的报告", "Go through the report with this id one by one")
MOVE = Phrase("把 memory/long-term.md 里的内容移入 MEMORY.md", "Move entries of memory/long-term.md into MEMORY.md")
SEND = Phrase("给每个收日记的人发一条测试消息", "Send a test message to everyone who gets the diary")
JSON = Phrase("输出一个 JSON 对象", "Print one JSON object")

NO_SUCH_COMMAND = Phrase(
    "没有「{name}」这个命令。用 {program} help 查看全部命令。", 'There is no command "{name}". See {program} help.'
)
DID_YOU_MEAN = Phrase(
    "没有「{name}」这个命令。你是想用 {close} 吗？", 'There is no command "{name}". Did you mean {close}?'
)
NO_SUCH_FLAG = Phrase(
    "没有「{flag}」这个选项。你是想用 {close} 吗？", 'There is no option "{flag}". Did you mean {close}?'
)
UNEXPECTED = Phrase("不认识「{word}」。用法：{form}", 'Did not expect "{word}". Usage: {form}')
BAD_FLAG = Phrase("{flag} 的值缺失或多余。用法：{form}", "{flag} lacks its value, or takes none. Usage: {form}")
BAD_ARGUMENT = Phrase(
    "{name} 缺失或不对，应该是：{wanted}。用法：{form}",
    "{name} is missing or wrong. {wanted}. Usage: {form}",
    chat=Phrase("还需要：{wanted}。\n写法：{form}", "Something is missing or wrong. {wanted}.\nWrite: {form}"),
)
ONLY_IN_TERMINAL = Phrase(
    "{name} 是安装时用的，只能在服务器上做。这里能做什么：/memory help",
    "{name} is for setting up, and works only on the server. For what works here: /memory help",
)
ONLY_IN_PRIVATE = Phrase(
    "群里只能看日记的条数（/memory today），其余请私聊我。",
    "A group gets only the counts of /memory today. Ask me in private for the rest.",
)
ONLY_OWN_MEMORY = Phrase(
    "你只能用 {agent} 自己的记忆和共享记忆，请去掉 agent 参数。主人可以用 CLAWDIARY_MCP_OTHER_AGENTS 放开。",
    "You reach only {agent}'s own memory and the shared one, so leave agent out. The owner can allow more with "
    "CLAWDIARY_MCP_OTHER_AGENTS.",
)
NO_CONVERSATIONS = Phrase(
    "对话记录不对 agent 开放，请搜索 memory。主人可以用 CLAWDIARY_MCP_CONVERSATIONS 放开。",
    "Conversations are not open to agents, so search in memory. The owner can open them with "
    "CLAWDIARY_MCP_CONVERSATIONS.",
)
LINE_TOO_LONG = Phrase(
    "这条消息超过 {limit} 个字符，没有处理。请写短一些。",
    "That is over {limit} characters, and was not read. Make it shorter.",
)
CRASHED = Phrase(
    "出了意外的错误（{cause}）。请在服务器的终端里运行同一个命令，查看详情。",
    "Something unexpected went wrong ({cause}). Run the same command in the server's terminal for details.",
)
DATE_OR_SINCE = Phrase("--date 和 --since 只能用一个。", "Give either --date or --since, not both.")
SINCE_FUTURE = Phrase(
    "{day} 还没到，今天是 {today}。请换一个日期。", "{day} is still to come; today is {today}. Give an earlier date."
)
INTERRUPTED = Phrase(
    "已中断。没有文件写到一半，下次运行会接着做。", "Interrupted. No file is half written, and the next run carries on."
)

BAD_SETTING = Phrase(
    "设置 {name} 的值「{value}」不对，应该是{wanted}。请在 .env 或环境变量里改正。",
    'The setting {name} is "{value}", but should be {wanted}. Correct it in .env or in the environment.',
)
MISSPELT_SETTING = Phrase(
    "没有 {name} 这个设置，所以什么都没做。是不是 {close}？请改正或删掉它。",
    "There is no setting {name}, so nothing was done. Did you mean {close}? Correct or remove it.",
)
NO_SUCH_CHANNEL = Phrase(
    "CLAWDIARY_OWNER_IDS 里的 {entry} 对不上任何渠道，所以什么都没做。是不是 {close}？",
    "{entry} in CLAWDIARY_OWNER_IDS names no channel, so nothing was done. Did you mean {close}?",
)
IN_SETTING = Phrase("请改正设置 {name}：{problem}", "Correct the setting {name}: {problem}")
BAD_ENV_FILE = Phrase(
    "读不了 {path}：{cause}。请改正后再试。", "Cannot read {path}: {cause}. Correct it and try again."
)
BAD_LINE = Phrase(
    "第 {line} 行应该写成 名字=值，引号要成对", "line {line} should read NAME=value, with any quotes closed"
)
TOO_LARGE = Phrase("文件超过 256 KB", "it is larger than 256 KB")
A_FOLDER = Phrase("一个文件夹的路径", "the path of a folder")
A_LANGUAGE = Phrase(" zh 或 en", "zh or en")
A_ZONE = Phrase("时区的名字，如 Asia/Shanghai", "the name of a zone, such as Asia/Shanghai or Europe/London")
TRUE_OR_FALSE = Phrase(" true 或 false", "true or false")
A_COUNT = Phrase(" 1 到 32 的整数", "a whole number from 1 to 32")
A_NUMBER = Phrase("一个整数，如 20000", "a whole number, such as 20000")
A_JSON_OBJECT = Phrase(
    """一个 JSON 对象，如 '{{"enable_thinking": false}}'""", """a JSON object, such as '{{"enable_thinking": false}}'"""
)
HALF_A_MODEL = Phrase(
    "CLAWDIARY_LLM_BASE_URL 和 CLAWDIARY_LLM_MODEL 要一起设置。请补上另一个，或者都留空。",
    "CLAWDIARY_LLM_BASE_URL and CLAWDIARY_LLM_MODEL go together. Set the other one, or leave both empty.",
)
ENDPOINT_WITHOUT_MODEL = Phrase(
    "设置了 CLAWDIARY_EMBED_BASE_URL，还要在 CLAWDIARY_EMBED_MODEL 里写上那个接口的模型名。",
    "CLAWDIARY_EMBED_BASE_URL is set, so CLAWDIARY_EMBED_MODEL must name one of that endpoint's models.",
)
A_BUDGET = Phrase(" 0 到 100000 的整数", "a whole number from 0 to 100000")
DAYS = Phrase("天数，如 30", "a number of days, such as 30")
A_TIME = Phrase(" 24 小时制的时刻，如 08:00", "a time on the 24-hour clock, such as 08:00")
AN_ADDRESS = Phrase("完整的网址，如 https://open.larksuite.com", "a whole address, such as https://open.larksuite.com")
SECONDS = Phrase("大于 0、不超过 86400 的秒数", "a number of seconds above 0 and up to 86400")
