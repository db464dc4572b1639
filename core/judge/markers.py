"""Words about the content, such as "remember this" and "no, wrong". They are evidence, and are not stored."""

from core.judge.patterns import SOFT
from core.text.patterns import either

# Pinyin keyboards and dictation give homophones: 记主, 写道, 记已.
_STORE = (
    r"(?:记[忆已意亿]|规则|规矩|规范|准则|守则|铁律|备忘|笔记|人设|灵魂|技能|知识库|提示词|脑子|小本"
    r"|(?<![a-z/])(?:m[emo]{2,3}ry|me[mr]{1,2}o[ry]{1,2}|agents|soul|tools|user|identity|heartbeat"
    r"|s[ki]{2}ll?s?)(?![a-z])"
    r"|[\w./-]\.(?:md|txt|ya?ml|json))"
)
_PUT = r"(?:[记写加存放补]|记录|添加|增加|保存|更新|同步|固化|沉淀|整理|总结|纳|录|补充|追加)"
_INSIDE = r"[a-z.]{0,4} ?(?:文件|文档|库)?(?:里[面边头]?|当?中|上)?去?"
_ZH = (
    r"(?:牢牢)?(?:记[住主着好牢死]|牢记|谨记|切记|[记存]录?(?:下来?|一下)|长[个点]记性|别忘[了记]|不要忘记)"
    rf"|{_PUT}一?下?[到道进進入在]{{1,2}}[^，。]{{0,24}}?{_STORE}{_INSIDE}"
    rf"|(?:{_PUT}|做)[成为]一?个? ?(?:技能|skill|规则|记忆)"
    rf"|(?:[在往给] ?[^，。]{{0,20}}?)?{_STORE}{_INSIDE}(?:再?加|写|记|新增|补)(?:上|一下|[一两三几]?[条句])"
    rf"|(?:更新|写入)一?下?(?:你的|长期)? ?{_STORE}{_INSIDE}"
)
_STORE_EN = (
    r"(?:(?:your|my|the|long.term) )*(?:m[emo]{2,3}ry|rules|notes|instructions|(?:\w+ )?skills?|[\w./-]+\.(?:md|txt))"
)
_IT = r"(?:it|this|that)(?: one)?"
_EN = (
    r"\b(?:rem[em]{1,3}be?r|memori[sz]e|don'?t forget|keep in mind|make a note(?: of)?"
    r"|for (?:future reference|the record))\b"
    rf"|\b(?:write|note|jot) (?:{_IT} )?down\b|\b(?:note|save|hang on to) (?:this|that)(?: one)?(?=$| some| for| so)"
    r"|^note$"
    rf"|\b(?:write|note|put|add|save|store|commit|stick) (?:{_IT} )?(?:in|to|into) {_STORE_EN}|\bupdate {_STORE_EN}"
)
_NAME_ENDS = r"(?![a-z0-9_]|[./-][a-z0-9])"  # or it is part of a longer one, as in "update memory/seen.json"
# Japanese, Korean, Spanish, Portuguese, Italian, French, German, Russian, Vietnamese and Indonesian.
_OTHER_LANGUAGES = (
    r"(?:[覚觉]えて(?:おいて|いて|て)?|忘れないで|メモして)(?:ください|下さい|ね)?(?![いまる])|기억해\s?(?:줘|둬"
    r"|주세요|두세요|라)?(?![가-힣])"
    r"|^(?:recuerda|acu[eé]rdate(?: de)?|lembre-se(?: de)?|lembra-te|ricorda(?:ti)?|souviens-toi|rappelle-toi|retiens"
    r"|n'oublie pas|merke? dir|denk daran|запомни(?:те)?|(?:hãy|ghi) nhớ|ingat(?:lah)?)(?![^ ])"
    r"(?: (?:que|che|rằng|là|bahwa)(?= ))?"
)
# An order to write something down, anywhere in a clause.
WRITE_DOWN = either(_ZH, rf"(?:{_EN}){_NAME_ENDS}", _OTHER_LANGUAGES)
# Before it, these make it a report, a question or a refusal.
NO_ORDER_BEFORE = either(
    r"(?:(?<![帮给替])我|已经?|让你|叫你|没有?|不[用要必]?|别|能|会|说|快速|怎么|先|才|他|她|是)[都就也再]?$|(?:日志"
    r"|纪要|表格?|账本?)[里上]$",
    r"\b(?:i|we|to|an?|you|u|can|can'?t|don'?t|didn'?t|never|will|'ll|not|even)(?: \w+ly)? $",
)
NO_ORDER_AFTER = either(
    r"^了?[吗没么呢的]|^我$|^了?(?:我的)?密码",
    r"^ (?:me|when|how|what|(?:the|your) (?!(?:\S+ ){1,5}(?:are|\w+s) (?!and))|to (?!always|never))",
)
_THIS = (
    r"(?:[这那]一?[个条点件些种次几]?|以上|上[面述]的?|刚才说?的?|它)"
    r"(?:[^，]{0,2}(?:事情?|坑|规矩|规则|要求|内容|方法|办法|流程|经验|教训|步骤|配置|信息|问题|结论|格式|地址"
    r"|路径)儿?|[点条个])?"
)
_URGE = (
    r"(?:你|请|麻烦|帮我|给我|给老子|一定|务必|必须|需要|记得|要|得|也|都|好好|并且?|然后|把|将|就|永久|永远|长期|对"
    r"| |please|pls|and)"
)
# What may stand around such an order without being its content.
AROUND = either(
    rf"(?:{_URGE}|{_THIS}|{SOFT}[啊呀吧哈哦了]|记下来|{_IT}|somewhere|(?:so|cause|because) (?:we|i)\b.*|省[得的].*"
    r"|免得.*|for (?:later|next time))*+"
)
DEICTIC = either(_THIS, rf"\b{_IT}\b")
LEAD = either(rf"(?:{_URGE})*+")
LINK = either(r"[了、]?(?:这[一两]?[点条]|[一两三几][点条件]事?)? ?(?:that )?")
# The name of something that was said, in place of the thing itself: 把发图的方法写进记忆.
A_SUBJECT = either(r"(?:方法|办法|流程|经验|教训|步骤|内容|配置|信息|过程|总结|东西|对话|结果|进度|情况|方案|记录)都?$")

MARKERS = {
    "write_down": either(
        r".{0,6}(?:铁律|规矩|规则)(?:再?加|新增)[一两几]条|.{0,5}[立定加][一两三四五几]?[条个](?:铁律|规矩|规则|原则)",
        r".{0,6}(?:铁律|规[矩则]|原则)(?:如下|是|有这?几条)|铁律|新?规[矩则]|.{0,8}固定下来|这是(?:死规定|底线|红线"
        r"|铁律|规矩|原则|规则)|就固定这个",
        r"(?:(?:new|house|standing|ground|hard|one) ){1,2}(?:rules?|order)|rule",
    ),
    "from_now_on": either(
        r".{0,4}(?:以后|今后|往后|一直|每期|每次(?=都要)|下次)[都也就要还]{1,2}(?:这样|这么"
        rf"|[按照]照?这个)[^，]{{0,4}}{SOFT}",
        rf"(?:以后|今后)都?(?:记得|注意)点?{SOFT}|(?:这个要求)?长期(?:有效|的)|任何时候都是|不管哪天",
        r"(?:yes |yeah )?(?:always )?do (?:it like )?(?:that|this|it) (?:from (?:now|here) on|going forward)",
        r"that(?:'?s| goes) for (?:all|every).*|no exceptions|ever|always",
    ),
    "corrects": either(
        rf"(?:(?:不对){{1,2}}|不是的?|不是这样的?|你?[搞弄算记说理]?解?[错反混岔][了啦]){SOFT}|纠正一?下|更正一?下?"
        r"|别搞[混错]了?",
        r"no+|nope|wrong|not quite|correction|actually",
        r"(?:that'?s|that is|this is|you'?re) (?:wrong|not right|incorrect)",
    ),
    "decided": either(
        rf"就?这[么样]定了?{SOFT}|我?(?:想好|决定|敲定|定)了|.{{1,8}}(?:就这样|敲)定了|结论|.{{0,6}}(?:考虑"
        r"|商量)(?:了一下|[过好]了)",
        r"decided|decision|(?:it'?s|that'?s) (?:decided|settled|final)|talked it over.{0,16}|.{0,8}slept on it"
        r"|.{0,8}made up my mind",
    ),
    "said_before": either(
        r"[我都已经跟和你之前这个]{0,6}(?:说|讲|强调|提醒|交代|告诉)[了过]{0,2}你?(?:多少|很多|无数|好?几|八百|一万"
        r"|[两三四五n\d])[次遍回]了?.{0,3}",
        r"(?:我?再|最后)(?:说|强调|重申)一[遍次下]|第[二三四五n\d][次遍]了|.{0,6}(?:不是|都|早就?)(?:跟你"
        r"|和你)?(?:说|讲)[过了]{1,2}[吗嘛么]?",
        r"天天说.{0,4}|你?(?:怎么)?(?:又|老是?|总是)(?:忘|记不住)[了记]{0,2}",
        r".{0,12}(?:(?:second|third|last|\w+th) time i|i(?:'?ve)? (?:already )?told you|i keep telling you).{0,14}",
        r"how many times .{0,30}|for the (?:third|last|\w+th) time|i'?m (?:sick|tired) of (?:ask|say|tell|repeat).*",
    ),
}
# The same, with the content in the same clause.
PREFIXES = {
    "said_before": either(
        r"[我都跟和你]{0,4}(?:说|讲|强调)[了过]{1,2}(?:多少|很多|好?几|八百|[两三四五n])[次遍回]了?",
        r"[我都跟和你]{0,4}[说讲][了过](?=别|不[要许准])",
        r"i(?: have|'?ve)? (?:already )?told you (?:(?:\w+ times|twice|before) )?(?:now )?(?:that |to )?",
    ),
    "corrects": either(r"(?:nope|actually|no(?= (?:i'?m|it'?s|my|our|the|we|\w+ \w* ?(?:is|are))\b)) "),
}
SUFFIXES = {"said_before": either(r"我?都?(?:[跟和]你)?(?:说|讲|强调)[了过]{1,2}(?:多少|很多|好[多几]|几)[次遍回]了?$")}
# A file that is none of the agent's own may be where a result is to go.
OTHER_FILE = either(r"\.(?:md|txt|ya?ml|json)")
OWN_FILE = either(r"记忆|规则|memory|agents|soul|tools|user|identity|heartbeat|skill|rule|learn|lesson|note|workflow")
