"""`edit`."""

import re
from dataclasses import replace

from adapters.chat.reply import Reply, Section
from bot.arguments import Edit
from bot.commands.lists import (
    about_memory,
    answer_by_number,
)
from bot.commands.memories import no_single_match
from bot.commands.questions import ask, first_few, shown
from bot.commands.results import result_reply
from bot.context import Context
from bot.wording import memories as says
from core.edit import Edited, edit_memory
from core.judge.statements import LONGEST_STATEMENT
from core.memories import find_memory, find_saved
from core.store.choices import Act
from core.store.items import ID_LENGTH
from core.text.secrets import refuse_secrets
from core.text.strings import one_line
from core.text.substitution import corrected
from core.text.words import fingerprint, words
from core.wording import UsageProblem

_PLACES_SHOWN = 8
_JOINED = re.compile(rf"(#?[0-9a-f]{{{ID_LENGTH}}})(?:[:：，,]|(?=[^\x00-\x7f]))(.+)")  # Chinese needs no space


def edit(context: Context, arguments: Edit) -> Reply:
    query, text = one_line(arguments.id), one_line(arguments.text)
    if joined := _JOINED.fullmatch(f"{query} {text}".strip()):
        query, text = joined[1], joined[2].strip()
    if len(text) > LONGEST_STATEMENT or not words(text):
        raise UsageProblem(says.EDIT_LENGTH(limit=LONGEST_STATEMENT, program=context.program))
    refuse_secrets(text)
    if reply := answer_by_number(context, Act.EDIT, query, text):
        return reply
    agents = context.agents(arguments.agent)
    matches = find_memory(context.world, agents, query, context.on_progress)
    if not matches and (item := find_saved(context.world, agents, query)):
        raise UsageProblem(says.TELL_THE_AGENT(agent=item.agent, file=item.saved_in))
    if len(matches) != 1:
        return no_single_match(context, "edit", query, matches, text)
    memory = matches[0][0]
    if context.asks_first and not (text := corrected(memory.wording, text)):
        return Reply(context.say(says.WHOLE_SENTENCE, text=shown(memory.wording)), choices=about_memory(memory.id))
    outcome = edit_memory(context.world, matches[0], text, ask_first=context.asks_first)
    if isinstance(outcome, Edited):
        return edited(context, outcome)
    if len(outcome.places) < 2:
        question = Section(context.say(says.ASK_EDIT_ONE, old=shown(outcome.intent.old), text=text))
        return ask(context, Reply(), question, outcome.proposal)
    title = context.say(says.ASK_EDIT, old=shown(outcome.intent.old), text=text, count=len(outcome.places))
    places = [" › ".join([place.agent, place.entry.file.relative, *place.headings]) for place in outcome.places]
    return ask(context, Reply(), first_few(context, title, places, _PLACES_SHOWN), outcome.proposal)


def edited(context: Context, outcome: Edited) -> Reply:
    say, (intent, result) = context.say, outcome
    name = fingerprint(intent.text)[:ID_LENGTH]
    if result.files or result.failed:
        title = say(says.PARTLY_EDITED if result.failed else says.EDITED, text=intent.text)
        title += "" if context.by_number or result.failed else f" #{name}"
        section = Section(title, [say(says.WAS, text=shown(intent.old))])
    else:
        section = Section(say(says.UNCHANGED, text=intent.text))
    rows = [{"id": name, "agent": agent, "text": intent.text} for agent in intent.agents or ["shared"]]
    reply = result_reply(context, result, {"id": name, "memories": rows, "left": result.left}, section)
    return replace(reply, choices=reply.choices or about_memory(name))
