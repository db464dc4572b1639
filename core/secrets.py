"""Finding credentials, so that the text around them can be dropped whole.

Nothing is masked: an agent reuses a masked value as if it were real. When in doubt, it is a secret.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from core.patterns import lazy

_EDGE = r"(?<![A-Za-z0-9])"
_VALUE = r"[!#-&(-+\--:<-_a-~]"  # printable ASCII, less quotes, comma and semicolon
_OPEN = r"[\s\"'`“「*]{0,6}"
_PASSWORD_ZH = "密码|密碼|口令|授权码|验证码|提取码|取件码|安全码|门禁码|门锁码|解锁码|恢复码|助记词|暗号"
_PASSWORD_EN = rf"{_EDGE}(?:pass ?(?:word|wd|code|phrase)s?|pwd?|pin(?: code)?|(?:one.time|2fa|otp|door) code|cvv|cvc"
_PASSWORD_EN += r"|(?:seed|recovery) phrase|pass(?= is ))"
_KEY = r"密钥|秘钥|私钥|令牌|凭证|(?:secret|token|key|cookie|credential)s?"
_BECOMES = r"(?:就是|是|为|改成|改为|改到|换成|设成|设为|设置[成为]|统一用|都用|用|叫)了?"

# The group `value`, where a pattern has one, is the credential itself; otherwise the whole match is.
_BY_SHAPE = [
    lazy(pattern, re.IGNORECASE | re.ASCII)
    for pattern in (
        r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]{0,30}-----|\Z)",
        # Vendors' prefixes
        rf"{_EDGE}(?:sk|pk|rk|xox[a-z]|xapp|glpat|tvly|pplx|xai|nvapi)[-_][\w*….-]{{6,}}",
        rf"{_EDGE}(?:gh[pousr]|github_pat|hf|gsk|ntn|secret|whsec|r8|dop_v1)_[\w*…]{{12,}}",
        rf"{_EDGE}(?-i:AKIA|ASIA|AKID|LTAI|AIza|eyJ)[\w*….-]{{10,}}",
        rf"{_EDGE}\d{{6,12}}:[\w-]{{30,}}",
        # Already masked, by the host or by hand
        r"(?<![\w-])(?=[a-z]{0,20}[\d_-]|[a-z]{2,20}…[a-z]{0,8}\d)[\w-]{2,20}(?:…|\*{3,40}|\.\.\.)\w{3,}",
        r"(?<![\w-])[a-z]{2,20}\*{3,40}\w{2,}|[\[<_]redacted[\]>_]",
        # Addresses, headers and command lines
        r"(?<![\w.-])[\w.-]{1,60}@[\w-]{1,60}\.[a-z.]{2,12} {0,2}(?:/"
        r"|-{2,4}) {0,2}(?P<value>(?=[!-~]{0,40}\d)[^\s，。,/]{6,})",
        r"://[^\s/:@]{0,80}:(?P<value>[^\s/]{1,200})@",
        r"[?&](?:\w{0,20}(?:key|token|secret|sign|signature|auth)|sig|code|pass|pwd)=(?P<value>[^\s&\"']+)",
        rf"{_EDGE}(?:bearer|authorization: ?\w{{0,10}}) {{1,4}}(?P<value>{_VALUE}{{8,}})",
        rf"(?:mysql|mariadb|mongo|sshpass|login|7z|zip|rar)[^\n|;&]{{0,200}}? -p ?[\"']?(?P<value>{_VALUE}+)",
        rf" (?-i:-P) [\"']?(?P<value>(?!\d+\b|[~./]){_VALUE}{{4,}})",
        rf"{_EDGE}htpasswd -\w*b|{_EDGE}pass:{_VALUE}|curl[^\n|;&]{{0,200}}? (?:-b|--cookie) ",
        rf"redis-cli[^\n|;&]{{0,200}}? -a [\"']?(?P<value>{_VALUE}+)",
        rf" (?:-u|--user)[ =]?[\"']?[\w.@-]{{1,80}}[:%](?P<value>{_VALUE}+)",
        rf"(?:echo|printf) [\"']?(?P<value>{_VALUE}{{1,200}})[\"']? ?\| ?(?:sudo|su |chpasswd|passwd|docker login)",
        rf"sudo -S[^\n]{{0,200}}?<<< ?[\"']?(?P<value>{_VALUE}+)|identified by [\"']{_VALUE}+",
        rf"--[\w-]{{0,30}}(?:pass(?:word|wd)?|token|secret|key|auth)[ =][\"']?(?P<value>{_VALUE}+)",
        rf"(?:pass(?:word|wd)?|pwd|auth|{_KEY})[\"']? {{0,3}}= {{0,3}}[\"']?(?P<value>{_VALUE}{{3,}})",
    )
]
_BY_LABEL = [
    lazy(pattern, re.IGNORECASE | re.ASCII)
    for pattern in (
        # A password is whatever follows its name, plain letters and Chinese included.
        rf"(?:{_PASSWORD_ZH})[^\n，。,!-~]{{0,8}}?[\s，,:：=]{{0,4}}{_OPEN}(?P<value>{_VALUE}{{4,}})",
        rf"(?:{_PASSWORD_ZH}|{_PASSWORD_EN})(?:[都也还就]?(?:是|为|改成|改为|换成|设成|设为)|[\"'*]{{0,2}} ?[:：=])"
        rf"{_OPEN}(?!什么|啥|多少|不是)(?P<value>[^\s，。,;；\"'`”」]+)",
        rf"{_PASSWORD_EN}(?![a-z])(?:[^\n.,;?]|\.\w){{0,50}}?(?: (?:is now|is|are|was|to|as) |'s |:|{_BECOMES}){_OPEN}"
        rf"(?P<value>{_VALUE}{{4,}})",
        rf"{_EDGE}(?:pass(?:word|wd|code|phrase)|pwd?|pin(?= \d))\s{_OPEN}(?P<value>{_VALUE}{{4,}})",
        rf"(?:账号|帐号|账户|用户名|login|credentials)[^\n/]{{0,12}}?\w{{2,40}} ?/ ?(?P<value>{_VALUE}{{4,}})",
        rf"(?:{_PASSWORD_ZH}) (?P<value>[^\s!-~，。]{{4,12}})(?:$|[，。])|{_EDGE}cv[vc]\D{{0,4}}\d{{3}}",
        rf"(?P<value>{_VALUE}{{4,80}}+) ?(?:(?:作为?|当作?|做|是)[^\s，。]{{0,6}}(?:{_PASSWORD_ZH})"
        r"|(?:as|is) (?:the|my|our|a) (?:\w+ )?pass(?:word|code))",
        r"(?:登录|登陆|log ?in|sign.in)[^\n/:]{0,12}?(?<![\w/])(?!https?:|ssh:)[a-z]\w{1,30}[/:]"
        r"(?P<value>[^\s/，。,]{4,})(?![^\s，。,])",
        # "Key" and "token" are everyday words too, so their value needs a digit, or length, or a colon before it.
        rf"(?:{_KEY})(?![a-z])[\"'*]{{0,2}} ?(?:[:：]|{_BECOMES}){_OPEN}(?P<value>{_VALUE}{{6,}})",
        rf"(?:{_KEY})(?![a-z])(?:[^\n.,;?]{{0,30}}? (?:is|to) )?{_OPEN}"
        rf"(?P<value>(?={_VALUE}{{0,40}}\d){_VALUE}{{7,}}|[\w-]{{16,}})",
        rf"(?:api|access|secret|app|auth|bot)[ _-]?(?:key|token|secret) is {_OPEN}(?P<value>{_VALUE}{{6,}})",
    )
]
# Most text has no secret. Each pattern above needs one of these in the lower-case text, which is quick to rule out.
_SHAPE_SIGN = lazy(r"[-_:=*@…<\[|]|\.\.\.|akia|asia|akid|ltai|aiza|eyj|bearer|identified by")
_LABEL_SIGN = lazy(
    rf"{_PASSWORD_ZH}|{_KEY}|pass|pw|pin|code|cv[vc]|phrase|[账帐][号户]|用户名|登[录陆]|log ?in|sign.in"
)
# Words that follow "password" in ordinary talk about passwords.
_HARMLESS = lazy(
    "managers?|resets?|fields?|prompt|policy|login|page|form|hash|hashes|rules|strength|required|wrong|incorrect"
    "|invalid|expired|missing|changed|stored|saved|should|must|never|always|from|into|with|without|anywhere|again"
    "|first|before|after|when|that|this|your|their|1password|bitwarden|keepass|keychain|vault",
    re.IGNORECASE,
)
_RUN = lazy(r"[A-Za-z0-9+_=-]{16,}")
_HEX = lazy(r"(?:[0-9a-f]-?){24}", re.IGNORECASE)
_NAMED = lazy(rf"{_PASSWORD_ZH}|{_PASSWORD_EN}(?![a-z])|{_KEY}", re.IGNORECASE)
_PASSWORD_NAMED = lazy(rf"{_PASSWORD_ZH}|{_PASSWORD_EN}(?![a-z])", re.IGNORECASE)
_MIXED = lazy(r"(?<![!-~])(?=[!-~]{0,40}\d)(?=[!-~]{0,40}[A-Za-z])[\w!#$%&*+@^-]{6,40}(?![\w/-]|\.\w)", re.ASCII)
_NEAR = 50  # characters
# A capitalised word with digits after it is how people make passwords, and not how they name files or options.
_PASSWORD_SHAPED = lazy(r"(?<![\w/.-])[A-Z][a-z]{2,20}[!@#$%*]?\d{3,}[!@#$%*]?(?![\w/.-])", re.ASCII)
_TOKEN = lazy(rf"{_VALUE}{{4,}}")
_ASKING = lazy("[?？]|请|需要|发我|给我|please|need|send|paste")
_SHORT_ANSWER = 60
_SHORTEST = 4
_FEW = 100


def _looks_random(run: str) -> bool:
    """Names and versions change between letters and digits, or between cases, a few times; keys do so constantly."""
    if _HEX.search(run) and not run.replace("-", "").isdigit():
        return True
    for part in re.split("[-_]", run):
        pairs = list(pairwise(part))
        digits = sum(left.isdigit() != right.isdigit() for left, right in pairs)
        cases = sum(left.islower() and right.isupper() for left, right in pairs)
        if len(part) >= 12 and (digits >= 4 or digits + cases >= max(5, len(part) / 4.5)):
            return True
        if (len(part) >= 24 and digits) or len(part) >= 40:
            return True
    return False


@lru_cache(maxsize=4096)  # commands repeat, and each message is asked about twice
def _finds(text: str) -> tuple[tuple[int, int, str], ...]:
    return tuple(_search(text))


def _search(text: str) -> Iterator[tuple[int, int, str]]:
    lower = text.lower()
    labelled = bool(_LABEL_SIGN.search(lower))
    for pattern in _BY_SHAPE * bool(_SHAPE_SIGN.search(lower)) + _BY_LABEL * labelled:
        for found in pattern.finditer(text):
            value = (found.groupdict().get("value") or found[0]).rstrip(".")
            if not _HARMLESS.fullmatch(value):
                yield *found.span(), value
    for label in _PASSWORD_NAMED.finditer(text) if labelled else ():
        # However the sentence is turned, a word of letters and digits near a password's name is taken for it.
        for found in _MIXED.finditer(text, max(0, label.start() - _NEAR), label.end() + _NEAR):
            if not _HARMLESS.fullmatch(found[0]):
                yield min(label.start(), found.start()), max(label.end(), found.end()), found[0]
    for found in _RUN.finditer(text):
        if _looks_random(found[0]):
            yield *found.span(), found[0]


class Values:
    """Known values of four characters or more, to be looked for in texts."""

    def __init__(self, values: Iterable[str] = ()) -> None:
        self.all: set[str] = set()
        self._lengths: dict[str, set[int]] = defaultdict(set)  # by their first characters
        self.add(values)

    def add(self, values: Iterable[str]) -> None:
        for value in values:
            if len(value) >= _SHORTEST:
                self.all.add(value)
                self._lengths[value[:_SHORTEST]].add(len(value))

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """A long list of passwords is not tried one by one, which would take its length times the text's."""
        if len(self.all) <= _FEW:
            for value in filter(text.__contains__, self.all):
                yield from (found.span() for found in re.finditer(re.escape(value), text))
            return
        for at in range(len(text)):
            for length in self._lengths.get(text[at : at + _SHORTEST], ()):
                if at + length <= len(text) and text[at : at + length] in self.all:
                    yield at, at + length

    def within(self, text: str) -> bool:
        return bool(self.all) and any(self.spans(text))


class Secrets:
    """Finds secrets by their shape, and knows those it was shown wherever they are repeated without a label."""

    def __init__(self) -> None:
        self._values = Values()

    @property
    def values(self) -> frozenset[str]:
        return frozenset(self._values.all)

    def learn(self, text: str, asked: str = "") -> bool:
        """Whether the text holds one. `asked` is what it answers: a short answer to "What is the password?" does."""
        values = [value for _, _, value in _finds(text)]
        if len(text) <= _SHORT_ANSWER and (answers := _answers(text)) and _asks_for_one(asked):
            values += answers
        self._values.add(values)
        return bool(values)

    def learn_command(self, command: str) -> None:
        """Programs take passwords under too many flags to list, so here the shape is enough."""
        self.learn(command)
        self._values.add(_PASSWORD_SHAPED.findall(command))

    def spans(self, text: str) -> list[tuple[int, int]]:
        return [*self._values.spans(text), *((start, end) for start, end, _ in _finds(text))]

    def within(self, text: str) -> bool:
        return self._values.within(text) or bool(_finds(text))


def names_a_secret(text: str) -> bool:
    return bool(_NAMED.search(text))


def has_a_passwords_shape(text: str) -> bool:
    """Too little to go by where a name such as Win2019 must be kept."""
    return bool(_PASSWORD_SHAPED.search(text))


def _asks_for_one(text: str) -> bool:
    lower = text.lower()
    return bool(_LABEL_SIGN.search(lower) and _NAMED.search(text) and _ASKING.search(lower))


def _answers(text: str) -> list[str]:
    tokens = [token.rstrip(".") for token in _TOKEN.findall(text)]
    return tokens if len(text.split()) <= 3 else [token for token in tokens if not token.isalpha()]
