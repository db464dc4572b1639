"""Lines with a secret that clawdiary itself wrote, under an earlier release's policy. They go without a copy."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from core.cleanup.layout import Shape, Unit
from core.learning.learnings import learnings_of
from core.learning.rules import readable_rules
from core.memory.entries import entries_in, files_named, lasting_files
from core.memory.long_term import Shelf
from core.memory.session_state import state_files
from core.store.draft import SUMMARY_MARK, Draft, MemoryFile
from core.store.findings import Finding, Flaw, Spot
from core.text.secrets import Secrets, digest_of, is_about_signing_in
from core.text.strings import decode, md5
from core.wording import Problem

_MAY_BE_OURS = re.compile(r"\d{4}-\d\d-\d\d (?:\d\d:\d\d )?(?:主人|Owner|Learnt by|\S+ 的经验)|<!-- clawdiary -->")


def written_secrets(draft: Draft, shelf: Shelf, known: frozenset[bytes]) -> list[Finding]:
    """One finding for all of a workspace. Each spot names its lines by a digest."""
    ours = {(file, span): _text(draft, file, span) for file, span in _our_lines(draft, shelf)}
    labelled = Secrets(known)
    for text in ours.values():  # a reply that repeats a password has no label
        labelled.learn(text)
    secrets = Secrets(known | set(map(digest_of, labelled.new_passwords())))
    spots = tuple(
        Spot(file.relative, span.start + 1, "", (_mark(text), str(len(span))), ())
        for (file, span), text in ours.items()
        if secrets.within(_worded(text)) or (shelf.shared and is_about_signing_in(text))
    )
    return [Finding(Flaw.SECRET, str(shelf.workspace), spots, tuple(range(len(spots))))] if spots else []


def secret_units(draft: Draft, finding: Finding) -> Iterator[Unit]:
    """Those that still stand, wherever they have moved within their file."""
    for relative in dict.fromkeys(spot.relative for spot in finding.spots):
        file = MemoryFile(Path(finding.workspace), relative)
        wanted = {spot.lines for spot in finding.spots if spot.relative == relative}
        with suppress(Problem):
            lines = [line.rstrip("\r\n") for line in draft.document(file).lines]
            for size in {int(size) for _, size in wanted}:
                for start in range(len(lines)):
                    own = tuple(lines[start : start + size])
                    if (_mark("\n".join(own)), str(size)) in wanted:
                        yield Unit(file, Shape.BULLET, start, own, "", (), None)


def _our_lines(draft: Draft, shelf: Shelf) -> Iterator[tuple[MemoryFile, range]]:
    workspace = shelf.workspace
    retrospectives = (
        path.relative_to(workspace).as_posix() for path in workspace.glob("evolution/retrospectives/*.md")
    )
    generated = [MemoryFile(workspace, relative) for relative in sorted(retrospectives)]
    dated = files_named(workspace, "reflections/*.md", "????-??-??*.md")
    for file in dict.fromkeys([*lasting_files(shelf), *state_files(workspace), *dated, *generated]):
        with suppress(Problem):
            text = decode(draft.read(file) or b"")
            lines = text.splitlines()
            if file in generated or (lines and SUMMARY_MARK in lines[0]):
                yield from ((file, range(at, at + 1)) for at, line in enumerate(lines) if line.startswith("- "))
            elif _MAY_BE_OURS.search(text):
                marked = (at for at, line in enumerate(lines) if line.startswith("- ") and SUMMARY_MARK in line)
                yield from ((file, range(at, at + 1)) for at in marked)
                yield from ((file, held.span) for held in entries_in(draft, [file]) if not held.by_hand)
    yield from ((rule.file, range(rule.head, rule.line + 1)) for rule in readable_rules(draft, workspace))
    with suppress(Problem):
        filed = (entry for entry in learnings_of(draft, workspace) if entry.field("recurrence-count"))
        yield from ((entry.file, range(entry.start, entry.start + len(entry.lines))) for entry in filed)


def _text(draft: Draft, file: MemoryFile, span: range) -> str:
    return "\n".join(map(draft.view(file).text_at, span))


def _worded(text: str) -> str:
    """Without the session's id that ends a line of a summary, which can look like a key."""
    return re.sub(r" \[[^\]\s]{1,110}\]$", "", text)


def _mark(text: str) -> str:
    return md5(text)[:16]
