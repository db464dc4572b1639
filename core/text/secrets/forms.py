"""The forms in which passwords and keys are written: known shapes, and values beside a label."""

import re
from typing import NamedTuple

from core.text.patterns import lazy
from core.text.secrets import names
from core.text.secrets.names import EDGE, EN_SIGNS, KEY, KEY_SIGNS, PASSWORD_EN, PASSWORD_ZH, ZH_SIGNS, signs

_VALUE = r"[!#-&(-+\--:<-_a-~]"  # printable ASCII, less quotes, comma and semicolon
_OPEN = r"[\s\"'`“「*]{0,6}"
_BECOMES = r"(?:就是|是|为|改成|改为|改到|换成|设成|设为|设置[成为]|统一用|都用|用|叫)了?"


class Form(NamedTuple):
    signs: frozenset[str]  # every match holds one, once it is folded; most text has none, and is not searched
    pattern: re.Pattern[str]


def _form(its_signs: frozenset[str], pattern: str) -> Form:
    return Form(its_signs, lazy(pattern, re.IGNORECASE | re.ASCII))


# The group `value`, where a pattern has one, is the credential itself; otherwise the whole match is.
_BY_SHAPE = [
    _form(signs("-----begin"), r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]{0,30}-----|\Z)"),
    # Vendors' prefixes
    _form(
        signs("sk-|sk_|pk-|pk_|rk-|rk_|xox|xapp|glpat|tvly|pplx|xai|nvapi"),
        rf"{EDGE}(?:sk|pk|rk|xox[a-z]|xapp|glpat|tvly|pplx|xai|nvapi)[-_][\w*….-]{{6,}}",
    ),
    _form(
        signs("ghp_|gho_|ghu_|ghs_|ghr_|_pat_|hf_|gsk_|ntn_|secret_|whsec_|r8_|dop_v1_"),
        rf"{EDGE}(?:gh[pousr]|github_pat|hf|gsk|ntn|secret|whsec|r8|dop_v1)_[\w*…]{{12,}}",
    ),
    _form(signs("akia|asia|akid|ltai|aiza|eyj"), rf"{EDGE}(?-i:AKIA|ASIA|AKID|LTAI|AIza|eyJ)[\w*….-]{{10,}}"),
    _form(signs(":"), rf"{EDGE}\d{{6,12}}:[\w-]{{30,}}"),
    # Already masked, by the host or by hand
    _form(
        signs("…|*|..."),
        r"(?<![\w-])(?=[a-z]{0,20}[\d_-]|[a-z]{2,20}…[a-z]{0,8}\d)[\w-]{2,20}(?:…|\*{3,40}|\.\.\.)\w{3,}",
    ),
    _form(signs("*|redacted"), r"(?<![\w-])[a-z]{2,20}\*{3,40}\w{2,}|[\[<_]redacted[\]>_]"),
    # Addresses, headers and command lines
    _form(
        signs("@"),
        r"(?<![\w.-])[\w.-]{1,60}@[\w-]{1,60}\.[a-z.]{2,12} {0,2}(?:/"
        r"|-{2,4}) {0,2}(?P<value>(?=[!-~]{0,40}\d)[^\s，。,/]{6,})",
    ),
    _form(signs("://"), r"://[^\s/:@]{0,80}:(?P<value>[^\s/]{1,200})@"),
    _form(
        signs("="), r"[?&](?:\w{0,20}(?:key|token|secret|sign|signature|auth)|sig|code|pass|pwd)=(?P<value>[^\s&\"']+)"
    ),
    _form(
        signs("bearer|authorization:"), rf"{EDGE}(?:bearer|authorization: ?\w{{0,10}}) {{1,4}}(?P<value>{_VALUE}{{8,}})"
    ),
    _form(
        signs(" -p"),
        rf"(?:mysql|mariadb|mongo|sshpass|login|7z|zip|rar)[^\n|;&]{{0,200}}? -p ?[\"']?(?P<value>{_VALUE}+)",
    ),
    _form(signs(" -p"), rf" (?-i:-P) [\"']?(?P<value>(?!\d+\b|[~./]){_VALUE}{{4,}})"),
    _form(
        signs("htpasswd|pass:|curl"),
        rf"{EDGE}htpasswd -\w*b|{EDGE}pass:{_VALUE}|curl[^\n|;&]{{0,200}}? (?:-b|--cookie) ",
    ),
    _form(signs("redis-cli"), rf"redis-cli[^\n|;&]{{0,200}}? -a [\"']?(?P<value>{_VALUE}+)"),
    _form(signs(" -u|--user"), rf" (?:-u|--user)[ =]?[\"']?[\w.@-]{{1,80}}[:%](?P<value>{_VALUE}+)"),
    _form(
        signs("sudo|su |passwd|docker login"),
        rf"(?:echo|printf) [\"']?(?P<value>{_VALUE}{{1,200}})[\"']? ?\| ?(?:sudo|su |chpasswd|passwd|docker login)",
    ),
    _form(
        signs("<<<|identified by"),
        rf"sudo -S[^\n]{{0,200}}?<<< ?[\"']?(?P<value>{_VALUE}+)|identified by [\"']{_VALUE}+",
    ),
    _form(signs("--"), rf"--[\w-]{{0,30}}(?:pass(?:word|wd)?|token|secret|key|auth)[ =][\"']?(?P<value>{_VALUE}+)"),
    _form(
        signs("pass|pw|auth") | KEY_SIGNS,
        rf"(?:pass(?:word|wd)?|pwd|auth|{KEY})[\"']? {{0,3}}= {{0,3}}[\"']?(?P<value>{_VALUE}{{3,}})",
    ),
]
_BY_LABEL = [
    # A password is whatever follows its name, plain letters and Chinese included.
    _form(ZH_SIGNS, rf"(?:{PASSWORD_ZH})(?!》)[^\n，。,!-~]{{0,8}}?[\s，,:：=]{{0,4}}{_OPEN}(?P<value>{_VALUE}{{4,}})"),
    _form(
        ZH_SIGNS | EN_SIGNS,
        rf"(?:{PASSWORD_ZH}|{PASSWORD_EN})(?:[都也还就]?(?:是|为|改成|改为|换成|设成|设为)|[\"'*]{{0,2}} ?[:：=])"
        rf"{_OPEN}(?!什么|啥|多少|不是|[^\s，。]{{1,12}}的(?![^\s，。]))(?P<value>[^\s，。,;；\"'`”」]+)",
    ),
    _form(
        EN_SIGNS,
        rf"{PASSWORD_EN}(?![a-z])(?:[^\n.,;?]|\.\w){{0,50}}?(?: (?:is now|is|are|was|to|as) |'s |:|{_BECOMES}){_OPEN}"
        rf"(?P<value>{_VALUE}{{4,}})",
    ),
    _form(
        signs("pass|pw|pin"),
        rf"{EDGE}(?:pass(?:word|wd|code|phrase)|pwd?|pin(?= \d))\s{_OPEN}(?![a-z]+ [a-z]+ [a-z])"
        rf"(?P<value>{_VALUE}{{4,}})",
    ),
    _form(
        signs("账|帐|用户名|login|credential"),
        rf"(?:账号|帐号|账户|用户名|login|credentials)[^\n/]{{0,12}}?\w{{2,40}} ?/ ?(?P<value>{_VALUE}{{4,}})",
    ),
    _form(
        ZH_SIGNS | signs("cvv|cvc"),
        rf"(?:{PASSWORD_ZH}) (?P<value>[^\s!-~，。]{{4,12}})(?:$|[，。])|{EDGE}cv[vc]\D{{0,4}}\d{{3}}",
    ),
    _form(
        ZH_SIGNS | signs("pass"),
        rf"(?P<value>{_VALUE}{{4,80}}+) ?(?:(?:作为?|当作?|做|是)[^\s，。]{{0,6}}(?:{PASSWORD_ZH})"
        r"|(?:as|is) (?:the|my|our|a) (?:\w+ )?pass(?:word|code))",
    ),
    _form(
        names.SIGN_IN_SIGNS,
        rf"(?:登录|登陆|login|{EDGE}(?:log in|sign.in))"
        r"[^\n/:]{0,12}?(?<![\w/])(?!https?:|ssh:)[a-z]\w{1,30}[/:]"
        r"(?P<value>[^\s/，。,]{4,})(?![^\s，。,])",
    ),
    _form(
        names.OTHER_LATIN_SIGNS,
        rf"{names.PASSWORD_OTHER_LATIN}[^\n.;?]{{0,40}}?(?:est|ist|es|é|è|:) (?P<value>(?=[a-z]?\d)[a-z\d]{{4,5}})\b",
    ),
    _form(
        names.OTHER_SCRIPTS_SIGNS,
        rf"(?:{names.PASSWORD_OTHER_SCRIPTS})[^\n。!-~]{{0,24}}?[:：=-]? ?{_OPEN}(?P<value>{_VALUE}{{4,}})",
    ),
    _form(
        names.OTHER_LATIN_SIGNS,
        rf"{names.PASSWORD_OTHER_LATIN}[^\n.,;?]{{0,40}}?(?: (?:ist|lautet|es|é|est|è|is|là|to) |: ?){_OPEN}"
        rf"(?P<value>[a-z]{{7,}})[\"']?(?=$|[.,!])",
    ),
    _form(signs(" phrase"), r"(?:seed|recovery) phrase(?: is|:) (?P<value>[a-z]+ [a-z ]+)"),
    _form(
        EN_SIGNS, rf"{PASSWORD_EN}(?![a-z])[^\n.;?]{{0,50}}?, it(?:'s| is) {_OPEN}(?P<value>{_VALUE}{{6,}})[\"”]?\.?$"
    ),
    _form(signs("digits on the back"), r"digits on the back of[^\n.\d]{0,30}(?P<value>\d{3,4})\b"),
    # Signing in with a name and a second word
    _form(
        signs("登"), rf"[用是] ?{_VALUE}{{2,40}} ?(?:[和跟与加/、]|以及) ?(?P<value>{_VALUE}{{4,}}) ?[来去]?登[录陆入]"
    ),
    _form(
        names.SIGN_IN_SIGNS,
        rf"(?:{names.SIGN_IN})[^\n.,;]{{0,40}}? (?:as {_VALUE}{{2,40}} (?:with|using)|with {_VALUE}{{2,40}} (?:and|/)) "
        rf"{_OPEN}(?P<value>{_VALUE}{{4,}})(?=$|[,;])",
    ),
    _form(
        names.WIFI_SIGNS,
        rf"(?:{names.WIFI}) ?(?:[就都]?是|[:：]|is|改成了?) ?{_OPEN}"
        r"(?P<value>(?=[a-z]*\d)[a-z\d!@#$%*]{8,})(?![\w-])",
    ),
    _form(names.WIFI_SIGNS, rf"(?:{names.WIFI}) ?[就都]?是 ?{_OPEN}(?P<value>(?-i:[a-z]{{8,}}))(?![\w-])"),
    # The digits that open a door or a phone
    _form(
        ZH_SIGNS,
        rf"(?:{PASSWORD_ZH})[^\n。\d]{{0,8}}，(?:现在|新的)?(?:是|改成|换成)了? ?(?P<value>\d{{4,10}})(?![\w./:-]|\d)",
    ),
    _form(
        names.LOCK_SIGNS,
        r"(?:门禁|门锁|[纹码]锁|智能锁|保险[柜箱]|\b(?:keypad|lockbox|padlock)) ?"
        r"(?P<value>(?!(?:19|20)\d\d(?!\d))\d{4,10})#?(?=$|[\s，。,;；]*$|[，。,;；])",
    ),
    _form(ZH_SIGNS, rf"(?:{PASSWORD_ZH})[是为:： ]{{0,3}}(?P<value>(?:[两三四五六八\d]个[零一二三四五六七八九\d])+)"),
    _form(
        signs("输"),
        r"(?:银行卡|取[钱款]|支付|付款|刷卡)[^\n，。\d]{0,8}输入? ?(?P<value>\d{4,8})(?![\w./:-]\w|\d| ?[元块])",
    ),
    _form(
        signs("punch in|key|tap in|clave"),
        r"\b(?:punch|key|tap) in (?P<value>\d{4,10})\b|\bclave de[^\n.,;\d]{0,40} es \d{4,10}\b",
    ),
    _form(
        names.LOCK_SIGNS,
        rf"(?:{names.LOCK})[^\n，。,.\d]{{0,30}}?(?:[按输拨是用为]|输入|[拨改换][到成]| is| with|:|：) ?"
        r"(?P<value>\d{3,10}|\d\d?(?:-\d\d?){2,3})#?(?![\w./:-]\w|\d| ?[元块号年室楼米斤])",
    ),
    # "Key" and "token" are everyday words too, so their value needs a digit, or length, or a colon before it.
    _form(
        KEY_SIGNS,
        rf"(?<!unrecognized )(?<!unknown )(?<!duplicate )(?<!missing )(?:{KEY})(?![a-z])[\"'*]{{0,2}} ?"
        rf"(?:[:：]|{_BECOMES}){_OPEN}(?P<value>{_VALUE}{{6,}})",
    ),
    _form(
        KEY_SIGNS,
        rf"(?:{KEY})(?![a-z])(?:[^\n.,;?]{{0,30}}? (?:is|to) )?{_OPEN}(?!=)"
        rf"(?P<value>(?={_VALUE}{{0,40}}\d){_VALUE}{{7,}}|[\w-]{{16,}})",
    ),
    _form(
        KEY_SIGNS, rf"(?:api|access|secret|app|auth|bot)[ _-]?(?:key|token|secret) is {_OPEN}(?P<value>{_VALUE}{{6,}})"
    ),
]
FORMS = _BY_SHAPE + _BY_LABEL
