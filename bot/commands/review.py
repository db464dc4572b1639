"""`review`, and the questions at the end of a diary."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from adapters.chat.reply import Button, Item, Reply, Section
from bot.arguments import Arguments
from bot.commands.lists import (
    in_chat,
)
from bot.commands.questions import shown
from bot.commands.task_lines import with_notes
from bot.context import Context, Place
from bot.wording import answers, learning, replies, search, workspace
from core.store.choices import UNNUMBERED, Act, Choice
from core.store.proposals import Adopt, Identify, Keep, Offer, Promote, Restore, Schedule
from core.store.questions import A_DAY, Question, short_id
from core.text.strings import shorten
from core.wording import Phrase

_LONGEST_SHOWN = 200
_WIPED_SHOWN = 3


def review(context: Context, arguments: Arguments) -> Reply:
    from core.review import waiting

    say = context.say
    report, forgets, cleanups, questions, has_questions = waiting.review(context.world, context.on_progress)
    lines = [
        f"⚠️ {part.agent.label}: {problem.say(context.lang)}" for part in report.agents for problem in part.problems
    ]
    choices, buttons = [], []
    for number, (name, intent) in enumerate(forgets, 1):
        phrase = answers.AGENT_ASKS if in_chat(context) else search.AGENT_ASKS
        choices.append(Choice(number, say(phrase, id=name, text=shown(intent.text)), _yes_or_no(name), is_weighty=True))
        buttons += _buttons(context, choices[-1], [learning.AGREE, replies.DROP], number - 1)
    how = [say(answers.AGREE_OR_NOT, number=1)] if forgets and in_chat(context) else []
    proposed = Section(items=[choice.text for choice in choices], numbered=True, sections=[Section(lines=how)])
    if cleanups:
        name, newest = cleanups[0]
        lines.append(
            say(answers.CLEANUP_WAITS if in_chat(context) else replies.CLEANUP_WAITS, id=name, count=len(newest.open))
        )
        choices.append(Choice(UNNUMBERED, "", {Act.ONE_BY_ONE: f"cleanup --step {name}"}))
    elif not (questions or forgets):
        lines.append(say(replies.ENOUGH_TODAY if has_questions else replies.NOTHING_WAITING, count=A_DAY))
    sections = [Section(lines=lines), proposed]
    reply = Reply(status=int(report.failed), buttons=tuple(buttons), sections=sections, choices=tuple(choices))
    return with_questions(context, reply, questions)


def with_questions(context: Context, reply: Reply, questions: Sequence[Question], most: int | None = None) -> Reply:
    """Add questions and their buttons to a reply.

    A plain yes answers a lone question, but none in a diary, which is the reply that gives `most`.
    """
    reply = replace(reply, data={**reply.data, "questions": [_data(context, question) for question in questions]})
    questions = questions[:most]
    if not questions:
        return reply
    first_number = max((choice.number for choice in reply.choices), default=0) + 1
    say, items, buttons, choices = context.say, [], list(reply.buttons), list(reply.choices)
    for number, question in enumerate(questions, first_number):
        first, *rest = question_lines(context, question.intent)
        has_id = len(questions) > 1 and not context.by_number
        items.append(Item(f"{first} #{_id_to_type(context, question)}" if has_id else first, rest))
        choices.append(_choice(number, first, question))
        buttons += _buttons(context, choices[-1], _labels(question.intent), buttons[-1].row + 1 if buttons else 0)
    only_items = all(isinstance(question.intent, Keep) for question in questions)
    title = say(replies.YOUR_CALL if only_items else replies.FOR_YOU_TO_DECIDE)
    how = [_how_to_answer(context, questions, first_number)]
    asked = Section(title, items=items, numbered=True, first_number=first_number, sections=[Section(lines=how)])
    if most is None and choices[-1].number == 1 and not any(Act.ONE_BY_ONE in choice.commands for choice in choices):
        choices = [choices[-1], replace(choices[-1], number=UNNUMBERED, text=Reply(sections=[asked]).text)]
    return replace(reply, buttons=tuple(buttons), choices=tuple(choices)).followed_by(asked)


def _id_to_type(context: Context, question: Question) -> str:
    """A person at a terminal types it, while a program only copies it."""
    return short_id(question) if context.place is Place.TERMINAL and not context.as_json else question.id


def _yes_or_no(name: str) -> dict[Act, str]:
    return {Act.YES: f"confirm {name}", Act.NO: f"reject {name}"}


def _choice(number: int, line: str, question: Question) -> Choice:
    """Only a plain item goes with "keep all": any other question replaces or grants something."""
    intent, commands = question.intent, _yes_or_no(question.id)
    if not isinstance(intent, Keep):
        return Choice(number, line, commands, is_weighty=True)
    commands |= {
        Act.FORGET: commands[Act.NO],
        Act.EDIT: f"{commands[Act.NO]}\nremember --agent {intent.item.agent}",
        Act.WHY: f"why {intent.item.id}",
    }
    commands[Act.BOTH] = f"{commands[Act.YES]} --both" if intent.old else commands[Act.YES]
    return Choice(number, intent.item.text, commands, is_weighty=bool(intent.old))


def _buttons(context: Context, choice: Choice, labels: Sequence[Phrase], row: int) -> list[Button]:
    return [
        Button(context.say(label, number=choice.number), choice.commands[act], row, choice.number)
        for label, act in zip(labels, (Act.YES, Act.NO, Act.BOTH), strict=False)
    ]


def _how_to_answer(context: Context, questions: Sequence[Question], first_number: int) -> str:
    """Say in one line what to type where there are no buttons. With several questions, the first is the example."""
    say, first = context.say, questions[0]
    olds = {
        number: asked.intent.old
        for number, asked in enumerate(questions, first_number)
        if isinstance(asked.intent, Keep)
    }
    rivals = [number for number, old in olds.items() if old]
    is_plain = first_number in olds and first_number not in rivals
    if in_chat(context):
        line = say(answers.KEEP_OR_NOT if is_plain else answers.AGREE_OR_NOT, number=first_number)
        if rivals:
            return line + say(answers.OR_BOTH, number=rivals[0])
        return line + say(answers.OR_ALL) if len(olds) == len(questions) > 1 else line
    line = say(
        replies.HOW_TO_DECIDE if is_plain else replies.HOW_TO_AGREE,
        id=first_number if context.by_number else _id_to_type(context, first),
    )
    if rivals:
        line += say(replies.HOW_TO_KEEP_BOTH)
    return say(replies.FOR_EXAMPLE, number=first_number, how=line) if len(questions) > 1 else line


def question_lines(context: Context, intent: Keep | Offer) -> list[str]:
    """Return a question's first line, and then its details."""
    if isinstance(intent, Keep):
        return _item_lines(context, intent)
    say = partial(context.say, agent=intent.agent)
    match intent:
        case Identify():
            sender = f"{intent.sender} ({intent.nickname})" if intent.nickname else intent.sender
            who = say(replies.SENDER, channel=intent.channel, sender=sender) if intent.channel else sender
            return [say(replies.IS_THIS_YOU, who=who, count=intent.messages), say(replies.IF_IT_IS_YOU)]
        case Adopt():
            return [say(learning.ADOPT_THESE), *(f"- {rule}" for rule in intent.rules)]
        case Promote():
            phrase = learning.MAKE_A_SKILL if intent.to.startswith("skills/") else learning.PROMOTE_THIS
            return [say(phrase, path=intent.to), *map(shown, intent.diff)]
        case Schedule():
            return [say(learning.SCHEDULE_THIS, text=intent.text, at=intent.time)]
        case Restore():
            lines = [say(workspace.WIPED, count=len(intent.items))]
            lines += [f"- {shorten(shown(item.text), 60)}" for item in intent.items[:_WIPED_SHOWN]]
            if len(intent.items) > _WIPED_SHOWN:
                lines.append(say(replies.AND_MORE, count=len(intent.items) - _WIPED_SHOWN))
            return lines


def _item_lines(context: Context, intent: Keep) -> list[str]:
    say = context.say
    has_several = len(context.world.installation.agents) > 1
    notes = list(dict.fromkeys(item.agent for item in intent.items)) if has_several else []
    if intent.item.is_restated:
        notes.append(say(replies.AS_THE_AGENT_PUT_IT))
    elif intent.item.pointer:
        notes.append(say(replies.QUOTED_WORDS if intent.item.is_quoted else replies.AGENTS_WORDS))
    if intent.anew:
        notes.append(say(replies.SAID_ANEW))
    asked = with_notes(say(replies.QUESTION, text=intent.item.text), notes, context.lang)
    return [asked, say(replies.CONTRADICTS, old=shorten(intent.old, _LONGEST_SHOWN))] if intent.old else [asked]


def _labels(intent: Keep | Offer) -> list[Phrase]:
    """Return the labels of the buttons for yes, for no, and perhaps for both."""
    if isinstance(intent, Identify):
        return [replies.THAT_IS_ME, replies.NOT_ME]
    if not isinstance(intent, Keep):
        return [workspace.RESTORE if isinstance(intent, Restore) else learning.AGREE, replies.DROP]
    return [replies.NEW_STANDS, replies.OLD_STANDS, replies.BOTH_STAND] if intent.old else [replies.KEEP, replies.DROP]


def _data(context: Context, question: Question) -> dict[str, object]:
    intent = question.intent
    if isinstance(intent, Keep):
        text, score, old = intent.item.text, intent.item.score, intent.old or None
        agents = [item.agent for item in intent.items]
    else:
        text, score, old = "\n".join(question_lines(context, intent)), 1.0, None
        agents = [intent.agent]
    kind = intent.__struct_config__.tag
    return {"id": question.id, "kind": kind, "text": text, "score": score, "agents": agents, "contradicts": old}
