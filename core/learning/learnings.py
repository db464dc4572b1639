"""The three files of `.learnings/`. An entry is a heading with an id, and all that stands under it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from core.memory.logs import first_fit
from core.memory.long_term import said_in
from core.store.draft import Draft, MemoryFile
from core.store.markdown import Document
from core.text.strings import one_line
from core.wording import Problem, problems


class Book(StrEnum):
    LRN = "LEARNINGS"
    ERR = "ERRORS"
    FEAT = "FEATURE_REQUESTS"


_HEADING = re.compile(r"(#{1,6}) +(.*)")
_ID = re.compile(
    r"[\[【]?((LRN|ERR|FEAT)-\d{4}-?\d\d-?\d\d-(?!XXX)[0-9A-Z]{1,6})\b[\]】]?[\s:：-]*+(.*)", re.IGNORECASE
)
_FIELD = re.compile(r"[\s*-]*+([^\s:：*][^:：*]{0,24}?)\** ?[:：]\** ?(.*)")
_IN_CHINESE = {"状态": "status", "优先级": "priority", "领域": "area", "摘要": "summary", "总结": "summary"}
_PENDING = re.compile(r"pending|open|todo|in.progress|待|未|进行中|⏳|🟡")
_DATE = re.compile(r"20\d\d-\d\d-\d\d")


@dataclass(frozen=True)
class Learning:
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
        """By lower-case name, each with its line."""
        found = (
            (at, _FIELD.fullmatch(line)) for at, line in reversed(list(enumerate(self.prose))) if at and line[:1] != "#"
        )
        return {_IN_CHINESE.get(one[1], one[1].lower()): (at, one[2].strip()) for at, one in found if one}

    def field(self, name: str) -> str:
        return self.fields.get(name, (0, ""))[1]

    def part(self, *titles: str) -> range:
        """The lines under the first sub-heading with one of these titles."""
        heads = [
            (at, found[2].strip().lower())
            for at, line in enumerate(self.prose)
            if at and (found := _HEADING.match(line))
        ]
        ends = [*(at for at, _ in heads[1:]), self.end]
        spans = (
            range(at + 1, end)
            for (at, title), end in zip(heads, ends, strict=False)
            if _IN_CHINESE.get(title, title) in titles
        )
        return next(spans, range(0))

    def text_of(self, *titles: str) -> str:
        return one_line(" ".join(self.prose[at] for at in self.part(*titles)))

    @property
    def end(self) -> int:
        """Before its closing rule and blank lines."""
        return max(at for at, line in enumerate(self.lines) if line.strip(" -\t")) + 1

    @property
    def status(self) -> str:
        """As it is written, whether or not it is one of the documented ones."""
        return self.field("status").strip("*` ").lower() or "unknown"

    @property
    def is_pending(self) -> bool:
        return bool(_PENDING.search(self.status))

    @property
    def is_promoted(self) -> bool:
        return self.status.startswith("promoted")

    @property
    def summary(self) -> str:
        return said_in(self.text_of("summary", "requested capability") or self.field("summary") or self.title)

    @property
    def links(self) -> list[str]:
        return [found[1] for word in re.split(r"[,，\s]+", self.field("see also")) if (found := _ID.match(word))]


def book_file(workspace: Path, book: Book) -> MemoryFile:
    return MemoryFile(workspace, f".learnings/{book}.md")


def learnings_of(draft: Draft, workspace: Path, books: Sequence[Book] = tuple(Book)) -> list[Learning]:
    return [one for file in _files(workspace, books) for one in _learnings(file, draft.view(file))]


def loose_notes(draft: Draft, workspace: Path) -> Iterator[tuple[MemoryFile, int, str]]:
    """Dated headings and lines outside any entry, in files of a shape of their own."""
    for file in _files(workspace, tuple(Book)):
        document = draft.view(file)
        taken = {at for one in _learnings(file, document) for at in range(one.start, one.start + len(one.lines))}
        for at, line in enumerate(document.prose_lines()):
            if at not in taken and _DATE.search(line[:60]) and (line.startswith("##") or "|" in line):
                yield file, at + 1, one_line(line.strip("#|-* "))


def next_id(draft: Draft, workspace: Path, book: Book, day: date) -> str:
    """After any number that the file names for that day, even in code or in a link."""
    stem = f"{book.name}-{day:%Y%m%d}-"
    texts = ("".join(draft.view(file).lines) for file in _files(workspace, [book]))
    numbers = (int(number) for text in texts for number in re.findall(rf"{stem}([0-9]{{1,6}})", text))
    return f"{stem}{max(numbers, default=0) + 1:03d}"


def add_learning(draft: Draft, workspace: Path, book: Book, entries: Sequence[Sequence[str]]) -> MemoryFile:
    file = target_of(draft, workspace, book)
    lines = [line for entry in entries for line in ("", *entry, "", "---")][1:]
    draft.write(file, draft.document(file).titled(book.replace("_", " ").title()).with_block(lines).to_bytes())
    return file


def target_of(draft: Draft, workspace: Path, book: Book) -> MemoryFile:
    usual = book_file(workspace, book)
    return first_fit(draft, usual, usual.companion)


class Revision:
    """Changes to one entry, in lines counted from its heading. All else in it stays as it was typed."""

    def __init__(self, learning: Learning) -> None:
        self.learning = learning
        self.insert: dict[int, list[str]] = {}
        self.remove: set[int] = set()

    def set(self, name: str, value: object, *, add: bool = True) -> None:
        """A field that it lacks goes after its status."""
        fields, lines = self.learning.fields, self.learning.lines
        if name.lower() in fields:
            at, held = fields[name.lower()]
            if held != str(value):
                start = lines[at].rindex(held) if held else len(lines[at])
                self.put(at, f"{lines[at][:start]}{' ' * (not held)}{value}")
        elif add:
            self.insert.setdefault(fields.get("status", (0, ""))[0] + 1, []).append(f"**{name}**: {value}")

    def put(self, at: int, line: str) -> None:
        self.insert.setdefault(at, []).append(line)
        self.remove.add(at)

    def resolve(self, at: datetime, notes: str, commit: str = "") -> None:
        self.set("Status", "implemented" if self.learning.book is Book.FEAT else "resolved")
        lines = resolution(at, notes, commit)
        self.insert.setdefault(self.learning.end, []).extend(lines[2:] if self.learning.part("resolution") else lines)


def resolution(at: datetime, notes: str, commit: str = "") -> list[str]:
    given = {"Resolved": at.isoformat(timespec="seconds"), "Commit/PR": commit, "Notes": notes}
    return ["", "### Resolution", *(f"- **{name}**: {value}" for name, value in given.items() if value)]


def revise(draft: Draft, revisions: Sequence[Revision]) -> None:
    """The entries must have been read since their files last changed."""
    for file in dict.fromkeys(one.learning.file for one in revisions if one.insert or one.remove):
        if draft.is_guarded(file):
            raise Problem(problems.GUARDED(path=file.path))
        insert: dict[int, list[str]] = {}
        own = [one for one in revisions if one.learning.file == file]
        for one in own:
            for at, lines in one.insert.items():
                insert.setdefault(one.learning.start + at, []).extend(lines)
        draft.write(
            file,
            draft.document(file)
            .edited(insert, {one.learning.start + at for one in own for at in one.remove})
            .to_bytes(),
        )


def _files(workspace: Path, books: Sequence[Book]) -> list[MemoryFile]:
    return [file for book in books for file in (book_file(workspace, book), book_file(workspace, book).companion)]


def _learnings(file: MemoryFile, document: Document) -> Iterator[Learning]:
    """The template, left in a code fence or with its `XXX`, is no entry."""
    prose = document.prose_lines()
    heads = [
        (at, len(found[1]), _ID.match(found[2])) for at, line in enumerate(prose) if (found := _HEADING.match(line))
    ]
    for place, (start, level, named) in enumerate(heads):
        if named:
            later = (heads[at] for at in range(place + 1, len(heads)))
            end = next((at for at, other, is_entry in later if other <= level or is_entry), len(prose))
            lines = tuple(map(document.text_at, range(start, end)))
            yield Learning(file, named[1].upper(), named[3].strip(), start, lines, tuple(prose[start:end]))
