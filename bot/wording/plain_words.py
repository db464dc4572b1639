"""Answers to plain words in a chat."""

from core.wording import Phrase

ONLY_TOKENS = Phrase("只看 token 用量", "Show only the tokens spent")
NO_TOKENS = Phrase("没有记录到 token 用量。", "No tokens were counted.")

HELLO = Phrase(
    "在呢。可以问我「今天干了啥」「还有什么没办完」，或者说「记住……」。",
    'Hello! Ask me "what happened today" or "what is left to do", or say "remember …".',
)
ANY_TIME = Phrase("好的，有事随时叫我。", "All right. I am here when you need me.")
NOT_SAVED = Phrase(
    "这句我没有记下。要记就在前面加上「记住」，想知道我会什么就说「帮助」。",
    'I have not saved that. To keep it, start with "remember". Say "help" to see what I can do.',
)
NOT_SAVED_YET = Phrase(
    "这句我没有记下。要记就回复「记住」，想知道我会什么就说「帮助」。",
    'I have not saved that. To keep it, say "remember that". Say "help" to see what I can do.',
)
REMEMBER_WHAT = Phrase(
    "要记住什么？请连内容一起说，比如「记住 发票都存成 PDF」。",
    'What shall I remember? Say it in one message, such as "remember that invoices go out as PDF".',
)
TAKE_BACK = Phrase("记错了就说「撤销」。", 'Say "undo" to take it back.')

OF_ALL_AGENTS = Phrase(
    "没有叫「{name}」的 agent，下面是所有 agent 的。", 'There is no agent "{name}", so this is for all of them.'
)
KEPT_BY_ANOTHER = Phrase(
    "没有叫「{name}」的 agent，要记的话会记给 {agent}。", 'There is no agent "{name}", so {agent} would keep this.'
)
AGENTS = Phrase("现有的 agent：{known}", "Your agents: {known}")
DID_YOU_MEAN_AGENT = Phrase(
    "你说的是 {known} 吗？是的话换成这个名字再说一遍。", "Did you mean {known}? Then say it again with that name."
)
HOW_TO_SEE_AGENTS = Phrase("问「有哪些 agent」可以看名字。", 'Ask "which agents do I have" for their names.')
IS_A_SETTING = Phrase(
    "发不发、几点发，要在服务器上设置，这里什么都没改。"
    "日记的时间是 .env 里的 CLAWDIARY_PUSH_AT，资讯是 CLAWDIARY_NEWS_REPORT_AT。",
    "Whether and when it is sent is set on the server, so nothing has changed. "
    "In .env the hour is CLAWDIARY_PUSH_AT for the diary, and CLAWDIARY_NEWS_REPORT_AT for the news.",
)
LEFT_ALONE = Phrase("好的，什么都没改，也没有新记什么。", "All right. Nothing was changed, and nothing new was saved.")
TIME_UNCLEAR = Phrase(
    "时间我没有全看懂，请留意下面的日期。可以这样说：「3月5日」「上个月」「1号到3号」。",
    'I could not read all of that time, so mind the date below. Try "March 5", "last month" or "Feb 3 to Feb 5".',
)
REST_NOT_DONE = Phrase(
    "一次只办一件事，「{words}」还没办，请再单独发一次。",
    'One thing at a time: "{words}" was not done. Send it by itself.',
)
REST_NOT_KEPT = Phrase(
    "「{words}」像是另一件事，还没办，请再单独发一次。如果整句都要记，就在「记住」后面加个冒号。",
    '"{words}" seems to be another request, and was not done. Send it by itself. '
    'To keep the whole sentence, put a colon after "remember".',
)

ASK_REMEMBER = Phrase("要记住这条吗？\n- {text}", "Shall I remember this?\n- {text}")
ASK_REMEMBER_BY = Phrase("要让 {agents} 记住这条吗？\n- {text}", "Shall {agents} remember this?\n- {text}")
ASK_EDIT = Phrase("要这样改吗？\n原来：{old}\n改成：{new}", "Change it like this?\nNow: {old}\nNew: {new}")
ASK_DONE = Phrase("把这件事标为办完吗？\n- {text}", "Mark this as done?\n- {text}")
ASK_SHARE = Phrase("让所有 agent 都记住这条吗？\n- {text}", "Share this with every agent?\n- {text}")
ASK_COMMAND = Phrase("要执行这个吗？{about}\n- {text}", "Shall I do this? {about}\n- {text}")

WHICH = {
    "forget": Phrase("要忘掉哪一条？", "Which one shall I forget?"),
    "edit": Phrase(
        "要改哪一条？选中的会改成箭头后面的样子。", "Which one shall I change? It will read as after the arrow."
    ),
    "share": Phrase("要共享哪一条？", "Which one shall I share?"),
    "done": Phrase("哪一件办完了？", "Which one is done?"),
}
PICK = Phrase("回复序号，如「1」。", "Reply with its number, as in “1”.")
PICK_OR_NARROW = Phrase(
    "共 {count} 条。回复序号，如「1」，或者多说几个字。",
    "{count} match. Reply with a number, as in “1”, or give more words.",
)
NAME_IT = Phrase(
    "是哪一条？请带上它里面的几个字，比如「忘掉发票那条」「把 3000 改成 8080」。",
    'Which one? Give a few of its words, such as "forget the invoice one" or "change 3000 to 8080".',
)
NO_MEMORY = Phrase(
    "没找到和「{words}」有关的记忆，什么都没改。问「你记得什么」可以看全部。",
    'I found no memory about "{words}", so nothing has changed. Ask "what do you remember" to see them all.',
)
NO_TASK = Phrase(
    "没办完的事里没有「{words}」。说「待办」可以看全部。",
    'Nothing that is open matches "{words}". Say "todo" to see them all.',
)
INTO_WHAT = Phrase(
    "要改成什么？请说「把……改成……」，写上要换掉的字和新的字。\n- {text}",
    'What should it say? Send "change … to …" with the old words and the new.\n- {text}',
)
