"""`cleanup`: the report, whole or one finding at a time, and the replies to its answers."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from adapters.chat.reply import Button, Reply, Section
from bot.arguments import Cleanup
from bot.commands.questions import first_few
from bot.commands.results import handover_lines
from bot.context import Context, Place
from bot.wording import cleanup as says
from bot.wording import replies, search
from core.cleanup.proposal import LIFETIME, Cleaned, Dismissed, Listing, propose, step
from core.memory.categories import INDEX
from core.store.findings import Finding, Flaw
from core.text.strings import shorten
from core.wording import files

MOST_IN_A_CHAT = 20
_LONGEST_SHOWN = 120
_SPOTS_IN_A_CHAT = 5


def cleanup(context: Context, arguments: Cleanup) -> Reply:
    if arguments.step is not None:
        listing = step(context.world, arguments.step)
        return _with_next(context, Reply(data=_data(listing)), listing)
    most = None if context.place is Place.TERMINAL else MOST_IN_A_CHAT
    return _report(context, arguments.agent, most, moving=arguments.move)


def _report(context: Context, agent: str | None, most: int | None, *, moving: bool) -> Reply:
    world, say = context.world, context.say
    workspaces = world.workspaces if agent is None else [context.agent(agent).workspace]
    scan, listing = propose(world, workspaces, most, partial(context.on_progress, 0, 1), moving=moving)
    how = search.BY_MEANING() if scan.by_meaning else search.BY_WORDS()
    sections = [Section(lines=[warning]) for warning in context.warnings([*scan.problems, *scan.warnings])]
    buttons: tuple[Button, ...] = ()
    if listing:
        title = say(says.TITLE, entries=scan.entries, how=how, count=listing.total)
        sections += _findings(context, listing)
        if more := listing.total - len(listing.findings):
            sections.append(Section(lines=[say(says.MORE_LATER, count=more)]))
        sections.append(Section(lines=[say(says.HOW_TO_ANSWER, id=listing.proposal, days=LIFETIME.days)]))
        commands = {says.CONFIRM_ALL: "confirm", says.ONE_BY_ONE: "cleanup --step", says.DISMISS: "reject"}
        buttons = tuple(Button(say(label), f"{command} {listing.proposal}") for label, command in commands.items())
    else:
        title = say(says.NOTHING_TO_MOVE if moving else says.ALL_CLEAN, entries=scan.entries, how=how)
    if scan.moves and not moving:
        sections.append(Section(lines=[say(says.CAN_MOVE, count=sum(len(move.spots) for move in scan.moves))]))
    data = _data(listing) | {
        "matched": "hybrid" if scan.by_meaning else "words",
        "errors": [problem.say(context.lang) for problem in scan.problems],
        "warnings": [warning.say(context.lang) for warning in scan.warnings],
    }
    return Reply(title, data, int(bool(scan.problems)), buttons, sections)


def cleaned(context: Context, outcome: Cleaned) -> Reply:
    say, result, lines = context.say, outcome.result, []
    for number, finding in outcome.skipped.items():
        phrase = says.DISMISSED_SINCE if number in outcome.dismissed else says.CHANGED_SINCE
        lines.append(say(phrase, number=number, text=shorten(finding.spots[finding.goes[0]].text, 80)))
    lines += [*context.warnings(outcome.problems), *handover_lines(context, result.checked)]
    if outcome.failed:
        lines.append(say(says.NOT_CARRIED_OUT, numbers=", ".join(map(str, outcome.failed)), id=outcome.typed))
    if outcome.undo:
        lines.append(say(replies.TAKE_BACK, id=result.operation))
    title = say(says.CLEANED, count=len(outcome.done)) if outcome.done or outcome.skipped or outcome.failed else ""
    data = {"done": outcome.done, "skipped": list(outcome.skipped), "failed": outcome.failed}
    failed = bool(outcome.failed or outcome.problems) or result.failed
    reply = Reply("", data | {"files": result.files, "operation": result.operation}, int(failed))
    reply = _with_next(context, reply.followed_by(Section(title, lines)), outcome.following)
    if not outcome.undo:
        return reply
    undo = Button(say(says.UNDO), f"confirm {outcome.undo}", row=1 if reply.buttons else 0)
    return replace(reply, buttons=(*reply.buttons, undo))


def dismissed(context: Context, outcome: Dismissed) -> Reply:
    data = {"proposal": outcome.proposal, "dismissed": outcome.numbers}
    return _with_next(context, Reply(context.say(says.DISMISSED, count=len(outcome.numbers)), data), outcome.following)


def _with_next(context: Context, reply: Reply, listing: Listing | None) -> Reply:
    """Add the next open finding, with its buttons."""
    if listing is None:
        return reply
    ((number, finding),) = listing.findings.items()
    say, name = context.say, f"{listing.proposal}.{number}"
    sections = [Section(say(says.STILL_OPEN, count=listing.total)), *_findings(context, listing)]
    if finding.goes:
        sections.append(Section(lines=[say(says.HOW_TO_ANSWER_ONE, id=name)]))
        buttons = [Button(say(replies.YES), f"confirm {name}"), Button(say(says.DISMISS), f"reject {name}")]
    else:
        buttons = [Button(say(says.KEEP_ONE, letter=letter), f"confirm {name}{letter.lower()}") for letter in "AB"]
        buttons.append(Button(say(says.KEEP_BOTH), f"reject {name}"))
    return replace(reply, buttons=tuple(buttons)).followed_by(*sections)


def _findings(context: Context, listing: Listing) -> list[Section]:
    world, say, sections = context.world, context.say, []
    for number, finding in listing.findings.items():
        owner = ", ".join(agent.label for agent in world.sharers(Path(finding.workspace))) or say(search.SHARED)
        phrase, count = says.FILED_ALREADY if finding.to == INDEX else says.KINDS[finding.kind], len(finding.spots)
        title = say(phrase, number=number, owner=owner, days=world.ages.unretrieved, count=count, to=finding.to)
        if number in listing.guarded:
            title += " 🔒"
        spots = [_spot(context, finding, place) for place in range(count)]
        listed = first_few(context, title, spots, count if context.place is Place.TERMINAL else _SPOTS_IN_A_CHAT)
        choice = [] if finding.goes else [say(says.WHICH, id=f"{listing.proposal}.{number}")]
        sections.append(Section(sections=[listed, Section(lines=choice)]))
    if turns := len({listing.findings[number].workspace for number in listing.guarded}):
        sections.append(Section(lines=[say(says.MODEL_TURNS, count=turns)]))
    return sections


def _spot(context: Context, finding: Finding, place: int) -> str:
    say, spot = context.say, finding.spots[place]
    where = say(search.IN_FILE, path=spot.relative, line=spot.line)
    if finding.kind is Flaw.SECRET:
        return where
    if spot.day:
        where += f"{say(files.COMMA)}{spot.day}"
    elif spot.headings:
        where += say(files.COMMA) + shorten(spot.headings[-1], 30)
    fate = say(says.ACTIONS[finding.action(place)]) if finding.goes else "AB"[place]
    return say(says.SPOT, fate=fate, text=shorten(spot.text, _LONGEST_SHOWN), where=where)


def _data(listing: Listing | None) -> dict[str, object]:
    if listing is None:
        return {"proposal": None, "findings": []}
    return {"proposal": listing.proposal, "findings": [_finding_data(finding) for finding in listing.findings.values()]}


def _finding_data(finding: Finding) -> dict[str, object]:
    entries = [
        {
            "path": str(finding.file(spot).path),
            "line": spot.line,
            "text": spot.text,
            "date": str(spot.day) if spot.day else None,
            "action": finding.action(place),
        }
        for place, spot in enumerate(finding.spots)
    ]
    to = str(Path(finding.workspace, finding.to)) if finding.to else None
    return {"kind": finding.kind, "entries": entries, "to": to}
