"""`remember`, and the reply when the owner has decided about an item."""

from adapters.chat.reply import Reply, Section
from bot.arguments import Remember
from bot.commands.diary_page import describe
from bot.commands.lists import (
    about_memory,
    in_chat,
)
from bot.commands.results import result_reply
from bot.commands.review import with_questions
from bot.context import Context
from bot.wording import replies, search, workspace
from core.judge.statements import LONGEST_STATEMENT
from core.memory.long_term import AddStatus
from core.remember import LONGEST_DETAIL, Decided, Kept, Noted, Remembered, remember_under, remember_words
from core.store.items import ID_LENGTH
from core.text.strings import one_line
from core.text.words import fingerprint, words
from core.wording import UsageProblem


def remember(context: Context, arguments: Remember) -> Reply:
    say, text = context.say, one_line(arguments.text)
    check_length(context, text, LONGEST_DETAIL if arguments.under else LONGEST_STATEMENT)
    if arguments.subject and not arguments.under:
        raise UsageProblem(workspace.SUBJECT_OF_WHAT())
    agent = context.agent(arguments.agent)
    data = {"id": fingerprint(text)[:ID_LENGTH], "agent": agent.id, "added": False, "path": None}
    if arguments.under:
        file = remember_under(context.world, agent, arguments.text, arguments.under, arguments.subject)
        if file is None:
            return Reply(say(workspace.THERE_ALREADY), data)
        title = say(workspace.WRITTEN_TO, agent=agent.label, path=file.relative)
        return Reply(title, data | {"added": True, "path": str(file.path)})
    match remember_words(context.world, agent, arguments.text):
        case Noted(file, added):
            title = say(search.NOTED_AS_AGENT if added else search.NOTED_BEFORE, path=file.relative)
            return Reply(title, {"agent": agent.id, "added": added, "path": str(file.path)})
        case Remembered(kept, questions):
            file = kept.outcome.file
            data |= {"added": kept.outcome.fate is AddStatus.ADDED, "path": str(file.path) if file else None}
            reply = Reply("", data, sections=[_section(context, kept)], choices=about_memory(kept.outcome.item.id))
            return with_questions(context, reply, questions)


def check_length(context: Context, text: str, most: int = LONGEST_STATEMENT) -> None:
    if len(one_line(text)) > most or not words(text):
        raise UsageProblem(replies.REMEMBER_LENGTH(limit=most, program=context.program))


def decided(context: Context, outcome: Decided) -> Reply:
    parts = [_section(context, kept) for kept in outcome.kept]
    if not outcome.kept:
        parts.append(Section(context.say(replies.DROPPED, text=outcome.item.text)))
    if outcome.archived:
        parts.append(Section(lines=[context.say(replies.ARCHIVED, text=outcome.archived)]))
    return result_reply(context, outcome.result, {"id": outcome.item.id, "left": outcome.result.left}, *parts)


def _section(context: Context, kept: Kept) -> Section:
    say, outcome = context.say, kept.outcome
    title = say(replies.REMEMBERED_BY if outcome.fate is AddStatus.ADDED else replies.KNOWN_BY, agent=kept.agent.label)
    item = describe(outcome.item, context.lang, with_id=not in_chat(context))
    item += say(replies.ALSO_SHARED) if kept.shared else ""
    notes = [say(replies.ARCHIVED, text=old.text) for old in outcome.replaced]
    if outcome.detour and outcome.file:
        notes.append(say(replies.DETOURS[outcome.detour], path=outcome.file.relative))
    if outcome.filed and not in_chat(context):
        notes.append(say(workspace.FILED_IN, path=outcome.filed.relative))
    return Section(title, items=[item], sections=[Section(lines=notes)])
