"""`review`, and the questions at the end of a diary."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from adapters.messages import Button, Reply
from bot.arguments import Arguments
from bot.commands import asking
from bot.context import Context
from bot.wording import recall, replies
from core.days import ONE_DAY
from core.memory import proposals, questions
from core.memory.questions import Question
from core.memory.state import open_state, transaction
from core.nightly.report import Report
from core.nightly.run import Request, run
from core.text import shorten

DAY_MARK = "-"  # joins an id to the day on which its question can be found again

_LONGEST_SHOWN = 200


def review(context: Context, arguments: Arguments) -> Reply:
    world = context.world
    report = recent(context)
    with open_state(world.home, writing=True) as db, transaction(db):
        questions.store(db, report.questions, context.now)
        waiting = questions.open_questions(db, context.now)
        shown = questions.agenda(db, waiting, world.today, again=lambda one: True)
        questions.mark_put(db, [one.id for one in shown], world.today)
        proposed = list(proposals.from_agents(db, context.now).items())[: questions.A_DAY]
    lines = [f"⚠️ {one.agent.label}: {problem.say(context.lang)}" for one in report.agents for problem in one.problems]
    lines += [context.say(recall.AGENT_ASKS, id=name, text=asking.shown(one.text)) for name, one in proposed]
    if not (shown or proposed):
        lines.append(context.say(replies.ENOUGH_TODAY if waiting else replies.NOTHING_WAITING, count=questions.A_DAY))
    return with_questions(context, Reply("\n".join(lines), status=int(report.failed)), shown)


def recent(context: Context, day: date | None = None, agent: str | None = None) -> Report:
    """What a run would find on that day, or else today and yesterday."""
    today = context.world.today
    days = (day, day) if day else (today - ONE_DAY, today)
    return run(context.world, Request(context.agents(agent), days, dry_run=True), context.on_progress)


def is_due(context: Context) -> bool:
    with open_state(context.world.home, writing=False) as db:
        return bool(
            questions.agenda(db, questions.open_questions(db, context.now), context.world.today, lambda one: True)
        )


def tonight(context: Context) -> list[Question]:
    """A question is pushed once, and not night after night."""
    today = context.world.today
    with open_state(context.world.home, writing=True) as db, transaction(db):
        shown = questions.agenda(db, questions.open_questions(db, context.now), today, lambda one: one.put_on == today)
        questions.mark_put(db, [one.id for one in shown], today)
    return shown


def of_day(context: Context, report: Report, day: date) -> list[Question]:
    """Nothing is stored, so `confirm` has to find these again."""
    today, agents = context.world.today, {one.agent.id for one in report.agents}
    with open_state(context.world.home, writing=False) as db:
        waiting = questions.open_questions(db, context.now, report.questions)
        own = [one for one in waiting if any(item.day == day and item.agent in agents for item in one.intent.items)]
        shown = questions.agenda(db, own, today, again=lambda one: True)
    is_recent = today - ONE_DAY <= day <= today
    return [one if one.stored or is_recent else replace(one, id=f"{one.id}{DAY_MARK}{day:%Y%m%d}") for one in shown]


def with_questions(context: Context, reply: Reply, shown: Sequence[Question]) -> Reply:
    """They come last, since buttons ride on a message's last part."""
    data = {**reply.data, "questions": [_data(one) for one in shown]}
    if not shown:
        return replace(reply, data=data)
    say = context.say
    lines, buttons = [say(replies.YOUR_CALL)], []
    for row, one in enumerate(shown):
        item, old, number = one.intent.item, one.intent.old, row + 1
        agents = ", ".join(dict.fromkeys(item.agent for item in one.intent.items)) + say(replies.AGENTS_WORDS) * bool(
            item.pointer
        )
        lines.append(say(replies.QUESTION, number=number, agents=agents, text=item.text, id=one.id))
        choices = {replies.KEEP: f"confirm {one.id}", replies.DROP: f"reject {one.id}"}
        if old:
            lines.append(say(replies.CONTRADICTS, old=shorten(old, _LONGEST_SHOWN)))
            labels = replies.NEW_STANDS, replies.OLD_STANDS, replies.BOTH_STAND
            choices = dict(zip(labels, [*choices.values(), f"confirm {one.id} --both"], strict=True))
        buttons += [Button(say(label, number=number), command, row) for label, command in choices.items()]
    lines += ["", say(replies.HOW_TO_DECIDE, id=shown[0].id)]
    lines += [say(replies.HOW_TO_KEEP_BOTH, id=one.id) for one in shown if one.intent.old][:1]
    lines.append(say(replies.BY_ID) * (len(shown) > 1) + say(replies.LAPSES, days=questions.LIFETIME.days))
    return Reply("\n\n".join(filter(None, [reply.text, "\n".join(lines)])), data, reply.status, tuple(buttons))


def _data(one: Question) -> dict[str, object]:
    item, agents = one.intent.item, [item.agent for item in one.intent.items]
    return {
        "id": one.id,
        "text": item.text,
        "score": item.score,
        "agents": agents,
        "contradicts": one.intent.old or None,
    }
