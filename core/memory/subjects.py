"""Which category an item belongs in, and what its subject is."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from msgspec import Struct

from core.memory.categories import FOLDERS, safe_name
from core.store.draft import MemoryFile
from core.store.items import Item, Kind
from core.text.patterns import lazy
from core.text.words import CJK, simplified

PREFERENCES = "user-preferences"

_TROUBLE = lazy(
    r"报错|失败|出错|卡住|超时|乱码|崩|起不来|连不上|\b(?:errors?|fail\w*|crash\w*|hangs?|times? out)\b", re.I
)
_REMEDY = lazy(
    r"要先|得先|需要|要[加用改]|改[用成]|就好|即可|解决|才行|\b(?:unless|fix\w*|first|instead|needs?)\b", re.I
)
_PITFALL = lazy(r"踩坑|踩过|[个的]坑|教训|\b(?:pitfall|gotcha|lesson)", re.I)
_SURNAMES = "王李张刘陈杨黄赵周吴徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢"
_ROLES = "同事|客户|老板|朋友|合伙人|导师|房东|会计|助理|供应商"
_PEOPLE = [
    lazy(pattern)
    for pattern in (
        rf"(?<![大最很较太变弄缩])([老小][{_SURNAMES}])(?![序末报期边面口子虑])",
        rf"(?<![纸主夸上下本每这一两几过流课工日教剩其业])([{_SURNAMES}](?:总(?![结是共计数价额])|老师|经理|医生|律师|先生|女士|阿姨|师傅|教授))",
        rf"(?:{_ROLES}) ?([{_SURNAMES}][{CJK}]|[A-Z][a-z]+)",
        rf"我的?(老婆|老公|妻子|丈夫|女朋友|男朋友|女儿|儿子|妈|爸|母亲|父亲|姐|哥|妹|弟|奶奶|爷爷|{_ROLES})",
        r"\b(?i:colleague|client|boss|friend|partner|manager|wife|husband|daughter|son|sister|brother|accountant),? "
        r"(?:is )?([A-Z][a-z]+)\b",
        r"\b((?:Dr|Mrs?|Ms|Prof)\.? [A-Z][a-z]+)\b|\b([A-Z][a-z]+)(?<!This)(?<!That)(?<!She)(?<!He) is (?:my|our) "
        r"(?:\w+ )?(?:colleague|client|boss|friend|partner|manager|wife|husband|accountant|doctor|dentist|landlord)",
        r"(?i)\bmy (wife|husband|daughter|son|mother|mum|mom|father|dad|sister|brother|boss|landlord)\b",
    )
]
_LEAD = lazy(
    r"^(?:\W|记住|以后|今后|我们|咱们|我的?|决定了?|最终|那就|不对|不是|[把将在对给]|关于|这个|那个"
    r"|(?:remember|that|from now on|we|i|have|'ve|decided|decision|chose|will|are|going|to|on|use|go|with|for|the|our"
    r"|my|a|an|let's|no)\b)++",
    re.IGNORECASE,
)
_PROJECTS = [
    lazy(r"([A-Za-z][\w.-]{1,24}) ?(?:项目|仓库)", re.ASCII),
    lazy(rf"(?:^|[^{CJK}]|[的把在给做对于])((?:(?![的把在给做对于个本该这那有]|每)[{CJK}]){{2,6}})项目"),
    lazy(r"\b(?i:the|our|my) ((?!whole|same|new|next|other)[\w.-]{2,24}) (?:project|repo)\b"),
    lazy(r"\b(?i:project) ([A-Z][\w.-]{1,24})"),
]
_SUBJECT_ENDS = lazy(
    r"[，。；：,;:]|\. |就|决定|定[为在了]|改[用成为到]|换成|[使采选]?用(?![户例途])|[是要会都]|放在|报错|失败"
    r"| (?:is|are|uses?|will|should|because|instead|fails?|not)\b",
    re.IGNORECASE,
)
_PROGRAM = lazy(r"`(?:sudo |\w+=\S+ )*+([^\s`]+)")
_LONGEST_SUBJECT = 30  # bytes


class Route(Struct, frozen=True):
    folder: str
    subject: str


def route(item: Item, existing: Sequence[MemoryFile]) -> Route | None:
    """Choose a category and a subject, preferring one that has a file. None for a stray fact, left to the summary."""
    text = item.text

    def known(folder: str) -> str:
        return _known_subject(text, folder, existing)

    plain = simplified(text)
    if item.kind is Kind.LESSON or _PITFALL.search(plain) or (_TROUBLE.search(plain) and _REMEDY.search(plain)):
        program = _PROGRAM.search(text)
        return Route("lessons", PurePosixPath(program[1]).stem if program else known("lessons") or subject_of(text))
    if item.kind is Kind.DECISION:
        return Route("decisions", subject_of(text))
    for folder, patterns in ("people", _PEOPLE), ("projects", _PROJECTS):
        if subject := known(folder) or _named(text, patterns):
            return Route(folder, subject)
    return None if item.kind is Kind.FACT else Route("preferences", PREFERENCES)


def route_within(folder: str, text: str, existing: Sequence[MemoryFile]) -> Route:
    """Choose the subject where the category is given."""
    assert folder in FOLDERS
    named = _named(text, {"people": _PEOPLE, "projects": _PROJECTS}.get(folder, []))
    subject = PREFERENCES if folder == "preferences" else _known_subject(text, folder, existing) or named
    return Route(folder, subject or subject_of(text))


def subject_of(text: str) -> str:
    """Return the text's first few words that say anything."""
    lead = _LEAD.match(simplified(text[:200]))
    rest = text[lead.end() if lead else 0 : 200]
    cuts = [0, *(at for match in _SUBJECT_ENDS.finditer(simplified(rest)) for at in match.span()), len(rest)]
    parts = [rest[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
    subject = ""
    for word in re.findall(rf"[{CJK}]|\s*[^\s{CJK}]+", next((part for part in parts if len(part) > 1), rest)):
        if subject and len((subject + word).encode()) > _LONGEST_SUBJECT:
            break
        subject += word
    return subject.strip()[:_LONGEST_SUBJECT]


def _named(text: str, patterns: Sequence[re.Pattern[str]]) -> str:
    plain = re.sub("^(?:记住|以后|今后|我们|咱们)+", "", simplified(text))
    match = next(filter(None, (pattern.search(plain) for pattern in patterns)), None)
    return text[len(text) - len(plain) :][slice(*match.span(match.lastindex or 0))] if match else ""


def _known_subject(text: str, folder: str, existing: Sequence[MemoryFile]) -> str:
    said = "-".join(re.findall(r"[^\W_]+", text.lower()))
    names = (file.path.name.partition(".")[0] for file in existing if file.path.parent.name == folder)
    held = [
        name
        for name in names
        if len(slug := safe_name(name)) > 1
        and slug != "notes"
        and re.search(rf"(?<![a-z0-9]){re.escape(slug)}(?![a-z0-9])" if slug.isascii() else re.escape(slug), said)
    ]
    return max(held, key=len, default="")
