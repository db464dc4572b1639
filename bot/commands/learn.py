"""`learn`."""

from adapters.chat.reply import Item, Reply, Section
from bot.arguments import Listing, NewLearning, Promote, Resolve, Skill
from bot.commands.questions import shown
from bot.commands.review import with_questions
from bot.context import Context
from bot.wording import learning as says
from bot.wording import replies, workspace
from core.learning import learn_commands
from core.learning.learnings import Learning
from core.openclaw.installation import Agent
from core.text.strings import shorten

_SHOWN = 15  # for each agent


def learn_list(context: Context, arguments: Listing) -> Reply:
    """What is pending comes first, and then the latest."""
    sections, rows, others = [], [], []
    for held in learn_commands.list_learnings(context.world, context.by_workspace(arguments.agent)):
        rows += [_data(held.agent, entry) for entry in held.learnings]
        for file, line, text in held.loose_notes:
            others.append({"agent": held.agent.id, "text": shown(text), "path": str(file.path), "line": line})
        ordered = sorted(held.learnings, key=lambda entry: (entry.is_pending, entry.id.partition("-")[2]), reverse=True)
        items = [_item(context, entry) for entry in ordered]
        items += (Item(shorten(shown(text), 100)) for _, _, text in reversed(held.loose_notes))
        rest = []
        if not arguments.all and len(items) > _SHOWN:
            items, rest = items[:_SHOWN], [Section(context.say(says.THE_REST, count=len(items) - _SHOWN))]
        if items:
            sections.append(Section(context.say(replies.AGENT, agent=held.agent.label), items=items, sections=rest))
    title = "" if sections else context.say(says.NO_LEARNINGS)
    return Reply(title, {"learnings": rows, "others": others}, sections=sections)


def add(context: Context, arguments: NewLearning) -> Reply:
    agent, action = context.agent(arguments.agent), arguments.action or ""
    name, added = learn_commands.add(context.world, agent, arguments.kind, arguments.text, action, arguments.priority)
    outcome = context.say(workspace.ADDED if added else workspace.THERE_ALREADY)
    return Reply(f"{outcome} {name}", {"id": name, "added": added})


def resolve(context: Context, arguments: Resolve) -> Reply:
    agents = context.by_workspace(arguments.agent)
    agent, entry = learn_commands.resolve(context.world, agents, arguments.id, arguments.notes, arguments.commit or "")
    return Reply("", {"learnings": [_data(agent, entry)]}, sections=[Section(items=[_item(context, entry)])])


def promote(context: Context, arguments: Promote) -> Reply:
    asked = learn_commands.promote(context.world, context.by_workspace(arguments.agent), arguments.id, arguments.to)
    return with_questions(context, Reply("", {"proposal": asked.id}), [asked])


def skill(context: Context, arguments: Skill) -> Reply:
    asked = learn_commands.skill(context.world, context.by_workspace(arguments.agent), arguments.id, arguments.name)
    return with_questions(context, Reply("", {"proposal": asked.id}), [asked])


def _item(context: Context, entry: Learning) -> Item:
    phrase = says.LEARNING_STATUSES.get(entry.status)
    status = context.say(phrase) if phrase else shorten(entry.status, 20)
    times = f" ×{count}" if (count := entry.field("recurrence-count")) not in ("", "1") else ""
    return Item(shorten(shown(entry.summary), 100) + times, [f"{entry.id} · {status}"])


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
