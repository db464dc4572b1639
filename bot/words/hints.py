"""Verbs of change that may stand anywhere in a chatty message, and the questions in which they ask for nothing.

They are looser than the forms in `requests`, so nothing that they lead to acts at once, not even `remember`. `new` is
the new wording, and the rest of the message says what is meant.
"""

from bot.words.patterns import any_of

_CLAUSE = r"[^,。!?;]"
_NEW = rf"(?P<new>{_CLAUSE}+?)(?:[了啦哦哈吧]| now\b| instead\b| these days\b|[,。!?;]|(?<!dr)(?<!mr)\. |$)"

# "How do I …?" about one of our own verbs asks for help, and must change nothing.
HOW_TO = (
    r"(?:怎么|如何|怎样|咋|要怎)(?:才能|样|能|可以|让你|叫你|跟你说|把.{1,8}?)*"
    r"(?:删|忘|改|修改|记[住东一]|撤销|搜|清理|看日记)"
    r"[除掉记住索]?(?:一?[条个些点下]|东西|记忆|内容|啥|[呢呀啊]|\W*$)"
    r"|^(?:if i|what if|what happens (?:if|when)|如果|要是|假如).{0,24}(?:forget|delete|remember|忘|删|记).*[?吗么呢]"
    r"|(?:让|叫)你.{0,10}(?:怎么|咋|如何)[说讲弄做操]"
    r"|\bhow (?:do|can|would|should|to)\b(?: \w+){0,4}? (?:forget|delete|remove|edit|change|correct|undo|remember"
    r"|search|save)"
    r"(?: (?:an? (?:\w+ )?(?:memory|note|entry|thing)|some|things|stuff|memor|one|what|it\b)|\W*$)"
)
CHANGES = (
    (
        "remember",
        r"(?:(?:别|不要|不能|不许)忘[了记掉]?|记死了?|(?<![没不的用别要再忘日笔])(?<!不想让你)记"
        r"(?:住(?!的|了?没)|一下|下来|着点?|好了?|牢|一笔|上|个事儿?|下(?![的了]))|(?<!不)要记[住得]|备注一下|备忘"
        r"|(?:mark|note|码|存)一?下"
        r"|\b(?:(?:don'?t|do not|never) forget|(?<!n't )(?<!not )(?<!stop )(?<!you )(?<!i )(?<!need to )remember"
        r"|(?:keep|bear) in mind|(?:make a|take) note|note (?:that|down)|for (?:future reference|the record)"
        r"|jot (?:\w+ )?down|write (?:\w+ )?down|you should know|just so you know)\b(?: that\b| this\b)?)[啊哈哦呀了]*",
    ),
    (
        "edit",
        r"(?:[修更]?改[成为到做作]|换[成为到]|[挪搬调移涨降][到成]|更[新正][成为]|变[成为]|(?<=[条个])改(?![一下了])"
        r"|(?:不是|不对|错了|变了|换了|改了).{0,16}?(?:应该是|现在是|其实是|而是|[, ]是)"
        r"|\b(?:should (?:be|say|read)|(?:changed?|moved?|switch(?:ed)?|update[ds]?|correct)(?: it| that)? to"
        r"|(?:wrong|any ?more|no longer \w+|not \w+)\W+(?:it'?s|it is|its)(?: now| actually)?"
        rf"|is (?:now|actually))\b) ?{_NEW}",
    ),
    (
        "done",
        r"[勾划销消]掉|[勾销]了|打个?勾|算?完成了|算(?:完成|完了|办完)|标.{0,3}完成|搞定"
        r"|[办做弄搞干修交写][完好妥][了啦]|处理[完好掉]|解决了|已经?(?:完成|办|交|处理|解决)|结[案了]"
        r"|不用再?(?:提|催|跟|盯)|check ?掉|闭环了"
        r"|\b(?:(?:tick|check|cross|knock)(?:ed)? (?:\w+ ){0,5}off|off (?:the|my) (?:\w+ )?list"
        r"|mark\b.{0,40}\b(?:done|complete\w*)|(?:is|are|been|'s|all|it|that) (?:all |now |already )?"
        r"(?:done|sorted|finished|handled|resolved|dealt with|taken care of)"
        r"|^(?:i |i've |ive )?(?:just |already |finally )?(?:finished|completed|did|handled|took care of)"
        r"(?! (?:i|you|we|it|they|any\w*)\b)|close (?:out|it|that|the))\b|\bdone$",
    ),
    (
        "forget",
        r"[忘删拿去清抹扔丢][掉除]|删了|删+$|删吧|[忘扔]了[吧它]|[不别][用要必]?[再在]?(?:记|留|存)(?![得不])[着了住]*"
        r"|作废|移除|可以忘|[条个]不要了"
        r"|\b(?:(?<!i )(?<!n't )forget|delete|remove|erase|scrap|scrub|ditch|bin (?:it|that|the)|nuke|wipe|purge"
        r"|drop (?:it|that|the)|get rid of|take (?:\w+ ){1,5}out|strike"
        r"|stop (?:remembering|keeping)|(?:no need|need not|needn'?t|don'?t need|don'?t want you|no longer need)"
        r"(?: to)? (?:remember\w*|keep\w*))\b",
    ),
    (
        "edit",
        r"(?:[更跟]新|更正|纠正|修改|改)一?下|[记写]错了|\b(?:(?:update|fix|correct|amend) (?:that|it|your)"
        r"|you (?:have|got) .{0,30}wrong|correction)\b",
    ),
    (
        "share",
        r"共享|(?:所有|其他|别的|每个).{0,8}(?:知道|记住)|\bshare\b"
        r"|\b(?:all|other|every) (?:\w+ )?agents?\b.{0,12}\bknow\b",
    ),
)
# A request in the form of a question.
POLITE = (
    r"(?:能不能|可不可以|可以|能|麻烦|帮我|请|把).*(?:吗|么|不)\W*$|好吗|行吗|好不好|行不行|能不能|可不可以"
    r"|\b(?:can|could|would|will) (?:you|u)\b|\bplease\b|\bok\?"
)
# A question about what was done once, where the same verbs ask for nothing.
ABOUT_THE_PAST = (
    r"是不是.*[删忘改]|被[删改]|[了好完]没|什么时候|为什么|为啥|哪天|来着|[怎咋]么?.{1,8}的\W*$"
    r"|^(?:when|why|where|who|how|which|did|what(?! a ))\b"
    r"|\b(?:do|did) (?:you|u) (?:still )?remember"
)
# In a correction with no verb of change, the new wording follows "is".
STATES_THE_NEW = any_of(rf"(?:(?<![不但还])是|[存写]成|\b(?:is|it's)\b(?! not| wrong)) ?{_NEW}")
BEFORE_THE_VERB = any_of(r"[ ,]*(?:这[个条点]\w{0,2})?(?:你|给我|帮我|请)+$")
