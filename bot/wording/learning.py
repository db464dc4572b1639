"""What `rule`, `learn` and `retro` say, and the offers that come of them."""

from core.wording import Phrase

# Help

RULE_LIST = Phrase("查看由纠正得来的规则和进展", "List the rules that corrections made, and how they stand")
RULE_ADD = Phrase("定一条规则", "Set a rule")
RULE_KEPT = Phrase("告诉它这条规则做到了", "Say that a rule was followed")
RULE_BROKE = Phrase("告诉它这条规则没做到", "Say that a rule was broken")
RULE_ARCHIVE = Phrase("停用一条规则", "Retire a rule")
RETRO = Phrase("复盘最近七天反复出的错", "Look back on the mistakes of the last seven days")
LEARN_LIST = Phrase("查看记下的纠正、错误和需求", "List the corrections, errors and wishes on file")
LEARN_ADD = Phrase("记一条纠正、做法、错误或需求", "File a correction, practice, error or wish")
LEARN_RESOLVE = Phrase("把一条标为已解决", "Mark a learning as resolved")
LEARN_PROMOTE = Phrase("提议把一条写进 agent 的指令", "Propose a learning for the agent's instructions")
LEARN_SKILL = Phrase("提议把一条做成技能", "Propose making a skill of a learning")

ALL = Phrase("全部列出", "List them all")
A_RULE = Phrase("规则的内容，最多 200 字", "The rule, in up to 200 characters")
A_RULES_ID = Phrase(
    "# 后面的编号，或规则里的几个字",
    "The id after #, or a few of its words",
    chat=Phrase("规则列表里的序号，或规则里的几个字", "Its number in the list of rules, or a few of its words"),
)
A_KIND = Phrase(
    "correction（纠正）、practice（做法）、error（错误）或 feature（需求）", "correction, practice, error or feature"
)
A_SUMMARY = Phrase("一句话，最多 400 字", "One sentence of up to 400 characters")
AN_ACTION = Phrase("该怎么做", "What to do about it")
A_PRIORITY = Phrase("low、medium（默认）、high 或 critical", "low, medium (the default), high or critical")
A_LEARNINGS_ID = Phrase(
    "编号，如 ERR-20261225-001",
    "An id, such as ERR-20261225-001",
    chat=Phrase("经验列表里的序号", "Its number in the list of learnings"),
)
NOTES = Phrase("怎么解决的", "How it was resolved")
A_COMMIT = Phrase("相关的提交或 PR", "The commit or pull request")
A_TARGET = Phrase("SOUL、AGENTS 或 TOOLS；默认按领域选", "SOUL, AGENTS or TOOLS; by default its area decides")
A_SKILLS_NAME = Phrase("技能名，用英文字母、数字和连字符", "The skill's name, in letters, digits and hyphens")

# rule

STATUSES = {
    "pending": Phrase(
        "待验证：已连续做到 {streak}/{needed} 次", "Pending: followed {streak} of {needed} times in a row"
    ),
    "active": Phrase(
        "已生效：{days}/{most} 天没有违反",
        "Active: unbroken for {days} of {most} days",
        chat=Phrase("已生效，{days} 天没有违反", "Active, and unbroken for {days:day|days}"),
    ),
    "graduated": Phrase("已毕业", "Graduated"),
    "archived": Phrase("已归档", "Archived"),
}
BY_YOUR_WORD = Phrase(
    "（没法自动检查，要靠你告诉它）",
    " (it cannot be checked, so it goes by your word)",
    chat=Phrase("（靠你告诉它）", " (by your word)"),
)
HOW_TO_TELL = Phrase(
    "做到了：{program} rule kept 编号\n没做到：{program} rule broke 编号\n不要了：{program} rule archive 编号",
    "Followed: {program} rule kept ID\nBroken: {program} rule broke ID\nNot wanted: {program} rule archive ID",
)
TELL_BY_NUMBER = Phrase(
    "不要了就说「1 不要」。告诉它做得怎样：「规则 做到 1」「规则 违反 1」",
    "Not wanted? Say “drop 1”. To tell how it went: “rule kept 1”, “rule broke 1”",
)
NOT_IN_THE_LIST = Phrase(
    "最近的列表里没有这样的第 {number} 条，什么都没改。先看一下：{program} {kind} list",
    "The last list has no such number {number}, so nothing was changed. First see: {program} {kind} list",
)
NOTED = Phrase("记下了。", "Noted.")
NO_RULES = Phrase(
    "没有正在验证的规则。你纠正 agent 的做法，当晚就会成为规则。",
    "No new rule is being checked. A correction of an agent becomes one that night.",
    chat=Phrase(
        "没有正在验证的规则。你纠正 agent 的做法，当晚就会成为规则。已经记住的规矩，问「你记得什么」可以看到。",
        "No new rule is being checked. A correction of an agent becomes one that night. "
        "For those already kept, ask “what do you remember”.",
    ),
)
SETTLED = Phrase(
    "另有 {count} 条已毕业或归档，加 --all 查看。",
    "Add --all for the {count} that have graduated or been archived.",
    chat=Phrase(
        "另有 {count} 条已毕业或归档，说「更多」查看。",
        "Say “more” for the {count} that have graduated or been archived.",
    ),
)
RULES_REVIEWED = Phrase("📏 规则回顾：{count} 条有变化。", "📏 Rules reviewed: {count} changed.")
MOVED = Phrase("{mark} {agent}：「{text}」{why}", "{mark} {agent}: “{text}” is {why}")
WEEK_BY_WEEK = Phrase("每周的纠正（重复的越少越好）", "Corrections by week (the fewer repeats, the better)")
A_WEEK = Phrase("{week} 起：{count} 次，其中重复 {repeats} 次", "From {week}: {count}, of which {repeats} repeated")

# learn

LEARNING_STATUSES = {
    "pending": Phrase("待处理", "pending"),
    "resolved": Phrase("已解决", "resolved"),
    "implemented": Phrase("已实现", "implemented"),
    "promoted": Phrase("已写入指令", "promoted"),
    "promoted_to_skill": Phrase("已做成技能", "made a skill"),
}
SETTLE_BY_NUMBER = Phrase(
    "解决了就说「1 搞定了」。写进 agent 的指令：「经验 提升 1」",
    "Settled? Say “1 done”. To put one in the agent's instructions: “learn promote 1”",
)
NO_LEARNINGS = Phrase("还没有记下纠正、错误或需求。", "No correction, error or wish is on file.")
THE_REST = Phrase(
    "……还有 {count} 条，加 --all 查看",
    "…and {count} more, with --all",
    chat=Phrase("……还有 {count} 条，说「更多」查看", "…and {count} more: say “more”"),
)

# retro

RETRO_TITLE = Phrase("🔍 最近七天的复盘", "🔍 The last seven days")
NO_MISTAKES = Phrase(
    "最近七天没有纠正，也没有值得复盘的错误。",
    "The last seven days hold no correction, and no error worth a retrospective.",
)
LOOKED_BACK = Phrase("复盘了", "Looked back on")
IN_THE_DIARY = Phrase("{text}：{cause}", "{text}: {cause}")
CAUSES = {
    "A": Phrase("当时还不知道", "it did not know yet"),
    "B": Phrase("记着却没做到", "it knew, and forgot"),
    "C": Phrase("加规则没用，要修根源", "no rule will help, so the cause needs mending"),
}

# Offers

AGREE = Phrase("{number} 同意", "{number} Yes")
ADOPT_THESE = Phrase(
    "为了不再犯同样的错，给 {agent} 加上规则吗？", "So that a mistake does not come back, tell {agent} this?"
)
ADOPTED = Phrase(
    "加了 {count} 条规则。看进展：{program} rule list", "Added {count:rule|rules}. To follow them: {program} rule list"
)
PROMOTE_THIS = Phrase(
    "把下面的话写进 {agent} 的 {path} 吗？每轮对话都会读到它。",
    "Write this into {agent}'s {path}, which is in every prompt?",
)
MAKE_A_SKILL = Phrase("把下面的做法做成 {agent} 的技能吗（{path}）？", "Make this a skill of {agent}'s ({path})?")
PROMOTED = Phrase(
    "已把 {id} 写入 {path}，从下一个新对话起生效。",
    "{id} is now in {path}, from the next new conversation on.",
    chat=Phrase("已写入 {path}，从下一个新对话起生效。", "It is now in {path}, from the next new conversation on."),
)
SCHEDULE_THIS = Phrase(
    "你连续三天让 {agent}「{text}」。要改成每天 {at} 自动做吗？每次会用一些 token。",
    "You asked {agent} “{text}” three days running. Have it done daily at {at}? Each time costs tokens.",
)
SCHEDULED = Phrase(
    "已登记并核对：{agent} 每天 {at}「{text}」。", "Registered and found in the list: {agent}, daily at {at}, “{text}”."
)
GOES_TO = Phrase("结果发给 {to}。", "The result goes to {to}.")
GOES_NOWHERE = Phrase(
    "⚠️ 不知道你在 OpenClaw 里的私聊地址，所以结果不会发出。请对 agent 说：把定时任务 {id} 的结果发到这里。",
    "⚠️ Your private chat in OpenClaw is not known, so the result is sent nowhere. Ask the agent to deliver job "
    "{id} to you.",
    chat=Phrase(
        "⚠️ 不知道你在 OpenClaw 里的私聊地址，所以结果不会发出。请对 agent 说：把刚加的定时任务的结果发到这里。",
        "⚠️ Your chat in OpenClaw is not known, so the result goes nowhere. Ask the agent to send it to you.",
    ),
)
HOW_TO_STOP = Phrase(
    "不想要了就让 agent 删掉它，或运行：openclaw cron rm {id}",
    "To stop it, tell the agent, or run: openclaw cron rm {id}",
    chat=Phrase("不想要了，跟 agent 说一声就行。", "To stop it, tell the agent."),
)
