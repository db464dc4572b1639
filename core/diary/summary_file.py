"""Bringing a day's summary file up to date, line by line.

A line that somebody added or reworded stays; one that they deleted stays out; and one whose transcript the host has
since pruned stays too. Only our own unchanged lines are ever replaced.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from pathlib import Path

from core.diary.digest import Digest
from core.diary.summary import SLOT_LENGTH, Line, Order, line_fingerprint
from core.store.draft import SUMMARY_MARK, Draft, MemoryFile
from core.store.ledger import Record, Standing
from core.store.markdown import Document
from core.store.outline import Section
from core.wording import Lang, Phrase, Problem, files, problems


def update_summary(draft: Draft, workspace: Path, digest: Digest, lines: list[Line], lang: Lang, *, redo: bool) -> int:
    """Put the lines in the file, and return how many lines stay out because their run was undone."""
    file, shelf = summary_file(draft, workspace, digest.day), f"summary {digest.day}"
    document, records = draft.document(file), draft.records(workspace, shelf)
    sections = {phrase: document.section(phrase.wordings()) for phrase in files.SECTIONS}
    present = {
        line_fingerprint(phrase, document.bullet_text(span)): span
        for phrase, section in sections.items()
        for span in (section.bullets if section else ())
    }
    written = [
        record for record in records.values() if record.standing is Standing.WRITTEN and record.agent == digest.agent
    ]
    afresh = redo and draft.read(file) is None
    deleted = [] if afresh else [record for record in written if record.fingerprint not in present]
    undone = [] if redo else [record for record in records.values() if record.standing is Standing.UNDONE]
    deleted_slots, undone_marks = set(map(_slot, deleted)), {record.fingerprint for record in undone}
    all_slots, marks = {line.slot for line in lines}, {line.fingerprint for line in lines}
    edited = _sessions_to_leave(record for record in deleted if _slot(record) not in all_slots)
    taken_back = _sessions_to_leave(
        record for record in undone if record.agent == digest.agent and record.fingerprint not in marks
    )

    missing = [
        line
        for line in lines
        if line.fingerprint not in present and line.slot not in deleted_slots and line.session not in edited
    ]
    new = [line for line in missing if line.fingerprint not in undone_marks and line.session not in taken_back]
    unrecorded = [line for line in lines if line.fingerprint in present and line.fingerprint not in records]
    draft.record(
        file,
        put=[
            Record(shelf, line.fingerprint, Standing.WRITTEN, digest.agent, line.session, line.slot, entry=line.entry)
            for line in (*new, *unrecorded)
        ],
    )
    if new:
        slots = {line.slot for line in new}
        waiting = {line.slot for line in missing} - slots
        read = {"", *(talk.session for talk in digest.conversations)} - edited - taken_back
        stale = [
            record
            for record in written
            if record.fingerprint in present
            and record.fingerprint not in marks
            and (_slot(record) in slots or (record.session in read and _slot(record) not in waiting))
        ]
        remove = {present[record.fingerprint].start for record in stale}
        orders = {present[line.fingerprint].start: line.order for line in lines if line.fingerprint in present}
        merged = (
            _merged(document, sections, new, remove, orders, lang) if document.lines else _fresh(digest.day, new, lang)
        )
        draft.save(file, merged)
        draft.record(file, drop=stale)
    return len(missing) - len(new)


def _slot(record: Record) -> str:
    return record.slot[:SLOT_LENGTH]


def _sessions_to_leave(removed: Iterable[Record]) -> set[str]:
    """Return the sessions whose lines stay as they are, given the removed lines that match none of today's.

    The first release cut a conversation into other lines, so any new line of that session may repeat the removed one.
    """
    sessions = {record.session for record in removed if len(record.slot) > SLOT_LENGTH}
    return sessions | {""} if sessions else sessions  # the counts of lines left out have no session


def nothing_happened(digest: Digest, lines: list[Line]) -> bool:
    """Whether there was only a greeting or a ping, so that the file would be its headings and a count."""
    has_content = any(line.entry or line.section not in (files.TITLE.en, files.LOG.en) for line in lines)
    return not (has_content or digest.counts.calls)


def summary_file(draft: Draft, workspace: Path, day: date) -> MemoryFile:
    """The day's summary, under a spare name if somebody's `-summary.md` would be the same file on macOS or Windows."""
    usual, spare = (MemoryFile(workspace, f"memory/{day}-{name}.md") for name in ("Summary", "clawdiary-Summary"))
    for file in usual, spare:
        if SUMMARY_MARK.encode() in (draft.read(file) or b""):
            return file
    taken = {path.name.casefold() for path in (workspace / "memory").glob(f"{day}-*")}
    for file in usual, spare:
        if file.path.name.casefold() not in taken:
            return file
    raise Problem(problems.NAME_TAKEN(path=spare.path))


def _fresh(day: date, lines: list[Line], lang: Lang) -> Document:
    text = [f"# {files.SUMMARY_TITLE.say(lang, day=day)} {SUMMARY_MARK}"]
    for phrase in files.SECTIONS:
        text += ["", f"## {phrase.say(lang)}", "", *(_bullets(lines, phrase) or [files.EMPTY.say(lang)])]
    return Document().edited({0: text})


def _merged(
    document: Document,
    sections: dict[Phrase, Section | None],
    new: list[Line],
    remove: set[int],
    orders: dict[int, Order],
    lang: Lang,
) -> Document:
    insert: dict[int, list[str]] = defaultdict(list)
    for phrase, section in sections.items():
        if section is None:
            continue
        lines = _in_order(new, phrase)
        staying = [span for span in section.bullets if span.start not in remove]
        empty = [at for at in range(section.start, section.end) if document.text_at(at) in files.EMPTY.wordings()]
        if lines:
            remove.update(empty)
        elif section.bullets and not staying:
            insert[section.bullets[0].start].append(files.EMPTY.say(lang))
        top = min([*empty, *(span.start for span in section.bullets)], default=section.end)
        if lines and top == section.end:
            insert[top].append("")
        ordered = [(orders.get(span.start) or (document.bullet_text(span)[:5], 0, ""), span) for span in staying]
        for line in lines:
            after_earlier = max((span.stop for order, span in ordered if order <= line.order), default=top)
            insert[after_earlier].append(f"- {line.text}")
    document = document.edited(insert, remove)
    for phrase, section in sections.items():
        if section is None and (bullets := _bullets(new, phrase)):
            document = document.with_section(phrase.say(lang), bullets)
    return document


def _in_order(lines: list[Line], section: Phrase) -> list[Line]:
    return sorted((line for line in lines if line.section == section.en), key=lambda line: line.order)


def _bullets(lines: list[Line], section: Phrase) -> list[str]:
    return [f"- {line.text}" for line in _in_order(lines, section)]
