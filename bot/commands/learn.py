"""`learn`."""

from dataclasses import replace

from adapters.chat.reply import Item, Reply, Section
from bot.arguments import Listing, NewLearning, OneLearning, Promote, Resolve, Skill
from bot.commands import last_list
from bot.commands.questions import shown
from bot.commands.review import with_questions
from bot.context import Context
from bot.wording import learning as says
from bot.wording import replies, workspace
from core.learning import learn_commands
from core.learning.learnings import Learning
from core.openclaw.installation import Agent
from core.store.choices import Act
from core.text.strings import shorten

_SHOWN = 15  # for each agent


def learn_list(context: Context, arguments: Listing) -> Reply:
    """What is pending comes first, and then the latest."""
    sections, rows, others = [], [], []
    on_file = learn_commands.list_learnings(context.world, context.by_workspace(arguments.agent))
    for held in on_file:
        rows += [_data(held.agent, entry) for entry in held.learnings]
        for file, line, text in held.loose_notes:
            others.append({"agent": held.agent.id, "text": shown(text), "path": str(file.path), "line": line})
        ordered = sorted(held.learnings, key=_rank, reverse=True)
        items = [_item(context, entry) for entry in ordered]
        items += (Item(shorten(shown(text), 100)) for _, _, text in reversed(held.loose_notes))
        rest = []
        if not arguments.all and len(items) > _SHOWN:
            items, rest = items[:_SHOWN], [Section(context.say(says.THE_REST, count=len(items) - _SHOWN))]
        if items:
            sections.append(Section(context.say(replies.AGENT, agent=held.agent.label), items=items, sections=rest))
    if rows and context.by_number:
        return replace(_numbered(context, arguments, on_file), data={"learnings": rows, "others": others})
    title = "" if sections else context.say(says.NO_LEARNINGS)
    more = "learn list --all" if any(section.sections for section in sections) else ""
    return Reply(title, {"learnings": rows, "others": others}, sections=sections, more=more)


def _numbered(context: Context, arguments: Listing, on_file: list[learn_commands.OnFile]) -> Reply:
    """Notes that an agent wrote in a form of its own take no answer, and come only with `more`."""
    entries = [(held.agent, entry) for held in on_file for entry in held.learnings]
    several, rows = len({agent for agent, _ in entries}) > 1, []
    for agent, entry in sorted(entries, key=lambda pair: _rank(pair[1]), reverse=True):
        rows.append(last_list.Row(_item(context, entry, agent.label if several else ""), agent.id, entry.id))
    notes = [shorten(shown(text), 100) for held in on_file for _, _, text in reversed(held.loose_notes)]
    more = f"learn list --all --agent {arguments.agent}" if arguments.agent else "learn list --all"
    reply = last_list.page(
        context, rows, {Act.DONE: "learn resolve"}, says.SETTLE_BY_NUMBER, "" if arguments.all else more
    )
    if arguments.all:
        return reply.followed_by(Section(items=notes))
    if notes and not reply.more:
        return replace(reply.followed_by(Section(context.say(says.THE_REST, count=len(notes)))), more=more)
    return reply


def _rank(entry: Learning) -> tuple[bool, str]:
    return entry.is_pending, entry.id.partition("-")[2]


def add(context: Context, arguments: NewLearning) -> Reply:
    agent, action = context.agent(arguments.agent), arguments.action or ""
    name, added = learn_commands.add(context.world, agent, arguments.kind, arguments.text, action, arguments.priority)
    outcome = context.say(workspace.ADDED if added else workspace.THERE_ALREADY)
    return Reply(outcome if context.by_number else f"{outcome} {name}", {"id": name, "added": added})


def resolve(context: Context, arguments: Resolve) -> Reply:
    agents, name = _named(context, arguments)
    agent, entry = learn_commands.resolve(context.world, agents, name, arguments.notes, arguments.commit or "")
    return Reply("", {"learnings": [_data(agent, entry)]}, sections=[Section(items=[_item(context, entry)])])


def promote(context: Context, arguments: Promote) -> Reply:
    asked = learn_commands.promote(context.world, *_named(context, arguments), arguments.to)
    return with_questions(context, Reply("", {"proposal": asked.id}), [asked])


def skill(context: Context, arguments: Skill) -> Reply:
    asked = learn_commands.skill(context.world, *_named(context, arguments), arguments.name)
    return with_questions(context, Reply("", {"proposal": asked.id}), [asked])


def _named(context: Context, arguments: OneLearning) -> tuple[list[Agent], str]:
    agent, name = last_list.named(context, "learn", arguments.agent, arguments.id)
    return context.by_workspace(agent), name


def _item(context: Context, entry: Learning, agent: str = "") -> Item:
    phrase = says.LEARNING_STATUSES.get(entry.status)
    status = context.say(phrase) if phrase else shorten(entry.status, 20)
    times = f" ×{count}" if (count := entry.field("recurrence-count")) not in ("", "1") else ""
    notes = [status, agent] if context.by_number else [entry.id, status]
    return Item(shorten(shown(entry.summary), 100) + times, [" · ".join(filter(None, notes))])


def _data(agent: Agent, entry: Learning) -> dict[str, object]:
    return {
        "id": entry.id,
        "agent": agent.id,
        "status": entry.status,
        "priority": entry.field("priority") or None,
        "summary": shown(entry.summary),
        "fix": shown(entry.advice) or None,
        "count": entry.count,
        "see_also": entry.links,
        "path": str(entry.file.path),
        "line": entry.start + 1,
    }
