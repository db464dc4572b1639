"""Lines with a secret that clawdiary itself wrote, under an earlier release's policy. They go without a copy."""

import re
from collections.abc import Iterator
from contextlib import suppress

from core.learning.learnings import learnings_of
from core.learning.rules import readable_rules
from core.memory.entries import entries_in, files_named, lasting_files
from core.memory.long_term import LongTermMemory
from core.memory.session_state import state_files
from core.store.draft import SUMMARY_MARK, Draft, MemoryFile, files_matching
from core.store.entries import Entry, ParsedFile, Shape
from core.store.findings import Finding, Flaw, Spot
from core.text.secrets import Secrets, digest_of, is_about_signing_in
from core.text.strings import decode, md5
from core.wording import Problem

_MAY_BE_OURS = re.compile(r"\d{4}-\d\d-\d\d (?:\d\d:\d\d )?(?:主人|Owner|Learnt by|\S+ 的经验)|<!-- clawdiary -->")
_SESSION_ID = re.compile(r" \[[^\]\s]{1,110}\]$")  # it ends a line of a summary, and can look like a key


def written_secrets(draft: Draft, memory: LongTermMemory, known: frozenset[bytes]) -> list[Finding]:
    """Return at most one finding, for the whole workspace. Each spot names its lines by a digest and a count."""
    ours = {(file, span): "\n".join(draft.view(file).texts(span)) for file, span in _our_lines(draft, memory)}
    labelled = Secrets(known)
    for text in ours.values():  # a reply that repeats a password has no label
        labelled.learn(text)
    secrets = Secrets(known | set(map(digest_of, labelled.new_passwords())))
    spots = tuple(
        Spot(file.relative, span.start + 1, "", (_mark(text), str(len(span))), ())
        for (file, span), text in ours.items()
        if secrets.within(_SESSION_ID.sub("", text)) or (memory.shared and is_about_signing_in(text))
    )
    return [Finding(Flaw.SECRET, str(memory.workspace), spots, tuple(range(len(spots))))] if spots else []


def secret_entries(draft: Draft, finding: Finding) -> Iterator[Entry]:
    """Find a finding's lines again, wherever they have moved within their file."""
    for file in dict.fromkeys(map(finding.file, finding.spots)):
        wanted = {spot.lines for spot in finding.spots if spot.relative == file.relative}
        with suppress(Problem):
            source = ParsedFile(file, draft.document(file))
            lines = source.document.texts()
            for size in {int(size) for _, size in wanted}:
                for start in range(len(lines) - size + 1):
                    if (_mark("\n".join(lines[start : start + size])), str(size)) in wanted:
                        # With no lines of its own it has no statement, so no copy of it is archived.
                        yield Entry(source, Shape.BULLET, range(start, start + size), own_end=start)


def _our_lines(draft: Draft, memory: LongTermMemory) -> Iterator[tuple[MemoryFile, range]]:
    workspace = memory.workspace
    generated = files_matching(workspace, ["evolution/retrospectives/*.md"])
    dated = files_named(workspace, "reflections/*.md", "????-??-??*.md")
    for file in dict.fromkeys([*lasting_files(memory), *state_files(workspace), *dated, *generated]):
        with suppress(Problem):
            text = decode(draft.read(file) or b"")
            lines = text.splitlines()
            if file in generated or (lines and SUMMARY_MARK in lines[0]):
                yield from ((file, range(at, at + 1)) for at, line in enumerate(lines) if line.startswith("- "))
            elif _MAY_BE_OURS.search(text):
                marked = (at for at, line in enumerate(lines) if line.startswith("- ") and SUMMARY_MARK in line)
                yield from ((file, range(at, at + 1)) for at in marked)
                yield from ((file, entry.span) for entry in entries_in(draft, [file]) if not entry.by_hand)
    yield from ((rule.file, range(rule.head, rule.line + 1)) for rule in readable_rules(draft, workspace))
    with suppress(Problem):
        filed = (entry for entry in learnings_of(draft, workspace) if entry.field("recurrence-count"))
        yield from ((entry.file, range(entry.start, entry.start + len(entry.lines))) for entry in filed)


def _mark(text: str) -> str:
    return md5(text)[:16]
