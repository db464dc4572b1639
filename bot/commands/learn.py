"""`learn`."""

import unicodedata
from collections.abc import Callable

from adapters.chat.reply import Reply
from bot import arguments as takes
from bot.commands.questions import shown
from bot.commands.review import with_questions
from bot.context import Context
from bot.wording import learning as says
from bot.wording import replies, workspace
from core.learning import learnings, promotion
from core.learning.daily import promotion_of
from core.learning.forms import Form
from core.learning.learnings import Book, Learning, Revision
from core.memory.subjects import subject_of
from core.openclaw.installation import Agent
from core.store import questions
from core.store.database import open_state, transaction
from core.store.draft import Draft
from core.store.markdown import as_lines, as_text
from core.text.secrets import refuse_secrets
from core.text.strings import fingerprint, one_line, shorten
from core.wording import Problem, UsageProblem, learning

_SHOWN = 15  # for each agent
_KINDS = {
    "correction": (Book.LRN, "correction", "behavior", learning.GO_BY_THIS),
    "practice": (Book.LRN, "best_practice", "workflow", learning.GO_BY_THIS),
    "error": (Book.ERR, "", "tool", learning.NO_FIX_YET),
    "feature": (Book.FEAT, "", "workflow", learning.NO_PLAN_YET),
}


def learn_list(context: Context, arguments: takes.Listing) -> Reply:
    """What is pending comes first, and then the latest."""

    def plan(draft: Draft) -> Reply:
        blocks, rows, others = [], [], []
        for agent in context.by_workspace(arguments.agent):
            held, loose = (
                learnings.learnings_of(draft, agent.workspace),
                list(learnings.loose_notes(draft, agent.workspace)),
            )
            rows += [_data(agent, one) for one in held]
            others += [
                {"agent": agent.id, "text": shown(text), "path": str(file.path), "line": line}
                for file, line, text in loose
            ]
            ordered = sorted(held, key=lambda one: (one.is_pending, one.id.partition("-")[2]), reverse=True)
            lines = [
                *(_line(context, one) for one in ordered),
                *(f"- {shorten(shown(text), 100)}" for *_, text in loose[::-1]),
            ]
            if not arguments.all and len(lines) > _SHOWN:
                lines[_SHOWN:] = [context.say(says.THE_REST, count=len(lines) - _SHOWN)]
            blocks += ["\n".join([context.say(replies.AGENT, agent=agent.label), *lines])] * bool(lines)
        return Reply("\n\n".join(blocks) or context.say(says.NO_LEARNINGS), {"learnings": rows, "others": others})

    return context.world.look(plan)


def add(context: Context, arguments: takes.NewLearning) -> Reply:
    world, agent, text = context.world, context.agent(arguments.agent), one_line(arguments.text)
    refuse_secrets(text, arguments.action)
    book, title, area, no_action = _KINDS[arguments.kind]
    (summary,), (action,) = as_lines(text), as_lines(one_line(arguments.action or "")) or [context.say(no_action)]
    details = context.say(says.BY_THE_AGENT if context.caller else says.BY_THE_OWNER, agent=agent.id)
    form = Form(
        book, title or subject_of(text), world.local_now, summary, details, action, area, arguments.priority, text
    )
    form.metadata = {"Source": "conversation" if context.caller else "user_feedback"}

    def plan(draft: Draft) -> tuple[str, bool]:
        for held in learnings.learnings_of(draft, agent.workspace, [book]):
            if fingerprint(held.summary) == fingerprint(text):
                return held.id, False
        name = learnings.next_id(draft, agent.workspace, book, world.today)
        learnings.add_learning(draft, agent.workspace, book, [form.lines(name)])
        return name, True

    name, added = context.world.change("learn", agent, plan, text, arguments.action or "")
    return Reply(
        f"{context.say(workspace.ADDED if added else workspace.THERE_ALREADY)} {name}", {"id": name, "added": added}
    )


def resolve(context: Context, arguments: takes.Resolve) -> Reply:
    agent, name = _holder(context, arguments)
    refuse_secrets(arguments.notes, arguments.commit)

    def plan(draft: Draft) -> Learning:
        revision = Revision(named(draft, agent, name))
        if revision.learning.is_promoted:
            raise Problem(learning.PROMOTED_ALREADY(id=name))
        if revision.learning.status not in ("resolved", "implemented") or arguments.notes:
            revision.resolve(context.world.local_now, as_text(arguments.notes), as_text(arguments.commit or ""))
        learnings.revise(draft, [revision])
        return named(draft, agent, name)

    entry = context.world.change("learn", agent, plan)
    return Reply(_line(context, entry), {"learnings": [_data(agent, entry)]})


def promote(context: Context, arguments: takes.Promote) -> Reply:
    wanted = f"{arguments.to.upper().removesuffix('.MD')}.md" if arguments.to else None
    return _proposed(context, arguments, lambda entry: wanted or promotion.target_of(entry, entry.file.workspace))


def skill(context: Context, arguments: takes.Skill) -> Reply:
    return _proposed(context, arguments, lambda entry: promotion.skill_path(entry, arguments.name))


def named(draft: Draft, agent: Agent, name: str) -> Learning:
    for entry in learnings.learnings_of(draft, agent.workspace):
        if entry.id == name:
            return entry
    raise Problem(says.NO_SUCH_LEARNING(id=name))


def _proposed(context: Context, arguments: takes.OneLearning, place_of: Callable[[Learning], str]) -> Reply:
    world, (agent, name) = context.world, _holder(context, arguments)
    with open_state(world.home, writing=True) as db:
        entry = named(draft := Draft(db, world.guard), agent, name)
        asked = promotion_of(
            draft, world.shelf(agent.workspace), agent.id, entry, place_of(entry), world.today, asked=True
        )
        with transaction(db):
            questions.ask_now(db, asked, context.now)
    return with_questions(context, Reply("", {"proposal": asked.id}), [asked])


def _holder(context: Context, arguments: takes.OneLearning) -> tuple[Agent, str]:
    """Each workspace numbers its own, so one id can stand in several."""
    name, agents = (
        unicodedata.normalize("NFKC", arguments.id).upper().strip("[]#"),
        context.by_workspace(arguments.agent),
    )
    found = context.world.look(
        lambda draft: [
            one for one in agents if any(held.id == name for held in learnings.learnings_of(draft, one.workspace))
        ],
    )
    if len(found) > 1:
        raise UsageProblem(says.WHOSE(id=name, agents=", ".join(one.id for one in found)))
    if not found:
        raise UsageProblem(says.NO_SUCH_LEARNING(id=name[:40]))
    return found[0], name


def _line(context: Context, entry: Learning) -> str:
    status = (
        context.say(says.LEARNING_STATUSES[entry.status])
        if entry.status in says.LEARNING_STATUSES
        else shorten(entry.status, 20)
    )
    times = f" ×{count}" if (count := entry.field("recurrence-count")) not in ("", "1") else ""
    return f"- {shorten(shown(entry.summary), 100)}{times}\n  {entry.id} · {status}"


def _data(agent: Agent, entry: Learning) -> dict[str, object]:
    count = entry.field("recurrence-count")
    return {
        "id": entry.id,
        "agent": agent.id,
        "status": entry.status,
        "priority": entry.field("priority") or None,
        "summary": shown(entry.summary),
        "fix": shown(promotion.advice_of(entry)) or None,
        "count": int(count) if count.isdecimal() else 1,
        "see_also": entry.links,
        "path": str(entry.file.path),
        "line": entry.start + 1,
    }
