"""What clawdiary writes into the layers of a workspace. Released headings are recognised for good."""

from core.wording import Phrase

# Category files

CATEGORIES = {
    "lessons": Phrase("经验教训", "Lessons"),
    "decisions": Phrase("决策", "Decisions"),
    "projects": Phrase("项目", "Projects"),
    "people": Phrase("人物", "People"),
    "preferences": Phrase("偏好", "Preferences"),
}
PREFERENCES = Phrase("主人的偏好", "The owner's preferences")
FILED = Phrase("补充记录", "Further notes")
DECISION = Phrase("**决策**：{text}", "**Decision**: {text}")
REASON = Phrase("**原因**：{text}", "**Reason**: {text}")
NOT_GIVEN = Phrase("未说明", "not given")
ACTION = Phrase("**执行**：交给 {agent}", "**Action**: given to {agent}")
DECIDED = Phrase("**状态**：已决定", "**Status**: decided")
IN_VAULT = Phrase(
    "{title}：{points} 全文见 [[{name}]]（{path}）", "{title}: {points} The whole text is in [[{name}]] ({path})"
)

# The index and the health figures

INDEX_TITLE = Phrase("记忆索引（自动生成，用到再读）", "Memory index (generated; open files as needed)")
SEE_COMPANION = Phrase("长期记忆续见 long-term.md", "Long-term memory goes on in long-term.md")
SEE_README = Phrase("- 全部见 README.md", "- All are in README.md")
HEALTH_TITLE = Phrase("健康度概览", "Health")
TOTALS = Phrase(
    "- 文件 {files} = 正常 {plain} + 🔴 重要 {important} + ⚠️ 久未更新 {stale}",
    "- Files {files} = current {plain} + 🔴 important {important} + ⚠️ stale {stale}",
)
IN_BRIEF = Phrase(
    "- MEMORY.md {size} KB，热日志 {hot} 天，待处理经验 {pending}",
    "- MEMORY.md {size} KB, hot days {hot}, pending learnings {pending}",
)
MEMORY_SIZE = Phrase(
    "MEMORY.md {size} KB（宜小于 5 KB）",
    "MEMORY.md is {size} KB (best under 5 KB)",
    chat=Phrase("长期记忆 {size} KB（宜小于 5 KB）", "Long-term memory is {size} KB (best under 5 KB)"),
)
CORE_SIZE = Phrase(
    "每次都读的三个文件约 {tokens} token（宜不超过 {most}）",
    "The three core files take about {tokens} tokens (best within {most})",
    chat=Phrase(
        "每次对话要先读约 {tokens} token（宜不超过 {most}）",
        "Each conversation starts by reading {tokens} tokens (best within {most})",
    ),
)
TEMPERATURES = Phrase(
    "日志：热 {hot} 天，温 {warm} 天",
    "Logs: {hot:hot day|hot days}, {warm} warm",
    chat=Phrase("日志：最近一周 {hot} 天，更早 {warm} 天", "Logs: {hot:day|days} of this week, {warm} earlier"),
)
TO_ARCHIVE = Phrase(
    "{days} 天的旧日志周日归档（占 {percent}%）", "Logs of {days:day|days} go to the archive on Sunday ({percent}%)"
)
TREE_SIZE = Phrase(
    "分类文件 {files} 个，其中经验 {lessons} 个（本周更新 {new} 个）",
    "{files:category file|category files}, {lessons} of lessons ({new} changed this week)",
)
OVERSIZED = Phrase("超过 10 KB，可以请 agent 拆开：{names}", "Over 10 KB, so ask the agent to split them: {names}")
PENDING = Phrase("待处理的经验 {count} 条（宜少于 20）", "{count:pending learning|pending learnings} (best under 20)")
CONTEXT_SIZE = Phrase(
    "最长的对话 {tokens} token（超过 10 万就该 /new 了）",
    "The longest conversation holds {tokens} tokens (past 100,000, use /new)",
)

# The nightly reflection

REFLECTION_TITLE = Phrase("{day} 夜间回顾", "Reflection on {day}")
WRITES_CHECKED = Phrase(
    "写入长期记忆 {written} 条，读回 {found} 条", "Long-term entries: {written} written, {found} read back"
)
RECURRING = Phrase("这一周反复出现的", "What recurred this week")
ASKED_OFTEN = Phrase("{days} 天都要过：「{text}」", "Asked for on {days} days: “{text}”")
FAILED_OFTEN = Phrase("{days} 天都出现：{text}", "On {days} days: {text}")

# NOW.md, the log and the inbox

NOW_TITLE = Phrase("NOW.md — 当前事项", "NOW.md — Current matters")
UPDATED = Phrase("{at} 更新", "{at} updated")
PRIORITIES = Phrase("**当前优先级：**", "**Priorities:**")
TO_DOS = Phrase("**待办：**", "**To do:**")
FINISHED = Phrase("已完成", "Finished")
GAP = Phrase("补记：{what}", "Unlogged work: {what}")
UNTRUSTED_TITLE = Phrase("收件箱有新条目", "New in the inbox")
UNTRUSTED = Phrase(
    "见 memory/cron-inbox.md 第 {line} 行。OpenClaw 认为那个文件不可信，所以没有抄到这里。",
    "See line {line} of memory/cron-inbox.md. OpenClaw does not trust that file, so its words were not copied here.",
)
INBOX_TEMPLATE = Phrase(
    "# Cron Inbox\n\n<!-- 在末尾追加：## [YYYY-MM-DD HH:MM] 来源 -- 标题，下面写两三行。clawdiary "
    "会把它移到当天的日志。 -->\n",
    "# Cron Inbox\n\n<!-- Append: ## [YYYY-MM-DD HH:MM] Source -- Title, then two or three lines. clawdiary moves it "
    "to the daily log. -->\n",
)
POSTS_TEMPLATE = Phrase(
    "# Platform Posts\n\n<!-- 每个平台一个文件：平台名-posts.md。写在这里的也会查到。 -->\n",
    "# Platform Posts\n\n<!-- Each platform has a file of its own, NAME-posts.md. What stands here is looked at too. "
    "-->\n",
)
OVER_THE_CAP = Phrase(
    "{path} 超过了 {cap} 个字符，OpenClaw 会略去它的中段。请删掉一些内容。",
    "{path} is over {cap} characters, so OpenClaw leaves out its middle. Shorten it.",
)
BLOCK_STAYS = Phrase(
    "{path} 里 clawdiary:begin 到 clawdiary:end 的那段被改过或受保护，没有动它。不要的话请自己删掉。",
    "In {path}, the block from clawdiary:begin to clawdiary:end was edited or is guarded, so it stays. "
    "Delete it yourself if you wish.",
)

# Why a command is refused

WHICH_POINT = Phrase(
    "有 {count} 件事符合「{query}」。请用 {program} now 列出的序号。",
    '{count:point matches|points match} "{query}". Give its number from {program} now.',
)
NOTE_LENGTH = Phrase(
    "标题后面要有 1 到 {most} 个字符的内容：{program} note {kind} 标题 内容",
    "Give 1 to {most} characters after the title: {program} note {kind} TITLE TEXT",
)
VAULT_NOT_SET = Phrase(
    "还没有设置 Obsidian 仓库，没有保存。请把 CLAWDIARY_VAULT 设为它的文件夹。",
    "No Obsidian vault is set, so nothing was saved. Set CLAWDIARY_VAULT to its folder.",
)
NO_VAULT = Phrase(
    "文件夹 {path} 不存在，没有保存。请检查 CLAWDIARY_VAULT。",
    "There is no folder {path}, so nothing was saved. Check CLAWDIARY_VAULT.",
)
NO_SUCH_PLATFORM = Phrase(
    "「{name}」不像平台的名字。请写成 微博、twitter 这样。",
    '"{name}" is no name for a platform. Give one such as reddit.',
)
