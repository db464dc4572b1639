"""`NOW.md`: the priorities and the to-dos. It is loaded for every task, so what is finished leaves for the log."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from core.memory.logs import first_fit, log_entry
from core.store.draft import Draft, MemoryFile
from core.store.markdown import Document, as_text, unescaped
from core.text.strings import fingerprint, one_line
from core.wording import Lang, Problem, problems, workspace_files

_TO_DO = re.compile(r"(?P<lead>\s*(?:[-*+]|\d{1,3}[.)])\s*[\[［])(?P<mark>[ xX✓✔　]?)[\]］]\s*(?P<text>\S.*)")
_LISTED = re.compile(r"(?:(?P<number>\d{1,3})(?:[.)] +|[、．] *)|[-*+] +)(?P<text>\S.*)")
_PRIORITIES = re.compile(
    r"[#*\W]*(?:当前)?优先(?:级|事项)?\W*|[#*\W]*(?:current |top )?priorit(?:y|ies)\W*", re.IGNORECASE
)
_TO_DOS = re.compile(r"[#*\W]*(?:待办(?:事项)?|to[- ]?dos?)\W*", re.IGNORECASE)
_STAMP = re.compile(r"### (\d{4}-\d\d-\d\d \d\d:\d\d) (?:更新|[Uu]pdated?)\s*")


@dataclass(frozen=True)
class Point:
    file: MemoryFile
    line: int
    text: str
    is_priority: bool
    done: bool = False


def now_file(workspace: Path) -> MemoryFile:
    """One beside `MEMORY.md` is used if it is the only one."""
    at_root = os.path.lexists(workspace / "NOW.md") and not os.path.lexists(workspace / "memory/NOW.md")
    return MemoryFile(workspace, "NOW.md" if at_root else "memory/NOW.md")


def template(at: datetime, lang: Lang) -> str:
    labels = (label.say(lang) for label in (workspace_files.PRIORITIES, workspace_files.TO_DOS))
    return "\n\n".join([f"# {workspace_files.NOW_TITLE.say(lang)}", _stamp(at, lang), *labels]) + "\n"


def points(draft: Draft, workspace: Path) -> list[Point]:
    """The priorities first."""
    found = (point for file in _files(workspace) for point in _points(file, draft.view(file)))
    return sorted(found, key=lambda point: not point.is_priority)


def add(draft: Draft, workspace: Path, text: str, at: datetime, lang: Lang, *, priority: bool) -> bool:
    """Whether it was new."""
    same = (point for point in points(draft, workspace) if fingerprint(point.text) == fingerprint(text))
    if any(not point.done and point.is_priority == priority for point in same):
        return False
    file = first_fit(draft, *_files(workspace))
    document = draft.document(file) if draft.read(file) else Document.from_text(template(at, lang))
    own = [point for point in _points(file, document) if point.is_priority == priority]
    line = f"{len(own) + 1}. {as_text(text)}" if priority else f"- [ ] {as_text(text)}"
    label = _label(document, _PRIORITIES if priority else _TO_DOS)
    if own or label is not None:
        document = document.edited({_span(document, own[-1].line).stop if own else (label or 0) + 1: [line]})
    else:
        document = document.appended(
            [(workspace_files.PRIORITIES if priority else workspace_files.TO_DOS).say(lang), line]
        )
    draft.write(file, _stamped(document, at, lang).to_bytes())
    return True


def finish(draft: Draft, point: Point, at: datetime, lang: Lang) -> None:
    """A to-do is ticked. A priority has no box, so it moves to the log at once."""
    if draft.is_guarded(point.file):
        raise Problem(problems.GUARDED(path=point.file.path))
    document = draft.document(point.file)
    if ticked := _TO_DO.match(line := document.text_at(point.line)):
        line = f"{ticked['lead']}x{line[ticked.end('mark') :]}"
        document = document.edited({point.line: [line]}, [point.line])
    else:
        document = _renumbered(point.file, _to_the_log(draft, document, [point], at, lang))
    draft.write(point.file, _stamped(document, at, lang).to_bytes())


def sweep(draft: Draft, workspace: Path, at: datetime, lang: Lang) -> None:
    """Ticked to-dos move to the day's log, unless something under them is still open."""
    for file in _files(workspace):
        if draft.read(file) and first_fit(draft, file, file.companion) == file:
            document = draft.document(file)
            held = list(_points(file, document))
            open_lines = {point.line for point in held if not point.done}
            top = (point for point in held if point.done and not document.text_at(point.line)[0].isspace())
            if done := [point for point in top if open_lines.isdisjoint(_span(document, point.line))]:
                draft.write(file, _to_the_log(draft, document, done, at, lang).to_bytes())


def _to_the_log(draft: Draft, document: Document, done: list[Point], at: datetime, lang: Lang) -> Document:
    numbers = [number for point in done for number in _span(document, point.line)]
    log_entry(
        draft, done[0].file.workspace, at, workspace_files.FINISHED.say(lang), list(map(document.text_at, numbers))
    )
    return document.edited({}, numbers)


def _files(workspace: Path) -> tuple[MemoryFile, MemoryFile]:
    return now_file(workspace), MemoryFile(workspace, "memory/NOW.md").companion


def _points(file: MemoryFile, document: Document) -> Iterator[Point]:
    lines = document.prose_lines()
    label = _label(document, _PRIORITIES)
    in_priorities = False
    for number, line in enumerate(lines):
        if to_do := _TO_DO.match(line):
            yield Point(file, number, unescaped(one_line(to_do["text"])), in_priorities, bool(to_do["mark"].strip()))
        elif in_priorities and (listed := _LISTED.match(line)):
            yield Point(file, number, unescaped(one_line(listed["text"])), True)
        elif line[:1].strip():
            in_priorities = number == label


def _label(document: Document, pattern: re.Pattern[str]) -> int | None:
    """Where the file has several updates, that of the latest."""
    stamp, found = "", []
    for number, line in enumerate(document.prose_lines()):
        if stamped := _STAMP.fullmatch(line):
            stamp = stamped[1]
        elif len(line) < 60 and pattern.fullmatch(line):
            found.append((stamp, number))
    return max(found)[1] if found else None


def _span(document: Document, line: int) -> range:
    """With what is indented under it."""
    end = line + 1
    while end < len(document.lines) and document.lines[end][0] in " \t" and document.lines[end].strip():
        end += 1
    return range(line, end)


def _renumbered(file: MemoryFile, document: Document) -> Document:
    numbered = [
        point.line
        for point in _points(file, document)
        if point.is_priority and document.text_at(point.line)[0].isdigit()
    ]
    lines = {at: [re.sub(r"^\d+", str(place), document.text_at(at))] for place, at in enumerate(numbered, 1)}
    changed = {at: line for at, line in lines.items() if line != [document.text_at(at)]}
    return document.edited(changed, changed)


def _stamped(document: Document, at: datetime, lang: Lang) -> Document:
    stamps = [
        (found[1], number) for number, line in enumerate(document.prose_lines()) if (found := _STAMP.fullmatch(line))
    ]
    return document.edited({max(stamps)[1]: [_stamp(at, lang)]}, [max(stamps)[1]]) if stamps else document


def _stamp(at: datetime, lang: Lang) -> str:
    return f"### {workspace_files.UPDATED.say(lang, at=f'{at:%Y-%m-%d %H:%M}')}"
