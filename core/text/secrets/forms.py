"""The forms in which passwords and keys are written: known shapes, and values beside a label."""

import re

from core.text.patterns import lazy
from core.text.secrets import names
from core.text.secrets.names import EDGE, KEY, PASSWORD_EN, PASSWORD_ZH

_VALUE = r"[!#-&(-+\--:<-_a-~]"  # printable ASCII, less quotes, comma and semicolon
_OPEN = r"[\s\"'`“「*]{0,6}"
_BECOMES = r"(?:就是|是|为|改成|改为|改到|换成|设成|设为|设置[成为]|统一用|都用|用|叫)了?"

# The group `value`, where a pattern has one, is the credential itself; otherwise the whole match is.
BY_SHAPE = [
    lazy(pattern, re.IGNORECASE | re.ASCII)
    for pattern in (
        r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]{0,30}-----|\Z)",
        # Vendors' prefixes
        rf"{EDGE}(?:sk|pk|rk|xox[a-z]|xapp|glpat|tvly|pplx|xai|nvapi)[-_][\w*….-]{{6,}}",
        rf"{EDGE}(?:gh[pousr]|github_pat|hf|gsk|ntn|secret|whsec|r8|dop_v1)_[\w*…]{{12,}}",
        rf"{EDGE}(?-i:AKIA|ASIA|AKID|LTAI|AIza|eyJ)[\w*….-]{{10,}}",
        rf"{EDGE}\d{{6,12}}:[\w-]{{30,}}",
        # Already masked, by the host or by hand
        r"(?<![\w-])(?=[a-z]{0,20}[\d_-]|[a-z]{2,20}…[a-z]{0,8}\d)[\w-]{2,20}(?:…|\*{3,40}|\.\.\.)\w{3,}",
        r"(?<![\w-])[a-z]{2,20}\*{3,40}\w{2,}|[\[<_]redacted[\]>_]",
        # Addresses, headers and command lines
        r"(?<![\w.-])[\w.-]{1,60}@[\w-]{1,60}\.[a-z.]{2,12} {0,2}(?:/"
        r"|-{2,4}) {0,2}(?P<value>(?=[!-~]{0,40}\d)[^\s，。,/]{6,})",
        r"://[^\s/:@]{0,80}:(?P<value>[^\s/]{1,200})@",
        r"[?&](?:\w{0,20}(?:key|token|secret|sign|signature|auth)|sig|code|pass|pwd)=(?P<value>[^\s&\"']+)",
        rf"{EDGE}(?:bearer|authorization: ?\w{{0,10}}) {{1,4}}(?P<value>{_VALUE}{{8,}})",
        rf"(?:mysql|mariadb|mongo|sshpass|login|7z|zip|rar)[^\n|;&]{{0,200}}? -p ?[\"']?(?P<value>{_VALUE}+)",
        rf" (?-i:-P) [\"']?(?P<value>(?!\d+\b|[~./]){_VALUE}{{4,}})",
        rf"{EDGE}htpasswd -\w*b|{EDGE}pass:{_VALUE}|curl[^\n|;&]{{0,200}}? (?:-b|--cookie) ",
        rf"redis-cli[^\n|;&]{{0,200}}? -a [\"']?(?P<value>{_VALUE}+)",
        rf" (?:-u|--user)[ =]?[\"']?[\w.@-]{{1,80}}[:%](?P<value>{_VALUE}+)",
        rf"(?:echo|printf) [\"']?(?P<value>{_VALUE}{{1,200}})[\"']? ?\| ?(?:sudo|su |chpasswd|passwd|docker login)",
        rf"sudo -S[^\n]{{0,200}}?<<< ?[\"']?(?P<value>{_VALUE}+)|identified by [\"']{_VALUE}+",
        rf"--[\w-]{{0,30}}(?:pass(?:word|wd)?|token|secret|key|auth)[ =][\"']?(?P<value>{_VALUE}+)",
        rf"(?:pass(?:word|wd)?|pwd|auth|{KEY})[\"']? {{0,3}}= {{0,3}}[\"']?(?P<value>{_VALUE}{{3,}})",
    )
]
BY_LABEL = [
    lazy(pattern, re.IGNORECASE | re.ASCII)
    for pattern in (
        # A password is whatever follows its name, plain letters and Chinese included.
        rf"(?:{PASSWORD_ZH})(?!》)[^\n，。,!-~]{{0,8}}?[\s，,:：=]{{0,4}}{_OPEN}(?P<value>{_VALUE}{{4,}})",
        rf"(?:{PASSWORD_ZH}|{PASSWORD_EN})(?:[都也还就]?(?:是|为|改成|改为|换成|设成|设为)|[\"'*]{{0,2}} ?[:：=])"
        rf"{_OPEN}(?!什么|啥|多少|不是|[^\s，。]{{1,12}}的(?![^\s，。]))(?P<value>[^\s，。,;；\"'`”」]+)",
        rf"{PASSWORD_EN}(?![a-z])(?:[^\n.,;?]|\.\w){{0,50}}?(?: (?:is now|is|are|was|to|as) |'s |:|{_BECOMES}){_OPEN}"
        rf"(?P<value>{_VALUE}{{4,}})",
        rf"{EDGE}(?:pass(?:word|wd|code|phrase)|pwd?|pin(?= \d))\s{_OPEN}(?![a-z]+ [a-z]+ [a-z])"
        rf"(?P<value>{_VALUE}{{4,}})",
        rf"(?:账号|帐号|账户|用户名|login|credentials)[^\n/]{{0,12}}?\w{{2,40}} ?/ ?(?P<value>{_VALUE}{{4,}})",
        rf"(?:{PASSWORD_ZH}) (?P<value>[^\s!-~，。]{{4,12}})(?:$|[，。])|{EDGE}cv[vc]\D{{0,4}}\d{{3}}",
        rf"(?P<value>{_VALUE}{{4,80}}+) ?(?:(?:作为?|当作?|做|是)[^\s，。]{{0,6}}(?:{PASSWORD_ZH})"
        r"|(?:as|is) (?:the|my|our|a) (?:\w+ )?pass(?:word|code))",
        r"(?:登录|登陆|log ?in|sign.in)[^\n/:]{0,12}?(?<![\w/])(?!https?:|ssh:)[a-z]\w{1,30}[/:]"
        r"(?P<value>[^\s/，。,]{4,})(?![^\s，。,])",
        rf"{names.PASSWORD_OTHER_LATIN}[^\n.;?]{{0,40}}?(?:est|ist|es|é|è|:) (?P<value>(?=[a-z]?\d)[a-z\d]{{4,5}})\b",
        rf"(?:{names.PASSWORD_OTHER_SCRIPTS})[^\n。!-~]{{0,24}}?[:：=-]? ?{_OPEN}(?P<value>{_VALUE}{{4,}})",
        rf"{names.PASSWORD_OTHER_LATIN}[^\n.,;?]{{0,40}}?(?: (?:ist|lautet|es|é|est|è|is|là|to) |: ?){_OPEN}"
        rf"(?P<value>[a-z]{{7,}})[\"']?(?=$|[.,!])",
        r"(?:seed|recovery) phrase(?: is|:) (?P<value>[a-z]+ [a-z ]+)",
        rf"{PASSWORD_EN}(?![a-z])[^\n.;?]{{0,50}}?, it(?:'s| is) {_OPEN}(?P<value>{_VALUE}{{6,}})[\"”]?\.?$",
        r"digits on the back of[^\n.\d]{0,30}(?P<value>\d{3,4})\b",
        # Signing in with a name and a second word
        rf"[用是] ?{_VALUE}{{2,40}} ?(?:[和跟与加/、]|以及) ?(?P<value>{_VALUE}{{4,}}) ?[来去]?登[录陆入]",
        rf"(?:{names.SIGN_IN})[^\n.,;]{{0,40}}? (?:as {_VALUE}{{2,40}} (?:with|using)|with {_VALUE}{{2,40}} (?:and|/)) "
        rf"{_OPEN}(?P<value>{_VALUE}{{4,}})(?=$|[,;])",
        rf"(?:{names.WIFI}) ?(?:[就都]?是|[:：]|is|改成了?) ?{_OPEN}"
        r"(?P<value>(?=[a-z]*\d)[a-z\d!@#$%*]{8,})(?![\w-])",
        rf"(?:{names.WIFI}) ?[就都]?是 ?{_OPEN}(?P<value>(?-i:[a-z]{{8,}}))(?![\w-])",
        # The digits that open a door or a phone
        rf"(?:{PASSWORD_ZH})[^\n。\d]{{0,8}}，(?:现在|新的)?(?:是|改成|换成)了? ?(?P<value>\d{{4,10}})(?![\w./:-]|\d)",
        r"\b(?:punch|key|tap) in (?P<value>\d{4,10})\b|\bclave de[^\n.,;\d]{0,40} es \d{4,10}\b",
        rf"(?:{names.LOCK})[^\n，。,.\d]{{0,30}}?(?:[按输拨是用为]|输入|[拨改换][到成]| is| with|:|：) ?"
        r"(?P<value>\d{3,10}|\d\d?(?:-\d\d?){2,3})#?(?![\w./:-]\w|\d| ?[元块号年室楼米斤])",
        # "Key" and "token" are everyday words too, so their value needs a digit, or length, or a colon before it.
        rf"(?<!unrecognized )(?<!unknown )(?<!duplicate )(?<!missing )(?:{KEY})(?![a-z])[\"'*]{{0,2}} ?"
        rf"(?:[:：]|{_BECOMES}){_OPEN}(?P<value>{_VALUE}{{6,}})",
        rf"(?:{KEY})(?![a-z])(?:[^\n.,;?]{{0,30}}? (?:is|to) )?{_OPEN}(?!=)"
        rf"(?P<value>(?={_VALUE}{{0,40}}\d){_VALUE}{{7,}}|[\w-]{{16,}})",
        rf"(?:api|access|secret|app|auth|bot)[ _-]?(?:key|token|secret) is {_OPEN}(?P<value>{_VALUE}{{6,}})",
    )
]
# Most text has no secret. Each pattern above needs one of these in the lower-case text, which is quick to rule out.
SHAPE_SIGN = lazy(r"[-_:=*@…<\[|]|\.\.\.|akia|asia|akid|ltai|aiza|eyj|bearer|identified by")
LABEL_SIGN = lazy(
    rf"{PASSWORD_ZH}|{KEY}|pass|pw|pin|code|cv[vc]|digits|punch|tap in|phrase|combination|[账帐][号户]|用户名"
    rf"|{names.SIGN_IN}|{names.WIFI}|{names.LOCK}|{names.GETTING_IN}"
    rf"|{names.PASSWORD_OTHER_SCRIPTS}|{names.PASSWORD_OTHER_LATIN}"
)
