"""`review`, and the questions at the end of a diary."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from adapters.chat.reply import Button, Reply
from bot.arguments import Arguments
from bot.commands import offers
from bot.commands import questions as asking
from bot.context import Context
from bot.wording import replies, search
from core.nightly import agenda
from core.nightly.report import Report
from core.nightly.run import Request, run
from core.store import proposals, questions
from core.store.database import open_state, transaction
from core.store.proposals import Cleanup, Forget, Keep, Offer
from core.store.questions import Question
from core.text.days import ONE_DAY
from core.text.strings import shorten
from core.wording import Phrase

_LONGEST_SHOWN = 200


def review(context: Context, arguments: Arguments) -> Reply:
    world = context.world
    report = recent(context)
    _raise_offers(context, report)
    with open_state(world.home, writing=True) as db, transaction(db):
        questions.store(db, report.questions, context.now)
        waiting = questions.open_questions(db, context.now)
        unanswered = proposals.unanswered(db, context.now)
        proposed = [(name, one) for name, one in unanswered.items() if isinstance(one, Forget)][: questions.A_DAY]
        shown = questions.within_limit(db, waiting, world.today)[: questions.A_DAY - len(proposed)]
        questions.mark_put(db, [one.id for one in shown], world.today)
    lines = [f"⚠️ {one.agent.label}: {problem.say(context.lang)}" for one in report.agents for problem in one.problems]
    lines += [context.say(search.AGENT_ASKS, id=name, text=asking.shown(one.text)) for name, one in proposed]
    cleanups = [(name, one) for name, one in unanswered.items() if isinstance(one, Cleanup)][:1]
    lines += [
        context.say(replies.CLEANUP_WAITS, id=name, count=len(one.findings) - len(one.answered))
        for name, one in cleanups
    ]
    if not (shown or proposed or cleanups):
        lines.append(context.say(replies.ENOUGH_TODAY if waiting else replies.NOTHING_WAITING, count=questions.A_DAY))
    return with_questions(context, Reply("\n".join(lines), status=int(report.failed)), shown)


def _raise_offers(context: Context, report: Report) -> None:
    from core.nightly.upkeep import ask_about_wipes

    with open_state(context.world.home, writing=True) as db:
        ask_about_wipes(db, context.world, report)


def recent(context: Context, day: date | None = None, agent: str | None = None) -> Report:
    """What a run would find on that day, or else today and yesterday."""
    today = context.world.today
    days = (day, day) if day else (today - ONE_DAY, today)
    return run(context.world, Request(context.agents(agent), days, dry_run=True), context.on_progress)


def is_due(context: Context) -> bool:
    return agenda.is_due(context.world)


def tonight(context: Context) -> list[Question]:
    return agenda.tonight(context.world)


def of_day(context: Context, report: Report, day: date) -> list[Question]:
    return agenda.of_day(context.world, report, day)


def question_lines(context: Context, intent: Keep | Offer) -> list[str]:
    return _put(context, intent)[0]


def with_questions(context: Context, reply: Reply, shown: Sequence[Question]) -> Reply:
    """They come last, since buttons ride on a message's last part."""
    data = {**reply.data, "questions": [_data(context, one) for one in shown]}
    if not shown:
        return replace(reply, data=data)
    say, only_items = context.say, all(isinstance(one.intent, Keep) for one in shown)
    lines, buttons = [say(replies.YOUR_CALL if only_items else replies.FOR_YOU_TO_DECIDE)], []
    for row, one in enumerate(shown):
        (first, *rest), labels = _put(context, one.intent)
        lines += [f"{row + 1}. {first} #{one.id}", *(f"   {line}" for line in rest)]
        commands = f"confirm {one.id}", f"reject {one.id}", f"confirm {one.id} --both"
        buttons += [
            Button(say(label, number=row + 1), command, row) for label, command in zip(labels, commands, strict=False)
        ]
    lines += ["", say(replies.HOW_TO_DECIDE if only_items else replies.HOW_TO_AGREE, id=shown[0].id)]
    lines += [
        say(replies.HOW_TO_KEEP_BOTH, id=one.id) for one in shown if isinstance(one.intent, Keep) and one.intent.old
    ][:1]
    lines.append(say(replies.BY_ID) * (len(shown) > 1) + say(replies.LAPSES, days=questions.LIFETIME.days))
    return Reply("\n\n".join(filter(None, [reply.text, "\n".join(lines)])), data, reply.status, tuple(buttons))


def _put(context: Context, intent: Keep | Offer) -> tuple[list[str], Sequence[Phrase]]:
    """Its lines, and the labels of its buttons."""
    if not isinstance(intent, Keep):
        return offers.put(context, intent)
    say, item = context.say, intent.item
    agents = ", ".join(dict.fromkeys(one.agent for one in intent.items))
    if item.pointer:
        agents += say(replies.QUOTED_WORDS if item.is_quoted else replies.AGENTS_WORDS)
    if intent.anew:
        agents += say(replies.SAID_ANEW)
    asked = say(replies.QUESTION, agents=agents, text=item.text)
    if not intent.old:
        return [asked], (replies.KEEP, replies.DROP)
    rival = say(replies.CONTRADICTS, old=shorten(intent.old, _LONGEST_SHOWN))
    return [asked, rival], (replies.NEW_STANDS, replies.OLD_STANDS, replies.BOTH_STAND)


def _data(context: Context, one: Question) -> dict[str, object]:
    intent = one.intent
    common: dict[str, object] = {"id": one.id, "kind": intent.__struct_config__.tag}
    if not isinstance(intent, Keep):
        return common | {
            "text": "\n".join(_put(context, intent)[0]),
            "score": 1.0,
            "agents": [intent.agent],
            "contradicts": None,
        }
    agents = [item.agent for item in intent.items]
    return common | {
        "text": intent.item.text,
        "score": intent.item.score,
        "agents": agents,
        "contradicts": intent.old or None,
    }
