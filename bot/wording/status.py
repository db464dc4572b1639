"""What `status` says."""

from core.wording import Phrase

ALL_WELL = Phrase("✅ 一切正常", "✅ All is well")
TO_LOOK_AT = Phrase("⚠️ 有 {count} 处不对", "⚠️ {count:thing is|things are} wrong")
OTHER_FAULTS = Phrase("- 另有 {count} 处", "- and {count} more")
NOT_SCHEDULED = Phrase(
    "还没有安排每晚写日记。请运行 clawdiary service 或 clawdiary connect。",
    "Nothing is set to write the diary. Run clawdiary service or clawdiary connect.",
)
OVERDUE = Phrase(
    "{when} 的日记没有按时写。请运行 clawdiary doctor。",
    "The diary due {when} was not written. Run clawdiary doctor.",
)
JOB_FAILED = Phrase(
    "「{job}」上次失败了。请运行 clawdiary doctor。",
    "{job} failed last time. Run clawdiary doctor.",
    chat=Phrase("「{job}」上次失败了，下次会再试。", "{job} failed last time, and will be tried again."),
)

NEAR_DAYS = {
    -1: Phrase("昨天 {at:%H:%M}", "yesterday at {at:%H:%M}"),
    0: Phrase("今天 {at:%H:%M}", "today at {at:%H:%M}"),
    1: Phrase("明天 {at:%H:%M}", "tomorrow at {at:%H:%M}"),
}
OTHER_DAY = Phrase("{at.month}月{at.day}日 {at:%H:%M}", "{at:%b} {at.day} at {at:%H:%M}")
LAST_DIARY = Phrase("上一篇日记：{when}", "Last diary: {when}")
NONE_YET = Phrase("还没有", "none yet")
NEXT_DIARY = Phrase("下一篇日记：{when}", "Next diary: {when}")
WAITING = Phrase(
    "有 {count} 件事等你决定：{program} review",
    "{count:question waits|questions wait} for you: {program} review",
    chat=Phrase(
        "有 {count} 件事等你决定，说「待定」查看", "{count:question waits|questions wait} for you; say “review”"
    ),
)
NOTHING_WAITS = Phrase("没有等你决定的事", "Nothing waits for you")
MEMORY = Phrase("长期记忆：{size} KB", "Long-term memory: {size} KB")
MEMORY_OF_SEVERAL = Phrase("长期记忆：{agents} 个 agent 共 {size} KB", "Long-term memory: {size} KB in {agents} agents")
TOO_LARGE = Phrase(
    "💡 {agents} 的记忆偏大，可以清理：{program} cleanup",
    "💡 The memory of {agents} is large: {program} cleanup",
    chat=Phrase("💡 {agents} 的记忆偏大，可以说「清理一下」", "💡 The memory of {agents} is large; say “cleanup”"),
)
SEE_DETAILS = Phrase(
    "详情：{program} status --all",
    "Details: {program} status --all",
    chat=Phrase("详情：发「更多」", "For details, send “more”"),
)
DETAILS = Phrase("详情", "Details")
REVIEW = Phrase("去决定", "Decide")
TIDY = Phrase("清理", "Clean up")

# In detail

AGENT_IN_BRIEF = Phrase("{agent}：{size} KB", "{agent}: {size} KB")
ONE_AGENT = Phrase(
    "看其中一个：{program} status --agent {id}",
    "For one of them: {program} status --agent {id}",
    chat=Phrase("看其中一个就说「状态 {id}」", "For one of them, say “status {id}”"),
)
IS_GUARDED = Phrase(
    "MEMORY.md 受 OpenClaw 保护，新内容写在 memory/long-term.md",
    "MEMORY.md is guarded, so additions go to memory/long-term.md",
)
JOBS = Phrase("定时任务上次成功", "Each job's last success")
SUCCEEDED = Phrase("{job}：{when}", "{job}: {when}")
