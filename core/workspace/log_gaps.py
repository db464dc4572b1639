"""Work that the agent did and did not log gets an entry in the daily log."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from core.diary.digest import Digest, Task
from core.memory.logs import log_entry, logs_of, timed
from core.store.draft import SUMMARY_MARK, Draft, MemoryFile
from core.store.ledger import Record, Standing
from core.store.markdown import Document, as_text
from core.text.overlap import share, subjects
from core.text.strings import md5, shorten
from core.wording import Problem, files, workspace_files
from core.world import World

SHELF = "gaps"

_AGENTS_CHANCE = timedelta(minutes=10)  # to log it itself
_NEARBY_MINUTES = 15
_MENTIONED = 0.5
_MOST_A_DAY = 12


def fill_gaps(draft: Draft, world: World, workspace: Path, digest: Digest) -> int:
    """Each once, so that an entry which somebody deletes stays out. Returns how many."""
    records, lang, day = draft.records(workspace, SHELF), world.lang, str(digest.day)
    companion, old = logs_of(workspace, digest.day)[1], str(digest.day - timedelta(days=7))
    draft.record(companion, drop=[one for one in records.values() if one.slot < old])
    room, filled = (
        _MOST_A_DAY - sum(one.slot == day and one.standing is Standing.WRITTEN for one in records.values()),
        0,
    )
    for task in sorted(digest.tasks, key=lambda task: task.time):
        mark = md5(f"{digest.agent} {task.session} {task.entry}")
        is_work = task.by_owner and (task.commands or any("memory" not in path.lower() for path in task.wrote))
        if filled >= room or mark in records or not is_work or task.time > world.now - _AGENTS_CHANCE:
            continue
        said = (
            files.ANSWERED.say(lang, request=task.request, reply=task.reply) if task.reply else task.request.say(lang)
        )
        file = None
        if not _is_logged(task, list(_logs(draft, workspace, task))):
            title = workspace_files.GAP.say(
                lang, what=as_text(shorten((*task.wrote, *task.commands)[0].strip("`"), 40))
            )
            file = log_entry(draft, workspace, task.time, title, [f"- {as_text(said)} {SUMMARY_MARK}"])
        record = Record(SHELF, mark, Standing.WRITTEN if file else Standing.KNOWN, digest.agent, task.session, day)
        draft.record(file or companion, put=[record])
        filled += bool(file)
    return filled


def _logs(draft: Draft, workspace: Path, task: Task) -> Iterator[Document]:
    day = task.time.date()
    others = (path.relative_to(workspace).as_posix() for path in workspace.glob(f"memory/*/{day}.md"))
    for file in (
        *logs_of(workspace, day),
        *(MemoryFile(workspace, name) for name in others if "reflections" not in name),
    ):
        with suppress(Problem):
            yield draft.view(file)


def _is_logged(task: Task, logs: list[Document]) -> bool:
    """The agent wrote the log in that turn, or an entry follows it closely, or one speaks of it."""
    if any(str(task.time.date()) in place for place in (*task.wrote, *task.commands)):
        return True
    wanted, began = subjects(task.request.say("en")), task.time.hour * 60 + task.time.minute
    for document in logs:
        for section in document.outline.sections:
            text, when = "".join(document.lines[section.start : section.end]), timed(section)[0]
            is_near = when and SUMMARY_MARK not in text and 0 <= when.hour * 60 + when.minute - began <= _NEARBY_MINUTES
            lines = (line for line in text.splitlines() if "<!-- chat:" not in line)  # the owner's own words, archived
            if is_near or share(wanted, frozenset[str]().union(*map(subjects, lines))) >= _MENTIONED:
                return True
    return False
