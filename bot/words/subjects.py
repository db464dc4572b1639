"""What a question may be about, and the words that carry no topic of their own.

A message is one of these commands when it has the command's cue and nothing is left of it once the time, the agent,
the cues and the empty words are gone. What is left is a topic, and a question with a topic is a search.
"""

from typing import NamedTuple

from bot.words.patterns import any_of
from core.text.patterns import lazy


class Subject(NamedTuple):
    command: str  # `usage` and `diary` become today, day or week
    cue: str
    beside: str = ""  # further words that are no topic next to this cue
    spare: int = 0  # words of a topic that it may have all the same


SUBJECTS = (
    Subject(
        "usage",
        r"tokens?|用量|消耗|花[了费销]|[烧费]了|费用|开销|成本|多少钱|额度|账单|[费烧花]钱"
        r"|\b(?:usage|costs?|costing|spen[dt]\w*|bill|expensive|burn\w*)\b",
        r"[用花烧费耗掉钱量最贵数高]|使用|统计|\b(?:us(?:ed?|ing)|money|most|total|count|api|through|dollars)\b|api",
    ),
    Subject(
        "review",
        r"待定|待确认|待审核?|[要等需].{0,3}(?:确认|审核|拍板|决定|过目)|要问我"
        r"|\b(?:review|approv\w+|confirm\w*|questions? for me)\b",
        r"问题|记忆|\b(?:need\w*|waiting|pending|memories)\b",
    ),
    Subject(
        "todo",
        r"待办|(?<!有)[没未]有?(?:[做办干弄搞]完?|完成|处理|解决|收尾)|剩(?![下余]的呢)|失败"
        r"|[要得该需待等].{0,2}(?:做|办|干|处理|跟进)|遗留"
        r"|卡[住着]|欠着|积压|挂着"
        r"|\b(?:to-?dos?|to do|left|pending|outstanding|unfinished|remain\w*|open|waiting|stuck|blocked|incomplete"
        r"|undone|loose ends"
        r"|(?:not|n't|isnt|havent|didnt)(?: \w+)? (?:done|finish\w*)|my plate|my attention|backlog"
        r"|(?:need|should) \w+ do)\b|n't \w* ?(?:done|finish\w*)|on my list|^(?:my )?tasks\W*$",
        r"[下定好]|明天|接下来|事项|清单|列表|需要|\b(?:list|items?|need\w*|yet|isn|haven|hasn|didn)\b",
    ),
    Subject(
        "news",
        r"新闻(?![稿联])|资讯|头条|热点|新鲜事|[早快]报|热门|(?:科技|ai|行业)圈?.{0,4}(?:动态|消息|大事)"
        r"|\b(?:news|headlines?|trending|(?:new|happening) in (?:tech|ai|the world))\b",
        r"科技|技术|行业|值得|[新读圈]|\b(?:tech|ai|top|hacker|interesting|good|digest|stories)\b|ai",
        spare=1,
    ),
    Subject("rule list", r"规则|规矩|\brules?\b", r"定|立|遵守|列表|\b(?:list|follow\w*|set|given?)\b"),
    Subject("learn list", r"经验|教训|\b(?:lessons|learnings)\b", r"学到|列表|\b(?:list|learn\w*)\b"),
    Subject(
        "history",
        r"历史|操作记录|[修改动]{2}记录|\b(?:history|recent changes)\b",
        r"操作|修改|记录|\b(?:changes?|of)\b",
    ),
    Subject("job list", r"定时任务|\b(?:scheduled jobs|schedule)\b", r"列表|\blist\b"),
    Subject(
        "list",
        r"记[得住忆着下]|[记存]了|记过|知道|了解|列表|\b(?:remember\w*|memor(?:y|ies|i[sz]ed)|know|saved|stored|list"
        r"|learn(?:ed|t) about)\b",
        r"[存里库条长期列脑子]|关于|信息|\b(?:kept|long|term|got|myself)\b",
    ),
    Subject(
        "status",
        r"状态|正常|还活着|在运行|在跑|在工作|挂了|健康|运行情况|\b(?:status|health\w*|working(?! on)|running|alive"
        r"|(?:everything|all) (?:ok\w*|good|fine|alright))\b",
        r"系统|运行|一切|服务|\b(?:system|check|ok|okay|properly|fine)\b",
    ),
    Subject(
        "help",
        r"帮助|[怎咋如][么何样]?(?:使?用|玩|操作)|[能会]够?(?:帮我?)?[做干]|你?会些?(?:什么|啥)|功能|命令|指令|用法"
        r"|说明|菜单|教程|不会用|该说什么|^i'?m lost|你是[谁干做啥什]|有(?:什么|啥)用|^\?+$"
        r"|\b(?:help|commands?|menu|instructions|options|features|(?:can|do) (?:you|i) (?:do|say|ask|type)"
        r"|how (?:\w+ ){1,3}(?:use|works?)|(?:who|what) are you\W*$)",
        r"[使用书持支]|\b(?:need|list|available|lost|confused|bot)\b",
    ),
    Subject("more", r"更多|继续|然后呢|还有[吗呢]|下一页|展开|\b(?:more|go on|continue|the rest|next)\b"),
    Subject("week", r"周报|\bweekly\b", r"总结|\b(?:report|summary|recap|digest|review)\b"),
    Subject(
        "diary",
        r"[干做忙搞弄聊]|发生|日记|日报|总结|汇报|报告|回顾|小结|进[展度]|情况|动静|动态|完成|成果|收获|[怎咋]么?样"
        r"|如何"
        r"|\b(?:do|did|done|doing|happen\w*|up to|diary|summar\w+|recap|report|digest|updates?|work\w*|going|went|go"
        r"|progress"
        r"|accomplish\w*|catch me up|fill me in|miss\w*|busy|activity|rundown|brief\w*|finish\w*|journal"
        r"|what'?s new)\b",
        r"[过得新学到说成]|处理|记录|\b(?:daily|day|new|talk\w*|discuss\w*|learn\w*|over|log|chat\w*|achieve\w*"
        r"|complete\w*|like|look)\b",
    ),
)
EMPTY = (
    r"什么|哪些|哪个|多少|怎么样?|有没有|是不是|一下|一共|总共|到底|现在|目前|当前|已经|所有|全部|东西|内容|事情|任务"
    r"|工作|情况|告诉|显示|查看|主要|大概"
    r"|具体|简单|一切|大家|各个|助[手理]|机器人|智能体|小龙虾|龙虾|那边|这边|一天|今日|三个|两个|俩|仨|家伙|最新|重要"
    r"|特别|可以|想要|那天|一遍|到现在|为止|部分|展示|知道|整体|总体|分别|agents?|ai|bot"
    r"|[的了吗呢吧啊呀嘛哦哈啦呗么是我你他她它们咱都还有在啥些个点儿这那给把看瞧来去发说讲下一份就也又再没不和跟请帮想要能事活谁几件着过出列查啦嘞哇捏喔咯嘅]",
    r"\b(?:a|an|the|i|me|my|we|us|our|you|your|yours|it|its|they|them|their|he|she|this|that|these|those|there|here|is"
    r"|are|was|were|be|been|am"
    r"|do|does|did|done|have|has|had|get|got|gotten|can|could|would|will|should|what|whats|which|who|how|hows|much"
    r"|many|any|anything|something|everything"
    r"|everyone|all|some|on|in|at|of|for|to|from|with|about|up|so|far|and|or|now|right|still|yet|just|already"
    r"|currently|again|show|tell|give|see|let"
    r"|want|wanna|gimme|send|read|view|display|pull|check|quick|quickly|short|latest|current|whole|full|things?|stuff"
    r"|tasks?|agents?|bots?|assistants?"
    r"|guys|team|else|exactly|interesting|important|please|lol|may|since|like|gotta|even|one|was|day|hey|s|d|ve|m|re|t"
    r"|ll)\b",
)
# Somebody's day, whoever it is: the name may be one that only the owner uses.
SOMEBODYS_DAY = any_of(
    r"^\W*\w{1,8}?\W*[都在又]*[干做忙][了过的]?[些点]?(?:什么|啥|嘛|哪些)[事活了呢呀啊\W]*$",
    r"^what(?:'s| did| has| was| is|'d) (?:the |my )?\S+(?: agent| bot)? "
    r"(?:do|done|get done|(?:been )?(?:doing|up to|working on)|work on)\W*(?:on)?\W*$",
)
# Misspelt English words are mended to these.
SPELLINGS = """today yesterday week tokens token remember memory memories happened summary status news help undo clean
    cleanup todo monday tuesday wednesday thursday friday saturday sunday what left pending usage search history review
    diary anything commands list this duplicates finished running everything forget delete""".split()
SMALL_TALK = lazy(
    r"(?:[\W_]|6{2,}|23{2,}|你好|您好|哈喽|嗨|在[吗么不嘛]在?|早上?好?|[早晚午]安|[上中下]午好|晚上好|谢谢?|多谢|感谢"
    r"|辛苦|拜拜?|再见|明天见|收到|知道|明白|懂|没事|没问题|算|[是不要行否]|不用|没有"
    r"|不错|厉害|可以|[真太很挺好棒赞牛行对嗯哦噢哈呵嘿嘻啊呀啦了的吧哒呢你我滴嘞喽]|睡觉?|去睡|吃饭?了?[吗没]|加油"
    r"|测试|不客气|没关系|开心|无聊|累|困|爱|笨|傻|喜欢"
    r"|(?:今天)?天气.{0,4}|讲个笑话|\w{2}快乐"
    r"|\b(?:hi+|hey+|hello+|yo|sup|good|morning|afternoon|evening|night|gn|gm|bye|goodbye|see (?:you|ya)|later"
    r"|tomorrow|thanks?|thx|ty|you|u|so much|a lot"
    r"|ok\w{0,2}|k+|cool|nice|great|awesome|perfect|lol|lmao|(?:ha)+h?|wow|hm+|yes|yeah|yep|no|nope|sure|fine|got it"
    r"|i see|never ?mind|nvm|cheers|there|job|work"
    r"|well done|how are|how'?s it going|what'?s up|are (?:you|u) there|test\w*|love|buddy|mate|man|bot|sounds|alright"
    r"|all right|that'?s|(?:you'?re|ur) the best|tell me a joke)\b)*+",
    flags=0,
)
GREETING = any_of(r"你好|您好|哈喽|嗨|在[吗么不嘛]|早|[午上]好|\b(?:hi+|hey+|hello+|yo|morning|there|how|sup)\b")
# The words that only ask, at the start and at the end of a search.
ASKING = any_of(
    r"^(?:\W|你还?(?:记得|记不记得|知道|知不知道)|还?记得|记不记得|我?(?:忘了|忘记了?|不记得|想不起来?)|告诉我"
    r"|看[看下]|问一?下|关于|有关|有没有|一下)+",
    r"(?:[\s?]|[吗呢呀啊吧了]|来着|是(?:多少|什么|啥)|的(?:记忆|记录|内容|事情?)|相关)++$",
    r"^(?:(?:do|did) (?:you|u) (?:still )?(?:remember|know|recall)|what do (?:you|u) (?:know|remember)|remember"
    r"|remind me"
    r"|tell me|show me|i (?:forgot|forget|can'?t remember|don'?t remember)|anything|list)\b(?: about| of| on)? ?",
)
# A sentence, where a few bare words would be something to look for.
STATES = any_of(
    r"[我你他她]|[了啊呀吧啦哦]$|[是很太真好挺要不别会]|[今明]天",
    r"\b(?:i|i'm|im|you|we|it|it's|is|are|was|am|has|have|will|not|don't|that|this|so|too)\b",
)
LOOKS_BACK = any_of(
    r"^(?:我?(?:忘|不记得|记不|想不起)|你还?记得|告诉我|看[看下]|关于|上次|之前)",
    r"^(?:remember|remind me (?:what|wh\w+|how|of|about)|tell me|show me|i forg[eo]t|i (?:can|don)'?t remember|list)\b",
)
