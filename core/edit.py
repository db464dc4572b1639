"""`edit`: rewording an entry where it stands, with its copies and the rule that was made from it."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from core.learning import rules
from core.memories import Memory, prose_in
from core.memory import handover
from core.memory.categories import category_files
from core.memory.category_entries import DETAIL_SHELF
from core.memory.long_term import record_of, stored_item
from core.memory.result import Result, result_of
from core.store.attribution import reworded
from core.store.database import open_state
from core.store.draft import Draft, MemoryFile
from core.store.entries import Entry, Shape
from core.store.items import ID_LENGTH, Kind, dictated, encoded
from core.store.ledger import LONG_TERM, Record, Standing
from core.store.markdown import Document, as_lines, as_text, without_bullet
from core.store.proposals import Reword, operation_of, propose
from core.store.writer import Writer
from core.text.secrets import refuse_bare_password, refuse_secrets
from core.text.words import fingerprint
from core.wording import Problem, UsageProblem, learning, problems
from core.world import World

_NOW = "now "  # in the slot of an old wording's record, before the fingerprint of the new one
_CHECKBOX = re.compile(r"\[[ xX]\] +")
_COMMENTS = re.compile(r"(?: <!--.*-->)? *$")
_CELL_BORDER = re.compile(r"(?<!\\)\|")


class Proposed(NamedTuple):
    proposal: str
    intent: Reword
    places: list[Memory]


class Edited(NamedTuple):
    intent: Reword
    result: Result


def edit_memory(world: World, places: Sequence[Memory], text: str, *, ask_first: bool = False) -> Edited | Proposed:
    """Reword an entry. Always ask where somebody wrote it in several places, which may be about different things."""
    refuse_secrets(text)
    refuse_bare_password(text, about=places[0].text)
    intent = Reword(places[0].text, text, sorted({place.agent for place in places} - {""}))
    by_hand = [place for place in places if place.entry.by_hand]
    with open_state(world.home, writing=True) as db:
        if ask_first or len(by_hand) > 1:
            _plan(world, intent, Draft(db, lambda path: False))  # what would be refused is refused now
            return Proposed(propose(db, intent, world.now), intent, by_hand)
        edited = carry_out(world, world.writer(db, operation_of(intent, world.now)), intent)
    world.changed()
    return edited


def carry_out(world: World, writer: Writer, intent: Reword, ask_agent: handover.AskAgent | None = None) -> Edited:
    """Reword an entry and its copies. With `ask_agent`, the agent edits the guarded files."""
    draft, plan = Draft(writer.db, world.guard), partial(_plan, world, intent)
    if not any(_holding(draft, world, workspace, intent.old) for workspace in _workspaces(world, intent)):
        raise Problem(problems.MEMORY_IS_GONE(program=world.program))
    checked = handover.guarded_part(writer.db, world.installation, ask_agent, plan) if ask_agent else []
    made = handover.edits_made(checked)
    for edit in made:  # so that undo brings back the record of the old wording
        edit.effects.drop = next(check.wanted.effects.drop for check in checked if check.wanted.file == edit.file)
    writer.adopt(made)
    left = writer.apply(plan)
    offer = propose(writer.db, structs.replace(intent, hand_over=True), world.now) if left else None
    return Edited(intent, result_of(writer, left, checked, offer))


def earlier_wordings(draft: Draft, workspace: Path, text: str) -> list[str]:
    """Return what an entry said before it was edited, the latest first."""
    records = [record for shelf in (LONG_TERM, DETAIL_SHELF) for record in draft.records(workspace, shelf).values()]
    before = {record.slot: record for record in records if record.slot.startswith(_NOW)}
    texts = [text]
    while record := before.pop(_NOW + fingerprint(texts[-1]), None):
        texts.append(stored_item(record).text)
    return texts[1:]


def _plan(world: World, intent: Reword, draft: Draft) -> list[MemoryFile]:
    """Reword the entry in each workspace, and return the guarded files that keep the old words."""
    guarded, is_new = [], fingerprint(intent.text) != fingerprint(intent.old)
    wrapped: set[str] = set()  # the further lines of a long entry, which its copy in shared memory has too
    for workspace in _workspaces(world, intent):
        entries = _holding(draft, world, workspace, intent.old)
        has_new = bool(_holding(draft, world, workspace, intent.text))
        if entries and has_new and is_new and not intent.hand_over:
            raise UsageProblem(problems.SAID_ALREADY(id=fingerprint(intent.old)[:ID_LENGTH], program=world.program))
        stuck = [entry.file for entry in entries if draft.is_guarded(entry.file)]
        for entry in reversed(entries):  # from the end, since a wrapped entry becomes one line
            if entry.by_hand:
                wrapped.update(map(str.strip, Memory(entry, "").sentence.lines[1:]))
            if entry.file not in stuck:
                _reword(draft, entry, intent.text, wrapped)
        _reword_rule(draft, world, workspace, intent)
        if is_new and not stuck and (entries or has_new):
            carrier = entries[0].file if entries else world.memory_of(workspace).companion
            _move_records(draft, world, carrier, intent)
        guarded += stuck
    return list(dict.fromkeys(guarded))


def _workspaces(world: World, intent: Reword) -> list[Path]:
    own = (agent.workspace for agent in world.installation.agents if agent.id in intent.agents)
    return list(dict.fromkeys([*own, world.shared_workspace]))


def _holding(draft: Draft, world: World, workspace: Path, text: str) -> list[Entry]:
    """Return the entries with these words. A category file's own line counts only if long-term memory has none."""
    memory, mark = world.memory_of(workspace), fingerprint(text)

    def among(files: Sequence[MemoryFile]) -> Iterator[Entry]:
        for entry in prose_in(draft, files):
            is_read = entry.is_copy or entry.source.visible.text_at(entry.start).strip()
            if entry.fingerprint == mark and is_read and not Memory(entry, "").is_secret:
                yield entry

    lasting = list(among([memory.main, memory.companion]))
    return lasting + [entry for entry in among(category_files(workspace)) if not (lasting and entry.by_hand)]


def _reword(draft: Draft, entry: Entry, text: str, wrapped: set[str]) -> None:
    """Replace an entry's words. Its bullet, date, comments, line ending and nested lines stay."""
    document, first = draft.document(entry.file), entry.lines[0]
    lead = first[: first.index(without_bullet(first))]
    if line := reworded(first.removeprefix(lead), text):
        further = list(takewhile(wrapped.__contains__, map(str.strip, entry.lines[1:])))
        _replace(draft, entry.file, document, entry.span[: 1 + len(further)], lead + line)
        return
    sentence = Memory(entry, "").sentence
    if entry.shape is Shape.ROW:
        text = _as_row(text, first)
    elif (checkbox := _CHECKBOX.match(first, len(lead))) and not _CHECKBOX.match(text):
        lead += checkbox[0]
    comments = _COMMENTS.search(sentence.lines[-1])
    line = lead + as_lines(text)[0] + (comments[0] if comments else "")
    cleaned = structs.replace(entry.source, document=_replace(draft, entry.file, document, sentence.span, line))
    if entry.start in cleaned.secret_lines:  # such as a bare value under the heading "Passwords"
        raise UsageProblem(problems.HOLDS_SECRET())


def _replace(draft: Draft, file: MemoryFile, document: Document, span: range, line: str) -> Document:
    last = span.stop - 1
    ending = document.lines[last].removeprefix(document.text_at(last))
    edited = structs.replace(
        document, lines=(*document.lines[: span.start], line + ending, *document.lines[span.stop :])
    )
    draft.save(file, edited)
    return edited


def _as_row(text: str, row: str) -> str:
    """Refuse words that would tear the table."""
    cells, wanted = (_CELL_BORDER.split(line.strip().strip("|")) for line in (text, row))
    if len(cells) != len(wanted):
        raise UsageProblem(problems.ROW_NEEDS_CELLS(count=len(wanted)))
    return f"| {' | '.join(map(str.strip, cells))} |"


def _reword_rule(draft: Draft, world: World, workspace: Path, intent: Reword) -> None:
    """The rule keeps its status and its tally. So does the old wording's record, which keeps that from coming back."""
    old, new = fingerprint(intent.old), fingerprint(intent.text)
    for rule in rules.readable_rules(draft, workspace):
        if rule.fingerprint == old and draft.can_edit(rule.file):
            line = learning.RULE.say(world.lang, text=as_text(intent.text))
            _replace(draft, rule.file, draft.document(rule.file), range(rule.line, rule.line + 1), line)
            if new != old and (tally := draft.records(workspace, rules.SHELF).get(old)):
                draft.record(rule.file, put=[structs.replace(tally, fingerprint=new)])


def _move_records(draft: Draft, world: World, carrier: MemoryFile, intent: Reword) -> None:
    """Record the new words in place of the old, which count as archived now: only if said again later are they new."""
    old, new = fingerprint(intent.old), fingerprint(intent.text)
    shelves = [draft.records(carrier.workspace, shelf) for shelf in (LONG_TERM, DETAIL_SHELF)]
    replaced = [shelf[mark] for shelf in shelves for mark in (old, new) if mark in shelf]
    if any(record.slot == _NOW + new for record in replaced if record.fingerprint == old):
        return  # an earlier step of this edit moved them
    agent = intent.agents[0] if intent.agents else world.installation.default_agent
    by_hand = record_of(dictated(intent.old, Kind.FACT, agent, world.local_now), Standing.KNOWN)
    put: list[Record] = []
    for record in [record for record in replaced if record.fingerprint == old] or [by_hand]:
        item = stored_item(record)
        new_item = structs.replace(item, text=intent.text, original="")
        standing = Standing.WRITTEN if record.standing is Standing.WRITTEN else Standing.KNOWN
        put.append(structs.replace(record, fingerprint=new, standing=standing, slot="", item=encoded(new_item)))
        old_item = structs.replace(item, time=world.local_now)
        put.append(structs.replace(record, standing=Standing.ARCHIVED, slot=_NOW + new, item=encoded(old_item)))
    draft.record(carrier, put=put, drop=replaced)
