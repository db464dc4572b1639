"""`cleanup`: the report, whole or one finding at a time, and the replies to its answers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from adapters.chat.reply import Button, Reply, Section
from bot.arguments import Cleanup
from bot.commands.findings import finding_choices, in_full, in_short, size_line
from bot.commands.lists import first_that_fits, fits, how_to_undo, in_chat
from bot.commands.results import handover_lines
from bot.context import Context, Place
from bot.wording import answers, replies, search
from bot.wording import cleanup as says
from core.cleanup.proposal import LIFETIME, Cleaned, Dismissed, Listing, details, propose, step
from core.store.choices import UNNUMBERED, Act, Choice
from core.store.findings import Finding
from core.text.strings import shorten

_MOST_IN_FULL = 3
_MOST_IN_SHORT = 8
_MOST_SIZES = 3
_MOST_WARNINGS = 2
_LONGEST_WARNING = 320
_LONGEST_PAGE = 1000  # characters of details in a chat


def cleanup(context: Context, arguments: Cleanup) -> Reply:
    if arguments.step is not None:
        listing = step(context.world, arguments.step)
        title = "" if listing else context.say(says.NO_NEXT)
        return _with_next(context, Reply(title, _data(listing)), listing)
    if arguments.details is not None:
        return _details(context, details(context.world, arguments.details))
    return _report(context, arguments.agent, moving=arguments.move)


def _report(context: Context, agent: str | None, *, moving: bool) -> Reply:
    world, say = context.world, context.say
    workspaces = world.workspaces if agent is None else [context.agent(agent).workspace]
    scan, listing, sizes = propose(world, workspaces, partial(context.on_progress, 0, 1), moving=moving)
    warnings = context.warnings([*scan.problems, *scan.warnings])
    notes = [shorten(warning, _LONGEST_WARNING) for warning in warnings[:_MOST_WARNINGS]]
    if len(warnings) > _MOST_WARNINGS:
        notes.append(say(says.MORE_WARNINGS, count=len(warnings) - _MOST_WARNINGS))
    if scan.moves and not moving:
        notes.append(say(says.CAN_MOVE, count=sum(len(move.spots) for move in scan.moves)))
    data = _data(listing) | {
        "sizes": [{"path": str(size.file.path), "before": size.before, "after": size.after} for size in sizes],
        "matched": "hybrid" if scan.by_meaning else "words",
        "errors": [problem.say(context.lang) for problem in scan.problems],
        "warnings": [warning.say(context.lang) for warning in scan.warnings],
    }
    reply = Reply("", data, int(bool(scan.problems)))
    if listing is None:
        how = search.BY_MEANING() if scan.by_meaning else search.BY_WORDS()
        title = say(says.NOTHING_TO_MOVE if moving else says.ALL_CLEAN, entries=scan.entries, how=how)
        return replace(reply, title=title, sections=[Section(lines=notes)])
    reply = replace(reply, title=say(says.TITLE, count=listing.total), buttons=_buttons(context, listing))
    reply = reply.followed_by(Section(lines=[size_line(context, size) for size in sizes[:_MOST_SIZES]]))
    return first_that_fits(
        context, (form.followed_by(Section(lines=notes)) for form in _forms(context, reply, listing))
    )


def _forms(context: Context, reply: Reply, listing: Listing) -> Iterator[Reply]:
    """Yield the report ever shorter: a few plain findings in full, and else the best ones in a line each."""
    say, command = context.say, f"cleanup --details {listing.proposal}"
    if listing.total <= _MOST_IN_FULL and all(len(finding.spots) <= 2 for finding in listing.findings.values()):
        yield replace(reply, choices=_choices(context, listing)).followed_by(
            *in_full(context, listing), _how_to_answer(context, listing)
        )
    reply = replace(reply, more=command, buttons=(*reply.buttons, Button(say(says.DETAILS), command)))
    ending = Section(lines=[say(says.HOW_TO_ANSWER_IN_SHORT, id=listing.proposal)])
    if in_chat(context):
        ending = Section(lines=[*_how_to_answer(context, listing).lines, say(answers.HOW_TO_SEE_DETAILS)])
    for most in range(_MOST_IN_SHORT, -1, -1):
        yield replace(reply, choices=_choices(context, listing, most)).followed_by(
            *in_short(context, listing, most), ending
        )


def _details(context: Context, listing: Listing) -> Reply:
    """A terminal gets all the findings, and a chat a page of them."""
    findings, say = list(listing.findings.items()), context.say

    def page(most: int) -> Reply:
        shown = listing._replace(findings=dict(findings[:most]))
        reply = Reply(say(says.STILL_OPEN, count=listing.total), _data(shown), buttons=_buttons(context, listing))
        reply = replace(reply, choices=_choices(context, shown)).followed_by(*in_full(context, shown))
        if rest := findings[most:]:
            command = f"cleanup --details {listing.proposal}.{rest[0][0]}"
            reply = replace(reply, more=command, buttons=(*reply.buttons, Button(say(says.NEXT), command)))
            reply = reply.followed_by(Section(lines=[say(answers.HOW_TO_SEE_MORE, count=len(rest))]))
        return reply.followed_by(_how_to_answer(context, listing))

    if context.place is Place.TERMINAL:
        return page(len(findings))
    pages = map(page, range(_MOST_IN_SHORT, 1, -1))
    return next((reply for reply in pages if fits(context, reply) and len(reply.text) <= _LONGEST_PAGE), page(1))


def _choices(context: Context, listing: Listing, most: int | None = None) -> tuple[Choice, ...]:
    """The findings that are shown, and the whole. A plain no leaves it open, since dismissing is for good."""
    name = listing.proposal
    whole = {
        Act.YES: f"confirm {name}",
        Act.NO: "",
        Act.DISMISS: f"reject {name}",
        Act.ONE_BY_ONE: f"cleanup --step {name}",
    }
    return (*finding_choices(context, listing, most), Choice(UNNUMBERED, "", whole))


def _buttons(context: Context, listing: Listing) -> tuple[Button, ...]:
    commands = {says.CONFIRM_ALL: "confirm", says.ONE_BY_ONE: "cleanup --step", says.DISMISS: "reject"}
    return tuple(Button(context.say(label), f"{command} {listing.proposal}") for label, command in commands.items())


def _how_to_answer(context: Context, listing: Listing) -> Section:
    if in_chat(context):
        number, finding = next(iter(listing.findings.items()), (1, None))
        example = context.say(answers.WAYS[Act.KEEP_A if finding and not finding.goes else Act.YES], number=number)
        return Section(lines=[context.say(answers.CLEANUP, example=example)])
    return Section(lines=[context.say(says.HOW_TO_ANSWER, id=listing.proposal, days=LIFETIME.days)])


def cleaned(context: Context, outcome: Cleaned) -> Reply:
    say, result, lines = context.say, outcome.result, []
    for number, finding in outcome.skipped.items():
        phrase = says.DISMISSED_SINCE if number in outcome.dismissed else says.CHANGED_SINCE
        lines.append(say(phrase, number=number, text=shorten(finding.spots[finding.goes[0]].text, 80)))
    lines += [*context.warnings(outcome.problems), *handover_lines(context, result.checked)]
    if outcome.failed:
        typed = " ".join(map(str, outcome.failed)) if in_chat(context) else outcome.typed
        lines.append(say(says.NOT_CARRIED_OUT, numbers=", ".join(map(str, outcome.failed)), id=typed))
    if outcome.undo:
        lines.append(how_to_undo(context, result.operation))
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
    sections = [Section(say(says.STILL_OPEN, count=listing.total)), *in_full(context, listing)]
    if finding.goes:
        sections.append(
            Section(lines=[say(answers.ONE_FINDING if in_chat(context) else says.HOW_TO_ANSWER_ONE, id=name)])
        )
        buttons = [Button(say(replies.YES), f"confirm {name}"), Button(say(says.DISMISS), f"reject {name}")]
    else:
        buttons = [Button(say(says.KEEP_ONE, letter=letter), f"confirm {name}{letter.lower()}") for letter in "AB"]
        buttons.append(Button(say(says.KEEP_BOTH), f"reject {name}"))
    (choice,) = finding_choices(context, listing)
    tied = tuple(replace(button, number=number) for button in buttons)
    choice = replace(choice, commands={**choice.commands, Act.SKIP: f"cleanup --step {listing.proposal}.{number + 1}"})
    question = replace(choice, number=UNNUMBERED, text=Reply(sections=sections).text)
    return replace(reply, buttons=tied, choices=(choice, question)).followed_by(*sections)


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
