"""What clawdiary writes into Markdown. Released headings are recognised for good, so add to them and never reword."""

from core.wording import Phrase

# Long-term memory

MEMORY_TITLE = Phrase("长期记忆", "Long-term memory")
SHARED_TITLE = Phrase("共享记忆", "Shared memory")
GROUPS = {
    "rule": Phrase("长期规则", "Standing rules"),
    "preference": Phrase("偏好习惯", "Preferences"),
    "decision": Phrase("决策记录", "Decisions"),
    "fact": Phrase("事实记录", "Facts"),
    "correction": Phrase("错误修正", "Corrections"),
    "lesson": Phrase("学习笔记", "Lessons"),
}
QUOTE = Phrase("{day} 主人说：「{text}」", "{day} Owner: “{text}”")
QUOTE_TO = Phrase("{day} 主人对 {agent} 说：「{text}」", "{day} Owner to {agent}: “{text}”")
IN_SHORT = Phrase("{day} 主人的意思：「{text}」", "{day} Owner, in short: “{text}”")
IN_SHORT_TO = Phrase("{day} 主人对 {agent} 的意思：「{text}」", "{day} Owner to {agent}, in short: “{text}”")
POINTED_AT = Phrase("{day} 主人让记下 {agent} 说的：「{text}」", "{day} Owner had {agent}'s words noted: “{text}”")
POINTED_AT_QUOTE = Phrase("{day} 主人让记下引用的：「{text}」", "{day} Owner had a quote noted: “{text}”")
RESTATED = Phrase("{day} 主人的要求，{agent} 复述为：「{text}」", "{day} Owner's wish, in {agent}'s words: “{text}”")
LEARNT = Phrase("{day} {agent} 的经验：{text}", "{day} Learnt by {agent}: {text}")

AGENT_NOTES_TITLE = Phrase("agent 自己记的（不是主人的话）", "Notes by agents (not the owner's words)")
AGENT_NOTE = Phrase("{day} {agent} 自己记的：{text}", "{day} Noted by the agent {agent}: {text}")
BY_THE_AGENT = Phrase("{agent} 自己记的：{text}", "Noted by the agent {agent}: {text}")
STATE_TITLE = Phrase("工作状态", "Working state")
FROM_STATE = Phrase("工作状态归档", "From the working state")

SEE_FILE = Phrase("详见 {path}", "Details are in {path}")
ARCHIVE_TITLE = Phrase("已归档的记忆（不再有效）", "Archived memories (no longer in force)")
ARCHIVED_FROM = Phrase("{day} 移出 {path}", "{day}, from {path}")

# The daily summary

SUMMARY_TITLE = Phrase("{day} 每日摘要", "Summary of {day}")
TITLE = Phrase("会话标题", "Session titles")
STATE = Phrase("当前状态", "Current state")
TASKS = Phrase("任务规格", "Task spec")
FILES = Phrase("文件与函数", "Files and functions")
WORKFLOW = Phrase("工作流", "Workflow")
ERRORS = Phrase("错误与修正", "Errors and fixes")
DOCS = Phrase("代码库文档", "Codebase docs")
LEARNINGS = Phrase("学习笔记", "Learnings")
RESULTS = Phrase("关键结果", "Key results")
LOG = Phrase("工作日志", "Work log")
SECTIONS = (TITLE, STATE, TASKS, FILES, WORKFLOW, ERRORS, DOCS, LEARNINGS, RESULTS, LOG)
EMPTY = Phrase("无", "None")
MORE = Phrase("……{agent} 另有 {count} 条未列出", "…and {count} more by {agent}")

KINDS = {
    "rule": Phrase("规则", "Rule"),
    "preference": Phrase("偏好", "Preference"),
    "decision": Phrase("决定", "Decision"),
    "fact": Phrase("事实", "Fact"),
    "correction": Phrase("纠正", "Correction"),
    "lesson": Phrase("经验", "Lesson"),
}
SAID = Phrase("{kind}：「{text}」", "{kind}: “{text}”")
SAID_IN_DOUBT = Phrase("{kind}（未确认）：「{text}」", "{kind} (unconfirmed): “{text}”")

DIRECT = Phrase("私聊", "Direct chat")
GROUP = Phrase("群聊", "Group chat")
CRON = Phrase("定时任务", "Scheduled job")
SUBAGENT = Phrase("子任务", "Sub-agent")
PEER = Phrase("其他 agent 交办", "Request from another agent")
WEBHOOK = Phrase("邮件或 webhook", "E-mail or webhook")
NAMED = Phrase("{what}：{name}", "{what}: {name}")
ASKED = Phrase("「{text}」", "“{text}”")
ANSWERED = Phrase("{request} → {reply}", "{request} → {reply}")

LEFT_FAILED = Phrase("没做成：{task}", "Failed: {task}")
LEFT_WAITING = Phrase("还在等：{task}", "Waiting: {task}")
NO_REPLY = Phrase("agent 没有回复", "the agent did not reply")
STOPPED = Phrase("做到一半停下了", "stopped half-way")

WROTE = Phrase("修改 {path}", "Wrote {path}")
WROTE_FUNCTIONS = Phrase("修改 {path}（{functions}）", "Wrote {path} ({functions})")
READ = Phrase("读取 {path}", "Read {path}")

MODEL = Phrase("模型调用", "The model call")
FAILED = Phrase("{what} 失败", "{what} failed")
BECAUSE = Phrase("{failed}（{error}）", "{failed} ({error})")
REPEATED = Phrase("{failed}，同类共 {count} 次", "{failed}, {count} like it in all")
FIXED = Phrase("{failed}，改用 {fix} 后成功", "{failed}; {fix} worked")
RETRIED = Phrase("{failed}，重试后成功", "{failed}; a retry worked")

UNTIL = Phrase("{what}，至 {end}：{counts}", "{what}, until {end}: {counts}")
OWNER_MESSAGES = Phrase("主人发言 {count} 次", "{count:message|messages} from the owner")
GUEST_MESSAGES = Phrase("访客发言 {count} 次（未收录）", "{count:message|messages} from guests (not recorded)")
AUTOMATIC_RUNS = Phrase("自动运行 {count} 次", "{count:automatic run|automatic runs}")
TOOL_CALLS = Phrase("调用工具 {count} 次", "{count:tool call|tool calls}")
COMMA = Phrase("，", ", ")
