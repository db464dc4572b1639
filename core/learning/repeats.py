"""What keeps coming back: one request in whatever words, or one failure."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from msgspec import Struct

from core.store.occurrences import Occurrence, Sort
from core.text.overlap import share, subjects
from core.text.patterns import lazy
from core.text.words import simplified

# How people ask, as against what for.
_ASKING = lazy(
    r"今[天日早晚]|早上|现在|最新|当天|帮我|帮忙|麻烦|请问?|给我|替我|能不能|可以|你|我|再|一下|一份|一个|下|查询|查查|查看|检查|看看|看一?眼"
    r"|告诉|说说|汇报|[查看发来要给]|怎么样|咋样|如何|多少|什么|情况|有没有|是不是|[吗呢吧啊呀的了]"
    r"|\b(?:today(?:'s)?|tonight|this morning|now|latest|current|please|can|could|would|you|me|my|i|need|want|let|know"
    r"|check|look(?: up| at)?|show|tell|give|get|send|fetch|pull(?: up)?|see|what(?:'s)?|how(?:'s)?|is|are|like|again"
    r"|quick(?:ly)?|any|there|doing|thanks|hey|hi|morning|about|for|of|in|on|up)\b",
    re.IGNORECASE,
)
_NOTHING_NEW = lazy(  # it leans on the conversation, and so is no task by itself
    r"^\W*(?:继续|再[试来]|重[试来新]|接着|然后呢|在吗|你好|好了|怎么样了|进展|进度)|[这那][个些张段份篇条]|上面|刚才|它"
    r"|^\W*(?:continue|go on|try again|retry|how are you|are you|is it|any (?:update|progress))"
    r"|\b(?:th(?:is|at|ese|ose)(?! (?:morning|week))|above)\b",
    re.IGNORECASE,
)
_ALIKE_IN_WORDS = 0.75  # a word says more than a pair of characters
_LOOKED_AT = 20  # groups for each subject
_ALIKE, _AT_LEAST = 0.66, 0.4  # of the shorter request's subjects, and of the longer one's


class Pattern(Struct, frozen=True):
    occurrences: tuple[Occurrence, ...]  # the oldest first

    @property
    def days(self) -> set[date]:
        return {occurrence.day for occurrence in self.occurrences}

    @property
    def latest(self) -> Occurrence:
        return self.occurrences[-1]


def patterns_in(occurrences: Iterable[Occurrence]) -> list[Pattern]:
    """Group the occurrences, with the groups that fall on the most days first."""
    groups: dict[str, list[Occurrence]] = {}
    wanted: dict[str, frozenset[str]] = {}  # by each group's first request
    firsts: dict[str, list[str]] = defaultdict(list)  # by subject
    for occurrence in occurrences:
        key = occurrence.signature
        if occurrence.sort is Sort.REQUEST and key not in groups:
            wish = wish_of(occurrence.text)
            near = dict.fromkeys(first for subject in sorted(wish) for first in firsts[subject][-_LOOKED_AT:])
            key = next((first for first in near if is_same_wish(wish, wanted[first])), key)
            if key == occurrence.signature:
                wanted[key] = wish
                for subject in wish:
                    firsts[subject].append(key)
        groups.setdefault(key, []).append(occurrence)
    return sorted((Pattern(tuple(group)) for group in groups.values()), key=lambda pattern: -len(pattern.days))


def wish_of(request: str) -> frozenset[str]:
    """Return the subjects that a request asks about; none if it only leans on the conversation."""
    request = simplified(request)
    rest = _ASKING.sub("", request) if not request.isascii() else _ASKING.sub(" ", request)
    return frozenset() if _NOTHING_NEW.search(request) else subjects(rest)


def is_same_wish(wish: frozenset[str], other: frozenset[str]) -> bool:
    shorter, longer = sorted((wish, other), key=len)
    least = _ALIKE_IN_WORDS if all(map(str.isascii, shorter)) else _ALIKE
    return share(shorter, longer) >= least and share(longer, shorter) >= _AT_LEAST
