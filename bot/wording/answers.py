"""How to answer a list in a chat, and what is said to such an answer."""

from core.store.choices import Act
from core.wording import Phrase

# Under a list

YES_OR_NO = Phrase("回复「确认」或「取消」。", "Reply “confirm” or “cancel”.")
KEEP_OR_NOT = Phrase("回复「{number} 要」或「{number} 不要」", "Reply “keep {number}” or “drop {number}”")
AGREE_OR_NOT = Phrase("回复「{number} 是」或「{number} 不」", "Reply “{number} yes” or “{number} no”")
OR_ALL = Phrase("，也可以「都要」「都不要」", ", or “keep all”, “drop all”")
OR_BOTH = Phrase("；新旧都留着就说「{number} 都留」", "; “{number} both” keeps old and new")
HOW_TO_CLOSE = Phrase("办完了就说「{number} 搞定了」", "Settled? Say “{number} done”")
HOW_TO_CHANGE = Phrase(
    "不对就说「忘掉 {number}」或「{number} 改成…」", "Wrong? Say “forget {number}” or “{number} should be …”"
)
HOW_TO_OPEN = Phrase("看前后文就说「打开 {number}」", "To read around one, say “open {number}”")
HOW_TO_SEE_MORE = Phrase("还有 {count} 条，说「更多」接着看", "Say “more” for the other {count}")
HOW_TO_READ_ON = Phrase("说「更多」看下一段", "Say “more” to read on")
WHY_WHICH = Phrase(
    "是哪一条？先问「你记得什么」，再说「为什么 2」这样的序号。",
    "Which one? Ask “what do you remember”, then give its number, as in “why 2”.",
)
HOW_TO_SEE_ALL = Phrase("说「更多」看全部", "Say “more” to see all")
HOW_TO_SEE_DETAILS = Phrase("说「更多」看详情", "Say “more” for the details")
HOW_TO_UNDO = Phrase("想改回去就说「撤销」", "To take it back, say “undo”")
HOW_TO_RETRY = Phrase("回复「确认」再试一次。", "Reply “confirm” to try again.")
WHICH = Phrase(
    "有 {count} 条符合，是哪一条？回复序号，如「1」。", "{count} match. Which one? Reply with its number, as in “1”."
)
AGENT_ASKS = Phrase("agent 提议删除「{text}」，同意吗？", "An agent proposes to delete “{text}”. Agreed?")
CLEANUP_WAITS = Phrase(
    "清理报告还有 {count} 项没答复，可以说「逐条看」。",
    "A clean-up has {count:open finding|open findings}. Say “one by one”.",
)
CLEANUP = Phrase(
    "回复「全部确认」「逐条看」或「全部忽略」，也可以挑着说，如{example}。\n移走的仍然搜得到，也可以撤销。",
    "Reply “confirm all”, “one by one” or “dismiss all”, or pick some, as in {example}.\n"
    "What leaves stays searchable, and you can undo it.",
)
ONE_FINDING = Phrase(
    "回复「确认」「跳过」，或「忽略」（以后不再提）。", "Reply “confirm”, “skip”, or “dismiss” for good."
)
A_OR_B = Phrase(
    "说不准哪条有效，请你选：「{number} 留 A」「{number} 留 B」或「{number} 都留」。",
    "Which holds is yours to say: “{number} A”, “{number} B” or “{number} both”.",
)

# To an answer

LINE = Phrase("{number}. {text}", "{number}. {text}")
NUMBER = Phrase("第 {number} 条", "Number {number}")
ALREADY = Phrase("已经处理过了，没有再改动。", "That is settled already; nothing was done again.")
NOT_OPEN = Phrase(
    "这件事已经不在待办里，不会再提醒你。", "That is no longer on the to-do list, and will not come up again."
)
EXPIRED = Phrase("这个问题已经过期，没有改动。", "That question has expired; nothing was changed.")
GONE = Phrase("长期记忆里现在没有这一条，没有改动。", "Long-term memory does not hold that now; nothing was changed.")
NO_LIST = Phrase(
    "现在没有可以按序号回答的列表。先看一个，比如：{program} today",
    "There is no list to answer by number. Ask for one first, such as: {program} today",
    chat=Phrase(
        "现在没有可以按序号回答的列表。先看一个，比如说「今天」「待办」或「你记得什么」。",
        "There is no list to answer by number. Ask for one first: “today”, “todo” or “what do you remember”.",
    ),
)
NOT_LISTED = Phrase(
    "最近的列表里没有第 {number} 条，所以什么都没改。",
    "The last list has no number {number}, so nothing was changed.",
)
EARLIER_LIST = Phrase(
    "刚才那份没有序号，所以什么都没改。更早的列表里是下面这些，没错的话请再发一遍。",
    "What I last showed has no numbers, so nothing was changed. If you mean this from the list before, send it again.",
)
NEWER_LIST = Phrase(
    "刚刚来了一个新列表，怕对错号，所以什么都没改。现在的序号是下面这些，没错的话请再发一遍。",
    "A newer list has just come, so nothing was changed. If you mean these, send it again.",
)
UNCLEAR = Phrase("没看明白要怎么办，所以什么都没改。", "I did not follow, so nothing was changed.")
WHAT_TO_DO = Phrase("还没有改动。这条要怎么办？", "Nothing is changed yet. What would you like me to do with it?")
LEFT = Phrase("好，这条保持原样。", "All right, that stays as it is.")
NOT_CLOSED = Phrase(
    "好，这条不动。要是刚才标错了，就说「撤销」。", "Left as it is. If you marked it done by mistake, say “undo”."
)
REST_IS_LEFT = Phrase("其余的没有改动。", "The others are not changed.")
CAN_SAY = Phrase("可以说：{ways}", "You can say: {ways}")
ONLY_BY_NUMBER = Phrase("这条要单独回答，没有算在里面。", "This one needs an answer of its own, and was left out.")
NONE_OF_THAT_KIND = Phrase(
    "最近的列表里没有可以这样一起回答的，什么都没改。",
    "Nothing in the last list takes that answer, so nothing was changed.",
)
NOTHING_ASKED = Phrase("刚才没有要你确认的事，什么都没改。", "Nothing was just asked, so nothing was changed.")
NEEDS_A_NUMBER = Phrase(
    "什么都没改。回答列表里的问题，请带上序号。",
    "Nothing was changed. To answer a question of the list, give its number.",
)
ASKED_LONG_AGO = Phrase(
    "这个问题隔得有点久了，还没有改动，请再看一眼：",
    "I asked that a while ago, so nothing is changed yet. Here it is again:",
)
STILL_ASKED = Phrase("这件事还没有办，在等你回答：", "I have not done this yet. It still waits for your answer:")
KEEP_THIS_INSTEAD = Phrase("这条不记，改记「{text}」，对吗？", "Drop that, and remember “{text}” in its place?")
WAYS = {
    Act.YES: Phrase("「{number} 要」", "“{number} yes”"),
    Act.KEEP_A: Phrase("「{number} 留 A」", "“{number} A”"),
    Act.KEEP_B: Phrase("「{number} 留 B」", "“{number} B”"),
    Act.BOTH: Phrase("「{number} 都留」", "“{number} both”"),
    Act.DONE: Phrase("「{number} 搞定了」", "“{number} done”"),
    Act.NO: Phrase("「{number} 不要」", "“{number} no”"),
    Act.FORGET: Phrase("「忘掉 {number}」", "“forget {number}”"),
    Act.EDIT: Phrase("「{number} 改成…」", "“{number} should be …”"),
    Act.WHY: Phrase("「为什么 {number}」", "“why {number}”"),
    Act.OPEN: Phrase("「打开 {number}」", "“open {number}”"),
    Act.UNDO: Phrase("「撤销 {number}」", "“undo {number}”"),
}
