"""Sentences whose parts matter: what to remember, what to look for, and the old and new words of a change.

Each form is matched against a whole message, in order. `it` is the text or the thing meant, `old` and `new` are a
change of wording, and `agent` is who is to remember.
"""

from bot.words.patterns import any_of
from core.text.patterns import lazy

_END = r"[ ,]*(?:一下|下)?[了吧啊呀哈哦啦呗]*(?:[ ,]*(?:好吗|好不好|行吗|可以吗))?"
_INTO = r"(?:[修更]?改[成为到]|换[成为]|更[新正][成为]|变成)"
_KEEP = r"(?:记住|记一?下来?|记录一?下(?![^ ,:])|记好|记牢|牢记|记一笔|记上|存一?下(?![^ ,:]))"
_WRONG = r"(?:不对|[记写搞弄]?错了|有误|过时了|变了|改了|换了)"
_IS_WRONG = r"(?:is|was|'s|s) (?:wrong|incorrect|outdated|out of date|not right|no longer true|not true(?: any ?more)?)"
_JUST_NOW = r"(?:刚才?+|上一[步次条个]|上次|最[后近]一?[次步]?|之前)"

# A question about remembering, or an owner who has forgotten, is no request.
ONLY_ASKS = any_of(
    r"^(?:你|我)?(?:都|还|有没有|是不是|到底)*(?:记住|记下|记得|记录|忘记|忘|删)[了过掉]*些?"
    r"(?:什么|啥|[哪那]些|多少|几|没|吗|么)",
    r"^(?!.*(?:好吗|行吗|可以吗|好不好)\W*$)(?!.{0,6}:).*(?:[吗么呢]|[了住下]没有?|来着)\W*$",
    r"^我(?!.*(?:把|删|改成))(?:好像|有点|给|都|又)?(?:忘|不记得|记不|想不起)"
    r"|^忘[记了](?!.*[那这]条).+(?:了$|多少|什么|啥|哪|怎么)",
    r"^remember (?:what|when|where|which|who|how|why|if|whether|the|my|that(?! (?:i|we|my|our|the)\b)|our)\b.*\?$",
    r"^remember (?:what|where|which|who|how|why|when (?:we|i|you) (?:\w+ed|set|had|were|was|did|made))\b[^,]*$",
    r"是不是|还是没|被[删改]|[了好完]没",
    r"^(?:(?:怎么|如何|怎样|为什么|为啥)|(?:how|why|what|did|do you|when|have you|where|who)\b)",
)
# The memory last shown or just remembered.
THAT = lazy(
    rf"(?:{_JUST_NOW}|上面|前面|[我你]|[说记存加]|的|[那这]一?[条个句]?|[条它话]|记忆|内容"
    r"|\b(?:that|this|it|the|last|previous|latest|one|thing|memory|note|what|i|you|just|said|told|saved|added|down)\b"
    r"|\W)*+"
)
# What was said just before is to be kept.
KEEP_THAT = any_of(
    rf"把?(?:{_JUST_NOW}|[我说的]|[那这]一?[条个句]?话?)*{_KEEP}(?:它|{_JUST_NOW}|[我说的]|[那这]一?[条个句]?话?)*[吧啊哈]?",
    r"(?:yes,? )?(?:remember|save|note) (?:that|this|it|what i (?:just )?said)(?: too| as well)?",
)
# In the place of a note, these are a retort, a number of a list, or a memory that is there already.
NO_NOTE = any_of(
    r"个[屁鬼头啥毛球锤]\w?|(?:nothing|none)(?: (?:at all|from|about|of)\b.*)?|don'?t|do not",
    r"(?:(?<!\d)\d\d?(?!\d)|and|number|[和第条个\W])+|the \w+(?: \w+)? one|\w{1,6}那一?条",
)
FORGETS = any_of(r"忘掉|forget \w")
_NOT = r"(?:别|不要|不用|不必|不许|不能|不准)"
DO_NOT = any_of(
    rf"[你先]*{_NOT}[再去]?(?:[撤清整恢还动改]|[把将])",
    r"(?:don'?t|do not|never|no need to) (?:undo|clean|tidy|revert|change|edit|update|touch|replace)\b",
)
NOT_BEFORE_A_VERB = any_of(
    rf"(?:{_NOT}|没有?|未)(?:再|给我|帮我|[把将][^,]+)?$",
    r"\b(?:(?:is|are|was|do|did|has|have|should)n'?t|not|never|no need)"
    r"(?: (?:yet|quite|been|be|really|fully|ever|to|want|you))* $",
)
NOT_DONE = any_of(r"还[没未]|没有?[办做弄搞干交付写修]|\b(?:(?:is|are|has|have|did)n'?t|not yet|still not)\b")
# What stands around the words that name a memory or a task.
AROUND_A_NAME = any_of(
    rf"^(?:\W|能?把|将|一下|[掉吧了啦咯吗]|{_JUST_NOW}[说记]?的?|以前|你记的|我说过?的|记忆[里中]的?|关于|有关|跟|"
    r"[那这]一?[条个件句]|记忆(?=:)|给(?:所有|其他|大家).*)+",
    r"(?:\W|的|相关|有关|[那这]一?[条个件句项]|记忆|记录|事情?儿?|内容|从记忆[里中]|给我?|都|也|已经|[我你]|吧|了"
    r"|可以|一下|不对|错了|过时|没用|就|改)++$",
    r"^(?:(?:no(?=,|$)|the|that|this|my|our|about|what|i|you|said|told|know|everything|all|stuff|thing|one|bit|part|line|memory|"
    r"memories|note|entry|on|of|regarding|re|ve|d|where|says?|can|it|off|out)\b\W*)+",
    r"(?: (?:thing|one|bit|stuff|memory|note|entry|line|rule|task|item|from (?:your |the )?memory|any ?more"
    r"|off|out|as|done|completed?|resolved|now|with .{0,12}(?:agents?|everyone)))+$",
)

# What follows a new wording and is no part of it.
AFTER_NEW = any_of(r"(?<=.)(?:[ ,]*(?:原来|之前|别用|别再|不是)(?![^,]*,).*|[哈哦呀啦吧喔]+| now| instead| please)$")

NEW = any_of(r" ?(?P<new>[^,。!?;]+?)(?:[了啦哦哈吧]| now\b| instead\b| these days\b|[,。!?;]|(?<!dr)(?<!mr)\. |$)")
# In a correction with no verb of change, the new wording follows "is".
IS = any_of(r"(?<![不但还])是|[存写]成|\b(?:is|it's)\b(?! not| wrong)")
# "The invoice one's PDF" names a memory, and then some of its words.
WHICH_WORDS = any_of(r"(?P<it>.*[那这]一?[条个句])[里中面]*的? ?(?P<old>.{2,})")
BEFORE_THE_VERB = any_of(r"[ ,]*(?:这[个条点]\w{0,2})?(?:你|给我|帮我|请)+$")

# What follows is to be kept, though it may end like a question.
DICTATES = any_of(r"^记住(?:[ ,]+(?=[^了的].{4})|(?=以后|今后|下次|每[天次周晚]))")
# Where a question names whom it is about. Its time has been taken out.
ABOUT_SOMEBODY = (
    r"(?:看[看下]|看一下)? *(?P<name>[a-z][a-z0-9_-]{1,19}|[^\W\da-z]{2,5}?) *的? *[都又还]?"
    r"(?:[干做忙][了过]?[些点]?(?:什么|啥|嘛)|记[得住着]了?些?(?:什么|啥)|[花用]了多少|有(?:什么|啥)没|的(?:日记|周报|待办))",
    r"(?:what|how (?:much|many tokens)) (?:did|does|has|is) (?P<name>[a-z][a-z0-9_-]{1,19}) "
    r"(?:do|done|doing|get done|(?:been )?up to|work(?:ed|ing)? on|remember|spen[dt]|used?|cost)\b",
)
# Words in such a place that are no name.
NOBODY = (
    r"[早晚上中下][上午]|[白整全]天|[夜家][里间]|凌晨|半夜|最近|刚[才刚]|后来|之[前后]|周末|究竟|自己|其他|别的|各[自位]|每个|人"
    r"|[明后][天早晚]|接下来|以后|应?该|[需只]要|打算|准备|可能|一般|平[时常]|随便|到时"
    r"|\b(?:sure|everybody|anyone|anybody|yourself|each|ai|openclaw|clawdiary)\b"
)

_LOOK_FOR = r"^(?:搜索|搜一?搜|搜|查找|查询|查一?查|查|找一?找|找|检索|翻一?翻)(?!看)(?:一?下)?[ ,:]*"

# With one of these, a form is meant whatever else the sentence speaks of.
UNMISTAKABLE = any_of(
    rf"^(?:(?:让|叫|告诉).{{1,20}}?)?(?:搜|记住(?![了的])|{_KEEP}[ :,])|^把.+改[成为]|^.{{0,12}}[记忘].{{0,2}}:",
    r"^(?:search|remember(?::| that| to| my| i)|(?:tell|ask) \S+ to remember|change .+ to)(?![a-z])",
)
# Where a sentence of no form asks for a change. The words around it say of what.
VERBS = {
    "remember": any_of(
        rf"(?:别|不要|不能|不许|切莫)忘[了记掉]?[啊哈哦呀]*|{_KEEP}|记(?:着点?|低|个事)|备注一下|备忘|[存加]一?条(?:记忆)?",
        r"\b(?:(?:don'?t|not|never) forget|remember|(?:keep|bear) (?:\w+ ){0,2}mind|(?:make a|take) note"
        r"|note (?:that|down)|for (?:future reference|the record)|(?:jot|write) (?:\w+ )?down|you should know"
        r"|just so you know)\b(?: th(?:at|is)\b)?",
    ),
    "edit": any_of(
        rf"{_INTO}|改[做作]|换到|[挪搬调移涨降延][到成]|变为|(?<=[条个])改(?![一下了])|(?<=..)改(?=\d)|(?<=..)应该?[是为]"
        r"|(?:不是|不对|错了|变了|换了|改了).{0,16}?(?:应该是|现在是|其实是|而是|[, ]是)",
        r"\b(?:should (?:be|say|read)|(?:changed?|moved?|switch(?:ed)?|update[ds]?|correct)(?: it| that)? to"
        r"|is (?:now|actually)|(?:wrong|any ?more|no longer \w+|not \w+)\W+(?:it'?s|it is)(?: now| actually)?)\b",
    ),
    "done": any_of(
        r"[勾划销消][掉了去]|打个?勾|算?完[成毕了]了?|标.{0,3}(?:完成|办完)|搞[定掂]|闭环了|结[案了]|解决了"
        r"|(?:[办做弄搞干修交写]|处理)[完好妥掉][了啦]?|已经?(?:完成|办|交|处理|解决)|不用再?[提催跟盯办做管]",
        r"\b(?:(?:tick|check|cross|knock)(?:ed)?(?=.*\boff\b)|off (?:the|my) (?:\w+ )?list|mark|dealt with"
        r"|(?:(?:is|are|been|all) )*(?:now |already )?(?:done(?: with)?|sorted|finished|completed?|fixed|handled)"
        r"|resolved|taken care of|close(?: out)?|^i (?:already )?did)\b",
    ),
    "forget": any_of(
        r"[忘删拿去清抹扔丢移][掉除]|[删抹扔撇][了去]吧?|^删|[删扔]+$|^忘[记了]|忘[了记][吧它]|作废|可以忘"
        r"|[不别][用要必]?[再在]?[记留存](?![得不])[着了住]*|不要了",
        r"\b(?:forget|delete|remove|erase|scrap|scratch|scrub|ditch|nuke|wipe|purge|strike|unlearn|unsave|discard|drop"
        r"|bin|get rid of|throw away|take(?=(?: \w+){1,5} out\b)|stop (?:remembering|keeping)"
        r"|(?:no need|don'?t (?:need|want you)|no longer need|^don'?t|^do not)(?: to)? (?:remember|keep|save))\b",
    ),
    "share": any_of(
        r"共享|分享|同步|(?:让|告诉)(?:所有|其他|别的|每个).*|\bshare\b|\b(?:all|other|every) .*agents?.{0,12}know"
    ),
}

FORMS = (
    (
        "remember",
        rf"(?:(?:让|叫|告诉) ?(?P<agent>[^ ,]{{1,20}}?(?: ?[和跟、] ?[^ ,]{{1,20}}?)?)[ ,都也]*"
        rf"|你|以后|一定|务必|千万|要|再|先)*{_KEEP}"
        r"(?:一下|[了啊哈哦吧](?=\W))?(?:这个|这条|一件事)?\W*?(?P<it>[^\s,:!。的].*)",
        r"(?:(?:tell|ask|have|make) (?P<agent>\S+(?: and \S+)?) (?:to )?|always )?"
        r"(?:remember|memori[sz]e|keep in mind|bear in mind"
        r"|(?:don'?t|do not|never) forget|make a note(?: of)?|take note"
        r"|note(?= that|:| down| to self| this)(?: down| to self)?"
        r"|(?:save|store)(?=(?: th(?:is|at))? ?:)|write down|jot down|write (?:this|that) down|add to (?:your )?memory)"
        r"(?: th(?:is|at)(?= ?[:,-])| that)?(?:[ :,]+|(?=[^ -~]))(?:- )?(?P<it>.+)",
        r"(?:你|千万|务必|一定|可)*(?:别忘[了记]|不要忘[了记]|记得(?=[,: ]|以后|要|每|把|下次)|备忘:"
        r"|记:)[啊哈哦喔]?[ ,:]*(?P<it>.+)",
        rf"(?P<it>.{{4,}}?)(?:[ ,。!;]+(?:这个|这点|这条)?(?:你|请|要|帮我|给我)*|(?:这个|这点)?[帮给]我){_KEEP}"
        rf"(?:这[个点条])?{_END}",
        rf"把(?P<it>.{{4,}}?){_KEEP}{_END}",
        r"(?P<it>.{6,}?)[,.;!-]+ ?(?:please |pls )?(?:remember|note|save|keep|don'?t forget) (?:that|this|it)"
        r"(?: in mind)?",
    ),
    (
        "now",
        r"(?:add|put) (?P<it>.+) (?:to|on) (?:my |the )?to[- ]?do(?:s| list)?",
        r"(?:add (?:an? |to (?:my |the )?)?|new )to[- ]?do(?: list)?[ :,]+(?P<it>.+)",
        r"把?(?P<it>.{2,}?)(?:添?加|[放记写])[到进入]我?的?待办(?:事项|清单|列表)?[里中]?吧?",
        r"(?:添?加|新[增建]|记)一?[个条]?待办[ :,]*(?P<it>.{2,})",
    ),
    (
        "edit",
        rf"(?P<it>.*?)(?:{_WRONG})?[ ,]*不是(?P<old>.+?)[ ,]*(?:而|应该)?是(?P<new>.+)",
        rf"(?:你?{_WRONG}\W*)?(?P<it>.*?)(?:应该)?(?<!不)是(?P<new>[^,]+?)[ ,]*不是(?P<old>[^ ,]+).{{0,4}}",
        rf"(?P<it>.*?)[从由](?P<old>.+?){_INTO}(?P<new>.+?)[了吧]?",
        rf"(?P<it>.*?){_WRONG}[ ,。!]*(?:应该[是为]?|其实是|现在是|要?{_INTO}|是)(?P<new>.+?)[了吧]?",
        r"(?:(?P<it>.+?)[ ,]*[把将]|[把将]|(?:修改|改一?下|更新|更正)\W*)?(?P<old>.*?)[ ,]*"
        rf"(?:帮我|给我|改一下\W*)?{_INTO}(?P<new>.+?)[了吧]?",
        r"(?:改一?下|修改(?:一?下)?|更正(?:一?下)?|纠正(?:一?下)?|更新一?下|编辑)[ ,:]*(?P<it>[^,:]*)"
        r"(?:[,:](?:应该是)?(?P<new>.+))?",
        r"(?:change|update|edit|correct|fix|switch) (?:(?P<it>.+?) )?from (?P<old>.+?) to (?P<new>.+)",
        r"(?:change|update|edit|correct|replace|switch|reword|fix|rename|alter|amend|modify|adjust) (?P<old>.+?) "
        r"(?:to say|to|with|into|->) (?P<new>.+)",
        r"swap (?P<old>.+?) (?:for|with|to) (?P<new>.+)",
        rf"(?P<it>.+?) ?{_IS_WRONG}\W+(?:it'?s|it is|(?:it )?should (?:be|say)|change it to|make it) "
        r"(?:actually |now )?(?P<new>.+?)(?: now)?",
        r"(?:no\W+)?(?P<it>.+?)(?: is| should be|'s|(?<=it)s) (?:actually |now )?(?P<new>.+?),? not (?P<old>[^,]+).*",
        r"(?:edit|correct|change|update|fix) (?P<it>th(?:at|is)\b[^:,]*|[^:,]*\b(?:memory|note|one)\b[^:,]*)"
        r"(?:[:,](?: it'?s)?(?P<new>.+))?",
    ),
    (
        "search",
        rf"{_LOOK_FOR}(?P<it>.+)",
        r"(?:help me )?(?:search|find|look ?up|look for|grep)(?: (?:my |your |the )?(?:memory|notes|chats))?"
        r"(?: for| me)?[ :]+(?P<it>.+)",
    ),
)
