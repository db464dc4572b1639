"""Plain words to keep: for the default agent, for those that are named, or for all of them."""

from adapters.chat.reply import Reply, Section
from bot.chat.answers import act_on_last
from bot.chat.carry_out import Step, carry_out
from bot.chat.pending import last_shown
from bot.commands.remember import check_length
from bot.context import Context
from bot.dispatch import dispatch
from bot.wording import plain_words as says
from bot.words.changes import offer
from bot.words.clauses import EVERYONE
from bot.words.reader import Reading
from core.judge.statements import LONGEST_STATEMENT
from core.memories import all_memories
from core.store.choices import UNNUMBERED, Act, Choice
from core.store.items import ID_LENGTH
from core.text.secrets import likely_values, refuse_secrets
from core.text.strings import one_line
from core.text.words import fingerprint


def remember(context: Context, reading: Reading) -> Reply:
    agents = reading.agents
    text = reading.text or (_just_shown(context) if agents else "")
    if not text:
        said_before = None if reading.is_guess else act_on_last(context, Act.PICK)
        return _with_way_back(context, said_before) if said_before else Reply(context.say(says.REMEMBER_WHAT))
    if not reading.is_guess and len(agents) < 2 and EVERYONE not in agents:
        flags = ["--agent", *agents] if agents else []
        return _with_way_back(context, dispatch(["remember", *flags, "--", text], context))
    check_length(context, text)
    refuse_secrets(text)
    commands = [f"remember --agent {agent} -- {text}" for agent in agents if agent != EVERYONE]
    commands = commands or [f"remember -- {text}"]
    if EVERYONE in agents:
        commands.append(f"share {fingerprint(text)[:ID_LENGTH]}")
    reply = offer(context, _question(context, reading), *commands)
    return reply if reading.is_guess else carry_out(context, [Step(reply.choices[0], Act.YES)])


def not_saved(context: Context, statement: str) -> Reply:
    """Say that a statement was not kept. Until the next message, "remember that" keeps it."""
    if len(statement) > LONGEST_STATEMENT or likely_values(statement):
        return Reply(context.say(says.NOT_SAVED))
    choice = Choice(UNNUMBERED, "", {Act.PICK: f"remember -- {one_line(statement)}"})
    return Reply(context.say(says.NOT_SAVED_YET), choices=(choice,))


def _just_shown(context: Context) -> str:
    """Return the one memory that the last reply was about, if there is one."""
    about = last_shown(context).question if context.chat else None
    name = about.commands.get(Act.SHARE, "").removeprefix("share ") if about else ""
    memories = all_memories(context.world, context.agents(None)).memories if name else []
    return next((memory.wording for memory in memories if memory.id == name), "")


def _question(context: Context, reading: Reading) -> str:
    if EVERYONE in reading.agents:
        return context.say(says.ASK_SHARE, text=reading.text)
    if len(context.agents(None)) == 1:
        return context.say(says.ASK_REMEMBER, text=reading.text)
    names = [context.agent(agent).label for agent in reading.agents or [None]]
    return context.say(says.ASK_REMEMBER_BY, agents=", ".join(names), text=reading.text)


def _with_way_back(context: Context, reply: Reply) -> Reply:
    return reply.followed_by(Section(context.say(says.TAKE_BACK))) if reply.data.get("added") else reply
