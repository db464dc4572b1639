"""What `list`, `edit` and `share` say."""

from core.wording import Phrase

LIST = Phrase("看都记着什么", "See what is remembered")
EDIT = Phrase("改写一条记忆", "Reword a memory")
SHARE = Phrase("把一条记忆给所有 agent", "Give a memory to every agent")
ONLY_WITH = Phrase("只看含这些字的，或这个标题下的", "Only those with these words, or under this heading")
AN_ENTRY = Phrase(
    "记忆 # 后面的编号，或它里面的几个字（有空格就加引号）", "The memory's id after #, or a few of its words in quotes"
)
FIRST_SHOWN = Phrase("从第几条开始显示", "The number of the first one to show")
NEW_WORDS = Phrase("新的说法，完整的一句", "The whole new wording")

TITLE = Phrase("🧠 一共记着 {count} 条", "🧠 {count:memory|memories}")
TITLE_WITH = Phrase("🧠 和「{words}」有关的有 {count} 条", "🧠 {count:memory|memories} about “{words}”")
NOTHING_YET = Phrase(
    "还没有记住任何事。每晚会自动整理，也可以直接说：{program} remember 要记的话",
    "Nothing is remembered yet. Memories are added each night, or at once by: {program} remember TEXT",
    chat=Phrase(
        "还没有记住任何事。每晚会自动整理，也可以直接说「记住……」。",
        "Nothing is remembered yet. Memories are added each night, or at once if you say “remember …”.",
    ),
)
NOTHING_WITH = Phrase(
    "记忆里没有「{words}」。连对话一起找：{program} search {words}",
    "No memory has “{words}”. To look in conversations too: {program} search {words}",
)
PLACE = Phrase("【{name}】{count} 条", "■ {name}: {count}")
EVERY_AGENT = Phrase("所有 agent 共享", "Shared by all agents")
HEADING = Phrase("▸ {title}", "▸ {title}")
NO_HEADING = Phrase("其他", "Other")
EARLIER = Phrase("……更早的还有 {count} 条", "…and {count} earlier")
BY_HAND = Phrase("你或 agent 自己写的 {count} 条：", "{count} written by you or the agent:")
CHAPTER = Phrase("{title}（{count} 条）", "{title} ({count})")
MORE_CHAPTERS = Phrase("……还有 {count} 节", "…and {count:more section|more sections}")
SAVED = Phrase("【agent 写进自己文件里的】{count} 条", "■ Saved by agents in their own files: {count}")
SAVED_IN = Phrase("{text}（{agent} · {file}）", "{text} ({agent} · {file})")
SECRETS = Phrase(
    "🔒 另有 {count} 行含密码或密钥，没有显示。清理：{program} cleanup",
    "🔒 Not shown: {count:line|lines} with a password or key. To clear them: {program} cleanup",
    chat=Phrase(
        "🔒 另有 {count} 行含密码或密钥，没有显示。要删掉就说「清理一下」",
        "🔒 Not shown: {count:line|lines} with a password or key. To clear them, say “cleanup”",
    ),
)
SEE_MORE = Phrase(
    "看某一节或某件事：{program} list 关键词\n看全部：{program} list --all",
    "One section or subject: {program} list WORDS\nEverything: {program} list --all",
)
HOW_TO_CHANGE = Phrase(
    "改写：{program} edit {id} 新的说法\n删掉用 forget，给所有 agent 用 share。",
    "Reword one: {program} edit {id} NEW WORDS\nforget deletes one, and share gives it to every agent.",
)

EDIT_LENGTH = Phrase(
    "新的说法应该是 1 到 {limit} 个字符，写在编号后面：{program} edit 编号 新的说法。要删掉这条请用 forget。",
    "Give the new wording after the id, in 1 to {limit} characters: {program} edit ID TEXT. To delete it, use forget.",
)
TELL_THE_AGENT = Phrase(
    "这条是 {agent} 自己写进 {file} 的，没有改动。请直接跟它说新的说法。",
    "{agent} wrote that into {file} itself, so it was not changed. Tell it the new wording.",
)
EDITED = Phrase("已改成：{text}", "It now says: {text}")
PARTLY_EDITED = Phrase("还没能全部改成：{text}", "Not changed everywhere yet: {text}")
UNCHANGED = Phrase("本来就是这么写的，没有改动：{text}", "It says that already: {text}")
WAS = Phrase("原来是：{text}", "It was: {text}")
ASK_EDIT_ONE = Phrase("要这样改吗？\n原来：{old}\n改成：{text}", "Change it like this?\nNow: {old}\nNew: {text}")
SEE_MORE_IN_CHAT = Phrase("说「更多」逐条看", "Say “more” to go through them all")
WHOLE_SENTENCE = Phrase(
    "不确定要换掉哪几个字，没有改动。请回复「这条改成…」，写上完整的一句。\n- {text}",
    "I cannot tell which words to replace, so nothing changed. Reply “that should be …” with the whole sentence.\n"
    "- {text}",
)
ASK_EDIT = Phrase(
    "「{old}」出现在 {count} 个地方，都改成「{text}」吗？", "“{old}” stands in {count} places. Change each to “{text}”?"
)

SHARED = Phrase("所有 agent 都会记得：{text}", "Every agent will remember: {text}")
SHARED_BEFORE = Phrase("已经是所有 agent 共享的了：{text}", "Every agent has that already: {text}")
