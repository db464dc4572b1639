"""Words that name no command: empty words, small talk, and the ways of asking."""

from bot.words.patterns import any_of
from core.text.patterns import lazy

# They carry no topic of their own.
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
# Misspelt English words are mended to these.
SPELLINGS = """today yesterday week token help undo todo monday tuesday wednesday thursday friday saturday sunday what
    left news list status this morning""".split()
SMALL_TALK = lazy(
    r"(?:[\W_]|6{2,}|23{2,}|你好|您好|哈喽|嗨|在[吗么不嘛]在?|早上?好?|[早晚午]安|[上中下]午好|晚上好|谢谢?|多谢|感谢"
    r"|辛苦|拜拜?|再见|明天见|收到|知道|明白|懂|记[住下]了|没事|没问题|算|[是不要行否]|不用|没有"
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
# "How do I …?" about one of our own verbs asks for help.
HOW_TO = (
    r"(?:怎么|如何|怎样|咋|要怎)(?:才能|样|能|可以|让你|叫你|跟你说|把.{1,8}?)*"
    r"(?:删|忘|改|修改|记[住东一]|撤销|搜|清理|看日记)"
    r"[除掉记住索]?(?:一?[条个些点下]|东西|记忆|内容|啥|[呢呀啊]|\W*$)"
    r"|^(?:if i|what if|what happens (?:if|when)|如果|要是|假如).{0,24}(?:forget|delete|remember|忘|删|记).*[?吗么呢]"
    r"|\bhow does (?:undo|forget|remember|search|clean ?up)\w* work"
    r"|(?:让|叫)你.{0,10}(?:怎么|咋|如何)[说讲弄做操]"
    r"|\bhow (?:do|can|would|should|to)\b(?: \w+){0,4}? (?:forget|delete|remove|edit|change|correct|undo|remember"
    r"|search|save)"
    r"(?: (?:an? (?:\w+ )?(?:memory|note|entry|thing)|some|things|stuff|memor|one|what|it\b)|\W*$)"
)
WHICH_AGENTS = (
    r"(?:我|你|现在|一共|都)*有(?:哪些|哪几个|几个|多少个?) ?agents?[呢啊呀?]*"
    r"|(?:which|what|how many) agents (?:are there|do (?:i|we|you) have)\??|list (?:my |the )?agents"
)
# A wish to stop what we send, or to move it to another hour, which is a setting and no memory.
_PUSH = r"(?:日记|日报|周报|推送|资讯|\b(?:diary|diaries|news|digest|weekly report)\b)"
_HOUR = (
    r"(?:[\d一二两三四五六七八九十早晚]点|早上|上午|\d:\d\d"
    r"|\d ?[ap]m\b|\bat \d|(?<!from )\b(?:earlier|later|in the morning)\b)"
)
_OURS = rf"(?: (?:sending|me|the|my|nightly|daily))* {_PUSH}"
ANOTHER_SCHEDULE = any_of(
    rf"(?:别|不要|不用|不想|停止|暂停)再?(?:每[天晚]|给我)*(?:[发推收]送?)?(?:给?我)?{_PUSH}[了啦吧]*$|(?:关[掉闭]|停掉){_PUSH}",
    rf"{_PUSH}(?:以后|先|就|给我)*(?:(?:别|不要|不用)再?[发推]|[关停][了掉闭])",
    rf"{_PUSH}(?:的?(?:发送)?时间)?能?(?:不能)?[改换挪调][到成为在].{{0,6}}{_HOUR}|{_HOUR}半?[再给我]*[发推]送?给?我?{_PUSH}",
    rf"^(?:stop|pause|disable|turn off|no more|don'?t send|do not send){_OURS}",
    rf"^(?:send|move|change|push){_OURS}.{{0,12}}{_HOUR}",
)
# What is left of a time that was not read whole, or is none of the past.
MORE_OF_A_TIME = any_of(
    r"[去前今明半过]年|[个半]月|月[初中底末份]|年[初底]|季度|春节|国庆|假期|[明后前]天|(?<![看一])下个?(?:周|星期|礼拜)",
    r"\b(?:years?|months?|quarter|fortnight|ago|christmas|tomorrow|next week)\b",
)
ASKS_TO_SEE = any_of(r"^(?:看|查|搜|列|告诉我|给我看|(?:show|list|search|find|tell me|give me)\b)")
KEEPS = any_of(r"留着|保留|\bkeep\b")
