"""What the commands on a workspace's layers say."""

from core.wording import Phrase

WRITTEN_TO = Phrase("已写入 {agent} 的 {path}。", "Written to {agent}'s {path}.")
THERE_ALREADY = Phrase("已经记过了，没有重复写。", "That is there already, and was not written again.")
FILED_IN = Phrase("也归入了 {path}。", "Also filed in {path}.")
SUBJECT_OF_WHAT = Phrase(
    "--subject 要和 --under 一起用，如 --under people。", "--subject goes with --under, as in --under people."
)

# init

NEW_FILES = Phrase("新建：{names}", "New: {names}")
BLOCK_IN = Phrase("加入一段带标记的内容：{names}", "A marked block goes into: {names}")
ADOPTED = Phrase("沿用，不改动：{names}", "Used as they are: {names}")
ALL_THERE = Phrase("都已就绪，不用改动。", "Everything is in place.")
THE_BLOCKS = Phrase(
    "AGENTS.md 里加入的内容（每轮对话约多 550 token）：\n\n{agents}\n\nHEARTBEAT.md 里加入的内容：\n\n{heartbeat}",
    "The block for AGENTS.md, which adds about 550 tokens to each prompt:\n\n{agents}\n\nFor "
    "HEARTBEAT.md:\n\n{heartbeat}",
)
ADD_YES = Phrase(
    "还没有写入。要建好以上全部：clawdiary init --yes\n要一步步设置，只在用到时才建文件：在终端里运行 clawdiary init",
    "Nothing is written yet. To create all of this: clawdiary init --yes\n"
    "For the guided set-up, which makes files only as they are needed, run clawdiary init in a terminal.",
)
LAID_OUT = Phrase("已建好。撤销：clawdiary undo {id}", "Done. To take it back: clawdiary undo {id}")
TAKEN_DOWN = Phrase(
    "已去掉加给 agent 的说明和索引，记忆和笔记都还在。",
    "The agents' instructions and the index are out. All notes stay.",
)
NOTHING_TO_TAKE_DOWN = Phrase("没有要去掉的。", "There was nothing to take out.")

# now

NOW = Phrase("{agent} 的当前事项", "What {agent} has on")
NOTHING_NOW = Phrase(
    "{agent} 没有优先级或待办。添加：{program} now todo 事项",
    "{agent} has no priority or to-do. To add one: {program} now todo TEXT",
)
PRIORITIES = Phrase("优先级", "Priorities")
TO_DOS = Phrase("待办", "To do")
ADDED = Phrase("已添加。", "Added.")
TICKED = Phrase("已完成：{text}", "Done: {text}")
NOW_WHAT = Phrase("请写上是哪件事：{program} now {action} 事项", "Say which: {program} now {action} TEXT")
CROWDED = Phrase(
    "⚠️ 事项有点多，每次任务都要读一遍。做完的请用 done 勾掉。",
    "⚠️ This list is read for every task, and is getting long. Tick off what is done.",
)

# note

NO_SUCH_FILE = Phrase("没有这个文件", "there is no such file")
IN_THE_VAULT = Phrase("全文已存到 {path}。", "The whole text is in {path}.")
POINTS_IN = Phrase("要点和链接记在 {path}：", "Its key points and a link are in {path}:")

# post and posted

POSTED_BEFORE = Phrase(
    "{platform} 上发过类似的，可以跳过或改为跟帖：",
    "Something like it was posted on {platform}, so skip it or follow up:",
)
NOT_POSTED = Phrase("{platform} 上没有类似的记录。", "Nothing like it is on record for {platform}.")

# heartbeat

ROUND = Phrase(
    "收件箱 {moved} 条已移到日志，补记 {filled} 条。",
    "Moved {moved:inbox entry|inbox entries} to the log, and filled {filled:gap|gaps}.",
)
OFFERED = Phrase(
    "其中 {count} 条也许值得长期记住，会问主人。", "The owner will be asked whether to keep {count} of them."
)
DUE = Phrase("到期的检查：{names}", "Checks due: {names}")
NONE_DUE = Phrase("没有到期的检查。", "No check is due.")
NO_CHECKS = Phrase(
    "还没有登记检查。做完一项后用 done 记下名字即可。", "No check is on record. Name one with done once it is made."
)
CHECK_NOTED = Phrase("已记下：{name}", "Noted: {name}")
EVERY_WHAT = Phrase(
    "--every 要和 --done 一起用，如 --done email --every 120。",
    "--every goes with --done, as in --done email --every 120.",
)
SET_ASIDE = Phrase(
    "⚠️ heartbeat-state.json 不是合法的 JSON，原文已另存为 {path}。",
    "⚠️ heartbeat-state.json was not valid JSON, and is kept as {path}.",
)

# tree

TREE = Phrase("🌳 {agent} 的记忆", "🌳 {agent}'s memory")
CATEGORY = Phrase("- {title}（{name}）：{count} 个文件", "- {title} ({name}): {count:file|files}")
GO_ON = Phrase("往下看：{program} tree {example}", "To open one: {program} tree {example}")
OLDER = Phrase("……更早的 {count} 条请用 {program} search 找", "…and {count} older, which {program} search finds")
BARE_TREE = Phrase(
    "{agent} 还没有分类文件，有值得记的就会出现。", "{agent} has no category file yet. They appear as things are kept."
)
BARE_CATEGORY = Phrase("这个分类还是空的。", "That category is still empty.")
NO_SUCH_BRANCH = Phrase(
    "没有叫「{name}」的分类或文件。用 {program} tree 查看。",
    'There is no category or file "{name}". See {program} tree.',
)

# The jobs

LOGS_ARCHIVED = Phrase(
    "🗄️ 超过 {days} 天的日志已移到 memory/.archive，仍然搜得到（文件数：{counts}）。移回：{program} undo {id}",
    "🗄️ Logs over {days} days old are now in memory/.archive, where search still finds them (files: {counts}). "
    "To move them back: {program} undo {id}",
)
WIPED = Phrase(
    "{agent} 的长期记忆被改写后少了 {count} 条，要恢复吗？",
    "A rewrite of {agent}'s long-term memory lost {count} entries. Restore them?",
)
RESTORE = Phrase("{number} 恢复", "{number} Restore")
RESTORED = Phrase("已恢复 {count} 条。", "Restored {count:entry|entries}.")
