"""`forget`."""

from adapters.chat.reply import Reply, Section
from bot.arguments import Entry
from bot.commands.lists import answer_by_number
from bot.commands.questions import ask, shown, which_one
from bot.commands.results import result_reply
from bot.context import Context, Place
from bot.wording import replies, search
from core.forget import Forgot, Match, Proposed, forget_entry
from core.store.choices import Act
from core.store.items import ID_LENGTH
from core.store.markdown import without_bullet
from core.text.strings import one_line, shorten
from core.text.words import fingerprint
from core.wording import UsageProblem

_LINES_SHOWN, _LONGEST_LINE = 6, 80


def forget(context: Context, arguments: Entry) -> Reply:
    query, agents = one_line(arguments.id), context.agents(arguments.agent)
    if reply := answer_by_number(context, Act.FORGET, query):
        return reply
    ask_first = context.asks_first or context.place is not Place.TERMINAL
    outcome = forget_entry(context.world, agents, query, context.on_progress, ask_first=ask_first)
    if isinstance(outcome, Forgot):
        return forgot(context, outcome)
    if isinstance(outcome, Proposed):
        return ask(context, Reply(), _question(context, outcome), outcome.proposal)
    if not outcome:
        raise UsageProblem(replies.NO_SUCH_ENTRY(query=shorten(shown(query), 40)))
    return which_one(context, "forget", {fingerprint(match.text): _shown(context, match) for match in outcome})


def forgot(context: Context, outcome: Forgot) -> Reply:
    intent, result, with_agents = outcome
    text = shown(intent.text) or context.say(replies.A_SECRET)
    title = context.say(replies.PARTLY_FORGOT if result.left else replies.FORGOT, text=text)
    notes = [context.say(replies.STILL_WITH_AGENT, agent=item.agent, file=item.saved_in) for item in with_agents]
    data = {"id": intent.fingerprint[:ID_LENGTH], "left": result.left}
    return result_reply(context, result, data, Section(title, notes))


def _question(context: Context, proposed: Proposed) -> Section:
    say, match, places = context.say, proposed.match, []
    names = ", ".join(proposed.agents) or say(replies.SHARED)
    question = say(replies.ASK_FORGET, agents=names, text=_shown(context, match))
    if lines_under := sum(len(held.span) - 1 for held in match.held):
        question += say(replies.WITH_LINES_UNDER, count=lines_under)
    if len(match.by_hand) > 1:
        question += say(replies.IN_ALL_THESE)
        places = [f"{held.file.workspace.name}/{held.file.relative} {held.heading}".strip() for held in match.by_hand]
    title = say(search.ONLY_PROPOSED) if context.caller else ""
    warning = Section(lines=[say(replies.SECRET_IS_GONE_FOR_GOOD)] if match.is_secret else [])
    return Section(title, [question], [shown(line) for line in places or _lines_under(match)], sections=[warning])


def _lines_under(match: Match) -> list[str]:
    """Return the first of the lines that would go with it, so that the owner sees what they agree to."""
    lines = (line for held in match.held if not held.is_secret for line in held.lines[1:])
    texts = dict.fromkeys(filter(None, map(without_bullet, lines)))
    return [shorten(text, _LONGEST_LINE) for text in texts][:_LINES_SHOWN]


def _shown(context: Context, match: Match) -> str:
    if not match.is_secret:
        return shown(match.text)
    text = context.say(replies.A_SECRET)
    if not match.held:
        return text
    return f"{text} {context.say(search.IN_FILE, path=match.held[0].file.relative, line=match.held[0].line)}"
