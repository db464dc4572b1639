"""Answers by number to a chat's last list, and a plain yes or no to what it was just asked."""

from collections.abc import Sequence
from dataclasses import replace

from adapters.chat.reply import Reply, Section
from bot.chat.carry_out import Step, carry_out, echo, ways_to_answer
from bot.chat.command_line import after_prefix
from bot.chat.numbers import ALL, Said, plain_answer, read_answer
from bot.context import Context
from bot.dispatch import understood
from bot.wording import answers as says
from core.store.choices import UNNUMBERED, Act, Choice
from core.store.database import open_state, transaction
from core.store.shown import Last, Shown, note_shown, read_last
from core.wording import Phrase

_LONGEST_ANSWER = 600
_JUST_ASKED_SECONDS = 15 * 60
_TYPING_SECONDS = 20  # an answer that follows a push so soon was probably begun before it
_CLOCK_SECONDS = 1  # some platforms give a message's time in whole seconds
_LINES_SHOWN = 10
_COMMANDS = {Act.YES: "confirm", Act.NO: "reject", Act.BOTH: "confirm"} | {
    act: act.value for act in (Act.DONE, Act.FORGET, Act.EDIT, Act.SHARE, Act.OPEN, Act.WHY)
}


def shown_in(reply: Reply) -> Shown:
    return Shown(reply.choices, reply.has_numbers)


def note_delivered(context: Context, reply: Reply, *, is_push: bool = False) -> None:
    """Note that the context's chat has been shown this reply. The outbox does so by itself."""
    if context.chat and not context.chat.group:
        with open_state(context.settings.home, writing=True) as db, transaction(db):
            note_shown(db, str(context.chat), shown_in(reply), context.now.timestamp(), is_push=is_push)


def answer(text: str, context: Context) -> Reply | None:
    """Act on a line that answers the last list or question. Return None for any other line."""
    line = after_prefix(text)
    if not context.chat or context.chat.group or len(line) > _LONGEST_ANSWER:
        return None
    if (plain := plain_answer(line)) and (reply := _answer_question(context, *plain)):
        return reply if "understood" in reply.data else understood(reply, _COMMANDS.get(plain[0]))
    said = read_answer(line)
    if said is None:
        return None
    may_be_a_day = said and said[0].act in (Act.PICK, Act.OPEN) and line.rstrip("。. ").endswith("号")
    if may_be_a_day and not set(said[0].numbers) <= {choice.number for choice in _last(context).choices}:
        return None
    reply = answer_list(context, said)
    if reply and "understood" not in reply.data:
        return understood(reply, _COMMANDS.get(said[0].act) if said else None)
    return reply


def act_on_last(context: Context, act: Act, text: str = "") -> Reply | None:
    """Act on the one memory that the last reply was about, or return None if there is none."""
    question = _last(context).question if context.chat else None
    return carry_out(context, [Step(question, act, text)]) if question and act in question.commands else None


def answer_list(context: Context, said: Sequence[Said]) -> Reply | None:
    """Do all that is said of the numbers, or none of it."""
    last = _last(context)
    listed = {choice.number: choice for choice in last.choices}
    named = [number for part in said for number in part.numbers if number != ALL]
    if UNNUMBERED in named:
        is_change = len(named) == 1 and said[0].act in (Act.FORGET, Act.EDIT, Act.WHY, Act.SHARE)
        reply = act_on_last(context, said[0].act, said[0].text) if is_change else None
        return _refusal(context, says.WHY_WHICH) if not reply and said[0].act is Act.WHY else reply
    missing = [number for number in named if number not in listed]
    if said and not named and said[0].act not in (Act.YES, Act.NO, Act.DONE):
        return None  # such as "show all"
    if missing and said[0].act is Act.PICK and (len(named) > 1 or missing[0] > 99):
        return None  # such as the date "3-22", or "666"
    if not said or len(set(named)) < len(named):
        return _refusal(context, says.UNCLEAR) if listed else None
    if not listed:
        return _refusal(context, says.NO_LIST)
    if _may_mean_the_list_before(context, last):
        meant = [listed[number] for number in named if number in listed] or last.choices
        return replace(_refusal(context, says.NEWER_LIST, meant), choices=last.choices)
    if missing:
        return _refusal(context, says.NOT_LISTED, last.choices, number=missing[0])
    steps = [Step(listed[number], part.act, part.text) for part in said for number in part.numbers if number != ALL]
    if unfit := [step.choice for step in steps if not step.fits]:
        return _what_to_do(context, unfit)
    others = [choice for choice in last.choices if choice.number not in named]
    act = next((part.act for part in said if ALL in part.numbers), None)
    return _with_the_rest(context, steps, act, others) if act else carry_out(context, steps)


def _with_the_rest(context: Context, steps: list[Step], act: Act, others: Sequence[Choice]) -> Reply:
    """Add the other lines of one kind, so that "drop all" closes no open item and forgets no memory."""
    kind = Act.DONE if act is Act.DONE else Act.YES
    meant = [choice for choice in others if kind in choice.commands and act in choice.commands]
    steps = [*steps, *(Step(choice, act) for choice in meant if not choice.is_weighty)]
    reply = carry_out(context, steps) if steps else _refusal(context, says.NONE_OF_THAT_KIND)
    left_out = [
        Section(echo(context, choice), [context.say(says.ONLY_BY_NUMBER), ways_to_answer(context, choice)])
        for choice in meant
        if choice.is_weighty
    ]
    return reply.followed_by(*left_out[:3])


def _answer_question(context: Context, act: Act, is_soft: bool) -> Reply | None:
    last = _last(context)
    question, age = last.question, _written_at(context) - last.said_at
    if question is None or act not in question.commands or age < -_CLOCK_SECONDS:
        return None if is_soft else _refusal(context, says.NOTHING_ASKED)
    if is_soft and age > _JUST_ASKED_SECONDS:
        return replace(_refusal(context, says.ASKED_LONG_AGO), choices=(question,))
    reply = carry_out(context, [Step(question, act)])
    if act is Act.YES and reply.status == 1 and "error" in reply.data:
        return replace(reply, choices=(question,)).followed_by(Section(context.say(says.HOW_TO_RETRY)))
    return reply


def _may_mean_the_list_before(context: Context, last: Last) -> bool:
    age = _written_at(context) - last.listed_at
    return last.replaced_another and age < (_TYPING_SECONDS if last.is_push else -_CLOCK_SECONDS)


def _what_to_do(context: Context, choices: Sequence[Choice]) -> Reply:
    sections = [Section(echo(context, choice), [ways_to_answer(context, choice)]) for choice in choices[:_LINES_SHOWN]]
    about = (replace(choices[0], number=UNNUMBERED),) if len(choices) == 1 else ()
    is_question = about and Act.YES in choices[0].commands and not choices[0].is_weighty
    return Reply(context.say(says.WHAT_TO_DO), sections=sections, choices=about if is_question else ())


def _refusal(context: Context, phrase: Phrase, choices: Sequence[Choice] = (), **details: object) -> Reply:
    lines = [echo(context, choice) for choice in choices[:_LINES_SHOWN]]
    text = context.say(phrase, **details)
    return Reply(text, {"error": text}, 2, sections=[Section(lines=lines)])


def _last(context: Context) -> Last:
    with open_state(context.settings.home, writing=False) as db:
        return read_last(db, str(context.chat), context.now.timestamp())


def _written_at(context: Context) -> float:
    return context.written_at or context.now.timestamp()
