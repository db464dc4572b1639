"""What `doctor` says."""

from core.wording import Phrase

GENERAL = Phrase("总体", "General")
SHARED = Phrase("共享记忆", "Shared memory")
TRIAL = Phrase("试运行（没有写入）", "Trial run (nothing written)")
NEWS = Phrase("资讯", "News")
JOBS = Phrase("定时任务", "Jobs")
CHATS = Phrase("聊天", "Chats")
HEALTHY = Phrase("一切正常。", "All is well.")
VERDICT = Phrase("{errors} 个错误，{warnings} 个提醒。", "{errors:error|errors}, {warnings:warning|warnings}.")

STATE = Phrase("OpenClaw：{path}", "OpenClaw: {path}")
CONFIG = Phrase("配置：{path}", "Configuration: {path}")
NO_CONFIG = Phrase("没有 openclaw.json，按默认位置查找。", "There is no openclaw.json, so the default places are used.")
ZONE = Phrase("时区：{zone}，今天是 {today}", "Zone: {zone}; today is {today}")
HOME = Phrase("clawdiary 的文件夹：{path}", "clawdiary's folder: {path}")
ENV_FILE = Phrase("设置文件：{path}", "Settings file: {path}")
UNKNOWN_SETTING = Phrase(
    "不认识设置 {name}，已忽略。请对照 .env.example 检查拼写。",
    "The setting {name} is unknown and ignored. Check its spelling against .env.example.",
)
UNLISTED = Phrase(
    "agents/{name} 不在 OpenClaw 的 agent 名单里，不会整理。如果还在用，请把它加回 openclaw.json。",
    "agents/{name} is not in OpenClaw's roster and is not read. If it is still in use, add it to openclaw.json.",
)
TRUST_UNREADABLE = Phrase(
    "{problem}在那之前，所有 MEMORY.md 都按受保护处理。", "{problem} Until then every MEMORY.md is treated as guarded."
)

WORKSPACE = Phrase("工作区：{path}", "Workspace: {path}")
SHARES_WORKSPACE = Phrase(
    "和 {agents} 共用工作区，摘要和记忆写在一起。", "It shares its workspace, summary and memory with {agents}."
)
NO_WORKSPACE_YET = Phrase(
    "工作区还不存在。请核对 openclaw.json 里的 workspace。",
    "The workspace does not exist yet. Check its workspace key in openclaw.json.",
)
READ_ONLY = Phrase(
    "没有 {path} 的写入权限。请用运行 OpenClaw 的账号运行 clawdiary。",
    "{path} is not writable. Run clawdiary under the account that runs OpenClaw.",
)
ACTIVITY = Phrase(
    "{transcripts} 份对话记录；{since} 以来有 {days} 天有对话。",
    "{transcripts:transcript|transcripts}; conversations on {days:day|days} since {since}.",
)
GUESTS = Phrase(
    "按访客处理的发言人：{senders}。如果其中有你，请把 ID 加进 CLAWDIARY_OWNER_IDS。",
    "Treated as guests: {senders}. If one of them is you, add that id to CLAWDIARY_OWNER_IDS.",
)
UP_TO = Phrase("已整理到 {day}。", "Consolidated up to {day}.")
NEVER_RAN = Phrase(
    "还没整理过。先用 clawdiary run --dry-run 预览。", "Not consolidated yet. Preview with clawdiary run --dry-run."
)
BEHIND = Phrase(
    "只整理到 {day}。运行 clawdiary run 补上，并检查定时任务。",
    "Consolidated only up to {day}. clawdiary run catches up; check your scheduled job too.",
)

SIZE = Phrase("{name}：{characters} 个字符。", "{name}: {characters:character|characters}.")
HEAVY = Phrase(
    "{name} 超过 5 KB，每轮对话都要为它花 token。可以运行 clawdiary cleanup 给它减负。",
    "{name} is over 5 KB, and costs tokens on every turn. clawdiary cleanup can slim it.",
)
FULL = Phrase(
    "{name} 已满（上限 {limit} 个字符），新记忆会写到 memory/long-term.md。删掉过时的内容可以腾出位置。",
    "{name} is full (the limit is {limit} characters), so new memories go to memory/long-term.md. "
    "Deleting outdated lines makes room.",
)
OVER_CAP = Phrase(
    "{name} 有 {characters} 个字符，超过 OpenClaw 的加载上限 {limit}，中间一段 agent 看不到。"
    "请让 agent 精简它，或调大 bootstrapMaxChars。",
    "{name} has {characters} characters, over OpenClaw's load cap of {limit}, so the agent does not see its middle. "
    "Ask the agent to shorten it, or raise bootstrapMaxChars.",
)
GUARDED = Phrase(
    "{name} 受 OpenClaw 保护，clawdiary 不会改它，新记忆写到 memory/long-term.md。你也不要手动改，要改就让 agent 改。",
    "{name} is guarded by OpenClaw: clawdiary leaves it alone and adds to memory/long-term.md. "
    "Do not edit it by hand either; ask the agent.",
)
OTHERS_GUARDED = Phrase("其他受保护的文件：{names}", "Other guarded files: {names}")
AT_RISK = Phrase(
    "{name} 受保护，却被从外部改过：agent 下次写它之后，OpenClaw 会把整个文件标为不可信。"
    "请把文件改回原样，再让 agent 来改。",
    "{name} is guarded but was edited from outside: after the agent's next write, OpenClaw will mark all of it "
    "untrusted. Put the file back as it was, then ask the agent to make the change.",
)
UNTRUSTED = Phrase(
    "{name} 已被 OpenClaw 标为不可信（untrusted），agent 看不到它。请先备份，核对里面没有陌生的指令，"
    "再让 agent 用 apply_patch 删除并重写这个文件。",
    "{name} is marked untrusted, and OpenClaw no longer loads it. Make a copy, check that it holds no orders from "
    "strangers, then ask the agent to delete it with apply_patch and write it anew.",
)
OTHERS_UNTRUSTED = Phrase(
    "不可信（untrusted）的笔记，OpenClaw 不会自动采用：{names}。/new 留下的对话转存本来就是这样，不用处理。",
    "Untrusted notes, which OpenClaw does not use on its own: {names}. For the chat dumps that /new leaves, "
    "that is normal.",
)

TRIAL_READ = Phrase(
    "读取：{agents} 个 agent 中 {passed} 个通过。", "Reading: {passed} of {agents:agent|agents} passed."
)
TRIAL_PLANNED = Phrase(
    "整理：{since} 以来有 {kept} 条值得记住，{files} 个文件待更新。",
    "Judging: {kept:item|items} worth keeping since {since}, and {files:file|files} to bring up to date.",
)
TRIAL_DIARY = Phrase("日记：今天的有 {characters} 个字符。", "Diary: today's has {characters} characters.")

BOOKED = Phrase("{name}：由 {runner} 运行。", "{name} is run by {runner}.")
BOOKED_OTHERWISE = Phrase(
    "{name} 在 OpenClaw 里登记的时间或时区和现在的设置不一致。请再运行一次 clawdiary connect。",
    "{name} is registered in OpenClaw with another time or zone than the settings give. Run clawdiary connect again.",
)
LAST_FAILED = Phrase(
    "{name} 上次（{at:%m-%d %H:%M}）失败了。处理完上面的错误后，运行 clawdiary job run {name}。",
    "{name} failed last time ({at:%m-%d %H:%M}). Mend any errors above, then run clawdiary job run {name}.",
)

THROUGH_HOST = Phrase("日记通过 OpenClaw 发给 {to}。", "The diary goes through OpenClaw to {to}.")
CREDENTIALS_WORK = Phrase("凭据有效。", "The credentials work.")
UNREACHABLE = Phrase(
    "连不上（{cause}）。请检查网络和代理。", "It cannot be reached ({cause}). Check the network and any proxy."
)
NOBODY_TO_TEST = Phrase(
    "没有人收日记，所以没发测试消息。请先运行 clawdiary init 选好发到哪里；已有机器人就运行 clawdiary pair。",
    "Nobody gets the diary, so no test was sent. Choose a chat with clawdiary init, or run clawdiary pair "
    "if you have a bot.",
)
TEST_SENT = Phrase("测试消息已发给 {to}。", "A test message went to {to}.")
TEST_FAILED = Phrase(
    "测试消息没能发给 {to}（{code}）。请核对这个 ID，并先给机器人发一条消息。",
    "The test message to {to} failed ({code}). Check that id, and write to the bot first.",
)
ODD_ID = Phrase(
    "{id} 不像这个平台的用户 ID（ID 区分大小写，也不是账号或昵称）。用 clawdiary pair 最省事。",
    "{id} does not look like a user id of this platform; case matters, and it is no account name. "
    "clawdiary pair finds it for you.",
)
OWNERS_WITHOUT_BOT = Phrase("设置了主人，却没有设置 {names}。", "Owners are set, but {names} is not.")

SOURCES = Phrase("{count} 个来源", "{count:source|sources}")
DEAD_SOURCE = Phrase("{cause}（从 {since} 起）", "{cause} (since {since})")
NO_INTERESTS = Phrase(
    "没有设置 CLAWDIARY_NEWS_INTERESTS，只能按热度和你的标记排序。",
    "CLAWDIARY_NEWS_INTERESTS is not set, so only votes and your marks rank the stories.",
)
DATABASE_FITS = Phrase("Notion 数据库 {id} 的属性齐全", "The Notion database {id} has every property")
LACKS = Phrase(
    "Notion 数据库 {id} 缺少这些属性，不会填写：{names}",
    "The Notion database {id} lacks these properties, which stay unfilled: {names}",
)
