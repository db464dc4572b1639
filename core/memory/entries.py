"""The entries of a workspace's memory files, and taking some out."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from core.memory.agent_notes import notes_file
from core.memory.categories import category_files, is_filed, unless_emptied
from core.memory.long_term import Shelf, said_in
from core.memory.session_state import words_of
from core.store.draft import Draft, MemoryFile
from core.store.markdown import Block, Document, Entry, Section, goes_on, unescaped
from core.text.secrets import Secrets
from core.text.strings import fingerprint, one_line
from core.wording import Problem, files

_GROUP_TITLES = {title for group in files.GROUPS.values() for title in group.wordings()}
_MARK = re.compile(r"\s*(?:>\s*)*(?:(?:[-*+]|\d{1,9}[.)])\s+)?")


@dataclass(frozen=True)
class Held:
    file: MemoryFile
    text: str  # it may hold a secret
    span: range  # its lines, with those nested under it
    heading: str
    by_hand: bool
    is_secret: bool
    whole: str  # with the lines that continue it

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.text)

    @property
    def line(self) -> int:
        """From 1."""
        return self.span.start + 1


def entries_of(draft: Draft, shelf: Shelf, *, everywhere: bool = False) -> Iterator[Held]:
    """Every top-level bullet of long-term memory; on request, of category files, notes and the archive too."""
    for file in shelf.main, shelf.companion:
        yield from _entries(file, draft.view(file), _is_a_top_bullet)
    for file in lasting_files(shelf)[2:] if everywhere else ():
        with suppress(Problem):  # one that cannot be read must not keep the owner from the rest
            yield from _entries(file, draft.view(file), _is_a_top_bullet)


def entries_in(draft: Draft, sources: Iterable[MemoryFile]) -> Iterator[Held]:
    """Bullets at any depth, rows of tables, and the statements of paragraphs."""
    for file in sources:
        with suppress(Problem):
            yield from _entries(file, draft.view(file), lambda block: True)


def lasting_files(shelf: Shelf) -> list[MemoryFile]:
    place = shelf.workspace
    others = [*category_files(place), notes_file(place), *files_named(place, "removed-entries.md")]
    return [shelf.main, shelf.companion, *others]


def files_named(workspace: Path, *patterns: str) -> list[MemoryFile]:
    """Under `memory/`, and in its archive."""
    folders = "memory/", "memory/.archive/*/"
    paths = {path for pattern in patterns for folder in folders for path in workspace.glob(folder + pattern)}
    return [MemoryFile(workspace, path.relative_to(workspace).as_posix()) for path in sorted(paths)]


def remove_entries(draft: Draft, file: MemoryFile, goes: Callable[[Entry], bool]) -> list[str]:
    """Of the top-level bullets. Returns their lines."""
    entries = (entry for section in draft.document(file).outline.sections for entry in section.entries)
    return remove_lines(
        draft, file, {line for entry in entries if goes(entry) for line in range(entry.start, entry.end)}
    )


def remove_lines(draft: Draft, file: MemoryFile, numbers: set[int]) -> list[str]:
    """A heading of ours goes with its last entry, and a paragraph takes its blank line along. Returns the lines."""
    document, remove = draft.document(file), set(numbers)

    def is_blank(number: int) -> bool:
        return not (0 <= number < len(document.lines) and document.text_at(number).strip())

    for section in document.outline.sections:
        body = range(section.start + 1, section.end)
        gone = [document.text_at(number) for number in body if number in numbers]
        is_ours = section.title in _GROUP_TITLES or (section.level > 1 and any(map(is_filed, gone)))
        if gone and is_ours and all(number in numbers or is_blank(number) for number in body):
            remove |= set(range(section.start - (section.start > 0 and is_blank(section.start - 1)), section.end))
        for block in section.blocks:
            is_gone = block.kind == "paragraph" and numbers.issuperset(range(block.start, block.end))
            if is_gone and block.start and is_blank(block.start - 1) and is_blank(block.end):
                remove.add(block.start - 1)
    lines = list(map(document.text_at, sorted(numbers)))
    draft.write(file, unless_emptied(document.edited({}, remove), lines))
    return lines


def _is_a_top_bullet(block: Block) -> bool:
    return block.kind == "list_item" and not block.depth


def _entries(file: MemoryFile, document: Document, is_wanted: Callable[[Block], bool]) -> Iterator[Held]:
    secret, region = document.secret_lines(file.relative, Secrets()), document.region
    for section in document.outline.sections:
        for own, span in _spans(document, section, is_wanted):
            first, *rest = (_MARK.sub("", document.text_at(number), count=1).strip() for number in own)
            is_a_bullet = bool(re.match(r"\s*(?:[-*+]|\d+[.)])\s", document.text_at(own.start)))
            written = first if is_a_bullet else one_line(" ".join([first, *rest]))
            said = words_of(written) or said_in(written)
            if own.start not in region:
                added = unescaped(written).partition(said)[2].partition("<!--")[0]  # by hand, after our quote
                is_secret, whole = not secret.isdisjoint(span), " ".join([said, added, *(rest if is_a_bullet else ())])
                yield Held(file, said, span, section.title, said == unescaped(written), is_secret, whole)


def _spans(document: Document, section: Section, is_wanted: Callable[[Block], bool]) -> Iterator[tuple[range, range]]:
    """Each entry's own lines, and those with whatever is nested under it."""
    blocks = [block for block in section.blocks if block.start >= section.body]
    for before, block, following in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        whole = range(block.start, block.end)
        if not is_wanted(block):
            continue
        if block.kind == "list_item":
            own_end = min(block.end, following.start) if following else block.end
            yield range(block.start, max(own_end, block.start + 1)), whole
        elif block.kind == "tr" and before and before.kind == "tr":
            yield whole, whole
        elif block.kind in ("paragraph", "blockquote", "fence", "code_block"):
            start = block.start
            for number in whole:
                if number + 1 == block.end or not goes_on(document.text_at(number), document.text_at(number + 1)):
                    if re.match(r"(?!\s*(?:```|~~~)).*\w", document.text_at(start)):
                        yield range(start, number + 1), range(start, number + 1)
                    start = number + 1
