"""The diary's lines about changes, scheduled jobs and usage."""

from core.transcripts.changes import Verb, What
from core.transcripts.turns import Speaker
from core.wording import Phrase

AND = Phrase("、", ", ")
COMMA = Phrase("，", ", ")
SEMICOLON = Phrase("；", "; ")
ASIDE = Phrase("{text}（{aside}）", "{text} ({aside})")
QUOTED = Phrase("「{name}」", "“{name}”")

CHANGES = Phrase("改了什么：{changes}", "Changed: {changes}")
NAMED_CHANGE = Phrase("{verb}{what} {names}", "{verb} {what} {names}")
UNNAMED_CHANGE = Phrase("{verb}{what}", "{verb} {what}")
AND_OTHERS = Phrase("{names}，另有 {more} 个", "{names} and {more} more")
MORE_CHANGES = Phrase("另有 {count} 处", "{count} more")
EDITED_FILES = Phrase("改了 {files}", "edited {files}")
EDITED_FILES_OF = Phrase("改了 {agents} 的 {files}", "edited {files} of {agents}")
SOME_AGENTS = Phrase("{count} 个 agent", "{count} agents")
EDITED_SETTINGS = Phrase("改了 OpenClaw 的配置", "edited OpenClaw's settings")
VERBS = {
    Verb.ADDED: Phrase("加了", "added"),
    Verb.REMOVED: Phrase("删了", "removed"),
    Verb.EDITED: Phrase("改了", "edited"),
}
INSTALLED = Phrase("装了", "installed")
WORKED_ON = Phrase("写了", "worked on")  # a skill that was written may be a new one or an old one
# Before one name, before several, and with none.
THINGS = {
    What.AGENT: (Phrase(" agent", "agent"), Phrase(" agent", "agents"), Phrase(" agent", "an agent")),
    What.SKILL: (Phrase("技能", "skill"), Phrase("技能", "skills"), Phrase("技能", "a skill")),
    What.PLUGIN: (Phrase("插件", "plugin"), Phrase("插件", "plugins"), Phrase("插件", "a plugin")),
    What.JOB: (Phrase("定时任务", "job"), Phrase("定时任务", "jobs"), Phrase("定时任务", "a scheduled job")),
    What.PACKAGE: (Phrase("软件", "package"), Phrase("软件", "packages"), Phrase("软件", "a package")),
}

JOBS = Phrase("定时任务：{jobs}", "Scheduled jobs: {jobs}")
RAN_WELL = Phrase("{count} 次正常", "{count:run|runs} went well")
UNNAMED_JOB = Phrase("一条定时提醒", "a reminder")
JOB_FAILED = Phrase("{job}失败", "{job} failed")
JOB_FAILED_OFTEN = Phrase("{job}{runs} 次里失败 {failures} 次", "{job} failed {failures} of {runs} times")
SHARE_OF_RUNS = Phrase("这天 {runs} 次里 {failures} 次", "{failures} of {runs} runs this day")
JOB_KEEPS_FAILING = Phrase("{job}连续 {days} 天失败", "{job} has failed {days} days running")
MORE_FAILING = Phrase("另有 {count} 个失败", "{count} more failed")

USAGE = Phrase("用量：{usage}", "Usage: {usage}")
TOKENS = Phrase("{amount} tokens", "{amount} tokens")
COST = Phrase("约 ${dollars:,.2f}", "about ${dollars:,.2f}")
PARTIAL_COST = Phrase("至少 ${dollars:,.2f}", "at least ${dollars:,.2f}")
MORE_THAN_USUAL = Phrase("比平时多 {percent}%", "{percent}% more than usual")
TIMES_THE_USUAL = Phrase("是平时的 {times} 倍", "{times} times the usual")
MOSTLY = Phrase("主要是 {agent}", "mostly {agent}")
MOSTLY_FOR = Phrase("主要花在{work}", "mostly on {work}")
MOST_BY = Phrase("{agent} 涨得最多", "{agent} rose the most")
MOST_FOR = Phrase("最费的是{work}", "the largest part on {work}")
NAMED_JOB = Phrase("定时任务「{name}」", "the job “{name}”")
WORK = {
    Speaker.HEARTBEAT: Phrase("心跳检查", "heartbeats"),
    Speaker.CRON: Phrase("定时任务", "scheduled jobs"),
    Speaker.GUEST: Phrase("回复别人", "answering other people"),
    Speaker.SUBAGENT: Phrase("子任务", "sub-agents"),
    Speaker.PEER: Phrase(" agent 之间的对话", "talk between agents"),
    Speaker.WEBHOOK: Phrase("处理邮件和通知", "mail and webhooks"),
}
# The size of each unit and its sign, the largest first.
UNITS = {"zh": ((10**8, " 亿"), (10**4, " 万")), "en": ((10**9, "B"), (10**6, "M"), (10**3, "K"))}
