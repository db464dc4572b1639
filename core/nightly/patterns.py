"""The shapes of what people type to an agent. All are matched against lower-case text with quotations blanked out."""

import re


def either(*alternatives: str) -> re.Pattern[str]:
    """`\\b` sees only ASCII letters here, so an English word is found inside unspaced Chinese."""
    return re.compile("|".join(f"(?:{alternative})" for alternative in alternatives), re.ASCII | re.MULTILINE)


_SOFT = "[啊呀吧哈哦噢啦了嘛呗哟~～]{0,3}"
_THIS = "(?:(?:把|就)?[这那](?:一?[个条点件]|些)?(?:事|坑|规矩|规则)?儿?)"
_URGE = "(?:你|请|麻烦|帮我|给我|一定要?|务必|要|得|也|都|先){0,4}"
_MEMORY = "(?:记忆|规则|规矩|铁律|备忘|笔记|人设|memory|agents|soul|tools|user|identity|skill|技能)"
_REMEMBER = "(?:牢牢)?(?:记住|记着|记好|记牢|牢记|谨记|记下来?|记一下|存一下)"

# Scope in time

FROM_NOW_ON = (
    r"(?:^|[，,。 ]|[你我们那就但是请且])(?:以后|今后|往后|以候|下次|下回)(?!再|有空|有机会|有钱|可能|也许|的事|一定$|吧|$)"
    r"|(?<![完好了到来去开成入束上掉])(?<![分钟时天周月年点])(?:以后|往后)(?=都|一律|统一|只|就不|别|不要|改[到成用])|今后"
    r"|从(?:今天?|现在|明天|下周|此)(?:起|开始|以后|往后)|之后(?:所有|一律|每)"
    r"|\b(?:from (?:now|here|today) on|going forward|in (?:the )?future|henceforth|next time|for good|from now)\b"
)
_ORDER_STARTS = r"(?:^|[,:;] ?|\b(?:and|but|so|please|pls|should|must|to|just) )"
UNIVERSAL = (
    r"一律|永远|一概|任何时候|任何情况|无论|不管[哪什谁]|凡是|始终|一直都?要|绝对不[能要许准可]|绝不|严禁|任何.{1,10}都[不要得必]"
    rf"|{_ORDER_STARTS}(?:always|never)\b(?! mind| seen| heard| been| thought| knew| had| said| gonna|$)"
    r"|\b(?:no matter|under no circumstances|at all times|without exception|don'?t ever|do not ever)\b"
)
EVERY_TIME = (
    r"(?<!你)每(?:次|回|当|逢)(?!都[是说会这搞给])[^，,。]{0,20}?(?:前|后|时|的时候)?[，, ]?(?:都?(?:要|得|必须)|先|记得)(?!我)"
    r"|(?:不要|别|不用)每次|\b(?:whenever|every time|each time|any ?time) (?!i open|it\b)"
)
RECURRING = (
    r"每(?:天|日|晚|早|周[一二三四五六日天末]?|个?星期.|个?月|年|隔)|工作日"
    r"|\b(?:every|each) (?:day|morning|evening|night|week|month|weekday|[a-z]{3,6}day)\b|\bon [a-z]{3,6}days\b"
)
STANDING = either(FROM_NOW_ON, UNIVERSAL, EVERY_TIME)

# Clauses that are not content

FILLER = either(
    rf"(?:好|好的|好了|行|行了|可以|嗯+|哦+|噢|啊+|唉|哎|喂|对|对了|对的|是的|那个|另外|还有|然后|收到|谢谢|多谢|辛苦|不错|继续|晚安|早安?"
    rf"|你好|您好|[早晚]上好|[上中下]午好|在吗|在不在|人呢|哈+|嘿+|呵+|注意|重要|算了|好吗|行吗|可以吗|行不行|懂吗|(?:知道|明白|听到|懂)了?[吗没]){_SOFT}",
    r"ok(?:ay|k)?|yes|yep|yeah|sure|fine|great|good|nice|cool|perfect|thanks|thank you|thx|cheers|hi|hey|hello|ugh|oh"
    r"|well|also|btw|fyi|please|pls|lol|haha|actually|look|listen|got it|understood|right|go on|continue|keep going"
    r"|good (?:morning|night|evening|afternoon)|how are you",
    r"[^0-9a-z\u3400-\u9fff□]+",
)
RANT = either(
    r"他妈|妈的|卧槽|我靠|我操|傻[逼子瓜]|[笨蠢](?:蛋|货|死)|废物|白痴|智障|服了|无语|[烦气累笑]死|猪脑|有病|老黄历",
    r"天气(?:真|不错|很|好)|吃饭了|去吃饭|去睡|睡了|睡觉了|到家了|不用回我",
    r"^你(?:怎么)?(?:每次都|老是|总是|又|从来)",
    r"\b(?:fuck\w*|shit|wtf|idiot|stupid|useless|moron|damn|dumb|ffs)\b|^you (?:always|never|keep)\b|\bnice weather\b",
)
QUESTION = either(
    r"(?:吗|呢|(?<![这那什要多])么|没有?啊|了没有?|对吧|是吧|[得行对]不)$|是不是|要不要|能不能|会不会|有没有|可不可以|是否|为什么|为啥|咋|如何",
    r"(?<!不管)(?<!无论)(?<!该)(?:怎么|什么|啥|多少|多久|哪(?!怕)|几[点号个天])(?![^，,。 ]{0,8}[都也就])",
    r"^(?:(?:so|and|but) )?(?:what(?!ever)|why|how|where(?!ver)|who(?!ever)|which|when (?:is|are|do|does|did|will|was))",
    r"^(?:is|are|am|was|were|does|did|can|could|would|will|should|shall|do|have|has) (?:i|you|u|we|it|they|there|the|my|that|this)\b(?! from)",
)
# Tied to this hour or this piece of work.
ONE_OFF = either(
    r"[这那本此上]一?(?:篇|次|回|轮|封|份|张|段|版|句|批|稿|单|题|道|页|行|趟|把|遍)|第[一二三四五六七八九十\d]{1,3}[段句节张行页个条封块点版步]",
    r"今天|今晚|今早|明天|明早|后天|昨天|昨晚|刚|暂时|临时|待会|等会|等下|一会|马上|赶紧|先别|先不|[这本上]个?(?:周|月|礼拜)的?|接下来|^中午|现在(?!住|是|用的|在)",
    r"\b(?:today|tonight|tomorrow|yesterday|for now|right now|just now|temporar\w+|this (?:time|once|one|week|morning|afternoon))\b",
    r"\b(?:this|that) (?:post|draft|email|message|file|version|paragraph|page|task|run|reply|doc|order|photo|slide|pr)\b",
    r"\bthe (?:first|second|third|last|other) (?:one|draft|version|paragraph|option|line)\b",
)
ERRAND = either(
    r"一下|一遍|一眼|看看|试试|找找|查查|瞅瞅|顺便|顺手|^你?帮我|^你?[再去]|^(?:看|查|改|算|读)下|^把.{1,30}(?:删|改|发|拉|列|导)",
    r"^(?:now|go|then|quickly) |^(?:find|check|fix|redo|push|rerun|try|book|draft|remind me (?:to|at|in))\b",
)
# The order in a sentence is for this once, wherever in it that is said.
ONLY_ONCE = either(
    r"[就只仅]限?改?[这今本]一?(?:次|回|天|单|轮)|^[这本]一?[轮次]|下不为例|在测试|测试一下|玩个游戏",
    r"\b(?:just|only) (?:for )?(?:this once|this time|today|now)\b|\bfor this \w+ only\b|\b(?:i'?m|just) testing\b",
)
SUPPOSING = either(
    r"假如|假设|比方|比如说我|要是让你|如果我说|本来想|我在想|万一哪天|考虑|也许|说不定|可能|再看看|再说吧|等我以后|听说|[他她]们?说|有人说|据说",
    r"\b(?:what if|suppose|imagine|hypothetically|if i (?:said|told)|was (?:gonna|going to)|maybe|might|thinking (?:of|about))\b",
    r"\b(?:he|she|they|someone|people) (?:says?|said)\b",
)
TAKEN_BACK = either(
    r"不用记|别记|不要记|随口|开玩笑|当我没说|还是算了|算了吧?$",
    r"\b(?:forget (?:it|that)|never ?mind|just kidding|jk|scratch that|don'?t (?:save|remember) (?:it|that|this))\b",
)
# What follows is material, or a stranger's words.
INTRODUCES_TEXT = either(
    r"(?:翻译|润色|改写|校对|总结|概括|转发|原话|原文|要求|如下|来信|邮件|消息|留言|文案|回复|报错|提示词)[^，。\n]{0,10}[：:]",
    r"(?:加上?一句|里?写上|里?写着|内容是|大意是|就说|造句|台词是)(?=[ ，：:□])|(?:内容|大意)是|[他她]们?[说写][道的]?[：:]",
    r"\b(?:translate|proofread|rewrite|rephrase|summari[sz]e|tldr|wrote|says|said|reads|forwarded|sent (?:me )?this)\b[^.\n]{0,30}:",
    r"^(?:error|warning|traceback|from|subject)\b[^\n]{0,40}:|ai (?:日记|diary) · \d",
)

# Words about the content

LEAD_IN = either(
    r"(?:对了|另外|还有|然后|那么?(?=[你我就以])|嗯)", r"(?:(?:ok(?:ay)?|oh|and|also|btw|so|ugh|hey|yes|yep) )+"
)
MARKERS = {
    "write_down": either(
        rf"{_URGE}{_THIS}?{_URGE}{_REMEMBER}{_THIS}?{_SOFT}",
        rf"{_URGE}{_THIS}?{_URGE}[记写加存放](?:到|进|入|在).{{0,8}}{_MEMORY}[a-z.]{{0,4}}(?:文件)?(?:里面?|中|去)?{_SOFT}",
        r".{0,6}(?:铁律|规矩|规则)(?:再?加|新增)[一两几]条|.{0,4}[立定加][一两三几]?[条个](?:铁律|规矩|规则)|铁律|新?规矩|固定下来",
        r"(?:please )?(?:remember|note|keep in mind|for the record|for future reference|(?:new|house|standing) rule)"
        r"(?: (?:this|that))?(?: please)?",
        r"(?:please )?(?:write|note|put|add|save) (?:it|this|that) (?:down|(?:in|to|into) (?:your )?(?:memory|rules|notes|\w+\.md))",
    ),
    "corrects": either(
        rf"(?:不对){{1,2}}{_SOFT}|不是的?|不是这样的?|你?[搞弄算记说理]?解?错了|纠正一下|更正",
        r"no+|nope|wrong|not quite|correction|(?:that'?s|that is|this is|you'?re) (?:wrong|not right|incorrect)",
    ),
    "decided": either(
        rf"就?这[么样]定了?{_SOFT}|我?(?:想好|决定|敲定|定)了|.{{1,8}}(?:就这样|敲)定了",
        r"decided|decision|(?:it'?s|that'?s) (?:decided|settled|final)",
    ),
    "said_before": either(
        r".{0,6}(?:说|讲|强调|提醒)(?:了|过)?你?(?:多少|好?几|[两三四五n])[次遍回]了?.{0,3}|再说一[遍次]|最后说一[遍次]",
        r".{0,12}(?:(?:second|third|last|\w+th) time|how many times|i(?:'ve)? (?:already )?told you|i keep telling you).{0,24}",
    ),
}
PREFIXES = {
    "write_down": either(
        r"(?:你|请|给我|一定要|务必){0,3}(?:记住|牢记|谨记|记一下)了?(?![了吗没这那的]|密码)(?=.{4})",
        r"(?:please )?(?:remember|note|keep in mind) that |(?:please )?remember (?=(?:my|our|i|we|the) )",
    ),
}
