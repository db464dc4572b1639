"""`why`: where an item came from, and how it was judged."""

from msgspec import structs

from adapters.chat.reply import Reply, Section
from bot.arguments import Entry
from bot.commands.lists import (
    about_memory,
    answer_by_number,
    in_chat,
)
from bot.commands.questions import shown, which_one
from bot.commands.run import item_data
from bot.context import Context
from bot.wording import replies
from bot.wording import why as says
from core.diary.summary import short_session
from core.store.choices import Act
from core.store.items import ASK_AT, ID_LENGTH, KEEP_AT, Item
from core.text.strings import one_line, shorten
from core.why import doubts_about, find_origin, grounds_for
from core.wording import UsageProblem, files


def why(context: Context, arguments: Entry) -> Reply:
    say, query = context.say, one_line(arguments.id)
    if reply := answer_by_number(context, Act.WHY, query):
        return reply
    items, entries = find_origin(context.world, context.agents(arguments.agent), query, context.on_progress)
    if items:
        texts = {item.fingerprint: shown(item.text) for item in items}
    else:
        texts = {
            entry.fingerprint: say(replies.A_SECRET) if entry.is_secret else shown(entry.text) for entry in entries
        }
    if not texts:
        raise UsageProblem(says.NO_SUCH_ITEM(query=shorten(shown(query), 40)))
    if len(texts) > 1:
        return which_one(context, "why", texts)
    places = [
        say(says.STANDS_IN, path=f"{entry.file.workspace.name}/{entry.file.relative}", line=entry.line)
        for entry in entries
    ]
    if entries and in_chat(context):
        places = [say(says.IN_MEMORY)]
    data: dict[str, object] = {"entries": [{"path": str(entry.file.path), "line": entry.line} for entry in entries]}
    about = about_memory(next(iter(texts))[:ID_LENGTH])
    if not items:
        title = say(files.ASKED, text=texts[entries[0].fingerprint])
        return Reply("", data, sections=[Section(title, [say(says.BY_HAND), *places])], choices=about)
    item = items[0]
    title = say(files.SAID, kind=files.KINDS[item.kind](), text=item.text) + (
        "" if context.by_number else f" #{item.id}"
    )
    origin = Section(title, [_source(context, item), *(places or [say(says.NOT_IN_MEMORY)])])
    data |= item_data(item) | {"agent": item.agent, "sender": item.sender}
    data["quote"] = data.pop("text")
    return Reply("", data, sections=[origin, _grounds(context, item)], choices=about)


def _source(context: Context, item: Item) -> str:
    if "recovered" in item.evidence:
        source = says.LEARNT
    elif item.is_restated:
        source = says.RESTATED
    elif item.is_quoted:
        source = says.QUOTED
    elif item.original:
        source = says.REWORDED
    elif item.pointer:
        source = says.POINTED if item.session else says.FROM_INBOX
    else:
        source = says.SAID if item.session else says.DICTATED
    owner = says.OWNER_WITH_ID(id=item.sender) if item.sender and not in_chat(context) else says.OWNER()
    session = short_session(item.session) if in_chat(context) else item.session
    time = f"{item.time.astimezone(context.world.zone):%Y-%m-%d %H:%M}"
    label = next((agent.label for agent in context.world.installation.agents if agent.id == item.agent), item.agent)
    return context.say(
        source, owner=owner, time=time, agent=label, pointer=item.original or item.pointer, session=session
    )


def _grounds(context: Context, item: Item) -> Section:
    say, comma = context.say, context.say(files.COMMA)
    if "dictated" in item.evidence:
        return Section(lines=[say(says.NOT_JUDGED)])
    if in_chat(context):
        return _grounds_in_words(context, item)
    title = say(says.SCORE, score=item.score, verdict=says.VERDICTS[item.verdict](), keep=KEEP_AT, ask=ASK_AT)
    dimensions = []
    for place, (dimension, score) in enumerate(zip(says.DIMENSIONS, structs.astuple(item.scores), strict=True)):
        grounds = comma.join(say(says.NAMES[name]) for name in grounds_for(item, place)) or say(says.LITTLE)
        dimensions.append(say(says.DIMENSION, name=dimension(), score=score, grounds=grounds))
    doubts = comma.join(say(says.NAMES[name]) for name in doubts_about(item))
    lowered = Section(lines=[say(says.LOWERED, doubts=doubts)] if doubts else [])
    return Section(title, items=dimensions, sections=[lowered])


def _grounds_in_words(context: Context, item: Item) -> Section:
    say, comma = context.say, context.say(files.COMMA)
    signs = dict.fromkeys(name for place in range(len(says.DIMENSIONS)) for name in grounds_for(item, place))
    lines = []
    for phrase, names in (says.SPEAKS_FOR, list(signs)), (says.SPEAKS_AGAINST, list(doubts_about(item))):
        if names:
            lines.append(say(phrase, signs=comma.join(say(says.NAMES[name]) for name in names)))
    return Section(lines=lines)
