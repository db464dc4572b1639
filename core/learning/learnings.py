"""The three files of `.learnings/`. A learning is a heading with an id, and all that stands under it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from msgspec import Struct, field

from core.memory.logs import first_fit
from core.store.attribution import said_in
from core.store.draft import Draft, MemoryFile
from core.store.markdown import Document
from core.text.patterns import lazy
from core.text.strings import decode, one_line
from core.wording import Problem
from core.wording.learning import FOLLOW_THE_RULE, GO_BY_THIS, NO_FIX_YET, NO_PLAN_YET, NO_SUCH_LEARNING


class Book(StrEnum):
    """The name begins an id, and the value names the file."""

    LRN = "LEARNINGS"
    ERR = "ERRORS"
    FEAT = "FEATURE_REQUESTS"


STOCK_ADVICE = {text for phrase in (NO_FIX_YET, NO_PLAN_YET, FOLLOW_THE_RULE, GO_BY_THIS) for text in phrase.wordings()}

_HEADING = lazy(r"(#{1,6}) +(.*)")
_ID = lazy(r"[\[【]?((LRN|ERR|FEAT)-\d{4}-?\d\d-?\d\d-(?!XXX)[0-9A-Z]{1,6})\b[\]】]?[\s:：-]*+(.*)", re.IGNORECASE)
_FIELD = lazy(r"(?!#)[\s*-]*+([^\s:：*][^:：*]{0,24}?)\** ?[:：]\** ?(.*)")
_IN_CHINESE = {"状态": "status", "优先级": "priority", "领域": "area", "摘要": "summary", "总结": "summary"}
_PENDING = lazy(r"pending|open|todo|in.progress|待|未|进行中|⏳|🟡")
_DATE = lazy(r"20\d\d-\d\d-\d\d")


class Learning(Struct, frozen=True, dict=True):
    file: MemoryFile
    id: str
    title: str
    start: int
    lines: tuple[str, ...]  # from its heading on
    prose: tuple[str, ...]  # the same, with code blank

    @property
    def book(self) -> Book:
        return Book[self.id.partition("-")[0]]

    @cached_property
    def fields(self) -> dict[str, tuple[int, str]]:
        """The line and value of each field, by its lower-case name. The first of a name counts."""
        fields: dict[str, tuple[int, str]] = {}
        for at, line in enumerate(self.prose):
            if match := _FIELD.fullmatch(line):
                fields.setdefault(_in_english(match[1]), (at, match[2].strip()))
        return fields

    def field(self, name: str) -> str:
        return self.fields.get(name, (0, ""))[1]

    def part(self, *titles: str) -> range:
        """Return the lines under the first sub-heading with one of these titles."""
        headings = {at: heading[2] for at, line in enumerate(self.prose) if at and (heading := _HEADING.match(line))}
        for at, title in headings.items():
            if _in_english(title.strip()) in titles:
                return range(at + 1, next((later for later in headings if later > at), self.end))
        return range(0)

    def text_of(self, *titles: str) -> str:
        return one_line(" ".join(self.prose[at] for at in self.part(*titles)))

    @property
    def end(self) -> int:
        """Where its closing rule and blank lines begin."""
        return max(at for at, line in enumerate(self.lines) if line.strip(" -\t")) + 1

    @property
    def status(self) -> str:
        """As it is written, whether or not it is one of the documented ones."""
        return self.field("status").strip("*` ").lower() or "unknown"

    @property
    def is_pending(self) -> bool:
        return bool(_PENDING.search(self.status))

    @property
    def summary(self) -> str:
        return said_in(self.text_of("summary", "requested capability") or self.field("summary") or self.title)

    @property
    def advice(self) -> str:
        advice = self.text_of("suggested fix", "suggested action", "suggested implementation")
        return self.field("notes") if not advice or advice in STOCK_ADVICE else advice

    @property
    def count(self) -> int:
        count = self.field("recurrence-count")
        return int(count) if count.isdecimal() else 1

    @property
    def links(self) -> list[str]:
        return [link[1] for word in re.split(r"[,，\s]+", self.field("see also")) if (link := _ID.match(word))]


class Revision(Struct):
    """Changes to one learning, in lines counted from its heading. All else in it stays as it was typed."""

    learning: Learning
    insert: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    remove: list[int] = []

    def set(self, name: str, value: object, *, add: bool = True) -> None:
        """Set a field. With `add`, one that is missing goes after the status."""
        fields = self.learning.fields
        if name.lower() in fields:
            at, held = fields[name.lower()]
            line = self.learning.lines[at]
            if held != str(value):
                self.put(at, f"{line[: line.rindex(held)]}{value}" if held else f"{line} {value}")
        elif add:
            self.insert[fields.get("status", (0, ""))[0] + 1].append(f"**{name}**: {value}")

    def put(self, at: int, line: str) -> None:
        self.insert[at].append(line)
        self.remove.append(at)

    def resolve(self, at: datetime, notes: str = "", commit: str = "") -> None:
        self.set("Status", "implemented" if self.learning.book is Book.FEAT else "resolved")
        lines = resolution(at, notes, commit)
        self.insert[self.learning.end] += lines[2:] if self.learning.part("resolution") else lines


def revise(draft: Draft, revisions: Iterable[Revision]) -> None:
    """Write the revisions, the lowest first, so that the line numbers of the others hold."""
    for revision in sorted(revisions, key=lambda revision: -revision.learning.start):
        if revision.insert or revision.remove:
            file, start = revision.learning.file, revision.learning.start
            insert = {start + at: lines for at, lines in revision.insert.items()}
            draft.save(file, draft.editable(file).edited(insert, [start + at for at in revision.remove]))


def resolution(at: datetime, notes: str = "", commit: str = "") -> list[str]:
    given = {"Resolved": at.isoformat(timespec="seconds"), "Commit/PR": commit, "Notes": notes}
    return ["", "### Resolution", *(f"- **{name}**: {value}" for name, value in given.items() if value)]


def book_file(workspace: Path, book: Book) -> MemoryFile:
    return MemoryFile(workspace, f".learnings/{book}.md")


def learnings_of(draft: Draft, workspace: Path, books: Iterable[Book] = Book) -> list[Learning]:
    return [learning for file in _files(workspace, books) for learning in _parse(file, draft.view(file))]


def with_id(draft: Draft, workspace: Path, name: str) -> Learning:
    for learning in learnings_of(draft, workspace):
        if learning.id == name:
            return learning
    raise Problem(NO_SUCH_LEARNING(id=name))


def loose_notes(draft: Draft, workspace: Path) -> Iterator[tuple[MemoryFile, int, str]]:
    """Yield the dated headings and lines outside any learning, for files with a shape of their own."""
    for file in _files(workspace, Book):
        document = draft.view(file)
        taken = {held.start + at for held in _parse(file, document) for at in range(len(held.lines))}
        for at, line in enumerate(document.prose_lines()):
            if at not in taken and _DATE.search(line[:60]) and (line.startswith("##") or "|" in line):
                yield file, at + 1, one_line(line.strip("#|-* "))


def next_id(draft: Draft, workspace: Path, book: Book, day: date, given: Iterable[str] = ()) -> str:
    """Return an id after any of that day's that was `given` or that the file names, even in code or in a link."""
    stem = f"{book.name}-{day:%Y%m%d}-"
    text = " ".join([*given, *(decode(draft.read(file) or b"") for file in _files(workspace, [book]))])
    numbers = map(int, re.findall(stem + "([0-9]{1,6})", text))
    return f"{stem}{max(numbers, default=0) + 1:03d}"


def append(draft: Draft, workspace: Path, book: Book, entries: Sequence[Sequence[str]]) -> None:
    file = first_fit(draft, book_file(workspace, book))
    lines = [line for entry in entries for line in ("", *entry, "", "---")][1:]
    draft.save(file, draft.document(file).titled(book.replace("_", " ").title()).with_block(lines))


def _files(workspace: Path, books: Iterable[Book]) -> list[MemoryFile]:
    return [file for book in books for file in (book_file(workspace, book), book_file(workspace, book).companion)]


def _in_english(label: str) -> str:
    return _IN_CHINESE.get(label, label.lower())


def _parse(file: MemoryFile, document: Document) -> Iterator[Learning]:
    """Go line by line, since Markdown takes a line above a closing rule for a heading. The template is no learning."""
    prose = document.prose_lines()
    headings = [(at, len(head[1]), _ID.match(head[2])) for at, head in enumerate(map(_HEADING.match, prose)) if head]
    for place, (start, level, named) in enumerate(headings):
        if named:
            end = next((at for at, other, has_id in headings[place + 1 :] if other <= level or has_id), len(prose))
            lines = tuple(document.texts(range(start, end)))
            yield Learning(file, named[1].upper(), named[3].strip(), start, lines, tuple(prose[start:end]))
