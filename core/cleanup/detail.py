"""Which units of `MEMORY.md` are detail that may move out, and which every turn needs."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from core.cleanup.layout import is_pinned, is_rule, pointed_at, stands_alone
from core.cleanup.units import (
    LIST,
    PARAGRAPH,
    SMALL,
    is_lead_in,
    passages_of,
    subsections,
    whole_passage,
    whole_section,
)
from core.judge.scope import FROM_NOW_ON
from core.judge.written_rules import is_about_rules
from core.memory.categories import MOST_BYTES
from core.store.entries import GROUP_TITLES, Entry, ParsedFile, Shape
from core.store.outline import Section
from core.text.dates import date_in
from core.text.words import folded, simplified

_LARGE = 2048  # bytes from which a list goes bullet by bullet, and a section by its subsections
_TITLE = 48  # characters; a longer lead-in is a sentence
_IDENTITY = re.compile(
    r"身份|我是谁|你是谁|人设|画像|价值观|使命|性格|称呼|关于(?:我|你|主人|用户|老板)|(?:基本|个人|用户|主人)(?:信息|资料|档案|情况)"
    r"|\b(?:identity|persona(?:lity)?|profile|who (?:i am|you are|\w+ is)|core values|my (?:human|owner|creator))\b"
    r"|^\W*(?:主人|用户|老板|(?:the )?(?:owner|user)(?: info\w*)?|about(?: the| my)?(?: \w+)?)\W*(?:[(（].*)?$",
    re.IGNORECASE,
)
_TO_DO = re.compile(r"\s*[-*+] \[ \]")
_PAIRED = (("<!--", "-->"), ("<details", "</details>"))


@dataclass
class Detail:
    source: ParsedFile
    entries: Sequence[Entry]  # its movable ones
    excess: int  # bytes that have to leave
    may_move: Callable[[Entry], bool]

    def units(self) -> Iterator[Entry]:
        """Yield the largest that can go: a section with its subsections, else a part of a list. None overlap."""
        settled = 0  # the line up to which all has been decided
        for section in self.source.document.outline.sections:
            if section.start < settled or section.end > self.source.document.outline.append_at:
                continue
            inner, whole = subsections(self.source, section), whole_section(self.source, section)
            if whole and _is_needed(section.title, whole.headings):
                settled = [section, *inner][-1].end
            elif whole and self._goes_whole(whole, section, inner):
                settled = whole.span.stop
                yield whole
            elif whole and inner and whole.size < MOST_BYTES and self._is_a_story(section):
                settled = whole.span.stop
            else:
                yield from filter(self._is_free, self._parts(section))

    def _goes_whole(self, whole: Entry, section: Section, inner: list[Section]) -> bool:
        if inner and whole.size > (MOST_BYTES if whole.day else min(max(self.excess, _LARGE), MOST_BYTES)):
            return False
        is_list = all(passage.kinds == [LIST] for passage in passages_of(self.source, section))
        is_list = is_list and all(map(stands_alone, self._top_entries(section)))
        if section.title in GROUP_TITLES or (is_list and not inner and whole.size > _LARGE):
            return False
        return self._is_free(whole) and not any(_is_needed(part.title, self.source.headings_of(part)) for part in inner)

    def _is_a_story(self, section: Section) -> bool:
        """An account of one day that opens with a paragraph goes on through its subsections."""
        kinds = [kind for kind, _ in section.outer]
        return bool(date_in(section.title)) and kinds[:1] == [PARAGRAPH]

    def _top_entries(self, section: Section) -> list[Entry]:
        return self._by_section.get(section.body, [])

    @cached_property
    def _by_section(self) -> dict[int, list[Entry]]:
        outermost = (entry for entry in self.entries if not entry.parents)
        return {body: list(entries) for body, entries in groupby(outermost, lambda entry: entry.section.body)}

    def _parts(self, section: Section) -> Iterator[Entry]:
        """A section that stays is taken apart only if it is a collection, never if it tells a story."""
        passages, has_heading = passages_of(self.source, section), bool(self.source.headings_of(section))
        if has_heading and sum(passage.kinds[-1] == PARAGRAPH or passage.is_prose for passage in passages) > 1:
            return
        is_large = sum(len(line.encode()) for line in self.source.document.lines[section.body : section.end]) > _LARGE
        for passage in passages:
            unit = whole_passage(self.source, section, passage.span)
            if is_large and len(passage.kinds) > 1 and passage.kinds[0] == PARAGRAPH and unit.size >= SMALL:
                yield unit
        bare = {number for passage in passages if passage.is_bare for number in passage.span}
        for entry in self._top_entries(section):
            is_loose = entry.shape is Shape.BULLET or (is_large and not has_heading)
            if is_loose and entry.start in bare and stands_alone(entry):
                yield entry

    def _is_free(self, unit: Entry) -> bool:
        document, text = self.source.document, "\n".join(unit.lines)
        if unit.is_secret or is_pinned(unit) or pointed_at(unit.lines) or any(map(_TO_DO.match, unit.lines)):
            return False
        if any(text.count(opening) != text.count(closing) for opening, closing in _PAIRED):
            return False
        if any(_overlap(span, unit.span) for span in (document.region, *document.conflicts)):
            return False
        titles = (line.strip("*:： ") for line in unit.lines if len(line) < _TITLE and is_lead_in(line))
        if any(_is_needed(title, unit.headings) for title in titles):
            return False
        return all(number not in self._held for number in unit.span) and self.may_move(unit)

    @cached_property
    def _held(self) -> set[int]:
        """The lines of standing rules, and of link definitions, on which other sections may depend."""
        rules = (entry for entry in self.entries if not entry.is_secret and _is_standing(entry))
        blocks = (block for section in self.source.document.outline.sections for block in section.outer)
        return {entry.start for entry in rules} | {span.start for kind, span in blocks if kind == "definition"}


def _is_needed(title: str, headings: tuple[str, ...]) -> bool:
    """Whether the title announces rules, or says who somebody is. Under a date, it only tells how that came about."""
    return is_about_rules([title]) or (bool(_IDENTITY.search(simplified(title))) and not any(map(date_in, headings)))


def _is_standing(entry: Entry) -> bool:
    """A day's story says "always" and "must" without laying anything down."""
    if entry.day and entry.shape is Shape.LINE and not stands_alone(entry):
        return bool(FROM_NOW_ON.search(folded(entry.statement)))
    return is_rule(entry)


def _overlap(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop
