"""Having the agent edit a guarded file, and saying what came of it."""

import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from adapters.chat.reply import Reply, Section
from adapters.openclaw.cli import ask_agent
from bot.commands.questions import ask, shown
from bot.context import Context
from bot.wording import cleanup as says
from core.memory import handover
from core.memory.handover import Checked
from core.openclaw.trust import read_trust
from core.store.draft import Draft, Edit
from core.store.proposals import Intent
from core.wording import Problem, problems

_LINES_SHOWN = 5


def hand_to_agent(context: Context, edits: Sequence[Edit]) -> None:
    """The edits are of one workspace."""
    if not edits:
        return
    world, workspace = context.world, edits[0].file.workspace
    trust, agents = read_trust(world.installation), world.sharers(workspace)
    if trust.problem:
        raise Problem(trust.problem)
    if not agents:
        raise Problem(problems.NOBODY_TO_HAND_TO(path=edits[0].file.path))
    for edit in edits:
        for record in trust.records.get(workspace, ()):
            if record.relative_path == edit.file.relative and not (
                record.untrusted or record.matches(edit.before or b"")
            ):
                raise Problem(problems.WOULD_BE_DISTRUSTED(path=edit.file.path))
    context.on_progress(0, 1, agents[0].id)
    ask_agent(context.programs, agents[0].id, handover.message(edits))


def offer(context: Context, db: sqlite3.Connection, reply: Reply, intent: Intent) -> Reply:
    """Adds the question whether the agent should do what a guard kept us from."""
    question = ask(context, db, intent, context.say(says.OFFER))
    return replace(reply, data={**reply.data, **question.data}, buttons=question.buttons).followed_by(
        Section(question.text)
    )


def through_agent(context: Context, db: sqlite3.Connection, plan: Callable[[Draft], object]) -> list[Checked]:
    """Hands over the part of a plan that touches guarded files."""
    rehearsal, guard = Draft(db, lambda path: False), context.world.guard
    plan(rehearsal)
    wanted = [edit for edit in rehearsal.edits if edit.changes_file and edit.file.is_guarded(guard)]
    for _, own in groupby(sorted(wanted, key=lambda edit: edit.file.workspace), lambda edit: edit.file.workspace):
        hand_to_agent(context, list(own))
    return [handover.check(edit) for edit in wanted]


def differences(context: Context, checked: Sequence[Checked]) -> list[str]:
    trust, lines = read_trust(context.world.installation), []
    for one in checked:
        file = one.wanted.file
        if one.actual == one.wanted.before:
            lines.append(f"⚠️ {context.say(says.NOT_EDITED, path=file.path)}")
            continue
        lost, foreign = one.lost, one.foreign
        unfinished = [line for line in (*one.surplus, *one.missing) if line not in lost and line not in foreign]
        for phrase, own in (says.UNFINISHED, unfinished), (says.LOST, lost), (says.FOREIGN, foreign):
            if own:
                lines += [
                    f"⚠️ {context.say(phrase, path=file.path, count=len(own))}",
                    *("  ***" if line in one.secret_lines else f"  {shown(line)}" for line in own[:_LINES_SHOWN]),
                ]
        if trust.distrusts(file.workspace, file.relative):
            lines.append(f"⚠️ {context.say(says.DISTRUSTED, path=file.path)}")
        elif one.is_exact:
            lines.append(
                context.say(says.VERIFIED, path=file.path)
                if one.is_in_order
                else f"⚠️ {context.say(says.MISPLACED, path=file.path)}"
            )
    return lines
