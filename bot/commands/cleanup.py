"""`cleanup`: the report, whole or one finding at a time."""

import sqlite3
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from pathlib import Path

from adapters.chat.reply import Button, Reply
from bot import arguments as takes
from bot.context import Context, Place
from bot.wording import cleanup as says
from bot.wording import replies, search
from core.cleanup.scan import Scan
from core.memory.categories import INDEX
from core.openclaw.trust import read_trust
from core.store import proposals
from core.store.database import open_state
from core.store.draft import MemoryFile
from core.store.findings import Finding, Flaw
from core.store.proposals import Cleanup
from core.text.strings import shorten
from core.wording import UsageProblem, files

MOST_IN_A_CHAT = 20
LIFETIME = timedelta(days=7)
_LONGEST_SHOWN = 120
_MOVES_SHOWN = 5


def cleanup(context: Context, arguments: takes.Cleanup) -> Reply:
    if arguments.step is not None:
        name = arguments.step.lower().removeprefix("#")
        with open_state(context.world.home, writing=False) as db:
            return next_finding(context, name, waiting(context, db, name))
    most = None if context.place is Place.TERMINAL else MOST_IN_A_CHAT
    return report(context, arguments.agent, most, moving=arguments.move)


def report(context: Context, agent: str | None, most: int | None, *, moving: bool = False) -> Reply:
    """Confirming covers what is shown and no more."""
    world, say = context.world, context.say
    with open_state(world.home, writing=True) as db:
        scan = Scan(db, world, partial(context.on_progress, 0, 1))
        for workspace in world.workspaces if agent is None else [context.agent(agent).workspace]:
            scan.look_at(workspace)
        found = scan.moves if moving else scan.findings
        shown = found[:most]
        name = proposals.propose(db, Cleanup(shown), context.now, LIFETIME) if shown else None

    how = search.BY_MEANING() if scan.by_meaning else search.BY_WORDS()
    errors, warnings = ([one.say(context.lang) for one in listed] for listed in (scan.problems, scan.warnings))
    title = says.TITLE if shown else says.NOTHING_TO_MOVE if moving else says.ALL_CLEAN
    blocks = [
        say(title, entries=scan.entries, how=how, count=len(found)),
        *(f"⚠️ {text}" for text in (*errors, *warnings)),
    ]
    buttons: tuple[Button, ...] = ()
    if name:
        blocks += _described(context, name, dict(enumerate(shown, 1)))
        blocks += [say(says.MORE_LATER, count=len(found) - len(shown))] * (len(found) > len(shown))
        blocks.append(say(says.HOW_TO_ANSWER, id=name, days=LIFETIME.days))
        commands = {says.CONFIRM_ALL: "confirm", says.ONE_BY_ONE: "cleanup --step", says.DISMISS: "reject"}
        buttons = tuple(Button(say(label), f"{command} {name}") for label, command in commands.items())
    if scan.moves and not moving:
        blocks.append(say(says.CAN_MOVE, count=sum(len(one.spots) for one in scan.moves)))
    data = {
        "proposal": name,
        "findings": [_data(one) for one in shown],
        "matched": "hybrid" if scan.by_meaning else "words",
        "errors": errors,
        "warnings": warnings,
    }
    return Reply("\n\n".join(blocks), data, int(bool(errors)), buttons)


def waiting(context: Context, db: sqlite3.Connection, name: str) -> Cleanup:
    intent = proposals.waiting(db, name, context.now)
    if not isinstance(intent, Cleanup):
        raise UsageProblem(says.NO_SUCH_FINDING(id=name, program=context.program))
    return intent


def next_finding(context: Context, name: str, intent: Cleanup) -> Reply:
    """Its text is empty if none is open."""
    say, answered = context.say, set(intent.answered)
    left = [place for place in range(len(intent.findings)) if place not in answered]
    if not left:
        return Reply("")
    finding, own = intent.findings[left[0]], f"{name}.{left[0] + 1}"
    blocks = [say(says.STILL_OPEN, count=len(left)), *_described(context, name, {left[0] + 1: finding})]
    if finding.goes:
        blocks.append(say(says.HOW_TO_ANSWER_ONE, id=own))
        buttons = [Button(say(replies.YES), f"confirm {own}"), Button(say(says.DISMISS), f"reject {own}")]
    else:
        buttons = [Button(say(says.KEEP_ONE, letter=letter), f"confirm {own}{letter.lower()}") for letter in "AB"]
        buttons.append(Button(say(says.KEEP_BOTH), f"reject {own}"))
    return Reply("\n\n".join(blocks), {"proposal": name, "findings": [_data(finding)]}, buttons=tuple(buttons))


def _described(context: Context, name: str, findings: dict[int, Finding]) -> list[str]:
    world, say = context.world, context.say
    guard = read_trust(world.installation).guards
    guarded = {file for file in {file for one in findings.values() for file in _edited(one)} if file.is_guarded(guard)}
    blocks = []
    for number, one in findings.items():
        owner = ", ".join(agent.label for agent in world.sharers(Path(one.workspace))) or say(search.SHARED)
        title = say(
            says.FILED_ALREADY if one.to == INDEX else says.KINDS[one.kind],
            number=number,
            owner=owner,
            days=world.ages.unretrieved,
            count=len(one.spots),
            to=one.to,
        )
        lines = [title + " 🔒" * (not guarded.isdisjoint(_edited(one))), *_spots(context, one)]
        blocks.append("\n".join([*lines, *[say(says.WHICH, id=f"{name}.{number}")] * (not one.goes)]))
    turns = len({file.workspace for file in guarded})
    return [*blocks, *[say(says.MODEL_TURNS, count=turns)] * bool(turns)]


def _edited(finding: Finding) -> Sequence[MemoryFile]:
    if finding.kind is Flaw.MOVE:
        return [MemoryFile(Path(finding.workspace), finding.to)]
    edited = {spot.relative for place, spot in enumerate(finding.spots) if finding.leaves(place) or not finding.goes}
    return [MemoryFile(Path(finding.workspace), relative) for relative in edited]


def _spots(context: Context, finding: Finding) -> list[str]:
    say, lines = context.say, []
    shown = finding.spots if context.place is Place.TERMINAL else finding.spots[:_MOVES_SHOWN]
    for place, spot in enumerate(shown):
        fate = says.MOVED if finding.to else says.ARCHIVED if finding.leaves(place) else says.STAYS
        where = [say(search.IN_FILE, path=spot.relative, line=spot.line), *[str(spot.day)] * bool(spot.day)]
        where += [shorten(title, 30) for title in spot.headings[-1:] if not spot.day]
        if finding.kind is Flaw.SECRET:
            lines.append(f"- {where[0]}")
            continue
        text = shorten(spot.text, _LONGEST_SHOWN)
        lines.append(
            say(says.SPOT, fate=fate() if finding.goes else "AB"[place], text=text, where=say(files.COMMA).join(where))
        )
    return [*lines, *[say(replies.AND_MORE, count=len(finding.spots) - len(shown))] * (len(shown) < len(finding.spots))]


def _data(finding: Finding) -> dict[str, object]:
    entries = [
        {
            "path": str(finding.file(spot).path),
            "line": spot.line,
            "text": spot.text,
            "date": str(spot.day) if spot.day else None,
            "action": _action(finding, place),
        }
        for place, spot in enumerate(finding.spots)
    ]
    return {
        "kind": finding.kind,
        "entries": entries,
        "to": str(Path(finding.workspace, finding.to)) if finding.to else None,
    }


def _action(finding: Finding, place: int) -> str:
    if not finding.goes:
        return "ask"
    if not finding.leaves(place):
        return "keep"
    if finding.kind is Flaw.SECRET:
        return "delete"
    return "move" if finding.to else "archive"
