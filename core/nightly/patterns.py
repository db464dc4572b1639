"""The shapes of what people type to an agent. All are matched against lower-case text with quotations blanked out."""

import re


def either(*alternatives: str) -> re.Pattern[str]:
    """`\\b` sees only ASCII letters here, so an English word is found inside unspaced Chinese."""
    return re.compile("|".join(f"(?:{alternative})" for alternative in alternatives), re.ASCII | re.MULTILINE)


# Scope in time

FROM_NOW_ON = either(
    # After a verb or a length of time, 以后 means "after".
    r"(?:^|[，,。 你我们那就但请且])(?:以后|今后|往后|以候|下次|下回)(?!再|有空|有机会|有钱|可能|也许|的|一定$|吧|$)",
    r"(?<![完好了到来去开成入束上掉分钟时天周月年点])(?:以后|往后)(?=都|一律|统一|只|就不|别|不要|改[到成用])",
    r"今后|从(?:今天?|现在|明天|下周|此)(?:起|开始|以后|往后)|之后(?:所有|一律|每)",
    r"\b(?:from (?:now|here|today) on|going forward|in (?:the )?future|henceforth|for good$)\b",
    r"(?:^|, |\b(?:and|but|so) )next time\b",
)
# What follows "always" or "never" in a report or a remark, and not in an order.
NO_ORDER = (
    r"(?:the|an?|is|was|been|got|had|seen|heard|thought|knew|said|gonna|mind|nice|good|great|so|too|like|again"
    r"|\w{2,}[^e\W](?<!emb)(?<!shr)ed|\w{3,}ing|\w+[^su\W]s)\b|$"
)
UNIVERSAL = either(
    r"一律|永远|一概|任何(?:时候|情况|地方)|无论(?!如何)|不管[哪什谁]|凡是|始终|一直都?要|绝对不[能要许准可]|绝不|严禁",
    rf"(?:^|[,:;] ?|\b(?:and|but|so|please|pls|you should|you must|remember to) )(?:always|never) (?!{NO_ORDER})",
    r"\b(?:no matter (?!what i\b)|under no circumstances|at all times|without exception|don'?t ever|do not ever)",
)
EVERY_TIME = either(
    # Without a "before" or an order in it, 每次 is a complaint or a bug report.
    r"(?<!你)每(?:次|回|当|逢)(?!都[是说会这搞给])[^，,。]{0,20}?(?:[前后时候][，, ]?都?[要得]|必须|先|记得)(?!我)",
    r"(?:不要|别|不用)每次",
    r"(?:^|, )(?:whenever|every time|each time|any ?time) (?:you|an?|someone|i (?:ask|say|send|mention|forward))\b",
)
_EVERY_DAY = "(?:每(?:天|日|晚|早|周|个?星期|个?月|年|隔)(?!的$)|工作日)"
RECURRING = either(
    # With something to do at that time; a schedule alone is somebody's habit or a bug report.
    rf"{_EVERY_DAY}[^，]{{0,24}}(?:发给?我|发到|推送|提醒|汇报|叫我|告诉我|备份|检查|汇总|最多)|改[到成为]{_EVERY_DAY}",
    r"(?:^|, )(?:please )?(?:send|remind|ping|check|run|list|post|email|text|give|back up)\b[^,]{0,60}"
    r"\b(?:every|each) (?:day|morning|evening|night|week|month|weekday|[a-z]{3,6}day)\b",
    r"\b(?:every|each) (?:day|morning|evening|night|week|month|[a-z]{3,6}day)\b[^,]{0,20},? "
    r"(?:send|remind|list|give)\b",
)
STANDING = either(FROM_NOW_ON.pattern, UNIVERSAL.pattern, EVERY_TIME.pattern)

# Clauses that are not content

_SOFT = "[啊呀吧哈哦噢啦了嘛呗哟~～]{0,3}"
FILLER = either(
    rf"(?:好的?|行|可以|嗯+|哦+|噢|啊+|唉|哎|喂|对的?|是的|那个|另外|还有|然后|收到|谢谢|多谢|辛苦|不错|继续){_SOFT}",
    rf"(?:晚安|早安?|[你您]好|[早晚]上好|[上中下]午好|在吗|在不在|人呢|哈+|嘿+|呵+|注意|重要|算了){_SOFT}",
    r"好吗|行吗|可以吗|行不行|(?:知道|明白|听到|懂)了?[吗没]",
    r"ok(?:ay|k)?|yes|yep|yeah|sure|fine|great|good|nice|cool|perfect|thanks|thank you|thx|cheers|hi|hey|hello",
    r"ugh|oh|well|also|btw|fyi|please|pls|lol|haha|actually|look|listen|got it|understood|right",
    r"go on|continue|keep going|good (?:morning|night|evening|afternoon)|how are you",
    r"[^0-9a-z\u3400-\u9fff□]+",
)
RANT = either(
    r"他妈|妈的|卧槽|我靠|我操|傻[逼子瓜]|[笨蠢][蛋货死]|废物|白痴|智障|服了|无语|[烦气累笑]死|猪脑|有病|折腾",
    r"天气(?:真|不错|很|好)|吃饭了|去吃饭|去睡|睡了|睡觉了|到家了|不用回我",
    r"^你(?:怎么)?(?:每次都|老是|总是|又|从来)",
    r"\b(?:fuck\w*|shit|wtf|idiot|stupid|useless|moron|damn|dumb|ffs|nice weather)\b|^you (?:always|never|keep)\b",
)
QUESTION = either(
    r"(?:吗|呢|(?<![这那什要多])么|没有?啊|了没有?|对吧|是吧|来着|[得行对]不)$",
    r"是不是|要不要|能不能|会不会|有没有|可不可以|是否|为什么|为啥|咋|如何",
    r"(?<!不管)(?<!无论)(?<!该)(?:怎么|什么|啥|多少|多久|哪(?!怕)|几[点号个天])(?![^，,。 ]{0,8}[都也就])",
    r"^(?:(?:so|and|but) )?(?:what|why|how|where|who|which|when (?:is|are|do|does|did|will|was))s?\b",
    r"^(?:is|are|am|was|were|does|did|can|could|would|will|should|shall|do|have|has) "
    r"(?:i|you|u|we|it|they|there|the|my|that|this)\b(?! from)",
)
# About the piece of work in hand. Only "from now on" lifts a clause out of that.
THIS_PIECE = either(
    r"[这那本此上]一?[篇次回轮封份张段版句批稿单题道页行趟把遍]|第[一二三四五六七八九十\d]{1,3}[段句节张行页个条封块点版步]",
    r"\b(?:this|that) (?:time|once|one|post|draft|email|message|file|version|paragraph|page|task|run|reply|doc)\b",
    r"\bthe (?:first|second|third|last|other) \w+|\bthe \w+ one\b|\boption [a-z1-9]\b|\bfor this (?!repo|project)",
)
THIS_HOUR = either(
    r"今天|今晚|今早|明天|明早|后天|昨天|昨晚|刚|暂时|临时|待会|等会|等下|一会|马上|赶紧|先别|先不|接下来",
    r"[这本上]个?(?:周|月|礼拜)|^中午|现在(?!住|是|用的|在)|(?:分钟|小时)[以之]?后",
    r"\b(?:today|tonight|tomorrow|yesterday|(?:for|right|just) now|temporar\w+|this (?:week|morning|afternoon))\b",
)
ERRAND = either(
    r"一下|一遍|一眼|看看|试试|找找|查查|瞅瞅|顺便|顺手|帮我|^你?去|^你再|^[看查改算读]下|^整理下|^把.{1,30}[删改发拉列导]",
    r"^(?!never|always|don'?t|do not)[a-z]+ (?:it|them|that)(?: (?:now|again|and .*))?$",
    r"^(?:now|go|then|quickly) |^(?:find|check|fix|redo|push|rerun|try|book|draft|remind me (?:to|at|in))\b",
)
# The order in a sentence is for this once, wherever in it that is said.
ONLY_ONCE = either(
    r"[就只仅]限?改?(?:[这今本]|[今明]天)一?[次回天单轮]|^[这本]一?[轮次]|下不为例|在测试|测试一下|玩个游戏",
    r"\b(?:just|only) (?:for )?(?:this once|this time|today|now)\b|\bfor this \w+ only\b|\b(?:i'?m|just) testing\b",
)
SUPPOSING = either(
    r"假如|假设|比方|比如说我|要是让你|如果我说|本来想|我在想|万一哪天|考虑|也许|说不定|可能|再看看|再说吧|等我以后",
    r"听说|[他她]们?说(?!的)|有人说|据说",
    r"\b(?:what if|suppose|imagine|hypothetically|if i (?:said|told)|was (?:gonna|going to)|maybe|might)\b",
    r"\bthinking (?:of|about)\b|\b(?:he|she|they|someone|people) (?:says?|said)\b",
)
TAKEN_BACK = either(
    r"不用记|别记|不要记|随口|开玩笑|当我没说|还是算了|算了吧?$",
    r"\b(?:forget (?:it|that)|never ?mind|just kidding|jk|scratch that)\b",
    r"\bdon'?t (?:save|remember) (?:it|that|this)\b",
)
# What follows is material to work on, or somebody else's words.
INTRODUCES_TEXT = either(
    r"(?:翻译|润色|改写|校对|总结|概括|点评|转发|原话|原文|如下|来信|邮件|消息|留言|文案|报错|提示词)[^。\n]{0,12}[：:]",
    r"(?:[这以]下?[是段]|[他她]们?的)[^。\n]{0,30}[：:]|(?:内容|大意|台词)是",
    r"(?:加上?一句|写上|写着|就说|造句|[他她]们?[说写][道的]?|对[^，。 ]{1,6}说)(?=[ ，：:□])",
    r"^(?:帮我|给我)?[写拟编][一个句段条封篇]{1,2}[^，。：: \n]{1,12}(?=[ ：:])",
    r"\b(?:translate|proofread|rewrite|rephrase|summari[sz]e|tldr|wrote|reads|forwarded|sent (?:me )?this)\b"
    r"[^.\n]{0,30}:",
    r"\b(?:says|said|saying|(?<!\bi )(?<!ve )(?<!already )(?:told|tells|asked) (?:you|me) to)\b",
    r"^(?:error|warning|traceback|from|subject)\b[^\n]{0,40}:",
    r"^(?:their|his|her) [\w ]{2,30}:|ai (?:日记|diary) · \d",
)
_POLITELY = "(?:(?:please|now|can you|could you) )*"
# Asks for one job. After that, "always" and "by default" describe the job or the thing to be made.
TASK = either(
    r"\A(?:请|麻烦|你|先|再|现在)*(?:帮|把|给我(?!们)|替我|[发写查改做看找算读列画订建删装跑搜导][一个下])",
    r"\A(?:请|麻烦|你|先|再|现在)*(?:[发查找搜]|翻译|整理|总结|生成|分析|检查|对比|部署|实现|开发|清理)",
    r"\A[^。，\n]{0,12}(?:[做写加建搭弄跑]一?个|我想要一?个)",
    rf"\A{_POLITELY}(?:add|ask|book|build|check|clean|compare|create|delete|deploy|design)\b",
    rf"\A{_POLITELY}(?:draft|explain|find|fix|implement|install|list|make|move|plan|put|read)\b",
    rf"\A{_POLITELY}(?:refactor|remind|review|run|schedule|search|send|set|summari[sz]e)\b",
    rf"\A{_POLITELY}(?:translate|update|write|steps)\b|\A(?:i (?:want|need)|i'd like) an? ",
)
ASIDE = either(r"对了|另外|还有|顺便说|\b(?:btw|by the way|fyi|also)\b")

# Words about the content

_THIS = "(?:[把就]?[这那](?:一?[个条点件]|些)?(?:事|坑|规矩|规则)?儿?)"
_URGE = "(?:你|请|麻烦|帮我|给我|一定要?|务必|要|得|也|都|先){0,4}"
_MEMORY = "(?:记忆|规则|规矩|铁律|备忘|笔记|人设|memory|agents|soul|tools|user|identity|skill|技能)"
_RECORD = (
    "(?:(?:牢牢)?(?:记住|记着|记好|记牢|牢记|谨记|记下来?|记一下|存一下)"
    rf"|[记写加存放][到进入在].{{0,8}}{_MEMORY}[a-z.]{{0,4}}(?:文件)?(?:里面?|中|去)?)"
)

LEAD_IN = either(
    r"对了|另外|还有|然后|那么?(?=[你我就以])|嗯", r"(?:(?:ok(?:ay)?|oh|and|also|btw|so|ugh|hey|yes|yep) )+"
)
# Clauses that are nothing but a remark on their neighbours, by the cue that they lend them.
MARKERS = {
    "write_down": either(
        rf"{_URGE}{_RECORD}{_SOFT}",
        r".{0,6}(?:铁律|规矩|规则)(?:再?加|新增)[一两几]条|.{0,4}[立定加][一两三几]?[条个](?:铁律|规矩|规则)",
        r"铁律|新?规矩|固定下来",
        r"(?:please )?(?:remember|for future reference|(?:new|house|standing) rule)(?: please)?",
    ),
    "write_that_down": either(
        rf"{_URGE}{_THIS}{_URGE}{_RECORD}{_SOFT}|{_URGE}{_RECORD}{_THIS}{_SOFT}",
        r"(?:please )?(?:remember|note) (?:this|that)(?: please)?",
        r"(?:please )?(?:write|note|put|add|save) (?:it|this|that) "
        r"(?:down|(?:in|to|into) (?:your )?(?:memory|rules|notes|\w+\.md))",
    ),
    "from_now_on": either(rf"(?:以后|今后|往后|一直)[都也就要]{{1,2}}这样(?:就行|就好)?{_SOFT}"),
    "corrects": either(
        rf"(?:(?:不对){{1,2}}|不是的?|不是这样的?|你?[搞弄算记说理]?解?错[了啦]){_SOFT}|纠正一下|更正",
        r"no+|nope|wrong|not quite|correction|(?:that'?s|that is|this is|you'?re) (?:wrong|not right|incorrect)",
    ),
    "decided": either(
        rf"就?这[么样]定了?{_SOFT}|我?(?:想好|决定|敲定|定)了|.{{1,8}}(?:就这样|敲)定了",
        r"decided|decision|(?:it'?s|that'?s) (?:decided|settled|final)",
    ),
    "said_before": either(
        r".{0,6}(?:说|讲|强调|提醒)[了过]?你?(?:多少|好?几|[两三四五n])[次遍回]了?.{0,3}|(?:再|最后)说一[遍次]",
        r".{0,12}(?:(?:second|third|last|\w+th) time i|i(?:'ve)? (?:already )?told you|i keep telling you).{0,24}",
    ),
}
WRITE_DOWN_PREFIX = either(
    r"(?:你|请|给我|一定要|务必){0,3}(?:记住|牢记|谨记|记一下)了?(?![了吗没这那的]|密码)(?=.{4})",
    r"(?:please )?remember (?:that |(?=(?:my|our) ))",
)
