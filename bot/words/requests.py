"""Sentences that ask for something to be done: a verb, and the words that it applies to.

Each form is matched against a whole message, in order. `it` is the text or the thing meant, `old` and `new` are a
change of wording, and `agent` is who is to remember.
"""

from bot.words.patterns import any_of
from core.text.patterns import lazy

_END = r"[ ,]*(?:一下|下)?[了吧啊呀哈哦啦呗]*(?:[ ,]*(?:好吗|好不好|行吗|可以吗))?"
_DROP = (
    r"(?:(?:忘|删|去|清|抹|移)[掉除]|忘记|删了|忘了|删去|[不别]要?再?记[了住得着]?|不用再?记[了住得着]?|不要了|作废)"
)
_INTO = r"(?:[修更]?改[成为到]|换[成为]|更[新正][成为]|变成)"
_KEEP = r"(?:记住|记一?下来?|记录一?下(?![^ ,:])|记好|记牢|牢记|记一笔|记上|存一?下(?![^ ,:]))"
_WRONG = r"(?:不对|[记写搞弄]?错了|有误|过时了|变了|改了|换了)"
_IS_WRONG = r"(?:is|was|'s|s) (?:wrong|incorrect|outdated|out of date|not right|no longer true|not true(?: any ?more)?)"
_FINISHED = r"(?:搞定|[办做弄搞干修处][完好]|处理[完好]|完成|解决|不用[办做管])"
_BACK = r"(?:撤销|撤回|回滚|回退|还原|恢复|[改退撤变弄]回[去来]?)"
_JUST_NOW = r"(?:刚才?+|上一[步次条个]|上次|最[后近]一?[次步]?|之前)"

# A question about remembering, or an owner who has forgotten, is no request.
ONLY_ASKS = any_of(
    r"^(?:你|我)?(?:都|还|有没有|是不是|到底)*(?:记住|记下|记得|记录|忘记|忘|删)[了过掉]*些?"
    r"(?:什么|啥|哪些|多少|几|没|吗|么)",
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
# What stands around the words that name a memory or a task.
AROUND_A_NAME = any_of(
    rf"^(?:\W|把|将|一下|掉|{_JUST_NOW}[说记]?的?|以前|你记的|我说过?的|记忆[里中]的?|关于|有关|跟|[那这]一?[条个件句]"
    r"|记忆(?=:))+",
    r"(?:\W|的|相关|有关|[那这]一?[条个件句项]|记忆|记录|事情?儿?|内容|从记忆[里中]|给我?|都|也|已经|我|吧|了)++$",
    r"^(?:(?:the|that|this|my|our|about|what|i|you|said|told|know|everything|all|stuff|thing|one|bit|part|line|memory|"
    r"memories|note|entry|on|of|regarding|re|ve|d|where|says?)\b\W*)+",
    r"(?: (?:thing|one|bit|stuff|memory|note|entry|line|rule|task|item|from (?:your |the )?memory|any ?more))+$",
)

# What follows a new wording and is no part of it.
AFTER_NEW = any_of(r"(?<=.)(?:[ ,]*(?:原来|之前|别用|别再|不是)(?![^,]*,).*|[哈哦呀啦吧喔]+| now| instead| please)$")

FORMS = (
    (
        "remember",
        rf"(?:(?:让|叫|告诉) ?(?P<agent>[^ ,]{{1,20}}?)[ ,]*|你|以后|一定|务必|千万|要|再|先)*{_KEEP}"
        r"(?:一下|[了啊哈哦吧](?=\W))?(?:这个|这条|一件事)?\W*?(?P<it>[^\s,:!。的].*)",
        r"(?:(?:tell|ask|have|make) (?P<agent>\S+) (?:to )?|always )?(?:remember|memori[sz]e|keep in mind|bear in mind"
        r"|(?:don'?t|do not|never) forget|make a note(?: of)?|take note"
        r"|note(?= that|:| down| to self| this)(?: down| to self)?"
        r"|(?:save|store)(?=(?: th(?:is|at))? ?:)|write down|jot down|write (?:this|that) down|add to (?:your )?memory)"
        r"(?: th(?:is|at)(?= ?[:,-])| that)?(?:[ :,]+|(?=[^ -~]))(?:- )?(?P<it>.+)",
        r"(?:你|千万|务必|一定|可)*(?:别忘[了记]|不要忘[了记]|记得(?=[,: ]|以后|要|每|把|下次)|备忘:"
        r"|记:)[啊哈哦喔]?[ ,:]*(?P<it>.+)",
        rf"(?P<it>.{{4,}}?)(?:[ ,。!;]+(?:这个|这点|这条)?(?:你|请|要|帮我|给我)*|(?:这个|这点)?[帮给]我){_KEEP}"
        rf"(?:这[个点条])?{_END}",
        rf"把(?P<it>.{{4,}}?){_KEEP}{_END}",
        r"(?P<it>.{6,}?)[,.;!-]+ ?(?:please |pls )?(?:remember|note|save|don'?t forget) (?:that|this|it)",
    ),
    (
        "undo",
        rf"(?:\W|[我你]|要|想|快|把|{_JUST_NOW}|的|[那这][个条步次]|操作|修改|改动|清理|[删改弄搞点记]错了|不对"
        rf"|错了)*{_BACK}"
        rf"(?:\W|掉|一下|{_JUST_NOW}|[我你]|的|[那这][个条步次]|操作|修改|改动|清理|整理|删除|[删改记]|记忆|原来|原样"
        rf"|样子|到|成|回[来去])*+{_END}",
        rf"(?:取消|不要){_JUST_NOW}的?(?:那个)?(?:操作|修改|改动){_END}|(?:我?(?:反悔|后悔|删错|手滑)了\W*)+"
        r"|撤销.{1,12}",
        r"(?:\w+[ ,]+){0,2}?(?:undo|revert|roll ?back)\b(?: (?:that|it|this|the|my|your|last|what|you|i"
        r"|just)\b.{0,30})?\W*",
        r"(?:i )?(?:take|put|bring|change|roll|switch) (?:that|it) back|go back|ctrl.?z|restore (?:it|that)"
        r"|i didn'?t mean (?:to|that).*",
    ),
    (
        "cleanup",
        r".{0,16}(?:清理|整理|清一?[清下]|收拾|打扫|精简|理一理|合并|删[掉除了一]|去掉|清[掉除])(?:一?下)?你?的?"
        r"(?:那些)?(?:重复|过[期时]|没用|多余|垃圾).{0,12}",
        r"(?:把|你的?|该)*(?:记忆库?|内存|重复的?\w{0,2})?(?:.{0,6}(?:乱|太多|重复).{0,4}?)?[ ,]*(?:帮我|给我)?"
        r"(?:清理|整理|清一?[清下]|收拾|打扫|大扫除|精简|去个?重|瘦身|理一[理下])+(?:一?下)?你?的?"
        rf"(?:记忆库?|内存)?{_END}",
        r".{0,12}(?:记忆|有没有|有).{0,5}(?:重复|[太好很有点]乱|太多|太长)的?(?:记忆|内容)?[了吗啊呀?]*",
        r"(?:.{0,40}[ ,])?(?:clean|tidy|declutter|de-?dup\w*|prune|cleanup|organi[sz]e)"
        r"(?: (?:up|out|it|things|your|the|my|old|stale|a bit|memory|memories|notes|duplicates?|junk|time))*\W*",
        r"(?:remove|delete|merge|get rid of|find|any|are there(?: any)?|check for|clear(?: out)?) (?:\w+ ){0,2}"
        r"(?:duplicates?|dupes|junk|stale)\b.{0,20}",
        r"(?:your |the |my )?memory is (?:a mess|messy|too \w+|bloated|cluttered)",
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
        rf"(?P<it>.*?(?:[那这]一?[条个]|记忆).*?)(?:{_WRONG}|改一?下){_END}|你?记错了.{{0,4}}",
        r"(?:change|update|edit|correct|fix|switch) (?:(?P<it>.+?) )?from (?P<old>.+?) to (?P<new>.+)",
        r"(?:change|update|edit|correct|replace|switch|reword|fix) (?P<old>.+?) (?:to say|to|with|into|->) (?P<new>.+)",
        rf"(?P<it>.+?) ?{_IS_WRONG}\W+(?:it'?s|it is|(?:it )?should (?:be|say)|change it to|make it) "
        r"(?:actually |now )?(?P<new>.+?)(?: now)?",
        r"(?:no\W+)?(?P<it>.+?)(?: is| should be|'s|(?<=it)s) (?:actually |now )?(?P<new>.+?),? not (?P<old>[^,]+).*",
        r"(?P<it>.+?) (?:should (?:say|read)|(?:has )?changed to|is actually) (?P<new>.+)",
        r"(?:edit|correct|change|update|fix) (?P<it>th(?:at|is)\b[^:,]*|[^:,]*\b(?:memory|note|one)\b[^:,]*)"
        r"(?:[:,](?: it'?s)?(?P<new>.+))?",
    ),
    (
        "done",
        rf"(?:把)?(?P<it>.+?)(?:标记?[为成]?(?:已?完成|办完)|(?:已经|我)*{_FINISHED}[了啦]){_END}(?:[ ,].{{0,8}})?",
        r"(?:办完|搞定|完成)[了 :]+(?P<it>.+)",
        r"mark (?P<it>.+?) (?:as )?(?:done|complete|completed|finished|resolved)",
        r"(?P<it>.+?)(?: is| are|'s| was) (?:all |now |already )?(?:done|finished|complete|fixed|sorted|resolved"
        r"|handled)(?: now)?",
        r"(?:(?:i'?m )?done(?: with)?|(?:i |i've )?(?:already )?(?:finished|completed)|(?:tick|check|cross) off)[ :]+"
        r"(?P<it>.+)",
    ),
    (
        "forget",
        rf"你?(?:可以)?(?:{_DROP}|删)(?P<it>.*?){_END}",
        rf"(?P<it>.+?)[ ,]*(?:(?:{_WRONG}|没用了|不需要了|不要了)[ ,]*)?(?:你|可以|帮我|给我|就|请|把它)*"
        rf"(?:{_DROP}(?<!忘记)(?<!忘了)|忘[了记](?=吧)){_END}",
        rf"把(?P<it>.+?){_DROP}{_END}",
        r"(?:you can )?(?:forget|delete|remove|erase|drop|unlearn|scratch|get rid of|stop remembering|wipe"
        r"|(?:don'?t|do not|no need to) (?:remember|keep|save))\b(?P<it>.*)",
        r"(?P<it>.+?)\W+(?:so |please |you can )?(?:forget|delete|remove|drop) (?:about )?(?:it|that)",
        rf"(?P<it>th(?:at|is)|.+ (?:memory|note|one)) ?{_IS_WRONG}",
    ),
    (
        "share",
        r"(?:共享|分享|同步)(?P<it>.+?)(?:给.{1,12})?",
        r"(?P<it>.+?)(?:(?:共享|分享|同步)(?:给.{1,12}|一下|出去)|告诉(?:所有|其他|别的|每个).{1,8}"
        r"|让(?:所有|其他|大家).{0,8}知道)",
        r"share (?P<it>.+?)(?: (?:with|to|across) .{1,30})?",
    ),
    (
        "search",
        r"(?:搜索|搜一?搜|搜|查找|查询|查一?查|查|找一?找|找|检索|翻一?翻)(?!看)(?:一?下)?[ ,:]*(?P<it>.+)",
        r"(?:help me )?(?:search|find|look ?up|look for|grep)(?: (?:my |your |the )?(?:memory|notes|chats))?"
        r"(?: for| me)?[ :]+(?P<it>.+)",
    ),
)
# A wish for the future. It is worth an offer to remember it, but nobody has asked.
STANDING_WISH = any_of(
    r"^(?:以后|今后|往后|从今|从现在|下次|每次)|^(?:from now on|always|never|in (?:the )?future|going forward)\b"
)
