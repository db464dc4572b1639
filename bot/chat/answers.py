"""Answers by number to a chat's last list."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from adapters.chat.reply import Reply, Section
from bot.chat.carry_out import Step, carry_out, echo, ways_to_answer
from bot.chat.command_line import after_prefix
from bot.chat.numbers import ALL, LAST, ONLY_ALL, Said, numbers_tried, plain_answer, read_answer
from bot.chat.pending import CLOCK_SECONDS, answer_question, answer_with_doubts, last_shown, written_at
from bot.context import Context
from bot.dispatch import answered, understood
from bot.wording import answers as says
from core.store.choices import UNNUMBERED, Act, Choice
from core.store.database import open_state, transaction
from core.store.shown import Last, note_shown
from core.text.patterns import lazy
from core.wording import Phrase

if TYPE_CHECKING:
    from bot.words.reader import Reading

_LONGEST_ANSWER = 600
_TYPING_SECONDS = 20  # an answer that follows a push so soon was probably begun before it
_LINES_SHOWN = 10
_COMMANDS = {Act.YES: "confirm", Act.NO: "reject", Act.BOTH: "confirm"} | {
    act: act.value for act in (Act.DONE, Act.FORGET, Act.EDIT, Act.SHARE, Act.OPEN, Act.WHY, Act.UNDO)
}
_NAMES_A_LINE = lazy(r"(?i)第|#|[①-⑳]|\bnumber \d|^\d+\W*(?:不对|错了|is wrong)")
_REDO = lazy(r"(?i)(?:redo(?: it| that)?|重做|恢复|bring it back)\W*")
_BRINGS_BACK = lazy(
    r"(?i)恢复|还原|[找加弄放拿]回|撤销?错|[不别].{0,2}撤|(?:取消|撤[销回]).*撤销"
    r"|\bre(?:do|store|cover)\b|(?<!take )(?<!take it )(?<!take that )(?<!go )(?<!roll )\bback\b"
    r"|\bundo\b.*\b(?:undo|mistake)\b|\b(?:mean|meant|want) to undo"
)


def note_delivered(context: Context, reply: Reply, *, is_push: bool = False) -> None:
    """Note that the context's chat has been shown this reply. The outbox does so by itself."""
    if context.chat and not context.chat.group:
        with open_state(context.settings.home, writing=True) as db, transaction(db):
            note_shown(db, str(context.chat), reply.shown, context.now.timestamp(), is_push=is_push)


def answer(text: str, context: Context) -> Reply | None:
    """Act on a line that answers the last list or question. Return None for any other line."""
    line = after_prefix(text)
    if not context.chat or context.chat.group or len(line) > _LONGEST_ANSWER:
        return None
    if (plain := plain_answer(line)) and (reply := answer_question(context, *plain)):
        return _named(reply, plain[0])
    if reply := answer_with_doubts(line, context) or _undo_reversed(line, context):
        return reply
    said = read_answer(line)
    if not said:
        return _not_followed(line, context)
    if _means_no_list(context, said, line, is_command=line != text.strip() and not context.is_relayed):
        return None
    reply = answer_list(context, said)
    return _named(reply, said[0].act) if reply else None


def act_on_last(context: Context, act: Act, text: str = "") -> Reply | None:
    """Act on the one memory that the last reply was about, or return None if there is none."""
    question = last_shown(context).question if context.chat else None
    return carry_out(context, [Step(question, act, text)]) if question and act in question.commands else None


def answer_list(context: Context, said: Sequence[Said]) -> Reply | None:
    """Do all that is said of the numbers, or none of it."""
    last = last_shown(context)
    listed = {choice.number: choice for choice in last.choices}
    end = max(listed, default=LAST)
    said = [part._replace(numbers=tuple(end if number == LAST else number for number in part.numbers)) for part in said]
    named = [number for part in said for number in part.numbers if number != ALL]
    if UNNUMBERED in named:
        is_change = len(named) == 1 and said[0].act in (Act.FORGET, Act.EDIT, Act.WHY, Act.SHARE)
        reply = act_on_last(context, said[0].act, said[0].text) if is_change else None
        return _refusal(context, says.WHY_WHICH) if not reply and said[0].act is Act.WHY else reply
    if not listed:
        return _refusal(context, says.NO_LIST)
    meant = [listed[number] for number in dict.fromkeys(named) if number in listed]
    if len(set(named)) < len(named):
        return _how_to_answer(context, says.UNCLEAR, meant)
    if doubt := _doubt_about_the_list(context, last):
        if not last.choices[0].text:
            return _refusal(context, says.NO_LIST)
        return replace(_refusal(context, doubt, meant or last.choices), choices=last.choices)
    if missing := [number for number in named if number not in listed]:
        return _refusal(context, says.NOT_LISTED, last.choices, number=missing[0])
    steps = [_step(listed[number], part) for part in said for number in part.numbers if number != ALL]
    if unfit := [step.choice for step in steps if not step.fits]:
        return _what_to_do(context, unfit)
    others = [choice for choice in last.choices if choice.number not in named]
    of_all = next((part for part in said if ALL in part.numbers), None)
    return _with_the_rest(context, steps, of_all, others) if of_all else carry_out(context, steps)


def _named(reply: Reply, act: Act) -> Reply:
    return reply if "understood" in reply.data else understood(reply, _COMMANDS.get(act))


def _means_no_list(context: Context, said: Sequence[Said], line: str, *, is_command: bool) -> bool:
    """Whether the words only happen to read as an answer, and are for the reader of plain words."""
    act, listed = said[0].act, {choice.number: choice for choice in last_shown(context).choices}
    numbers = [number for part in said for number in part.numbers]
    missing = [number for number in numbers if number > 0 and number not in listed]
    if LAST in numbers and not listed:
        return True
    if LAST in numbers or numbers == [ALL]:  # such as "forget the last one" and "show all"
        is_asked = any(choice.is_keep_or_drop for choice in listed.values()) and not context.more
        return not is_asked if ONLY_ALL.fullmatch(line.lower()) else act not in (Act.YES, Act.NO, Act.DONE, Act.SKIP)
    if act is Act.UNDO:  # of an operation, by the number that `history` and the terminal give it
        return is_command or not listed or bool(missing and context.is_relayed)
    if act is Act.EDIT and said[0].text:  # "change 900 to 950"
        return bool(missing) and not _NAMES_A_LINE.search(line)
    if missing and act in (Act.PICK, Act.OPEN) and line.rstrip("。. ").endswith("号"):
        return True
    return bool(missing) and act is Act.PICK and (len(numbers) > 1 or missing[0] > 99)  # the date "3-22", or "666"


def _step(choice: Choice, said: Said) -> Step:
    """To keep what is a memory already is to leave it alone."""
    is_kept = said.act is Act.YES and Act.SHARE in choice.commands
    if is_kept or (said.is_implied and not choice.is_keep_or_drop):
        return Step(choice, Act.SKIP)
    return Step(choice, said.act, said.text)


def _with_the_rest(context: Context, steps: list[Step], said: Said, others: Sequence[Choice]) -> Reply:
    """Add the other lines of one kind, so that "drop all" closes no open item and forgets no memory.

    A clean-up's findings are among them only where the owner has singled some out, and so has read them.
    """
    act = said.act
    kind = Act.DONE if act is Act.DONE else Act.YES
    meant = [choice for choice in others if kind in choice.commands and Step(choice, act).fits]
    if said.how_many and meant and said.how_many != len(meant):
        return _how_to_answer(context, says.UNCLEAR, meant)
    apart = [choice for choice in meant if choice.is_weighty and not (choice.series and steps)]
    added = [_step(choice, said) for choice in meant if choice not in apart]
    reply = carry_out(context, [*steps, *added]) if steps or added else _refusal(context, says.NONE_OF_THAT_KIND)
    if steps and not meant and not said.is_implied:
        return reply.followed_by(Section(context.say(says.REST_IS_LEFT)))
    left_out = [
        Section(echo(context, choice), [context.say(says.ONLY_BY_NUMBER), ways_to_answer(context, choice)])
        for choice in apart
    ]
    return reply.followed_by(*left_out[:3])


def _doubt_about_the_list(context: Context, last: Last) -> Phrase | None:
    """Say why a number may have been meant for another list than the last."""
    age = written_at(context) - last.listed_at
    if last.replaced_another and age < (_TYPING_SECONDS if last.is_push else -CLOCK_SECONDS):
        return says.NEWER_LIST
    return says.EARLIER_LIST if last.is_covered else None


def _undo_reversed(line: str, context: Context) -> Reply | None:
    """Answer a wish to have back what was just undone, which must not be taken for one more undo."""
    if not (_REDO.fullmatch(line) or (_BRINGS_BACK.search(line) and _reading(line, context).command == "undo")):
        return None
    from bot.commands.undo import bring_back

    reply = answered(lambda: bring_back(context) or Reply(), context)
    return understood(reply, "undo") if reply.text else None


def _not_followed(line: str, context: Context) -> Reply | None:
    """Answer what was meant for the list but cannot be read, so that it becomes no note and no search."""
    numbers = numbers_tried(line)
    meant = [choice for choice in last_shown(context).choices if choice.number in numbers] if numbers else []
    if meant and (read_answer(line) == [] or _reading(line, context).is_guess):
        return _how_to_answer(context, says.UNCLEAR, meant)
    return None


def _reading(line: str, context: Context) -> "Reading":
    from bot.words.reader import read

    return read(line, context.now.date(), {})


def _how_to_answer(context: Context, why: Phrase, choices: Sequence[Choice]) -> Reply:
    how = [Section(lines=[ways_to_answer(context, choice)]) for choice in choices[:1]]
    return understood(_refusal(context, why, choices).followed_by(*how), None)


def _what_to_do(context: Context, choices: Sequence[Choice]) -> Reply:
    sections = [Section(echo(context, choice), [ways_to_answer(context, choice)]) for choice in choices[:_LINES_SHOWN]]
    is_question = len(choices) == 1 and Act.YES in choices[0].commands and not choices[0].is_weighty
    commands: dict[Act, str] = {act: line for act, line in choices[0].commands.items() if act is not Act.BOTH}
    about = (Choice(UNNUMBERED, "", commands),) if is_question else ()
    return Reply(context.say(says.WHAT_TO_DO), sections=sections, choices=about)


def _refusal(context: Context, phrase: Phrase, choices: Sequence[Choice] = (), **details: object) -> Reply:
    lines = [echo(context, choice) for choice in choices[:_LINES_SHOWN] if choice.text]
    text = context.say(phrase, **details)
    return Reply(text, {"error": text}, 2, sections=[Section(lines=lines)])
