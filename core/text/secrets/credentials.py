"""Finding passwords and keys in one text, by their shape or by the words beside them."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from core.text.patterns import lazy
from core.text.secrets import names
from core.text.secrets.forms import FORMS, Form
from core.text.secrets.names import KEY
from core.text.secrets.numbers import personal_numbers
from core.text.words import folded, simplified


class Sort(StrEnum):
    PASSWORD = "password"
    KEY = "key"
    NUMBER = "number"  # of an identity document or a card
    UNSURE = "unsure"  # it is dropped too, but the owner is not alarmed


class Find(NamedTuple):
    start: int  # with its label
    end: int
    value: str
    sort: Sort


# Words that follow "password" in ordinary talk about passwords.
_HARMLESS = lazy(
    "managers?|resets?|fields?|prompt|policy|login|page|form|hash|hashes|rules|strength|required|wrong|incorrect"
    "|invalid|expired|missing|changed|stored|saved|should|must|never|always|from|into|with|without|anywhere|again"
    "|every|each|some\\w+|nothing|twice|once|often|regularly|monthly|weekly|yearly|first|before|after|when|that|this|your|their|1password|bitwarden|keepass|keychain|vault|lastpass|true|false|none|null"
    r"|auto|default|enabled|disabled|google|github|apple|wechat|e-?mail|oauth2?|passkeys?|office365|microsoft365"
    r"|20\d\d-\d\d-\d\d|ed25519|sha\d+|aes\d+|wpa\d|geheim|abgelaufen|ungültig|wichtig|incorrect[ae]?|importante|secret[ao]|expirada",
    re.IGNORECASE,
)
# A path, a file or a variable says where a secret is kept.
_PLACE = lazy(
    r"(?:~|\.{1,2}|[A-Za-z]:)?(?:[/\\][\w.*-]+){2,}[/\\]?|(?:~|\.{1,2})/[\w./-]+|(?:\.[\w-]+/|[\w.-]+/[\w.-]+/)[\w./-]*"
    r"|[\w./-]*\.(?:env|json5?|ya?ml|toml|ini|conf|cfg|txt|md|kdbx|pem|key|py|js|ts|sh|db|xlsx?|docx?)(?:\.\w+)?|\.[a-z]+rc"
    r"|\$\{?[A-Z_][A-Z\d_]*\}?|[A-Z][A-Z\d]*(?:_[A-Z]+)+|https?://[^\s?@]*"
    r"|\$\(\S*|[a-z_]+(?:\.[a-z_]+)+[(\[]\S*",
    re.ASCII,
)
# After "key" or "token", these are settings.
_SETTING = lazy(r"\d{1,7}[km]?|[a-z]{1,14}(?:[._][a-z]{1,14})+|(?:ctrl|cmd|alt)\+\S+", re.IGNORECASE)
_NAMES_SOMETHING_ELSE = lazy(
    r"(?:端口号?|型号|单号|版本号?|名字|名称|长度|网址|域名|\b(?:port|order|version|named|called|ssid|branch|commit))"
    r"[ :：是为叫用]{0,3}(?:is |number (?:is )?)?$"
    r"|(?:模型|\bmodel|\bhost|\bserver|\bflight|(?:wi-?fi|热点|网络) ?叫) ?$"
)
_RUN = lazy(r"[A-Za-z0-9+_=-]{16,}")
_HEX = lazy(r"(?:[0-9a-f]-?){24}", re.IGNORECASE)
_COMMIT = lazy(r"(?=\d*[a-f]+\d+[a-f])[0-9a-f]{7,12}")
_REFERENCE = lazy(
    r"(?:单号?|型号|\b(?:tracking|order|serial|vin|commit)(?: number| no\.?| id)?)[ :：是为#]{0,3}(?:is )?$"
)
_LONGEST_REFERENCE = 40
_CHAT_ID = lazy(r"o[cmnu]_[0-9a-f]{32}")
_ATTACHMENT = lazy(r"(?:file|img)_v\d_")  # a chat app's `file_key` or `image_key`
_IN_A_PATH = lazy(r"(?<![\w:/.-])(?:~|\.{1,2})?(?:/[\w.-]+)+/[\w.-]*$|\\[\w.-]+\\[\w.-]*$", re.ASCII)
PASSWORD_NAMED = lazy(names.PASSWORD)
_DIGITS_FOLLOW = lazy(rf"{names.PASSWORD_OTHER_SCRIPTS}|{names.PASSWORD_OTHER_LATIN}|pin|.* (?:code|combination)")
_KEY_NAMED = lazy(rf"(?:{KEY})(?!pad| box)|bearer|auth")
_MIXED = lazy(r"(?<![!-~])(?=[!-~]{0,40}\d)(?=[!-~]{0,40}[A-Za-z])[\w!#$%&*+@^-]{6,40}(?![\w/-]|\.\w)", re.ASCII)
_DIGITS = lazy(r"(?<![\w./:-])(?!(?:19|20)\d\d(?!\d))\d{4,19}#?(?![\w/-]|[.:]\d)", re.ASCII)
# Letters and several digits, as people make passwords. Models and versions have hyphens or dots, or few letters.
_LIKELY = lazy(
    r"(?<![\w./@-])(?=[\w!#$%&*+@^]{6,40}(?![\w/-]|\.\w))(?=(?:[^A-Za-z\s]*+[A-Za-z]){3})"
    r"(?=[A-Za-z_]*+(?:\d{3}|\d++[A-Za-z!#$%&*+@^]|[!#$%&*+@^]++\w)|\d{2})[\w!#$%&*+@^]{6,40}(?![\w/-]|\.\w)",
    re.ASCII,
)
# A whole word and then digits, which no model or order number is.
_WORDLIKE = lazy(
    r"(?<![\w./@-])(?=[A-Za-z]{0,3}[aeiouy])[A-Za-z][a-z]{3,20}[!@#$%*]?(?:\d{4,8}|\d{2,8}[a-z]{3,20})[!@#$%*]?"
    r"(?![\w/-]|\.\w)|(?<![\w./@-])(?:[A-Za-z]{3,20}[!#$%*]\d{2,8}[A-Za-z]{0,20}|[a-z][aeiou][a-z]\d{5,8})"
    r"(?![\w/-]|\.\w)",
    re.ASCII,
)
_ACCESS_SIGNS = names.WIFI_SIGNS | names.LOCK_SIGNS | names.GETTING_IN_SIGNS
# Each name, with the shape of a word that is taken for the password when it stands near.
NAMES = {
    Form(names.PASSWORD_SIGNS, PASSWORD_NAMED): _MIXED,
    Form(names.SIGN_IN_SIGNS, lazy(names.SIGN_IN)): _LIKELY,
    Form(_ACCESS_SIGNS, lazy(rf"{names.WIFI}|{names.LOCK}|{names.GETTING_IN}")): _WORDLIKE,
}
_SIGNS = tuple({sign for form in (*FORMS, *NAMES) for sign in form.signs})
_ASCII_SIGNS = tuple(filter(str.isascii, _SIGNS))
_DIGIT = lazy(r"\d")
_NEAR = 50  # characters
_SENTENCE_END = lazy(r"[。！？\n]|[.!?] ")


@lru_cache(maxsize=4096)  # commands repeat, and each message is asked about twice
def finds_in(text: str) -> tuple[Find, ...]:
    plain = folded(text)
    finds = []
    if signs := frozenset(filter(plain.__contains__, _ASCII_SIGNS if plain.isascii() else _SIGNS)):
        finds = [*_by_pattern(text, plain, signs), *_near_a_name(text, plain, signs)]
    finds += _random_runs(text)
    numbers = [Find(start, end, text[start:end], Sort.NUMBER) for start, end in personal_numbers(plain)]
    return *[find for find in dict.fromkeys(finds) if not _is_ordinary(find, plain)], *numbers


def likely_values(text: str) -> list[Find]:
    """Return the words that could be the password, in a text that is known to hold one."""
    spans = {word.span(): word[0] for pattern in (_LIKELY, _MIXED, _DIGITS) for word in pattern.finditer(text)}
    finds = [Find(*span, word, Sort.PASSWORD) for span, word in spans.items() if _DIGIT.search(word)]
    plain = folded(text) if finds else ""
    return [find for find in finds if not _is_ordinary(find, plain)]


def _by_pattern(text: str, plain: str, signs: frozenset[str]) -> Iterator[Find]:
    searched = simplified(text)
    for pattern in _patterns_for(signs):
        for match in pattern.finditer(searched):
            start, end = match.span("value") if "value" in pattern.groupindex and match["value"] else match.span()
            label = plain[match.start() : start] + plain[end : match.end()]
            yield Find(match.start(), match.end(), text[start:end].rstrip("."), _sort_of(label, plain[start:end]))


@lru_cache(maxsize=1024)
def _patterns_for(signs: frozenset[str]) -> list[re.Pattern[str]]:
    return [form.pattern for form in FORMS if not signs.isdisjoint(form.signs)]


def _sort_of(label: str, value: str) -> Sort:
    if _ATTACHMENT.match(value):
        return Sort.UNSURE
    if not label:
        return Sort.KEY if re.match(r"-----|[a-z_\d]{2,12}[-_:]|akia|asia|akid|ltai|aiza|eyj", value) else Sort.UNSURE
    return Sort.KEY if _names_a_key(label) else Sort.PASSWORD


@lru_cache(maxsize=256)  # a list of secrets has few labels
def _names_a_key(label: str) -> bool:
    return bool(_KEY_NAMED.search(label)) and not PASSWORD_NAMED.search(label)


def _near_a_name(text: str, plain: str, signs: frozenset[str]) -> Iterator[Find]:
    """Take a word of letters and digits near a password's name for the password, however the sentence runs."""
    for (its_signs, name), shape in NAMES.items():
        if signs.isdisjoint(its_signs) or not _DIGIT.search(text):
            continue
        for label in name.finditer(plain):
            start, end = max(0, label.start() - _NEAR), label.end() + _NEAR
            nearby = list(shape.finditer(text, start, end))
            if _DIGITS_FOLLOW.fullmatch(label[0]):
                nearby += _DIGITS.finditer(text, label.end(), end)
            for word in nearby:
                start, end = min(label.start(), word.start()), max(label.end(), word.end())
                is_apart = name is not PASSWORD_NAMED and (
                    _SENTENCE_END.search(plain, start, end) or _COMMIT.fullmatch(word[0])
                )
                if not is_apart and _DIGIT.search(word[0]):
                    yield Find(start, end, word[0], Sort.PASSWORD)


def _random_runs(text: str) -> Iterator[Find]:
    for match in _RUN.finditer(text):
        in_a_path = _HEX.search(match[0]) and _IN_A_PATH.search(text, max(0, match.start() - 200), match.start())
        before = text[max(0, match.start() - 24) : match.start()]
        is_a_reference = len(match[0]) <= _LONGEST_REFERENCE and _REFERENCE.search(folded(before))
        if _looks_random(match[0]) and not (in_a_path or is_a_reference or _CHAT_ID.fullmatch(match[0])):
            yield Find(*match.span(), match[0], Sort.UNSURE)


def _is_ordinary(find: Find, plain: str) -> bool:
    """Whether it is a word, a path or a setting that merely stands where a secret would."""
    value = find.value.strip("()（）*")
    if _is_a_word_or_a_place(value) or (find.sort is Sort.KEY and _SETTING.fullmatch(value)):
        return True
    at = plain.rfind(folded(find.value), find.start, find.end)
    before = plain[max(0, at - 24) : at]
    return find.sort is Sort.PASSWORD and at >= 0 and _names_something_else(before)


@lru_cache(maxsize=256)  # several forms find the same value
def _is_a_word_or_a_place(value: str) -> bool:
    return bool(_HARMLESS.fullmatch(value) or _PLACE.fullmatch(value))


@lru_cache(maxsize=256)
def _names_something_else(before: str) -> bool:
    return bool(_NAMES_SOMETHING_ELSE.search(before))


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
