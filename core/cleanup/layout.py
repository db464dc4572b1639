"""The entries that a clean-up may compare and move, and what it needs to know about each."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from core.cleanup.units import NUMBER, NUMBERED_LIST, is_lead_in, loose_lines
from core.judge.written_rules import is_about_rules, is_an_order
from core.store.entries import Entry, ParsedFile, Shape
from core.store.findings import Spot
from core.store.outline import Section
from core.text.dates import date_in
from core.text.words import simplified
from core.wording import files

_PLAIN_ITEM = re.compile(r"\s*(?:[-*+]|\d{1,9}[.)])\s++(?![>#]|[-*+] |\d+[.)] |```)")  # its words follow its bullet
_FIELD = re.compile(
    r"\**(?:决[定策]|原因|理由|背景|执行|状态|负责人|结果|影响|问题|解决|方案|教训|日期|时间"
    r"|decision|reason|why|context|action|status|owner|result|impact|problem|fix|solution|lesson|date)\**[:：]",
    re.IGNORECASE,
)
_WHOLE_LINE = re.compile(r".*[。！？；.!?;]|[^:：]{1,24}[:：].+|[^a-z]*[^\x00-\x7f].*[^，、,]")
_PINNED = re.compile(
    r"📌|⭐|🔴|置顶|勿删|不要删|别删|\bpin(?:ned)?\b\W*(?:-->|\]|\))|#pin|\bpinned\b|trigger:|importance: ?(?:[89]|10)",
    re.I,
)
_ADDRESSEE = re.compile(r"\d{4}-\d\d-\d\d (?:主人对 (\S+) 说|Owner to (\S+):)")
_TO_DO = ("[ ] ", "[x] ", "[X] ")
_SEE_FILE = "|".join(re.escape(files.SEE_FILE.say(lang, path="")) for lang in ("zh", "en"))
_POINTER = re.compile(rf"(?:[-*+] )?(?:{_SEE_FILE})(memory/\S+?\.md)(?: ?[(（].*[)）])?")
_PROCEDURE = re.compile(r"步骤|流程|怎么|如何|\b(?:steps?|how to|procedure|checklist|runbook)\b", re.IGNORECASE)
_IN_NO_ORDER = re.compile(r"事实|笔记|教训|决[策定]|\b(?:facts|notes|lessons|decisions)\b", re.IGNORECASE)


def movable_entries(source: ParsedFile) -> list[Entry]:
    """List what can be compared or moved alone. Code, quotations, comments and to-dos move only with their section."""
    outline = source.document.outline
    closed = (section for section in outline.sections if section.end <= outline.append_at)
    return [entry for section in closed for entry in _entries_of(source, section)]


def _entries_of(source: ParsedFile, section: Section) -> list[Entry]:
    parts = list(filter(_can_move, _parts(source, section)))
    is_record = sum(bool(_FIELD.match(simplified(part.statement))) for part in parts) > 1
    return [replace(part, shape=Shape.FIELD) for part in parts] if is_record else parts


def can_leave(entry: Entry) -> bool:
    """Whether what stands around the entry still reads well without it."""
    if entry.shape is Shape.LINE:
        return entry.start in loose_lines(entry.source)
    if entry.shape is Shape.ROW:
        return True
    if any(_PROCEDURE.search(simplified(title)) for title in entry.headings[-2:]):
        return False
    if entry.shape is Shape.STEP:
        title = entry.headings[-1] if entry.headings else ""
        is_one_list = sum(kind == NUMBERED_LIST for kind, _ in entry.section.outer) == 1
        return is_one_list and bool(is_about_rules([title]) or _IN_NO_ORDER.search(simplified(title)))
    return not any(NUMBER.match(step.lines[0]) for step in (*entry.parents, entry))


def can_merge(goes: Entry, stays: Entry) -> bool:
    """Whether a duplicate would not be missed. A table, or a day's list of what was done, has to be complete."""
    if goes.shape is Shape.ROW:
        return stays.source is goes.source and [row.span for row in stays.parents] == [goes.parents[0].span]
    headings = goes.source.headings_of(goes.section)
    is_in_a_diary = goes.headings != headings and any(map(date_in, headings))
    return not is_in_a_diary or goes.day == stays.day


def stands_alone(entry: Entry) -> bool:
    """Whether it means the same anywhere under its heading: a bullet with no lead-in, or a paragraph on its own."""
    if entry.shape is Shape.BULLET:
        return entry.headings == entry.source.headings_of(entry.section) and can_leave(entry)
    return entry.shape is Shape.LINE and can_leave(entry)


def pointed_at(lines: Iterable[str]) -> list[str]:
    """Return the files that a clean-up has left pointers to."""
    return [match[1] for line in lines if ".md" in line and (match := _POINTER.fullmatch(line.strip()))]


def is_rule(entry: Entry) -> bool:
    return is_about_rules([*entry.headings[-2:], entry.file.relative]) or is_an_order(entry.statement)


def is_pinned(entry: Entry) -> bool:
    return any(_PINNED.search(simplified(line)) for line in (*entry.lines, *entry.headings))


def addressee_of(entry: Entry) -> str:
    """Return the agent that the owner said it to, where the line names one."""
    match = _ADDRESSEE.search(entry.lines[0])
    return match[1] or match[2] if match else ""


def spot_of(entry: Entry) -> Spot:
    is_section = entry.shape is Shape.SECTION
    return Spot(entry.file.relative, entry.line, entry.statement, entry.lines, entry.headings, entry.day, is_section)


def _parts(source: ParsedFile, section: Section) -> Iterator[Entry]:
    """A label above a list, the bullets above a nested one, and a table's header count as headings too."""
    label: list[str] = []
    for entry in source.entries_under(section):
        if entry.shape is Shape.LINE:
            lines = [entry.part(number, number + 1) for number in entry.span]
            label = [lines.pop().visible.strip("*:： ")] if is_lead_in(lines[-1].visible) else []
            # People put one statement on each line. Anything less certain stays whole, since its parts may be moved.
            if all(_WHOLE_LINE.fullmatch(line.visible) for line in lines):
                yield from lines
            else:
                yield entry.part(entry.start, lines[-1].span.stop)
        elif entry.shape is Shape.ROW or (entry.shape is not Shape.QUOTED and _PLAIN_ITEM.match(entry.lines[0])):
            yield replace(entry, headings=(*entry.headings, *label, *(parent.visible for parent in entry.parents)))


def _can_move(entry: Entry) -> bool:
    # A comment that opens here and closes further down must not lose its first line.
    is_whole = sum(line.count("<!--") - line.count("-->") for line in entry.lines) == 0
    is_statement = any(map(str.isalnum, entry.statement)) and not entry.statement.startswith(_TO_DO)
    return is_whole and is_statement and not pointed_at(entry.lines[:1])
