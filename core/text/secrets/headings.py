"""Which lines of a Markdown file stand under the name of a secret: a heading, a label or a table's column."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum

from core.text.patterns import TYPED_BULLET, lazy
from core.text.secrets import names
from core.text.words import folded, words

_LONGEST_NAME = 10  # words, or Chinese characters

_SECRET = (
    rf"(?:{names.PASSWORD})|密钥|秘钥|金钥|私钥|(?:api|access|secret|ssh|license)[ _-]?(?:key|token)|secret|credential"
    r"|\b(?:pins|(?:door|gate|alarm|lock|entry|access) codes|(?:card|id|passport) number)|(?:证件|身份证|护照|卡)号码?"
)
_A_LIST_OF_THEM = lazy(
    rf"(?:{_SECRET})(?:s|e|er)?(?: ?(?:信息|列表|清单|记录|汇总|大全|备忘|本|表|list|info|notes))?"
    rf"(?: ?(?:[与和及&/、]|and|for|of) ?.{{1,20}}| ?[(（].{{0,20}})?\W*$|passwörter|пароли"
)
_TALK_ABOUT_THEM = lazy(
    r"如何|怎么|修改|重置|忘记|找回|[改换设]了|不要|\b(?:how|reset|forgot|chang|rotat|never|no |about)"
)
_MAY_HOLD_THEM = lazy(
    rf"{_SECRET}|{names.SIGN_IN}|{names.ACCOUNT}|{names.WIFI}|令牌|凭证|门[禁锁]|保险[柜箱]|(?:银行|信用)卡|证件"
    r"|^\W*(?:token|key|code|(?:bank|credit) card)s?\W*$"
)
_HEADING = lazy(r" {0,3}(#{1,6})(?:[ \t]|(?=[^\x00-\x7f]))(.*)")
_UNDERLINE = lazy(r" {0,3}(?:={3,}|-{3,})\s*")
_ITEM = lazy(r"\s*+(?:[-*+]|\d{1,9}[.)])\s")
_TYPED_ITEM = lazy(rf"\s*+{TYPED_BULLET}")
_LABEL = lazy(r".{1,40}[:：是为]\**|\*\*[^*]{1,40}\*\*")
_TABLE_RULE = lazy(r"(?=.*\|)[\s|:]*+-[\s|:-]*+")
_KEY_LINE = lazy(r"\s*+[A-Za-z0-9+/=]++\s*+")


class Cover(IntEnum):
    NONE = 0
    VALUES = 1  # what looks like a password is one
    ALL = 2


def covers(lines: Sequence[str], file_name: str) -> Iterator[tuple[Cover, Sequence[Cover]]]:
    """For each line: what covers it, and what covers each of its cells if it is a table's row."""
    trail = [(0, _cover_of(re.sub(r"[-_.]+", " ", file_name.rpartition("/")[2].removesuffix(".md"))))]
    labels: list[tuple[int, Cover]] = []  # each with its indentation; -1 for one that is no bullet
    columns: list[Cover] = []
    in_fence = in_key = after_label = False
    for line, below in zip(lines, [*lines[1:], ""], strict=False):
        in_fence ^= line.lstrip().startswith(("```", "~~~"))
        in_key = "PRIVATE KEY--" in line or (in_key and bool(_KEY_LINE.fullmatch(line)))
        item = _ITEM.match(line)
        if not in_fence and (heading := _heading(line, "" if item else below)):
            trail, labels = [above for above in trail if above[0] < heading[0]], []
            yield max(cover for _, cover in trail), ()
            trail.append((heading[0], _cover_of(heading[1])))
            continue
        if line.strip():
            indent = _depth(line)
            is_under = after_label or item or indent or in_fence or "|" in line
            labels = [label for label in labels if label[0] < indent] if is_under else []
        cover = Cover.ALL if in_key else max(cover for _, cover in (*trail, *labels))
        yield cover, columns if "|" in line and not _TABLE_RULE.fullmatch(line) else ()
        if "|" not in line:
            columns = []
        elif _TABLE_RULE.fullmatch(below):
            columns = [_cover_of(name) for name in line.strip().strip("|").split("|")]
            columns = columns if any(columns) else []
        if line.strip():
            text = line[item.end() if item else 0 :].strip()
            is_plain_label = not item and _LABEL.fullmatch(text)
            leads_a_list = _depth(below) > (0 if item else indent) and (item or _TYPED_ITEM.match(line))
            is_label = len(text) <= 44 and (is_plain_label or leads_a_list)
            named = _cover_of(text.rstrip("*:：是为")) if is_label else Cover.NONE
            if named:
                labels.append((-1 if is_plain_label else indent, named))
            after_label = bool(named) or (after_label and not item and bool(below.strip()))


def _depth(line: str) -> int:
    """Return its indentation. A typed bullet counts as one further in, since it may belong to the bullet above."""
    return len(line) - len(line.lstrip()) + bool(_TYPED_ITEM.match(line))


def _heading(line: str, below: str) -> tuple[int, str] | None:
    if match := _HEADING.match(line):
        return len(match[1]), match[2]
    return (1 if "=" in below else 2, line) if line.strip() and _UNDERLINE.fullmatch(below) else None


def _cover_of(name: str) -> Cover:
    plain = folded(name[:200]).strip(" *`#")
    if not _MAY_HOLD_THEM.search(plain) and "passwörter" not in plain:
        return Cover.NONE
    is_a_name = len(words(plain)) <= _LONGEST_NAME and not _TALK_ABOUT_THEM.search(plain)
    return Cover.ALL if is_a_name and _A_LIST_OF_THEM.search(plain) else Cover.VALUES
