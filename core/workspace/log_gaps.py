"""Work that the agent did and did not log gets an entry in the daily log."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from core.diary.digest import Digest, Work
from core.memory.logs import log_entry, logs_of, timed
from core.store.draft import SUMMARY_MARK, Draft, files_matching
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
    """Log each piece of work once, so that an entry which somebody deletes stays out. Return how many were logged."""
    records, lang, day = draft.records(workspace, SHELF), world.lang, str(digest.day)
    companion, old = logs_of(workspace, digest.day)[1], str(digest.day - timedelta(days=7))
    draft.record(companion, drop=[record for record in records.values() if record.slot < old])
    earlier = sum(record.slot == day and record.standing is Standing.WRITTEN for record in records.values())
    filled = 0
    for work in sorted(digest.work, key=lambda work: work.time):
        mark = md5(f"{digest.agent} {work.session} {work.entry}")
        is_work = work.by_owner and (work.commands or any("memory" not in path.lower() for path in work.wrote))
        if earlier + filled >= _MOST_A_DAY or mark in records or not is_work or work.time > world.now - _AGENTS_CHANCE:
            continue
        file = None
        if not _is_logged(draft, workspace, work):
            said = files.ANSWERED(request=work.request, reply=work.reply) if work.reply else work.request
            what = shorten((*work.wrote, *work.commands)[0].strip("`"), 40)
            title = workspace_files.GAP.say(lang, what=as_text(what))
            file = log_entry(draft, workspace, work.time, title, [f"- {as_text(said.say(lang))} {SUMMARY_MARK}"])
        record = Record(SHELF, mark, Standing.WRITTEN if file else Standing.KNOWN, digest.agent, work.session, day)
        draft.record(file or companion, put=[record])
        if file:
            filled += 1
    return filled


def _is_logged(draft: Draft, workspace: Path, work: Work) -> bool:
    """Whether the agent wrote the log in that turn, or any log of the day has an entry for it."""
    day = work.time.date()
    if any(str(day) in place for place in (*work.wrote, *work.commands)):
        return True
    for file in *logs_of(workspace, day), *files_matching(workspace, [f"memory/*/{day}.md"]):
        with suppress(Problem):
            if "reflections" not in file.relative and _has_entry(draft.view(file), work):
                return True
    return False


def _has_entry(log: Document, work: Work) -> bool:
    """Whether an entry follows the work closely, or speaks of it."""
    wanted, began = subjects(work.request.say("en")), work.time.hour * 60 + work.time.minute
    for section in log.outline.sections:
        text, when = "".join(log.lines[section.start : section.end]), timed(section)[0]
        is_near = when and SUMMARY_MARK not in text and 0 <= when.hour * 60 + when.minute - began <= _NEARBY_MINUTES
        lines = (line for line in text.splitlines() if "<!-- chat:" not in line)  # the owner's own words, archived
        if is_near or share(wanted, {subject for line in lines for subject in subjects(line)}) >= _MENTIONED:
            return True
    return False
