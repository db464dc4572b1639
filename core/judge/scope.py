"""How far a clause reaches: over every occasion to come, or only over the here and now.

Most of what is worth keeping has no cue word. What gives it away is that nothing ties it to the moment.
"""

from functools import lru_cache

from core.text.patterns import either

# Beyond this task

FROM_NOW_ON = either(
    # After a verb or a length of time, 以后 means "after".
    r"(?:^|(?<![没不]让)(?<![他她它])[，,。 你我们那就但请且望得意住烦\]】）)>])(?:[以已][后候後]|今后|往后|日后"
    r"|下次|下回)"
    r"(?!再(?!有|遇|碰|也|[看收]到|发生|出现(?!再)|[给帮让]我|.{2,}[就要先别记])|有空|有机会|有钱|可能|也许"
    # 会 is "will", unless it begins a noun, which an order then follows.
    r"|会(?![议员计场话务费面展诊客签籍刊][^的了]|[^，。不]{1,8}(?:都|一律|统一|必须|不要))|[又见吧]|的(?:事|工作)"
    r"|一定$|还请|$)",
    r"(?<![完好了到来去开成入束上掉分钟时天周月年点])(?:以后|往后)(?=都|一律|统一|只|就[不按叫]|别|不[要用许准]"
    r"|改[到成用]|由|归|默认)",
    r"今后|从(?:今天?|现在|明天|下周|此)(?:起|开始|以后|往后)",
    r"(?:^|[， ])(?:之后|后续|后面)(?:的?所有|一律|每|都|再有|遇到)",
    r"再也(?:别|不[要许准])|长期(?:有效|执行|的$)",
    r"\b(?:(?<!days )(?<!weeks )from (?:now|here|today) on|going forwards?|in (?:the )?future|henceforth"
    r"|for good\b(?! \w)|ever again)",
    r"(?:^|, |\b(?:and|but|so) )next time\b",
)
# What follows "always" or "never" in a report or a remark, and not in an order.
NO_ORDER = (
    r"(?:the|an?|is|was|been|got|had|seen|heard|thought|knew|said|gonna|mind|nice|good|great|so|too|like|again|came"
    r"|\w{2,}[^e\W](?<!emb)(?<!shr)ed|\w{3,}ing|\w+[^su\W]s)\b|$"
)
UNIVERSAL = either(
    r"一律|永远(?![记找搞学]不|不会|不可能|记住我|在)|一概|任何(?:时候|情况|地方)|无论(?!如何)|不管[哪什谁几多]|不论"
    r"|凡是|但凡|始终[要用保]",
    r"一直都?要|绝对不[能要许准可]|绝不|严禁|铁律|底线|红线|死规定|哪[篇张天个次]\w?都",
    r"(?:^|[,:;\]】] ?|\b(?:and|but|so|please|pls|(?:you|u) (?:should|must|can)|remember to|it) )"
    rf"(?:al+wa?[ys]{{1,2}}|never) (?!{NO_ORDER})",
    r"\b(?:no matter (?!what i\b)|under no circumstances|at all times|without exception|no exceptions|don'?t ever)",
    r"\b(?:do not ever|in general|as a rule|standing (?:order|thing)|(?:must|should) (?:always|never))\b|(?:^|, )ever$",
)
EVERY_TIME = either(
    # Without a "before" or an order in it, 每次 is a complaint or a bug report.
    r"每(?:次|回|当|逢)(?!都[是说会这搞给]|都[得要]我)[^。]{0,24}?"
    r"(?:[前后时候][，, ]?都?[要得先把给]|都?必须|都[要得](?!我|.{0,3}[卡等白半])|先|记得)(?!我)",
    r"(?:不要|别|不用|不必)每[次回条句]",
    r"(?:^|[,.] |\b(?:and|but|that) )(?:whenever|every time|each time|any ?time) "
    r"(?:you|u\b|an?|some|there|i (?:ask|say|send|mention|forward|share|paste))",
)
_PERIOD_ZH = (
    r"(?:每(?:天|日|晚|早|周|个?星期|个?礼拜|个?月|个?季度|年|隔|[半\d一两三四]{1,3}个?(?:小时|分钟|天))(?!的$|都是)"
    r"|工作日|交易日)"
)
_PERIOD_EN = (
    r"\b(?:(?:every|each) (?:other )?(?:day|morning|evening|night|week|month|quarter|hour|weekday|[a-z]{3,6}day)"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun|week)days|daily|weekly|monthly)\b"
)
_ROUTINE_EN = r"(?:send|remind|ping|check|run|list|post|email|text|give|tell|message|back up|nudge|summari[sz]e)\b"
RECURRING = either(
    # With something to do at that time; a schedule alone is somebody's habit or a bug report.
    rf"{_PERIOD_ZH}.{{0,36}}(?:发给?我|给我|[发推]到|推送|提醒|汇报|[叫喊]我|告诉我|通知我|备份|检查|汇总|总结|整理"
    r"|最多|一次)",
    rf"(?:改[到成为]|固定[在是]?){_PERIOD_ZH}",
    rf"(?:^|, )(?:please )?{_ROUTINE_EN}[^,]{{0,60}}(?<!the ){_PERIOD_EN}",
    rf"{_PERIOD_EN}.{{0,44}}\b{_ROUTINE_EN} (?:me|us|the|my|an?)\b",
)
PERIODIC = either(_PERIOD_ZH, rf"(?<!the ){_PERIOD_EN}")
STANDING = either(FROM_NOW_ON.pattern, UNIVERSAL.pattern, EVERY_TIME.pattern)

# Tied to the here and now

# About the piece of work in hand.
THIS_PIECE = either(
    r"[这那本此]一?[篇次回轮封份张段版句批稿单题道页行趟把遍期票]|上一[篇次版]",
    # An ordinal points into the work in hand, unless it counts somebody's own: 我的第二个孩子.
    r"(?<![我家们]的)(?<!我家)(?<![月周年]的)(?<![我月周年])第[一二三四五六七八九十\d]{1,3}[段句节张行页个条封块点版步篇章]",
    r"\b(?:this|that) (?:time|once|one|post|draft|email|message|file|version|paragraph|page|task|run|reply|doc|pr)\b",
    r"\bthe (?:second|third|last|other) \w+|\bthe \w+ one\b|\boption [a-z1-9]\b|\bfor this (?!repo|project)",
)
ORDINAL = either(r"第|the (?:second|third|last) (?!one)")
THIS_HOUR = either(
    r"今天|今晚|今早|明天|明早|明晚|后天|昨天|昨晚|前天|暂时|临时|待会|等会|等下|一会|这会|赶紧|先别|先不|接下来"
    r"|这两天",
    r"[这本上]个?(?:周|月|礼拜)|^中午|(?<![出体表发])现在(?!住|是|用的|在|归|叫|由)|(?:分钟|小时)[以之]?后|^马上",
    r"\bin (?:about )?\d+ ?m\b",
    r"\b(?:the day off|today'?s?|tonight|tomorrow|yesterday|(?:for|right|just) now|temporar\w+"
    r"|for the (?:next|rest|moment))\b",
    r"\b(?:this|last) (?:week(?:end)?|month|morning|afternoon|evening|night)\b|\byet\b",
    r"^(?!.*\b(?:is|are|gets?) ).* now$|\bin \d+ min",
    r"\buntil (?:i'?m|it'?s|it is|we'?re) ",
)
ERRAND = either(
    r"一下|一遍|一眼|看看|试试|找找|查查|瞅瞅|顺便|顺手|帮我|^你?去|^你再|^你?先?[看查改算读试搜跑]下|^整理下"
    r"|重[写画做来新发跑算]",
    r"^(?:然后)?你?把.{1,30}[删改发拉列导]|继续|接着",
    r"^(?!never|always|don'?t|do not)[a-z]+ (?:it|them|that)(?: (?:now|again|back|up|off|on|out|and .*))?$",
    r"^(?:now|go|then|quickly) |^(?:find|fix|redo|rerun|revert|try|book|draft|swap|pick|take|push it"
    r"|remind me (?:to|at|in))\b",
)
# What has just happened, or what the agent has just done wrong.
REPORT = either(
    r"刚|上次|上回|已经|居然|竟然|明明|好像|估计|感觉|怀疑|应该是|八成|又(?!不|没有)|还是[不没]|还[没在]|正在|^怎么",
    r"(?:[打连收登找看跑用进出起]不[开上到见通了去来]|没(?:反应|收到|动静|生效|问题)|报错|失败|超时|乱码"
    r"|太.{1,4})[了啊呀]?$",
    r"^(?:我|他|她|它|你)?[^ ，]{0,9}(?<![不别])(?:[好完过到成通错挂崩没坏死丢掉满]了|啦)$|^你(?:老是?|总是|根本|都没)",
    r"\b(?:just (?:\w+ed|got|sent|did|saw|had|went|came|ran)|still|again|already|seems?"
    r"|looks (?:like|good|off|wrong))\b",
    r"^(?:i|you|u|it|he|she|they|that|we) (?:\w+ly )?(?:\w{2,}ed|got|was|were|did|didn'?t|had|sent|went|made|put"
    r"|saw)\b",
    r"\b(?:last time|isn'?t \w+ing|not working|won'?t \w+$|is down|broke|broken|failed|crashed|worked)\b",
    r"^(?:you'?ve|i'?ve (?!got|been)|getting|i can'?t)\b",
)
# The next two are looked for only where a statement opens, since later an "it" refers back and an act is a consequence.
POINTING = either(
    r"^[^，]{0,5}(?:[这那](?![种类么]|个?(?:项目|仓库|号|人| ?agent)|台)|(?<!其)它|[上下前后里]面[那的])"
    r"|^(?:其[他余它]|剩下|别的)",
    r"[左右][边上下]|每[页行列段句人张条个点]",
    r"^(?:\S+ ){0,3}(?:this(?! (?:repo|project|house|company|family))|these|those|it|them|that|he|she|him|her)\b",
    r"\bthe (?:rest|same|link|draft|top|bottom|end)\b",
)
ONE_ACT = either(
    r"^你?(?:先|再|把|给我(?!们)|让|安排|[写做建装加换发画开起找来跑弄搞设出][一两三几十]?[个篇份张条段页])",
    r"[删去关停换改清][掉了成]|[出起]来|吧$|^[^别不]*了$|[完好]以?后|一[点版]|[开结][头尾]|按钮|[补加]上"
    r"|[一两三四五六七八九十][张篇版]",
    r"^(?:add|make|move|change|delete|remove|set|create|build|open|show|print|run|restart|pull|start|check|do)\b",
    r"^(?:i'?ll|i'?m \w+ing|let'?s)\b|\binstead$",
)
# A condition with no subject is about the attempt in hand.
FALLBACK = either(
    r"^(?:如果|要是)(?:还是?)?(?:失败|不行|成功|可以|没?有|需要|报错|不对)了?(?:的话)?(?:就|$)",
    r"^if (?:not|so|needed|possible|(?:it|that|there'?s) )",
)
# It leans on something outside itself.
DANGLING = either(
    r"[这那][样么]|^(?:你?以后)?[这那][个些条](?!项目|仓库|号|agent)|^它|[按照用][这那][个种]",
    r"\b(?:do|like|use|did|doing) (?:that|this|it|so)\b(?! (?:repo|project))",
    r"[这那][个些](?:里面|地方|做法)|^但?[它他她]|^[后前]，|^我问的是",
    r"^(?:just like|what i mean)\b|^(?:他们|她们)|^(?:their|they)\b",
    r"再犯|注意点?$|小心点?$"
    r"|看看$|^(?:(?:don'?t|never|always) )?\w+ (?:it|them)\b",
    r"^(?:it|that|this|they|those)(?:'?s)?\b|\b(?:that|this) way\b",
)
OPTION = either(
    r"(?:方案|选项|\boption |\bplan )([1-9a-d一二三四])(?![a-z\d])", r"第([1-9一二三四])[个种](?:方案|方法|办法)"
)
# The order in a sentence is for this once, wherever in it that is said.
ONLY_ONCE = either(
    r"[就只仅]限?改?(?:[这今本]|[今明]天)一?[次回天单轮]|^[这本]一?[轮次]|下不为例|在测试|测试一下|玩个游戏|考考你",
    r"\b(?:just|only) (?:for )?(?:this once|this time|today|now)\b|\bfor this \w+ only\b|\b(?:i'?m|just) testing\b",
)


@lru_cache(maxsize=16)  # asked of each clause from several sides
def is_standing(words: str) -> bool:
    return bool(STANDING.search(words))
