"""The shapes of what people type to an agent. All are matched against lower-case text with quotations blanked out."""

import re

from core.text.patterns import either, lazy

SOFT = "[啊呀吧哈哦噢啦了嘛呗哟~～]{0,3}"
FILLER = either(
    rf"(?:好的?|行|可以|嗯+|哦+|噢|啊+|唉|哎|喂|对的?|是的|那个|另外|还有|然后|收到|谢谢|多谢|辛苦|不错|继续){SOFT}",
    rf"(?:晚安|早安?|[你您]好|[早晚]上好|[上中下]午好|在吗|在不在|人呢|哈+|嘿+|呵+|注意|重要|算了|没错|天哪){SOFT}",
    r"还?有[一个]个?(?:点|事|问题|需求|要求)|还是?有点?问题|有点问题|我懂了|我教你|我说|屁|不需要|不可能|这?不行啊?",
    r"好吗|行吗|可以吗|行不行|(?:知道|明白|听到|听懂|懂|记住|清楚)了?(?:吗|没有?|不)",
    r"ok(?:ay|k)?|yes|yep|yeah|sure|fine|great|good|nice|cool|perfect|thanks|thank you|thx|cheers|hi|hey|hello",
    r"ugh|oh|well|now|as you can see",
    r"also|btw|fyi|please|pls|lol|haha|actually|look|listen|got it|understood|right",
    r"go on|continue|keep going|good (?:morning|night|evening|afternoon|find|catch)|how are you|jesus|oh good|duh",
    r"[^0-9a-z\u00c0-\u1fff\u3040-\u9fff\uac00-\ud7af□]+",
)
RANT = either(
    r"(?<!我)他妈|妈的|tmd?\b|卧槽|我靠|我操|傻[逼子瓜]|[笨蠢][蛋货死]|废物|白痴|智障|服了|无语|[烦气累笑]死|猪脑"
    r"|有病|折腾(?!了$)|恶心|金鱼",
    r"天气(?:真|不错|很|好)|吃饭了|去吃饭|去睡|睡了|睡觉了|到家了|不用回我|像什么样子|谁有空|搞什么",
    r"^你(?:怎么)?(?:每次都|老是|总是|又|从来)|^谁让你",
    r"\b(?:fuck\w*|shit|wtf|idiot|stupid|useless|moron|damn|dumb|ffs|nice weather)\b|^you (?:always|never|keep)\b",
)
QUESTION = either(
    r"(?:吗|呢|(?<![这那什要多])么|没有?啊|了没有?|对吧|是吧|的吧|来着|[得行对]不|怎么样|如何|咋样|咋整)$|为什么|为啥",
    r"^(?:(?:so|and|but|wait) )?(?:what|why|how|where|who|which|when (?:is|are|do|does|did|will|was))s?\b(?! (?:i"
    r"|we) )",
    r"^(?:wait )?(?:is|are|am|was|were|does|did|can|could|would|will|should|shall|do|have|has) "
    r"(?:i|you|u|we|it|they|there|the|my|that|this)\b(?! from)",
)
ASKING_PARTICLE = either(r"(?:吗|(?<![这那什要多怎])么)$")
# These ask too, unless they are what somebody is to find out, or mean "whatever".
QUESTION_WORD = either(
    r"是不是|要不要|能不能|会不会|有没有|可不可以|是否|咋|如何",
    r"(?<!不管)(?<!无论)(?<!该)(?:怎么|什么|啥|多少|多久|哪(?!怕)|(?<!不管)几[点号个天])(?![^，,。 ]{0,20}[都也就])",
)
EMBEDS = either(
    r"[看查问]|确认|告诉|判断|不管|无论|说清|说明|写明|汇报|(?<!没)有(?:什么|啥)|都[^，。]{2,}(?:有没有|是不是|是否"
    r"|要不要|.什么|.多[少久])$"
)
# A question in form only.
POLITE = either(r"(?:你?以后你?)?(?:能不能|可不可以)(?=.{4})", r"(?:can|could|would) (?:you|u) (?:please )?")
SUPPOSING = either(
    r"假如|假设|比方|比如说我|要是让你|如果我说|本来想|我在想|万一哪天|[在再]考虑|也许|说不定|(?<![尽不有])可能"
    r"|再看看|再说吧|等我以后",
    r"听说|(?<!跟)(?<!和)[他她]们?说(?!的|话)|有人说|据说",
    r"\b(?:what if|suppose|imagine|hypothetically|if i (?:said|told)|was (?:gonna|going to)|maybe|might)\b",
    r"\bthinking (?:of|about)\b|\b(?:he|she|they|someone|people) (?:says?|said)\b",
)
TAKEN_BACK = either(
    r"不用记|别记|不要记|随口|开玩笑|当我没说|还是算了|算了吧?$",
    r"\b(?:forget (?:it|that)|never ?mind|just kidding|jk|scratch that)\b",
    r"\bdon'?t (?:save|remember) (?:it|that|this)\b",
)
ERROR_LABEL = r"(?:[a-z]{0,40}(?:error|exception)|http [45]\d\d):"  # as programs print it
# What follows is material to work on, or somebody else's words.
INTRODUCES_TEXT = either(
    r"(?:翻译|润色|改写|校对|总结|概括|点评|转发|原话|原文|(?:内容|需求|正文|日志|代码)如下|发来|来信|邮件|消息|留言"
    r"|文案|报错|提示词)[^。\n]{0,12}[：:]",
    r"(?:(?:这|以下|下面)[是段](?!我[的给对们]|你的)|[他她]们?的|回复?(?=[：:]))[^。\n]{0,30}[：:]|(?:内容|大意"
    r"|台词)是",
    r"(?:加上?一句|这句[^，]{0,8}|写上|写着|就说|造句|[他她]们?[说写][道的]?|对[^，。 ]{1,6}说)(?=[ ，：:□])",
    r"^(?:帮我|给我)?[写拟编][一个句段条封篇]{1,2}[^，。：: \n]{1,12}(?=[ ：:])",
    r"\b(?:translate|proofread|rewrite|rephrase|summari[sz]e|tldr|wrote|reads|forwarded|sent (?:me )?this)\b"
    r"[^.\n]{0,30}:",
    r"\b(?:says|said|saying|(?<!\bi )(?<!ve )(?<!already )(?:told|tells|asked) (?:you|me) to)\b",
    rf"^(?:error|warning|traceback|from|subject)\b[^\n]{{0,40}}:|\b(?:warning|fatal):|\b{ERROR_LABEL}",
    r"^(?:their|his|her) [\w ]{2,30}:|📔 |ai (?:日记|diary) · \d",
)
_POLITELY = "(?:(?:please|now|can you|could you) )*"
# Asks for one job. After that, "always" and "by default" describe the job or the thing to be made.
TASK = either(
    r"\A(?:请|麻烦|你|先|再|现在)*(?:帮|把|给我(?!们)|替我|[发写查改做看找算读列画订建删装跑搜导][一个下])",
    r"\A(?:请|麻烦|你|先|再|现在)*(?:[查找搜](?![不给到])|发(?=[给到送])|翻译|整理|总结|生成|分析|检查|对比|部署"
    r"|实现|开发|清理|起草|创建|新建|设计|安排|调研|照着)",
    r"\A[^。，\n]{0,12}(?:[做写加建搭弄跑]一?[个篇份]|我想要一?个)",
    rf"\A{_POLITELY}(?:add|ask|do (?:an?|me)|port|book|build|check|clean|compare|create|delete|deploy|design)\b",
    rf"\A{_POLITELY}(?:draft|explain|find|fix|implement|install|list|make|move|plan|put|read)\b",
    rf"\A{_POLITELY}(?:refactor|remind|review|run|schedule|search|send|set|summari[sz]e)\b",
    rf"\A{_POLITELY}(?:translate|update|write|steps)\b|\A(?:i (?:want|need)|i'd like) an? ",
)
ASIDE = either(r"对了|另外|还有|顺便说|\b(?:btw|by the way|fyi|also)\b")

LEAD_IN = either(
    r"对了|另外|还有(?![一个没])|然后|那么?(?=[你我就以])|嗯",
    r"(?:(?:ok(?:ay)?|oh(?: good)?|and|but|also|btw|fyi|so|ugh|hey|yes|yep|yeah|dude) )+",
)

# The parts of a rule

CONDITION = either(
    r"遇到|碰到|如果|要是|(?<!就)只要.{2,}[就都]|一旦|除非|(?<!这)(?<!那)的时候|的话|[^以提目当面]前你?都?(?:需?要"
    r"|得|必须)?先|之前你?都?(?:必须|需?要|得)",
    r"(?<!不要)(?<![别不能])(?:超过?|低于|高于|少于|大于|不到|[涨跌]破?超?)[ \d一二两三四五六七八九十百半]",
    r"[^，]{4}了?你就(?![说是])|不到就|不[了行懂会确]定?的?就|(?:^|，)当.{2,}时|^我(?:一?说|问|发|丢|让你)(?![的了过])",
    r"(?:^|, |\b(?:and|but) )(?:if|when|once|unless|before|whatever|anything (?:over|under|that|from|with))\b"
    r"|\bunless\b",
)
ONLY_A_CONDITION = either(
    r"^(?:以后|下次)?你?(?:如果|要是|只要|一旦|遇到|碰到|每次)(?:(?![就要先都别得]).)*$|(?:的时候|的话|之前|之后|时)$",
    r"^(?:from now on,? )?(?:if|when|whenever|once|unless|every time) (?:\S+ ){0,5}\S+$",
)
ORDER = either(
    r"[用走发先别改写放按带加只给都选找存]|就叫|不[要许准能得可]|必须|一律|禁止|严禁|务必|保留|提醒|告诉|通知|汇报"
    r"|记得|要|归|叫|直接|主动|问我",
    r"\b(?:always|never|use|don'?t|do not|must|should|only|no|send|keep|put|ask|write|reply|answer|run|stop|quit)\b",
    r"\b(?:skip|add|make|give|tell|show|(?<!going )forward|include|go(?:es)?|stay|call|check|message|leave|say|tag)\b",
    # With no subject after it, the next word is an imperative.
    r"^from now on,? (?!(?:i|we|you|he|she|it|they|th\w\w?\w?|there|my|our|your|an?|all|every\w*|if|when)\b)[a-z]+ ",
)
CONSEQUENCE = either(r"^你?(?:就|都|先|再|然后|并且?|要|必须|记得)|^(?:then|and|just) ")

STILL_WRONG = either(r"还是|但是?|不行|没用|不对|又|\b(?:still|but|not|didn'?t|doesn'?t|nope)\b")
# In a reply, what follows is somebody else's.
RELAYS = lazy(
    r"(?:说|写道|问|邮件|消息|留言|评论|内容|正文|says?|said|wrote|writes|reads|mail|message)[是为]? ?[：:“「\"]", re.I
)
DEFINES = either(r"我(?:说|提到)的?[^，]{1,12}(?:就是|是?指|代表)", r"\bwhen i say .{1,40}\bi mean\b")
