"""The few words that the diary listens for. All are matched against folded text, and each is only evidence."""

from core.judge.patterns import ERROR_LABEL
from core.text.patterns import lazy

# In the owner's message

PING = lazy(
    r"(?:\W|\b(?:h[ae]l+o+|hi+|he+y+|yo|ping|test(?:ing)?"
    r"|(?:good )?(?:morning|afternoon|evening|night)(?: \w+$)?|bye|there"
    r"|are you(?: still)?|you|alive|awake|here|how are you|what'?s up|lol|(?:ha)+)\b"
    r"|[你您]好|哈[喽啰]|嗨|喂|在[吗么嘛]|在不在|还在|你在|人呢|早[上安]?好?|[中下]午好|晚上好|晚安|测试"
    r"|[哈嘿呵啊呀]+)*+"
)
THANKS = lazy(
    r"\W*(?:ok(?:ay)?\W+|好的?\W*)?(?:thank|thx|cheers|great|perfect|nice|lovely|awesome|(?:it|that) work(?:s|ed)"
    r"|谢|多谢|辛苦|不错|很好|太好了|可以了|收到了|完美|厉害|棒|👍)"
)
WORKS = lazy(r"(?<!not )(?<!n't )\bwork(?:s|ed)\b|\bto work\b|可以了|好了|成功了|正常了")
GOES_ON = lazy(
    r"\W*(?:(?:yes|yeah|yep|yah|no|nah|nope|not|but|and|so|then|well|hmm+|wait|ah|sure|right|go ahead|try|again|still"
    r"|continue|why|i mean|thanks?|option)\b"
    r"|是的|对[，啊的]|不是|不对|不行|不用|好|可以|行|那|再|重|继续|还是|但|而且|然后|所以|为什么|为啥|怎么|我说"
    r"|我是说|错|嗯|没|你|方案)"
)
SHIFTS = lazy(r"\b(?:by the way|btw|topic|another|also|next|now|let'?s|first)\b|对了|另外|还有|接下来|现在|顺便|换个")
ASKS = lazy(
    r"\b(?:can|could|would) you\b|\bplease\b|\bhelp\b|\bi (?:want|need|would like)\b"
    r"|帮我|帮忙|给我|请|我想|我需要|我希望|能不能|一下|\A把"
)
POINTS = lazy(r"\b(?:it|that|this|those|these|them|there|one)\b|这个|那个|这些|这样|它|刚才|刚刚|上面")
COMPLAINS = lazy(
    r"\A\W*(?:no|nope|wrong)\b|\b(?:still|again|wrong|(?:not|n't) work)|\A[?？ ]+\Z"
    r"|不对|不是|错了|还是[不没]|不行|没用|没反应|没收到|怎么[还又]|你又|重[来试]|再试"
)
GIVES_UP = lazy(
    r"\b(?:never ?mind|give up|skip (?:it|that)|forget (?:it|about)|leave it)\b"
    r"|算了|先不[弄搞管]|别[弄搞管]|不[弄搞]了|放弃"
)

# In the agent's reply

SUCCESS = lazy(
    r"[✅✓✔🎉👍]|\b(?:done|completed?|finished|success\w*|fixed|installed|created|added|updated|saved|sent|pushed"
    r"|deployed"
    r"|is (?:now )?(?:working|running|live|ready|back))\b"
    r"|(?<![未没不在待])(?<![:：] )(?:完成|成功|完毕|搞定|解决)|已经?[^，。\n]{0,12}(?:了|好|[发送装新建存复效加除传])"
    r"|[改装写做弄配]好了|成了"
)
TROUBLE = lazy(
    r"[❌⚠]|\b(?:fail(?:s|ed|ure)?|error|can'?t|cannot|couldn'?t|unable|denied|blocked|timed out|unfortunately"
    r"|(?:is|does|did)n'?t (?:work|connect|load|exist)\w*"
    r"|not (?:found|installed|connected|working|available)|no luck)\b"
    r"|失败|报错|出错|超时|无法|没法|不存在|[找连装进跑用拉打]不[到上了通开动进]|没[能成]|没[连装发登]上|尚未|没有?找到|没有?权限|缺少"
    r"|不可用|遇到了?问题|被拒"
)
NEEDS_OWNER = lazy(
    r"\b(?:you(?:'ll| will)? (?:need|have) to|i need (?:you|your)|waiting (?:for|on)|once you|please (?!let)"
    r"|(?:can|could) you (?:share|send|confirm|check|tell|give|provide|run|try|paste|log|sign)|needs? your"
    r"|which (?:one|do you|would you)|what (?:do|would) you prefer)\b"
    r"|你(?:需要|得|先|手动|直接在)|需要[你您]|需要(?:重新|手动)?(?:扫码|登录|重启|授权|审批)|请[你您]?(?:先|重新"
    r"|手动|提供|确认|重启|选择|回复|扫|登录|执行|运行|把)|扫[码一]|等[你您待]"
    r"|[完后]后?[，,]?告诉我|[选用]哪[个种]"
)
UNDER_WAY = lazy(
    r"[⏳]|\b(?:let me(?! know)|i'?m (?:now )?(?:going to|working on)|in progress|still running|in the background"
    r"|i'?ll (?:report|let you know when))\b|正在|让我[先来看查检试]|进行中|立即开始|稍等|现在开始|等待|完成后[我再会]"
)
PROMISE = lazy(
    r"\b(?:let me(?! know)|i(?:'ll| will|'m going to)(?! let you))\b|\A(?:now )?[a-z]{3,}ing (?:for|to|the|up)\b"
    r"|让我|正在|稍等|我(?:先|来|这就|现在就?|立即|马上|将|会在)|(?:\A|，)(?:现在|先)(?![是在有能可已的])[^了]*$"
)
FUTURE = lazy(r"\b(?:will|going to)\b|'ll\b|我会|将会|我将|预计")
DENIES = lazy(r"\b(?:not?|but|nothing)\b|n't\b|没|但|不过|不[太行是]")
OFFERS = lazy(
    r"\b(?:if|anything|want me|would you like|feel free|let me know|shall i|should i)\b|如果|如需|要是|随时|有需要"
    r"|还?需要我|要不要|要我"
)
APOLOGY = lazy(r"\b(?:sorry|apolog\w+|my bad)\b|抱歉|对不起|我错了")
THINKS_ALOUD = lazy(
    r"\b(?:let me(?! know)|i (?:should|need to|'ll (?:now|just))|the user|now i(?:'ll| have| can| see| understand))\b"
    r"|\A\w+ (?:is (?:ask|say|giv|tell|right|point|correct)\w*|wants|asked|said|confirm(?:s|ed))\b"
    r"|让我|我[先来再]|我(?:现在|立即|马上)(?![是在有能可已])|用户[想要说问]|\A(?:现在|先|再|继续)[去来试看查测]"
)
CHAT = lazy(
    r"\b(?:you're right|good (?:question|idea|point|catch|call)|sorry|my bad|let me know|want me to|feel free|if you"
    r"|here(?:'s| is| are))\b|你说[得的]对|您说[得的]对|抱歉|对不起|我错了|随时|有需要|如果[你您]|要不要|如下|以下"
    r"|[你您]的"
)
_VERDICT = (
    r"(?:all )?(?:done|ok(?:ay)?|good|great|perfect|sure|got it|understood|yes|yep|right|nice|sent|fixed|finished)"
)
BARE_VERDICT = lazy(
    rf"{_VERDICT}|(?:任务|全部|都|已经?|圆满)*(?:完成|搞定|成功|[改做弄]?好|明白|收到)[了啦]?(?:情况|结果|内容)?"
)
VERDICT_BEFORE = lazy(r"[✅🎉]|(?:done|搞定|成了)\W")
ADDRESS_BEFORE = lazy(
    rf"(?:(?:{_VERDICT}|ah|oh|ha|hmm+|whoa|well|so)(?:[,!.:] | [-–—] )|[\u4e00-\u9fff]{{1,3}}[，,！!] ?|我(?=已))+"
)
ADDRESS_AFTER = lazy(r"[，,][\u4e00-\u9fff]{2}$")
WORDS_OF_A_VERDICT = lazy(r"(?:已经?(?:成功)?)?(?:完成|成功|解决|搞定)了?$|(?i: (?:complete|done|successful)$)")
STATE_NOW = lazy(r"\bnow\b|\A[a-z]+ed\b|现在|了$|结论|原因")
PERSONAL = lazy(r"\b(?:you|your|we|i'll|i'd|i think)\b|[你您咱]|我(?!已)")
DANGLES = lazy(r"(?:\b(?:at|to|in|on|with|is|are|as|for|from|that|of|and)|[在是到有为]|原因|包括|一下|汇报|总结)$")
POINTS_ON = lazy(r"[，,][^，,]{0,8}(?:如下|应该|可以)$|,? as follows$")  # at a list or a table
YET = lazy(r"\b(?:but|though|however)\b|但|不过|虽然")
PARTICULARS = lazy(r"\d|[A-Za-z]\.[a-z]{2,4}\b")

# Around a request

POLITE_QUESTION = lazy(r"\b(?:can|could|would|will) (?:you|u|we)\b|possible|能|可以")
COURTESY_BEFORE = lazy(
    r"(?:(?:ok(?:ay)?|oh|ah|hi|hey|hello|yes|yeah|yep|yah|no(?=,)|well|so|and|but|also|now|then|actually|alright|btw"
    r"|nah|next(?=,)|good day|by the way|great|nice|lovely|cool|good(?=,)|sorry|thanks|please|pls|maybe"
    r"|just|first(?=,)|i see|i think"
    r"|(?:can|could|would|will) (?:you|u)|is it possible (?:for you )?to|let'?s|help me(?: to)?"
    r"|i(?: want| need| would like|'d like)(?: you)? to|you (?:need|have)(?: to)?(?! an? ))\b[\s,.!:]*"
    r"|(?:ok|好的?|行|可以|嗯+|哦|对的?|是的|不是|不对|不行啊?|你好|对了|那个|好了|草|操|靠|屁|算了)[，, ！!。]+"
    r"|(?:那么?(?=[你就我把])|以及|而且|但是|然后|另外|还有(?![个一没什哪])|所以|现在|麻烦你?|请(?!假|求|教)你?问?"
    r"|我[想需]要?[让请]?你|我希望你?|你?帮[我忙]"
    r"|你?能不能(?=帮)|你?(?:能|可以)(?=帮)|你?给我(?![的们])|你(?=[去把再先来看查试开装帮])|去(?=[查看找搜])"
    r"|先(?=[把给帮去]))[，, ]*)+"
)
COURTESY_AFTER = lazy(
    r"(?:[\s,]+(?:please|pls|thanks|thank you|for me|lol|yo)|[，, ]*(?:谢谢|好吗|行吗|可以吗|一下(?=\W*$)"
    r"|[吧呗哈啊呀]))+\W*$"
)
REMARK = lazy(
    r"(?:i|we|you|he|she|it|they|there|the|that|this|these|my|our|your|an?|one|only|not?|or|like|since|because"
    r"|for|in|yesterday|today|tomorrow|honestly|currently|looks|sounds|[a-z]{3,}ing)\b|[我他她它这那你不没]|是的"
)
PASTED_ERROR = lazy(rf"\W*(?:{ERROR_LABEL}|traceback\b|agent failed before reply\b)|⚠\W*[a-z]")
PASTED = lazy(r"\A[\W\d]*\Z|\d:\d\d:\d|[{}]|\A\w*Error\b|\$ [a-z]")
NAME = lazy(r"[\u4e00-\u9fff] ?[A-Za-z]{3}|[A-Za-z]{3} ?[\u4e00-\u9fff]|(?<=[a-z] )[A-Z]\w\w|\w[._/-]\w\w")
