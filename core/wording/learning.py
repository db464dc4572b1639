"""What clawdiary writes into the rules, the learnings and retrospectives. Released wordings are recognised for good."""

from core.wording import Phrase

# Rules

RULES_TITLE = Phrase("规则", "Rules")
RULE = Phrase("规则：{text}", "Rule: {text}")
CORRECTED = Phrase("主人纠正了 {agent}", "the owner corrected {agent}")
DICTATED = Phrase("主人定的", "set by the owner")
FROM_RETROSPECTIVE = Phrase("{day} 的复盘", "the retrospective of {day}")
UNBROKEN = Phrase("一直没有违反，已毕业，留在长期记忆里", "unbroken, and so graduated to long-term memory")
LEFT_MEMORY = Phrase("长期记忆里已经删掉，已归档", "gone from long-term memory, and so archived")
NEVER_KEPT = Phrase("你没有确认过，已归档", "never confirmed by you, and so archived")
SUPERSEDED = Phrase("和更新的规则矛盾，已归档", "contradicted by a newer rule, and so archived")
IDLE = Phrase("两个月没有用到，已归档", "without evidence for two months, and so archived")

# Learnings

WHERE = Phrase("{agent} 的会话 {session}", "{agent}, session {session}")
FOLLOW_THE_RULE = Phrase("照此去做；进展见 evolution/rules.md。", "Do as it says; evolution/rules.md tracks it.")
GO_BY_THIS = Phrase("以这条为准。", "Go by this from now on.")
NO_FIX_YET = Phrase("还没有找到办法。", "No fix has been seen yet.")
NO_PLAN_YET = Phrase("待定。", "To be decided.")
WORKED = Phrase("{failed} 不行时，改用 {fix}", "Where {failed} fails, use {fix}")

# Promotion

LEARNT = Phrase("学到的", "Learned")
OWNER_SAYS = Phrase("主人说：「{text}」", "The owner says: “{text}”")
USE_WHEN_IT_FAILS = Phrase("遇到这种情况时使用：{summary}", "Use when {summary}")
USE_WHEN_IT_APPLIES = Phrase("做相关的事之前使用：{summary}", "Use before work that this bears on: {summary}")
WHEN = Phrase("何时使用", "When")
STEPS = Phrase("怎么做", "What to do")
BACKGROUND = Phrase("来源", "Source")
PROMOTED_ALREADY = Phrase("{id} 已经提升过了，没有再改。", "{id} has been promoted already, so nothing was changed.")
NO_ROOM = Phrase(
    "{path} 再加就超过 {cap} 个字符，OpenClaw 会略去它的中段，所以没有改。请先删掉一些内容。",
    "{path} would pass {cap} characters, and OpenClaw would leave out its middle. Shorten it first.",
)
SKILL_EXISTS = Phrase(
    "{path} 已经存在，没有覆盖。请换一个名字。", "{path} exists, and was left alone. Give the skill another name."
)
HOLDS_SECRET = Phrase(
    "{id} 里像是有密钥或密码。请先从那一条里删掉它。",
    "{id} seems to hold a key or password. Take that out of it first.",
)

# Retrospectives

RETROSPECTIVE = Phrase("{day} 复盘", "Retrospective of {day}")
AS_ASKED = Phrase("{agent}：主人要求复盘", "{agent}: the owner asked for it")
AS_IT_RECURRED = Phrase("{agent}：同类错误出现了两次以上", "{agent}: one kind of error has happened twice or more")
BROKE = Phrase("没做到「{text}」，共 {count} 次", "Fell short of “{text}” {count:time|times}")
FAILED = Phrase("{text}，共 {count} 次", "{text}, {count:time|times}")
EVIDENCE = Phrase("发生在：{places}", "When: {places}")
CAUSES = {
    "A": Phrase("归因 A（不知道）：{grounds}", "Cause A (did not know): {grounds}"),
    "B": Phrase("归因 B（知道但忘了）：{grounds}", "Cause B (knew but forgot): {grounds}"),
    "C": Phrase("归因 C（流程问题）：{grounds}", "Cause C (a flaw in the process): {grounds}"),
}
NOT_HELD = Phrase("{at} 时记忆里还没有这一条", "on {at}, memory did not hold it yet")
HELD = Phrase("{at} 时 {path} 里已经写着", "on {at}, {path} already said so")
HELD_UNSEEN = Phrase(
    "{at} 时 {path} 里已经写着；装上插件（clawdiary connect）才会自动提醒",
    "on {at}, {path} already said so; the plugin (clawdiary connect) would bring it up",
)
HELD_IN_VAIN = Phrase("{path} 里写着，还是发生了 {count} 次", "{path} said so, and still it happened {count} times")
NEVER_MENDED = Phrase(
    "没有哪次调用解决过它，多半是环境、权限或配置的问题",
    "no call has fixed it, so suspect the environment, access or settings",
)
PROPOSED = Phrase("建议的规则：{rule}", "Proposed rule: {rule}")
NO_RULE = Phrase("没有新的、可以检查的规则。", "There is no new rule that could be checked.")
CHANGE_THE_MECHANISM = Phrase(
    "再加规则没有用。请让 agent 修好根源，或改掉产生它的脚本、模板或定时任务。",
    "Another rule would not help. Have the agent mend the cause, or change the script, template or job behind it.",
)
RUN_INSTEAD = Phrase("不要运行 {failed}，改用 {fix}", "Never run {failed}; use {fix}")
BEFORE_ACTING = Phrase("回复之前先核对：{checks}", "Before you reply, check: {checks}")
BEFORE_SENDING_THAT = Phrase(
    "提到「{topic}」时，回复之前先核对：{checks}", "Where “{topic}” comes up, check before you reply: {checks}"
)
AND = Phrase("，", ", ")
CHECKS = {
    "table": Phrase("不用表格", "no tables"),
    "emoji": Phrase("不用表情", "no emoji"),
    "characters": Phrase("不超过 {value} 字", "at most {value} characters"),
    "words": Phrase("不超过 {value} 个词", "at most {value} words"),
    "phrase": Phrase("不要说「{value}」", "never say “{value}”"),
    "command": Phrase("不要运行 `{value}`", "never run `{value}`"),
}
PROTOCOL = Phrase(
    """\
# 复盘流程

同类错误出现两次，或主人说「复盘」时才用。clawdiary 每晚照此自动做，结果在 evolution/retrospectives/。

1. **收集**：当前对话，加上最近七天的 .learnings/ 和 evolution/rules.md。
2. **找规律**：看不同对话里反复出现的是什么，写出时间和会话。
3. **归因**，看出错那一刻记忆里有没有：
   - A 不知道：当时没有。把它记下来。
   - B 知道但忘了：当时已经有。把它改成动手前的一步核对。
   - C 流程问题：记着也没用，或者从没修好过。改脚本、模板或定时任务，不要加规则。
4. **提规则**：最多三条，每条都具体、做得到、能检查。主人同意才算数。
5. **记录**：写上日期和原因。

规则从 🟡 pending 开始，连续遵守三次成为 🔴 active，再 30 天不违反就 ✅ graduated，过时了是 📦 archived。
状态由 clawdiary 按证据更新，不要自己改。
""",
    """\
# Retrospectives

For when one kind of error has happened twice, or the owner asks. clawdiary does this each night, and records it in
evolution/retrospectives/.

1. **Gather** this conversation, and seven days of .learnings/ and evolution/rules.md.
2. **Find the pattern** across conversations, with times and sessions.
3. **Attribute it**, by what memory held at that moment:
   - A, did not know: it was not there. Write it down.
   - B, knew but forgot: it was there. Turn it into a check to make before acting.
   - C, a flaw in the process: knowing did not help, or nothing ever fixed it. Change the script, template or job, and
     add no rule.
4. **Propose** at most three rules, each specific, practical and checkable. They count once the owner agrees.
5. **Record** them, with the date and the reason.

A rule starts as 🟡 pending. It is 🔴 active after three compliances in a row, ✅ graduated after 30 more days
unbroken, and 📦 archived when obsolete. clawdiary moves it on evidence, so leave its status alone.
""",
)

# Commands

WHICH_RULE = Phrase(
    "有 {count} 条规则符合「{query}」。请用 {program} rule list 里的编号；几个 agent 都有时，再加 --agent。",
    '{count:rule matches|rules match} "{query}". Give an id from {program} rule list, with --agent if several have it.',
    chat=Phrase(
        "有 {count} 条规则符合「{query}」。先看 {program} rule list，再用序号。",
        '{count:rule matches|rules match} "{query}". See {program} rule list, and give its number.',
    ),
)
BY_THE_OWNER = Phrase("主人记给 {agent} 的。", "Filed for {agent} by the owner.")
BY_THE_AGENT = Phrase("{agent} 自己记的，不是主人的话。", "Filed by the agent {agent}, and not the owner's words.")
NO_SUCH_LEARNING = Phrase(
    "没有 {id} 这一条。用 learn list 命令查看编号。",
    "There is no {id}. The learn list command gives the ids.",
    chat=Phrase(
        "没有 {id} 这一条。先看 /memory learn list，再用序号。",
        "There is no {id}. See /memory learn list, and give its number.",
    ),
)
WHOSE = Phrase("{agents} 都有 {id}。请加上 --agent。", "Each of {agents} has a {id}. Add --agent.")
CHANGED_SINCE = Phrase(
    "{id} 在你看过之后被改过，没有写入。请用 {program} learn promote 或 learn skill 重新提议。",
    "{id} has changed since you saw it, so nothing was written. Propose it again with {program} learn promote or "
    "skill.",
)
