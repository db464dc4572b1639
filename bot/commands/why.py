"""`why`: where an item came from, and how it was judged."""

from collections.abc import Sequence

from msgspec import structs

from adapters.chat.reply import Reply
from bot.arguments import Entry
from bot.commands.questions import shown, which_one
from bot.commands.review import recent
from bot.commands.run import item_data
from bot.context import Context
from bot.wording import replies
from bot.wording import why as says
from core.judge.cues import CUES, DOUBTS
from core.judge.history import sayings
from core.memory.category_entries import DETAIL_SHELF
from core.memory.entries import Held, entries_in, lasting_files
from core.memory.long_term import SHELF, stored_item
from core.memory.lookup import has_words_of, named_by
from core.store import questions
from core.store.database import open_state
from core.store.draft import Draft
from core.store.items import ASK_AT, KEEP_AT, Item
from core.store.ledger import Standing
from core.store.proposals import Keep
from core.store.questions import DAY_MARK
from core.text.days import is_day, parse_day
from core.text.strings import one_line, shorten
from core.wording import UsageProblem, files

_TELLING = 0.2  # the weight from which a cue is named under a dimension


def why(context: Context, arguments: Entry) -> Reply:
    world, query, agents = context.world, one_line(arguments.id), context.agents(arguments.agent)
    name, _, day = query.partition(DAY_MARK)
    query, on = (name, parse_day(day, world.today)) if day.isdecimal() and is_day(day) else (query, None)
    with open_state(world.home, writing=False) as db:
        draft = Draft(db, world.guard)
        places = list(dict.fromkeys([*(agent.workspace for agent in agents), world.shared_workspace]))
        held = [entry for place in places for entry in entries_in(draft, lasting_files(world.shelf(place)))]
        annotated = {entry.fingerprint for entry in held if has_words_of(query, entry.whole)}
        if len(annotated) == 1 and not named_by(query, held):  # by words that the owner added to the line
            query = annotated.pop()
        records = (
            one for place in places for shelf in (SHELF, DETAIL_SHELF) for one in draft.records(place, shelf).values()
        )
        known = [stored_item(record) for record in records if record.standing is Standing.WRITTEN] + sayings(db)
        asked = _items(questions.open_questions(db, context.now), query)
    found = asked or named_by(query, [item for item in known if item.agent in {agent.id for agent in agents}])
    if not found:
        report = recent(context, on, arguments.agent)
        found = _items(report.questions, query) or named_by(
            query, [item for one in report.agents for item in one.items]
        )
    texts = {item.fingerprint: shown(item.text) for item in found} or {
        entry.fingerprint: context.say(replies.A_SECRET) if entry.is_secret else shown(entry.text)
        for entry in named_by(query, held)
    }
    if not texts:
        raise UsageProblem(says.NO_SUCH_ITEM(query=shorten(shown(query), 40)))
    if len(texts) > 1:
        return which_one(context, "why", texts)

    copies = [entry for entry in held if entry.fingerprint in texts]
    places_data = {"entries": [{"path": str(entry.file.path), "line": entry.line} for entry in copies]}
    if not found:
        lines = [
            context.say(files.ASKED, text=texts[copies[0].fingerprint]),
            context.say(says.BY_HAND),
            *_where(context, copies),
        ]
        return Reply("\n".join(lines), places_data)
    item = found[0]
    lines = [*_source(context, item), *_where(context, copies), "", *_grounds(context, item)]
    data = {name: value for name, value in item_data(item).items() if name != "text"}
    return Reply(
        "\n".join(lines), {**data, "quote": item.text, "agent": item.agent, "sender": item.sender, **places_data}
    )


def _items(asked: Sequence[questions.Question], name: str) -> list[Item]:
    return [one.intent.item for one in asked if one.id == name.lstrip("#") and isinstance(one.intent, Keep)]


def _source(context: Context, item: Item) -> list[str]:
    say, labels = context.say, {agent.id: agent.label for agent in context.world.installation.agents}
    owner = says.OWNER_WITH_ID(id=item.sender) if item.sender else says.OWNER()
    source = says.POINTED if item.pointer else says.SAID if item.session else says.DICTATED
    source = says.FROM_INBOX if item.pointer and not item.session else source
    source = says.QUOTED if item.is_quoted else source
    source = says.LEARNT if "recovered" in item.evidence else source
    time = f"{item.time.astimezone(context.world.zone):%Y-%m-%d %H:%M}"
    agent = labels.get(item.agent, item.agent)
    return [
        f"{say(files.SAID, kind=files.KINDS[item.kind](), text=item.text)} #{item.id}",
        say(source, owner=owner, time=time, agent=agent, pointer=item.pointer, session=item.session),
    ]


def _where(context: Context, copies: list[Held]) -> list[str]:
    lines = [
        context.say(says.STANDS_IN, path=f"{one.file.workspace.name}/{one.file.relative}", line=one.line)
        for one in copies
    ]
    return lines or [context.say(says.NOT_IN_MEMORY)]


def _grounds(context: Context, item: Item) -> list[str]:
    say, comma = context.say, context.say(files.COMMA)
    if "dictated" in item.evidence:
        return [say(says.NOT_JUDGED)]
    lines = [say(says.SCORE, score=item.score, verdict=says.VERDICTS[item.verdict](), keep=KEEP_AT, ask=ASK_AT)]
    # An item of an earlier release may name a cue that is gone.
    cues = [name for name in item.evidence if name in CUES]
    for place, (dimension, score) in enumerate(zip(says.DIMENSIONS, structs.astuple(item.scores), strict=True)):
        telling = sorted(
            (name for name in cues if CUES[name].weights[place] >= _TELLING),
            key=lambda name: -CUES[name].weights[place],
        )
        grounds = comma.join(say(says.NAMES[name]) for name in telling) or say(says.LITTLE)
        lines.append(say(says.DIMENSION, name=dimension(), score=score, grounds=grounds))
    if doubts := [say(says.NAMES[name]) for name in item.evidence if name in DOUBTS]:
        lines.append(say(says.LOWERED, doubts=comma.join(doubts)))
    return lines
