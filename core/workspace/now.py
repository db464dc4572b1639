"""`NOW.md`: the priorities and the to-dos. It is loaded for every task, so what is finished leaves for the log."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from core.memory.logs import first_fit, log_entry
from core.memory.lookup import named_by
from core.openclaw.installation import Agent
from core.openclaw.trust import read_trust
from core.store.draft import Draft, MemoryFile
from core.store.forgotten import quotes
from core.store.items import ID_LENGTH
from core.store.markdown import BEGIN, END, Document, as_text, unescaped
from core.text.secrets import refuse_secrets
from core.text.strings import one_line
from core.text.words import fingerprint, words
from core.todo import lines_for_agents
from core.wording import Problem, UsageProblem, context, workspace_files
from core.world import World

_TO_DO = re.compile(r"(?P<lead>\s*(?:[-*+]|\d{1,3}[.)])\s*[\[［])(?P<mark>[ xX✓✔　]?)[\]］]\s*(?P<text>\S.*)")
_LISTED = re.compile(r"(?:\d{1,3}(?:[.)] +|[、．] *)|[-*+] +)(?P<text>\S.*)")
_PRIORITIES = re.compile(r"\W*(?:(?:当前)?优先(?:级|事项)?|(?:current |top )?priorit(?:y|ies))\W*", re.IGNORECASE)
_TO_DOS = re.compile(r"\W*(?:待办(?:事项)?|to[- ]?dos?)\W*", re.IGNORECASE)
_STAMP = re.compile(r"### (\d{4}-\d\d-\d\d \d\d:\d\d) (?:更新|[Uu]pdated?)\s*")


@dataclass(frozen=True)
class Point:
    """A priority or a to-do."""

    file: MemoryFile
    line: int
    text: str
    is_priority: bool
    done: bool = False


def now_file(workspace: Path) -> MemoryFile:
    """A `NOW.md` beside `MEMORY.md` is used if it is the only one."""
    at_root = os.path.lexists(workspace / "NOW.md") and not os.path.lexists(workspace / "memory/NOW.md")
    return MemoryFile(workspace, "NOW.md" if at_root else "memory/NOW.md")


def template(world: World) -> str:
    title, labels = workspace_files.NOW_TITLE.say(world.lang), (workspace_files.PRIORITIES, workspace_files.TO_DOS)
    return "\n\n".join([f"# {title}", _stamp(world), *(label.say(world.lang) for label in labels)]) + "\n"


def open_points(world: World, agent: Agent) -> list[Point]:
    """Return what is not done, the priorities first. An agent is not shown a file that the host distrusts."""
    return world.look(lambda draft: _visible(draft, world, agent.workspace))


def add(world: World, agent: Agent, text: str, *, priority: bool) -> bool:
    """Return False where it is listed already."""
    refuse_secrets(text)

    def plan(draft: Draft) -> bool:
        listed = _open(draft, agent.workspace)
        if any(point.is_priority == priority and fingerprint(point.text) == fingerprint(text) for point in listed):
            return False
        file = first_fit(draft, *_files(agent.workspace))
        document = draft.document(file) if draft.read(file) else Document.from_text(template(world))
        alike = [point for point in _points(file, document) if point.is_priority == priority]
        line = f"{len(alike) + 1}. {as_text(text)}" if priority else f"- [ ] {as_text(text)}"
        if alike:
            document = document.edited({_span(document, alike[-1]).stop: [line]})
        elif (label := _label(document, _PRIORITIES if priority else _TO_DOS)) is not None:
            document = document.edited({label + 1: [line]})
        else:
            title = workspace_files.PRIORITIES if priority else workspace_files.TO_DOS
            document = document.appended([title.say(world.lang), line])
        draft.save(file, _stamped(document, world))
        return True

    return world.change("now", agent, plan, text)


def finish(world: World, agent: Agent, query: str) -> Point:
    """Tick the to-do with this number or these words. A priority has no box, so it moves to the log at once."""
    refuse_secrets(query)

    def plan(draft: Draft) -> Point:
        point = _named(world, _visible(draft, world, agent.workspace), query)
        document = draft.editable(point.file)
        if to_do := _TO_DO.match(line := document.text_at(point.line)):
            document = document.with_line(point.line, f"{to_do['lead']}x{line[to_do.end('mark') :]}")
        else:
            document = _renumbered(point.file, _move_to_log(draft, world, document, [point]))
        draft.save(point.file, _stamped(document, world))
        return point

    return world.change("now", agent, plan)


def sweep(draft: Draft, world: World, workspace: Path) -> None:
    """Move ticked to-dos to the day's log, unless something under them is still open."""
    for file in _files(workspace):
        if draft.read(file) and draft.can_edit(file):
            document = draft.document(file)
            points = list(_points(file, document))
            open_lines = {point.line for point in points if not point.done}
            top = (point for point in points if not document.text_at(point.line)[0].isspace())
            if done := [point for point in top if open_lines.isdisjoint(_span(document, point))]:
                draft.save(file, _move_to_log(draft, world, document, done))


def write_open_items(draft: Draft, world: World, workspace: Path) -> None:
    """List the open items in a generated part of the file. With none, there is no such part."""
    lines = [f"- {as_text(line)}" for line in lines_for_agents(draft.db, world, world.sharers(workspace))]
    target = first_fit(draft, *_files(workspace))
    for file in filter(draft.can_edit, _files(workspace)):
        document = draft.document(file)
        if lines and file == target:
            draft.save(file, document.with_region([BEGIN, context.OPEN_ITEMS.say(world.lang), *lines, END]))
        elif region := document.region:
            start = region.start - 1 if region.start and document.is_blank(region.start - 1) else region.start
            draft.write(file, document.edited({}, range(start, region.stop)).to_bytes() or None)


def stuck_open_items(draft: Draft, world: World, workspace: Path, text: str) -> set[int]:
    """Return the lines of open items that quote the text, in a `NOW.md` that has been guarded since we wrote them."""
    file = now_file(workspace)
    with suppress(Problem):  # a file that we cannot read holds no line of ours
        if (document := draft.view(file)).region and file.is_guarded(world.guard):
            return {number for number in document.region[2:-1] if quotes(document.text_at(number), text)}
    return set()


def _open(draft: Draft, workspace: Path) -> list[Point]:
    points = (point for file in _files(workspace) for point in _points(file, draft.view(file)) if not point.done)
    return sorted(points, key=lambda point: not point.is_priority)


def _visible(draft: Draft, world: World, workspace: Path) -> list[Point]:
    trust, points = read_trust(world.installation), _open(draft, workspace)
    return [point for point in points if not (world.caller and trust.distrusts(workspace, point.file.relative))]


def _named(world: World, points: list[Point], query: str) -> Point:
    if (number := "".join(words(query))).isdecimal() and len(number) < ID_LENGTH:
        named = [point for place, point in enumerate(points, 1) if place == int(number)]
    else:
        named = [point for point in points if words(point.text) == words(query)] or named_by(query, points)
    if len(named) != 1:
        raise UsageProblem(workspace_files.WHICH_POINT(query=query[:40], count=len(named), program=world.program))
    return named[0]


def _move_to_log(draft: Draft, world: World, document: Document, done: list[Point]) -> Document:
    numbers = [number for point in done for number in _span(document, point)]
    title, lines = workspace_files.FINISHED.say(world.lang), list(map(document.text_at, numbers))
    log_entry(draft, done[0].file.workspace, world.local_now, title, lines)
    return document.edited({}, numbers)


def _files(workspace: Path) -> tuple[MemoryFile, MemoryFile]:
    return now_file(workspace), MemoryFile(workspace, "memory/NOW.md").companion


def _points(file: MemoryFile, document: Document) -> Iterator[Point]:
    label, in_priorities = _label(document, _PRIORITIES), False
    for number, line in enumerate(document.prose_lines()):
        if to_do := _TO_DO.match(line):
            yield Point(file, number, unescaped(one_line(to_do["text"])), in_priorities, bool(to_do["mark"].strip()))
        elif in_priorities and (listed := _LISTED.match(line)):
            yield Point(file, number, unescaped(one_line(listed["text"])), True)
        elif line[:1].strip():
            in_priorities = number == label


def _label(document: Document, pattern: re.Pattern[str]) -> int | None:
    """Return the line of this label. Where the file has several updates, the latest counts."""
    stamp, labels = "", []
    for number, line in enumerate(document.prose_lines()):
        if stamped := _STAMP.fullmatch(line):
            stamp = stamped[1]
        elif len(line) < 60 and pattern.fullmatch(line):
            labels.append((stamp, number))
    return max(labels)[1] if labels else None


def _span(document: Document, point: Point) -> range:
    """Return the point's line, with what is indented under it."""
    end = point.line + 1
    while not document.is_blank(end) and document.lines[end][0] in " \t":
        end += 1
    return range(point.line, end)


def _renumbered(file: MemoryFile, document: Document) -> Document:
    priorities = (point.line for point in _points(file, document) if point.is_priority)
    for place, at in enumerate([at for at in priorities if document.text_at(at)[0].isdigit()], 1):
        if (line := re.sub(r"^\d+", str(place), document.text_at(at))) != document.text_at(at):
            document = document.with_line(at, line)
    return document


def _stamped(document: Document, world: World) -> Document:
    stamps = [(stamp[1], at) for at, stamp in enumerate(map(_STAMP.fullmatch, document.prose_lines())) if stamp]
    return document.with_line(max(stamps)[1], _stamp(world)) if stamps else document


def _stamp(world: World) -> str:
    return "### " + workspace_files.UPDATED.say(world.lang, at=f"{world.local_now:%Y-%m-%d %H:%M}")
