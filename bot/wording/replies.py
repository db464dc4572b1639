"""What `run`, `undo`, `remember`, `forget`, `review` and `demo` report."""

from core.memory.long_term import CompanionReason
from core.wording import Phrase

WEEKDAYS = [
    Phrase(f"周{zh}", en)
    for zh, en in zip("一二三四五六日", ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"), strict=True)
]

AGENT = Phrase("【{agent}】", "■ {agent}")
AND_MORE = Phrase("……还有 {count} 条", "…and {count} more")

# run

RAN = Phrase("整理了 {days}", "Went through {days}")
WOULD_RUN = Phrase("试运行 {days}，没有写入任何内容", "Dry run for {days}; nothing was written")
RANGE = Phrase("{first} 至 {last}", "{first} to {last}")
AGENT_OK = Phrase("{agent}：新记住 {count} 条", "{agent}: {count:new memory|new memories}")
AGENT_QUIET = Phrase("{agent}：没有对话", "{agent}: no conversations")
ALL_QUIET = Phrase("这几天没有对话。", "There were no conversations.")
AGENT_FAILED = Phrase("⚠️ {agent}：没有完成", "⚠️ {agent}: did not finish")
ALSO_SHARED = Phrase("（同时写入共享记忆）", " (shared with all agents too)")
DETOURS = {
    CompanionReason.GUARDED: Phrase(
        "MEMORY.md 受 OpenClaw 保护，不能从外部修改，所以写在 {path}。",
        "OpenClaw guards MEMORY.md against outside edits, so these are in {path}.",
    ),
    CompanionReason.FULL: Phrase(
        "MEMORY.md 已满，放不下的写在 {path}。cleanup 命令可以腾出地方。",
        "MEMORY.md is full, so the rest are in {path}. The cleanup command makes room.",
    ),
    CompanionReason.CONFLICTED: Phrase(
        "MEMORY.md 里有没解决的 git 冲突，没有改动它，新内容写在 {path}。",
        "MEMORY.md holds an unresolved git conflict, so these are in {path}.",
    ),
    CompanionReason.UNFIT: Phrase(
        "MEMORY.md 不是 UTF-8、太大或读不了，没有改动它，新内容写在 {path}。用 clawdiary doctor 查看。",
        "MEMORY.md is not UTF-8, too large or unreadable, so these are in {path}. See clawdiary doctor.",
    ),
}
STAY_UNDONE = Phrase(
    "撤销过的 {count} 行没有写回。想恢复请加上 --redo。",
    "{count:undone line stays|undone lines stay} out. Add --redo to bring them back.",
    chat=Phrase("撤销过的 {count} 行没有写回。", "{count:undone line stays|undone lines stay} out."),
)
CHANGED = Phrase("改动了 {count} 个文件：", "Changed {count:file|files}:")
UNCHANGED = Phrase("没有文件需要改动。", "No file needed a change.")
NEXT = Phrase(
    "看日记：{program} day {day}",
    "Read the diary: {program} day {day}",
    chat=Phrase("看日记就说「日记 {day}」", "To read the diary, say “day {day}”"),
)
TAKE_BACK = Phrase(
    "撤销：{program} undo {id}",
    "Take it back: {program} undo {id}",
    chat=Phrase("想改回去就说「历史」，再选 {id} 号", "To take it back, say “history” and pick number {id}"),
)

# undo and history

NOTHING_TO_UNDO = Phrase("没有可以撤销的改动。", "There is nothing to undo.")
OPERATION = Phrase("{id} 号：{at} 的 {command}", "no. {id}: {command} at {at}")
OVER_DAYS = Phrase("{operation}（{days}）", "{operation} ({days})")
OPERATION_IN_CHAT = Phrase("{at} 的「{what}」", "{what} ({at})")
WHAT_WAS_DONE = {
    "remember": Phrase("记住", "the new memory"),
    "forget": Phrase("忘掉", "the removal"),
    "edit": Phrase("修改记忆", "the correction"),
    "share": Phrase("共享", "the sharing"),
    "done": Phrase("标为办完", "the done mark"),
    "cleanup": Phrase("清理", "the clean-up"),
    "review": Phrase("回答问题", "your answer"),
    "run": Phrase("写日记", "the diary and what it kept"),
    "retro": Phrase("写复盘", "the look back at mistakes"),
    "archive": Phrase("归档旧日志", "the archiving of old logs"),
    "rules": Phrase("检查规则", "the check of the rules"),
    "rule": Phrase("修改规则", "the change to a rule"),
    "learn": Phrase("记经验", "the change to a lesson"),
    "init": Phrase("初始设置", "the set-up"),
}
SOME_CHANGE = Phrase("更新笔记", "the change to the notes")
ASK_UNDO = Phrase("要撤销 {operation}吗？", "Undo {operation}?")
WILL_GO = Phrase("会去掉：", "This will go:")
WILL_RETURN = Phrase("会恢复：", "This will come back:")
WILL_BE_ASKED = Phrase("可以重新回答：", "You can answer this again:")
UNDID = Phrase("已撤销 {operation}", "Undid {operation}")
NOT_UNDONE = Phrase("还没有撤销 {operation}。", "Not undone yet: {operation}.")
STILL_THERE = Phrase("请它删掉这几行：", "Ask it to delete these lines:")
REDO_HINT = Phrase(
    "撤销的内容不会自己回来。想恢复：{program} run --redo",
    "It stays undone. To bring it back: {program} run --redo",
    chat=Phrase(
        "撤销的内容不会自己回来。撤错了就说「恢复」。", "It stays undone. If that was a mistake, say “bring it back”."
    ),
)
REOPENED = Phrase("已撤销刚才的回答，可以重新回答。", "Your answer is taken back, and you can answer again.")
ASK_BRING_BACK = Phrase("要把刚才撤销的重新记住吗？", "Remember this again?")
ASK_REDO = Phrase("要恢复 {operation}吗？", "Bring back {operation}?")
NO_REDO = Phrase(
    "{operation}已经撤销，这一步不能再撤回。还想要的话，请照原来的再说一遍。",
    "I undid {operation}, and cannot reverse that. If you still want it, ask for it again as you did before.",
)
HISTORY = Phrase(
    "可以撤销的改动（{program} undo 编号）：",
    "Changes that can be undone ({program} undo ID):",
    chat=Phrase("可以撤销的改动（说「撤销」加编号）：", "Changes that can be undone (say “undo” and the number):"),
)

# remember and forget

REMEMBERED_BY = Phrase("{agent} 记住了：", "{agent} will remember:")
KNOWN_BY = Phrase("{agent} 早已记过：", "{agent} knows that already:")
REMEMBER_LENGTH = Phrase(
    "要记的话应该是 1 到 {limit} 个字符。长的请拆成几条，细节可以加 --under 存进分类，长文用 {program} note vault。",
    "Give 1 to {limit} characters to remember. Split anything longer, file detail with --under, or keep a long text "
    "with {program} note vault.",
)
A_SECRET = Phrase("一行含密码或密钥的内容", "a line with a password or key")
SECRET_IS_GONE_FOR_GOOD = Phrase(
    "clawdiary 不保存密码，所以删掉之后不能撤销。", "clawdiary stores no secrets, so this cannot be undone."
)
IS_THIS_YOU = Phrase(
    "这是你吗？{who} 发了 {count} 条消息，都被当作访客的，没有整理。",
    "Is this you? {count:message|messages} from {who} counted as a guest's and went unread.",
)
SENDER = Phrase("{channel} 上的 {sender}", "{sender} on {channel}")
IF_IT_IS_YOU = Phrase(
    "如果是，以后这个号的话就算你的，之前的也会补上。", "If so, this sender's words count as yours, past ones too."
)
THAT_IS_ME = Phrase("{number} 是我", "{number} It's me")
NOT_ME = Phrase("{number} 不是", "{number} Not me")
IT_IS_YOU = Phrase(
    "好，{sender} 就是你。之前的对话已经重新整理，新记了 {count} 条。",
    "{sender} now counts as you. Its past days were read again, and gave {count:new memory|new memories}.",
)
NO_SUCH_ENTRY = Phrase(
    "长期记忆里没有「{query}」。请用那条记忆里连着的几个字，或它在列表里的编号。",
    'Long-term memory has no "{query}". Give a few words in a row from the memory, or its number in a list.',
)
WHICH_ENTRY = Phrase(
    "有 {count} 条符合。请用 {program} {command} 编号 指定一条：",
    "{count} memories match. Name one with {program} {command} ID:",
)
SHARED = Phrase("共享记忆", "shared memory")
ASK_FORGET = Phrase(
    "要让 {agents} 忘掉这条吗？摘要和共享记忆里的副本也会删掉。\n- {text}",
    "Remove this from {agents}? Its copies in summaries and shared memory go too.\n- {text}",
)
IN_ALL_THESE = Phrase("\n注意，这几处的同一句话都会删掉：", "\nThe same words go from each of these places:")
WITH_LINES_UNDER = Phrase("（连同它下面的 {count} 行）", " (with {count:line|lines} under it)")
FORGOT = Phrase("已忘掉：{text}", "Forgotten: {text}")
STILL_WITH_AGENT = Phrase(
    "{agent} 自己还把它写在 {file} 里，请直接让它删掉。",
    "{agent} also wrote it into {file} itself. Tell it to take that out.",
)
PARTLY_FORGOT = Phrase("还没能完全忘掉：{text}", "Not wholly forgotten yet: {text}")

# Proposals

YES = Phrase("确认", "Confirm")
NO = Phrase("取消", "Cancel")
HOW_TO_ANSWER = Phrase(
    "确认：{program} confirm {id}\n取消：{program} reject {id}\n24 小时内有效。",
    "To confirm: {program} confirm {id}\nTo cancel: {program} reject {id}\nThis expires in 24 hours.",
)
SAY_THE_NEW_WORDS = Phrase("应该怎么说？回复「这条改成…」。", "What should it say? Reply “that should be …”.")
REJECTED = Phrase("已取消，没有任何改动。", "Cancelled; nothing was changed.")

# review

SEE_REVIEW = Phrase(
    "有几条拿不准，等你决定：{program} review",
    "Some items wait for your decision: {program} review",
    chat=Phrase("有几条拿不准，等你决定，说「待定」查看", "Some items wait for your decision; say “review”"),
)
YOUR_CALL = Phrase("❓ 这些要记吗？", "❓ Keep these?")
FOR_YOU_TO_DECIDE = Phrase("❓ 请你决定", "❓ For you to decide")
CLEANUP_WAITS = Phrase(
    "清理报告还有 {count} 项没答复：{program} cleanup --step {id}",
    "A clean-up has {count:open finding|open findings}: {program} cleanup --step {id}",
)
NOTHING_WAITING = Phrase("没有等你决定的事。", "Nothing waits for your decision.")
ENOUGH_TODAY = Phrase(
    "今天的 {count} 个问题问完了，其余的明天再问。", "That was today's {count} questions. The rest can wait."
)
QUESTION = Phrase("「{text}」", "“{text}”")
QUOTED_WORDS = Phrase("你引用的", "what you quoted")
SAID_ANEW = Phrase("删掉过，你又说了一遍", "it was deleted, and you said it again")
AGENTS_WORDS = Phrase("agent 说的", "the agent's words")
AS_THE_AGENT_PUT_IT = Phrase("agent 复述你的话", "as the agent put it")
CONTRADICTS = Phrase("和已记的「{old}」矛盾，改用新的吗？", "This contradicts “{old}”. Replace that?")
KEEP = Phrase("{number} 记住", "{number} Keep")
DROP = Phrase("{number} 不要", "{number} Drop")
NEW_STANDS = Phrase("{number} 用新的", "{number} New")
OLD_STANDS = Phrase("{number} 用旧的", "{number} Old")
BOTH_STAND = Phrase("{number} 都留着", "{number} Both")
HOW_TO_DECIDE = Phrase(
    "要记：{program} confirm {id}（不记就换成 reject）", "To keep: {program} confirm {id} (or reject)"
)
HOW_TO_AGREE = Phrase(
    "同意：{program} confirm {id}（不同意就换成 reject）", "For yes: {program} confirm {id} (or reject)"
)
HOW_TO_KEEP_BOTH = Phrase("；新旧都留着就加 --both", "; --both keeps old and new")
FOR_EXAMPLE = Phrase("如第 {number} 条，{how}", "Example for {number}. {how}")
DROPPED = Phrase("好，不记，也不会再问：{text}", "Dropped, and not asked about again: {text}")
ARCHIVED = Phrase("已移到归档：{text}", "Moved to the archive: {text}")

# demo

DEMO_FILES = Phrase(
    "以上的对话是虚构的，你自己的 OpenClaw 没有被读取或改动。文件在 {folder}，看完可以删掉：",
    "These conversations are invented; your own OpenClaw was neither read nor changed. The files are in {folder}, "
    "which you can delete:",
)
DEMO_NEXT = Phrase(
    "下一步：clawdiary init 带你完成设置，并给你看自己的第一篇日记。",
    "Next: clawdiary init leads you through the set-up, and shows you your own first diary.",
)
