"""Plain words that would change something. Each shows what it matched and asks first."""

from collections.abc import Mapping
from dataclasses import replace

from adapters.chat.reply import Button, Reply, Section
from bot.chat.answers import act_on_last
from bot.commands.now import ToDo, to_dos_of
from bot.commands.questions import shown
from bot.context import Context
from bot.dispatch import dispatch
from bot.wording import plain_words as says
from bot.wording import replies
from bot.wording.answers import YES_OR_NO
from bot.words.reader import Reading
from core.judge.statements import LONGEST_STATEMENT
from core.memories import Candidate, closest_memories
from core.memory.lookup import closest_to
from core.nightly.todo import open_items
from core.store.choices import UNNUMBERED, Act, Choice, yes_or_no
from core.text.secrets import refuse_bare_password, refuse_secrets
from core.text.strings import one_line, shorten
from core.text.substitution import substituted

_LONGEST_BUTTON = 100  # Discord's limit
_CHOICES_SHOWN, _LONGEST_CHOICE = 6, 120


def change(context: Context, reading: Reading) -> Reply:
    """Answer a wish to forget, edit or share a memory."""
    query = f"{reading.text} {reading.old}".strip()
    if not query:
        return act_on_last(context, Act(str(reading.command)), reading.new) or Reply(context.say(says.NAME_IT))
    agents = [agent for agent in context.agents(None) if agent.id in reading.agents] or context.agents(None)
    matches = closest_memories(context.world, agents, query, context.on_progress)
    if not matches:
        return _no_memory(context, reading, query)
    if reading.command == "edit":
        return _edit(context, reading, matches)
    if len(matches) > 1:
        return _which(context, reading, {f"{reading.command} {match.id}": match.text for match in matches})
    if reading.command == "forget":
        return dispatch(["forget", matches[0].id], context)
    return offer(context, context.say(says.ASK_SHARE, text=shown(matches[0].text)), f"share {matches[0].id}")


def done(context: Context, reading: Reading) -> Reply:
    world, query = context.world, reading.text.lstrip("#")
    tasks = open_items(world, context.agents(None), world.today, context.on_progress).items
    items = [ToDo(task.id, task.text, f"done {task.id}") for task in tasks] + to_dos_of(context, context.agents(None))
    if query:
        items = [item for item in items if item.id == query] or closest_to(query, items)
    if not items:
        return (
            Reply(context.say(says.NO_TASK, words=shorten(shown(query), 40))) if query else dispatch(["todo"], context)
        )
    if len(items) > 1:
        return _which(context, reading, {item.done: item.text for item in items})
    return offer(context, context.say(says.ASK_DONE, text=items[0].text), items[0].done)


def offer(context: Context, question: str, *commands: str) -> Reply:
    """Ask a question whose yes runs the commands."""
    for line in commands:
        refuse_secrets(line)
    command = "\n".join(map(one_line, commands))
    both = Button(context.say(replies.YES), command), Button(context.say(replies.NO), f"reject {UNNUMBERED}")
    buttons = both if len(commands) == 1 and len(command) <= _LONGEST_BUTTON else ()
    choice = yes_or_no(command)
    return Reply(question, buttons=buttons, sections=[Section(context.say(YES_OR_NO))], choices=(choice,))


def _no_memory(context: Context, reading: Reading, query: str) -> Reply:
    if reading.command == "forget":  # it also looks among rules, archives and lines with a secret
        reply = dispatch(["forget", "--", query], context)
        if reply.buttons:
            return reply
    return Reply(context.say(says.NO_MEMORY, words=shorten(shown(query), 40)))


def _edit(context: Context, reading: Reading, matches: list[Candidate]) -> Reply:
    wordings = [(match, substituted(match.text, reading.old, reading.new, reading.text)) for match in matches]
    edits = [(match, text) for match, text in wordings if reading.new and text and len(text) <= LONGEST_STATEMENT]
    if not edits:
        return Reply(context.say(says.INTO_WHAT, text=shown(matches[0].text)))
    for match, text in edits:
        refuse_secrets(text)
        refuse_bare_password(reading.new, about=match.text)
    if len(edits) > 1:
        return _which(
            context, reading, {f"edit {match.id} -- {text}": f"{match.text} → {text}" for match, text in edits}
        )
    match, text = edits[0]
    if match.is_kept:
        return dispatch(["edit", "--", match.id, text], replace(context, asks_first=True))
    question = context.say(says.ASK_EDIT, old=shown(match.text), new=shown(text))
    return offer(context, question, f"edit {match.id} -- {text}")


def _which(context: Context, reading: Reading, choices: Mapping[str, str]) -> Reply:
    """List what may be meant. `choices` gives each one's command with its text."""
    listed = tuple(
        Choice(number, shorten(shown(text), _LONGEST_CHOICE), {Act.PICK: command})
        for number, (command, text) in enumerate(list(choices.items())[:_CHOICES_SHOWN], 1)
    )
    question = Section(context.say(says.WHICH[str(reading.command)]), items=[one.text for one in listed], numbered=True)
    how = context.say(says.PICK if len(listed) == len(choices) else says.PICK_OR_NARROW, count=len(choices))
    return Reply(sections=[question, Section(how)], choices=listed)
