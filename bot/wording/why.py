"""What `why` says."""

from core.store.items import Verdict
from core.wording import Phrase

NO_SUCH_ITEM = Phrase(
    "没有找到「{query}」。请用那句话里连着的几个字，或它 # 后面的编号。",
    'Found no "{query}". Give a few words in a row from the item, or its id after #.',
)
OWNER = Phrase("主人", "the owner")
OWNER_WITH_ID = Phrase("主人（{id}）", "the owner ({id})")
SAID = Phrase(
    "{time}，{owner}对 {agent} 说的（会话 {session}）", "Said by {owner} to {agent} on {time}, in session {session}"
)
REWORDED = Phrase(
    "模型改写自「{pointer}」；{time}，{owner}对 {agent} 说的（会话 {session}）",
    "Reworded by the model from “{pointer}”, which {owner} told {agent} on {time}, in session {session}",
)
POINTED = Phrase(
    "{agent} 说的；{time}，{owner}回答「{pointer}」（会话 {session}）",
    "Said by {agent}; {owner} answered “{pointer}” on {time}, in session {session}",
)
DICTATED = Phrase("{time}，{owner}用 remember 让 {agent} 记的", "Given to {agent} by {owner} with remember on {time}")
LEARNT = Phrase(
    "{time}，{agent} 自己试出来的（会话 {session}）", "Found out by {agent} on {time}, in session {session}"
)
RESTATED = Phrase(
    "{time}，{owner}对 {agent} 说「{pointer}」，这一条是 {agent} 的复述（会话 {session}）",
    "{owner} told {agent} “{pointer}” on {time}, in session {session}; the wording is {agent}'s",
)
QUOTED = Phrase(
    "{time}，{owner}引用了它，对 {agent} 说「{pointer}」（会话 {session}）",
    "{owner} quoted it on {time}, and told {agent} “{pointer}”, in session {session}",
)
FROM_INBOX = Phrase("{time}，{pointer} 写在 {agent} 的收件箱里", "Put in {agent}'s inbox by {pointer} on {time}")
BY_HAND = Phrase(
    "这条不是 clawdiary 写的，所以没有来源和评分。", "clawdiary did not write this, so it has no source or score."
)
STANDS_IN = Phrase("记在 {path} 第 {line} 行", "It stands in {path}, line {line}")
IN_MEMORY = Phrase("现在在长期记忆里", "It is in long-term memory now")
NOT_IN_MEMORY = Phrase("现在不在长期记忆里", "It is not in long-term memory now")
NOT_JUDGED = Phrase("你亲口让记的，不需要评分。", "You asked for it, so it was not judged.")

SCORE = Phrase(
    "总分 {score:.2f}：{verdict}（{keep} 以上记住，{ask} 以上问你）",
    "Score {score:.2f}: {verdict} (kept from {keep}, asked from {ask})",
)
VERDICTS = {
    Verdict.KEEP: Phrase("记住", "keep"),
    Verdict.ASK: Phrase("问你", "ask"),
    Verdict.NOTE: Phrase("只写进摘要", "only for the summary"),
}
DIMENSIONS = (
    Phrase("复用性", "Reuse"),
    Phrase("持久性", "Durability"),
    Phrase("经验", "Experience"),
    Phrase("知识", "Knowledge"),
)
DIMENSION = Phrase("{name} {score:.2f}：{grounds}", "{name} {score:.2f}: {grounds}")
SPEAKS_FOR = Phrase("值得记，因为：{signs}", "For keeping it: {signs}")
SPEAKS_AGAINST = Phrase("拿不准，因为：{signs}", "Against: {signs}")
LITTLE = Phrase("依据不多", "little evidence")
LOWERED = Phrase("扣分：{doubts}", "Lowered because {doubts}")

# Each sign for or against an item.
NAMES = {
    "prefers": Phrase("说了偏好", "a stated preference"),
    "from_now_on": Phrase("说了“以后”", "“from now on”"),
    "universal": Phrase("说了“一律”“永远”", "“always” or “never”"),
    "every_time": Phrase("每次都适用", "it holds every time"),
    "recurring": Phrase("定期要做的事", "a regular job"),
    "by_default": Phrase("定了默认做法", "a default"),
    "decided": Phrase("做了决定", "a decision"),
    "identity": Phrase("名字、住处之类的身份信息", "a name, a home or the like"),
    "defines": Phrase("解释了一个说法", "it defines a term"),
    "role": Phrase("分配了职责", "it gives somebody a role"),
    "location": Phrase("说了东西在哪", "it says where things are"),
    "asks_first": Phrase("要求先请示", "it says to ask first"),
    "taste": Phrase("说了喜好", "a like or dislike"),
    "chosen": Phrase("做了选择", "a choice"),
    "about_us": Phrase("关于你自己", "it is about you"),
    "said_before": Phrase("你说这已经讲过", "you had to repeat yourself"),
    "on_occasion": Phrase("说的是一类情况", "it covers a kind of occasion"),
    "if_then": Phrase("有条件，也有做法", "a condition with an action"),
    "corrects": Phrase("在纠正", "a correction"),
    "binding": Phrase("说了“必须”“只能”", "“must” or “only”"),
    "wide_scope": Phrase("范围不止这件事", "it reaches beyond one task"),
    "write_down": Phrase("你让记下来", "you said to write it down"),
    "write_to_file": Phrase("你让写进文件", "you said to put it in a file"),
    "agent_noted_it": Phrase("agent 随后改了记忆或技能文件", "the agent then edited its memory or a skill"),
    "forbids": Phrase("禁止了一件事", "a prohibition"),
    "states": Phrase("陈述了事实", "it states a fact"),
    "periodic": Phrase("会反复发生", "it recurs"),
    "recovered": Phrase("失败后换个做法成功了", "a failure, and a call that fixed it"),
    "fix_confirmed": Phrase("你确认修好了", "you confirmed the fix"),
    "recurred": Phrase("几次会话或几天里都遇到了", "it came up in several sessions, or on several days"),
    "said_again": Phrase("别的日子也说过", "you said it on another day too"),
    "owner_kept": Phrase("你选了记住", "you chose to keep it"),
    "like_kept": Phrase("类似的你选过记住", "you kept one like it"),
    "sort_kept": Phrase("这一类你多半选记住", "you mostly keep this sort"),
    "model_agrees": Phrase("模型也认为该记", "the model would keep it too"),
    "model_found": Phrase("模型认为该记", "the model would keep it"),
    "timeless": Phrase("不只针对眼前", "nothing ties it to the moment"),
    "directive": Phrase("是个要求", "an order"),
    "contrast": Phrase("说了要什么、不要什么", "this and not that"),
    "specific": Phrase("有具体的名称或数字", "a name or a number"),
    "dangling": Phrase("离开上下文看不懂", "it leans on something else"),
    "unsure": Phrase("带着疑问", "it runs into a question"),
    "in_a_brief": Phrase("出现在一次性任务里", "it is part of one task's brief"),
    "scrap": Phrase("太短", "it is very short"),
    "no_order": Phrase("没说要做什么", "it asks for nothing"),
    "long": Phrase("太长", "it is long"),
    "pasted": Phrase("像是粘贴的", "it seems pasted"),
    "in_a_quote": Phrase("是引用的内容", "it stood in a quote"),
    "excerpt": Phrase("不确定指的是哪几句", "it is unclear which words were meant"),
    "owner_dropped": Phrase("你选了不要", "you dropped it"),
    "like_dropped": Phrase("类似的你选过不要", "you dropped one like it"),
    "sort_dropped": Phrase("这一类你多半选不要", "you mostly drop this sort"),
    "model_doubts": Phrase("模型认为不用记", "the model would not keep it"),
    "of_the_moment": Phrase("像是只针对眼前", "it seems to be about the moment"),
    "when_met": Phrase("说了遇到什么该怎么办", "it says what to do when something comes up"),
    "plainly_stated": Phrase("单独说的一句话", "a plain statement on its own"),
    "wishes": Phrase("说了你希望怎样", "it says what you wish"),
    "firm": Phrase("说的不只是这一次", "it means more than this once"),
    "said_outright": Phrase("专门交代的", "you said it outright"),
    "you_should": Phrase("告诉 agent 该怎么做", "it tells the agent what to do"),
    "had_to_repeat": Phrase("agent 忘过", "the agent had forgotten it"),
    "full_sentence": Phrase("是一句完整的话", "a whole sentence"),
    "mine": Phrase("说的是你的东西", "it is about something of yours"),
    "to_all_agents": Phrase("是对所有 agent 说的", "it is meant for all agents"),
    "pointed_at": Phrase("你指着它让记下来", "you pointed at it"),
    "from_the_inbox": Phrase("定时任务留下的", "a job left it in the inbox"),
    "agent_saved_it": Phrase("agent 把它写进了自己的记忆或技能", "the agent wrote it to its memory or a skill"),
    "agent_logged_it": Phrase("agent 把它写进了日志", "the agent wrote it in its log"),
    "agent_put_it_in_a_document": Phrase("agent 把它写进了文档", "the agent put it in a document"),
    "agent_said_noted": Phrase("agent 说记住了", "the agent said that it had noted it"),
    "agent_agreed": Phrase("agent 答应了", "the agent agreed"),
    "agent_named_a_rule": Phrase("agent 把它当作规则", "the agent called it a rule"),
    "agent_restated_it": Phrase("agent 复述了以后怎么做", "the agent said what it will do from now on"),
    "agent_scheduled_it": Phrase("agent 为它设了定时任务", "the agent set up a job for it"),
    "agent_discussed_it": Phrase("agent 把它当作讨论", "the agent took it for a discussion"),
    "agent_built_something": Phrase("agent 随后在做东西", "the agent went on to build something"),
    "passed_over": Phrase("agent 回应的是别的话", "the agent answered another part of the message"),
    "leans_on_the_chat": Phrase("离开上下文看不懂", "it makes no sense without the chat"),
    "beside_a_better_one": Phrase("同一条消息里有更要紧的", "the same message holds a better line"),
    "hedged": Phrase("只是个看法", "it is only a view"),
    "points": Phrase("指着别的东西", "it points at something else"),
    "joined_on": Phrase("接着前面的话", "it goes on from earlier words"),
    "part_of_a_sentence": Phrase("只是半句话", "it is part of a sentence"),
    "short": Phrase("比较短", "it is short"),
    "long_message": Phrase("出自一条很长的消息", "its message is long"),
    "errand": Phrase("带着一次性的吩咐", "it holds an errand"),
    "question": Phrase("是在提问", "it asks a question"),
    "report": Phrase("说的是刚发生的事", "it reports what just happened"),
}
