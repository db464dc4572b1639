"""What `cleanup` and a hand-over say."""

from core.wording import Phrase

TITLE = Phrase(
    "🧹 记忆清理：有 {count} 处可以整理。你确认之前什么都不会改。",
    "🧹 Clean-up: {count:finding|findings}. Nothing changes until you confirm.",
)
SIZE = Phrase("{owner} 的 MEMORY.md：{before} → {after}", "MEMORY.md of {owner}: {before} → {after}")
STILL_LARGE = Phrase("（身份、规则和待办都留着）", " (identity, rules and to-dos stay)")
ALL_CLEAN = Phrase(
    "查了 {entries} 条记忆（{how}），没有要清理的。",
    "{entries:entry|entries} checked, {how}. Nothing to clean up.",
    chat=Phrase("查了 {entries} 条记忆，没有要清理的。", "{entries:entry|entries} checked. Nothing to clean up."),
)
ALSO = Phrase("还有 {count} 处（{kinds}），确认时一并处理。", "{count} more ({kinds}), which confirming covers too.")
COUNTS = {
    "secret": Phrase("密码 {count}", "{count} with secrets"),
    "conflict": Phrase("矛盾 {count}", "{count:conflict|conflicts}"),
    "slim": Phrase("移出 {count}", "{count} to move out"),
    "duplicate": Phrase("重复 {count}", "{count:duplicate|duplicates}"),
    "stale": Phrase("久未用到 {count}", "{count} unused"),
    "move": Phrase("移入 {count}", "{count} to move in"),
}
IN_SHORT = {
    "duplicate": Phrase("{number}. 重复，只留一份：「{kept}」", "{number}. Said twice; keep one: “{kept}”"),
    "conflict": Phrase(
        "{number}. 矛盾：留「{kept}」，归档「{text}」", "{number}. Conflict: keep “{kept}”, archive “{text}”"
    ),
    "ask": Phrase(
        "{number}. 矛盾，要你选：「{text}」还是「{kept}」", "{number}. Yours to choose: “{text}” or “{kept}”"
    ),
    "stale": Phrase("{number}. 久未用到，归档：「{text}」", "{number}. Long unused; archive: “{text}”"),
    "slim": Phrase(
        "{number}. 把 {size} 移到 {to}：{names}",
        "{number}. Move {size} to {to}: {names}",
        chat=Phrase("{number}. 移到单独的文件：{names}", "{number}. Move to a file of its own: {names}"),
    ),
}
NAME = Phrase("「{text}」", "“{text}”")
NAME_AND_MORE = Phrase("「{text}」和另外 {others} 项", "“{text}” and {others} more")
OF_AGENT = Phrase("（{owner}）", " ({owner})")
A_SECTION = Phrase("整节「{text}」，{size}", "the section “{text}”, {size}")
MORE_WARNINGS = Phrase("⚠️ 另有 {count} 个问题：{program} doctor", "⚠️ And {count} more: {program} doctor")
KINDS = {
    "duplicate": Phrase("{number}. 重复（{owner}）", "{number}. Duplicate ({owner})"),
    "conflict": Phrase("{number}. 矛盾（{owner}）", "{number}. Conflict ({owner})"),
    "stale": Phrase(
        "{number}. 超过 {days} 天没被用到（{owner}）", "{number}. Not retrieved for over {days} days ({owner})"
    ),
    "slim": Phrase(
        "{number}. 给 MEMORY.md 减负（{owner}）：{count} 项移到 {to}，原处留一行指引，仍然搜得到",
        "{number}. A lighter MEMORY.md ({owner}): move {count:part|parts} to {to} and leave a pointer; search still "
        "finds them",
    ),
    "secret": Phrase(
        "{number}. clawdiary 以前写下的 {count} 处里有密码、密钥或登录信息（{owner}）：删掉，不留副本，不能撤销",
        "{number}. clawdiary once wrote {count:entry|entries} with a password, key or sign-in ({owner}): "
        "delete for good, with no copy and no undo",
    ),
    "move": Phrase(
        "{number}. 把 {count} 条移入 {to}（{owner}），让 OpenClaw 每轮都加载",
        "{number}. Move {count:entry|entries} into {to} ({owner}), which OpenClaw loads on every turn",
    ),
}
FILED_ALREADY = Phrase(
    "{number}. 给长期记忆腾地方（{owner}）：{count} 条只留在各自的分类文件里，仍然搜得到",
    "{number}. Room in long-term memory ({owner}): keep {count:entry|entries} only in their category files, where "
    "search still finds them",
)
ACTIONS = {"keep": Phrase("保留", "Keep"), "archive": Phrase("归档", "Archive"), "move": Phrase("移动", "Move")}
SPOT = Phrase("{fate}：{text}（{where}）", "{fate}: {text} ({where})")
WHICH = Phrase(
    "说不准哪条有效，请你选：{program} confirm {id}a 留 A，{id}b 留 B；{program} reject {id} 都留。",
    "Which holds is yours to say: {program} confirm {id}a keeps A, {id}b keeps B, and {program} reject {id} keeps "
    "both.",
)
MODEL_TURNS = Phrase(
    "标了 🔒 的在受 OpenClaw 保护的文件里，会交给 agent 去改，要用 {count} 轮模型调用；改完会核对。",
    "Those marked 🔒 are in files that OpenClaw guards, and are handed to the agent. That costs "
    "{count:model turn|model turns}, and the result is checked.",
)
HOW_TO_ANSWER = Phrase(
    "全部确认：{program} confirm {id}\n逐条看：{program} cleanup --step {id}\n"
    "都不要，以后也别提：{program} reject {id}\n{days} 天内有效。归档的内容仍然搜得到。",
    "Confirm all: {program} confirm {id}\nOne by one: {program} cleanup --step {id}\n"
    "Dismiss, for good: {program} reject {id}\nThis expires in {days} days. What is archived stays searchable.",
)
HOW_TO_ANSWER_IN_SHORT = Phrase(
    "移走的仍然搜得到，也可以撤销。\n全部确认：{program} confirm {id}\n看详情：{program} cleanup --details {id}",
    "What leaves stays searchable, and you can undo it.\nConfirm all: {program} confirm {id}\n"
    "Details: {program} cleanup --details {id}",
)
HOW_TO_ANSWER_ONE = Phrase(
    "确认：{program} confirm {id}\n不要，以后也别提：{program} reject {id}",
    "Confirm: {program} confirm {id}\nDismiss, for good: {program} reject {id}",
)
CAN_MOVE = Phrase(
    "memory/long-term.md 里有 {count} 条可以移入 MEMORY.md：{program} cleanup --move",
    "{count:entry|entries} of memory/long-term.md could move into MEMORY.md: {program} cleanup --move",
)
NOTHING_TO_MOVE = Phrase(
    "没有可移的：memory/long-term.md 是空的，或者 MEMORY.md 已经接近 5 KB。",
    "Nothing to move: memory/long-term.md is empty, or MEMORY.md is near 5 KB.",
)

CONFIRM_ALL = Phrase("全部确认", "Confirm all")
ONE_BY_ONE = Phrase("逐条看", "One by one")
DETAILS = Phrase("看详情", "Details")
NEXT = Phrase("下一页", "Next")
DISMISS = Phrase("忽略", "Dismiss")
KEEP_ONE = Phrase("留 {letter}", "Keep {letter}")
KEEP_BOTH = Phrase("都留", "Keep both")
UNDO = Phrase("撤销", "Undo")

CLEANED = Phrase("已整理 {count} 处。", "Cleaned up {count:finding|findings}.")
CHANGED_SINCE = Phrase(
    "第 {number} 处在报告之后变过，跳过了：{text}",
    "Skipped number {number}, which has changed since the report: {text}",
)
DISMISSED_SINCE = Phrase(
    "第 {number} 处你已经忽略过，跳过了：{text}", "Skipped number {number}, which you have dismissed: {text}"
)
NOT_CARRIED_OUT = Phrase(
    "第 {numbers} 处没有完成，仍在等你确认：{program} confirm {id}",
    "Not done, and still open: number {numbers}. To try again: {program} confirm {id}",
)
DISMISSED = Phrase(
    "已忽略 {count} 处，没有任何改动，以后不会再提。",
    "Dismissed {count:finding|findings} for good; nothing was changed.",
)
NO_NEXT = Phrase(
    "后面没有了。跳过的还留着，说「逐条看」可以再看。",
    "That was the last. What you skipped stays open; say “one by one” to see it again.",
)
STILL_OPEN = Phrase("还剩 {count} 处：", "{count} to go:")

# Hand-over

OFFER = Phrase("要交给 agent 去改吗？这要用一轮模型调用。", "Hand that edit to the agent? It costs one model turn.")
VERIFIED = Phrase("agent 改好了 {path}，已核对。", "The agent edited {path}, and it is as it should be.")
NOT_EDITED = Phrase("agent 没有改 {path}。", "The agent did not edit {path}.")
UNFINISHED = Phrase(
    "{path} 里有 {count} 行没有按要求改：", "In {path}, {count:line was|lines were} not edited as asked:"
)
LOST = Phrase(
    "agent 还从 {path} 多删了 {count} 行，可以撤销：",
    "The agent also removed {count:line|lines} from {path}, which undo brings back:",
)
MISPLACED = Phrase(
    "{path} 的内容都在，但有的行不在原定的位置，请看一眼。",
    "{path} holds every line, but not all in their places. Have a look.",
)
FOREIGN = Phrase("agent 还往 {path} 多写了 {count} 行：", "The agent also wrote {count:line|lines} into {path}:")
DISTRUSTED = Phrase(
    "OpenClaw 现在不信任 {path}，不会加载它。请运行 clawdiary doctor。",
    "OpenClaw does not trust {path}, and will not load it. Run clawdiary doctor.",
)
