"""The entries that a clean-up may compare and move, and what it needs to know about each."""

import re
from collections.abc import Iterator
from dataclasses import replace

from core.judge.written_rules import is_about_rules, is_an_order
from core.store.entries import Entry, ParsedFile, Shape
from core.store.findings import Spot
from core.store.outline import Section
from core.text.words import simplified
from core.wording import files

_PLAIN_ITEM = re.compile(r"\s*(?:[-*+]|\d{1,9}[.)])\s++(?![>#]|[-*+] |\d+[.)] |```)")  # its words follow its bullet
_FIELD = re.compile(
    r"\**(?:决[定策]|原因|理由|背景|执行|状态|负责人|结果|影响|问题|解决|方案|教训|日期|时间"
    r"|decision|reason|why|context|action|status|owner|result|impact|problem|fix|solution|lesson|date)\**[:：]",
    re.IGNORECASE,
)
_LABEL = re.compile(r".{1,40}[:：]\**|\*\*[^*]{1,40}\*\*")
_WHOLE_LINE = re.compile(r".*[。！？；.!?;]|[^:：]{1,24}[:：].+|[^a-z]*[^\x00-\x7f].*[^，、,]")
_PINNED = re.compile(
    r"📌|⭐|🔴|置顶|勿删|不要删|别删|\bpin(?:ned)?\b\W*(?:-->|\]|\))|#pin|\bpinned\b|trigger:|importance: ?(?:[89]|10)",
    re.I,
)
_ADDRESSEE = re.compile(r"\d{4}-\d\d-\d\d (?:主人对 (\S+) 说|Owner to (\S+):)")
_TO_DO_OR_POINTER = ("[ ] ", "[x] ", "[X] ", *(files.SEE_FILE.say(lang, path="memory/") for lang in ("zh", "en")))


def movable_entries(source: ParsedFile) -> list[Entry]:
    """List each section as a whole, and then its entries. Code, quotations, comments and to-dos move only with it."""
    outline, entries = source.document.outline, list[Entry]()
    for section in outline.sections:
        if section.body < section.end <= outline.append_at:
            whole = range(section.body, section.end)
            parts = list(filter(_can_move, _parts(source, section)))
            if sum(bool(_FIELD.match(simplified(part.statement))) for part in parts) > 1:
                parts = [replace(part, shape=Shape.FIELD) for part in parts]
            entries += [Entry(source, Shape.SECTION, whole, whole.start, source.headings_of(section)), *parts]
    return entries


def is_rule(entry: Entry) -> bool:
    return is_about_rules([*entry.headings[-2:], entry.file.relative]) or is_an_order(entry.statement)


def is_pinned(entry: Entry) -> bool:
    return any(_PINNED.search(simplified(line)) for line in (*entry.lines, *entry.headings))


def addressee_of(entry: Entry) -> str:
    """Return the agent that the owner said it to, where the line names one."""
    match = _ADDRESSEE.search(entry.lines[0])
    return match[1] or match[2] if match else ""


def spot_of(entry: Entry) -> Spot:
    return Spot(entry.file.relative, entry.line, entry.statement, entry.lines, entry.headings, entry.day)


def _parts(source: ParsedFile, section: Section) -> Iterator[Entry]:
    """A label above a list, the bullets above a nested one, and a table's header count as headings too."""
    label: list[str] = []
    for entry in source.entries_under(section):
        if entry.shape is Shape.LINE:
            lines = [entry.part(number, number + 1) for number in entry.span]
            label = [lines.pop().visible.strip("*:： ")] if _LABEL.fullmatch(lines[-1].visible) else []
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
    return is_whole and any(map(str.isalnum, entry.statement)) and not entry.statement.startswith(_TO_DO_OR_POINTER)
