"""What a chat was just asked: a plain yes or no to it, and what becomes of it after any other message."""

from dataclasses import replace

from adapters.chat.reply import Reply, Section
from bot.chat.carry_out import Step, carry_out, ways_to_answer
from bot.context import Context
from bot.dispatch import understood
from bot.wording import answers as says
from bot.wording import replies
from core.store.choices import UNNUMBERED, Act, Choice
from core.store.database import open_state
from core.store.shown import Last, read_last
from core.text.patterns import lazy
from core.wording import Phrase

CLOCK_SECONDS = 1  # some platforms give a message's time in whole seconds

_JUST_ASKED_SECONDS = 15 * 60  # for a yes that could as well be small talk
_STILL_IN_MIND_SECONDS = 60 * 60
_LONGEST_REPEATED = 800  # characters of a question that small talk brings up again
_CHANGES = ("forget ", "edit ", "share ", "done ")
_HOLDS_BACK = lazy(
    r"(?i)(?:别|不要|不用|不)(?:删|忘掉|改)[掉除它了吧啦\W]*$"
    r"|\b(?:(?:don['’]?t|do not) (?:delete|remove|forget|change)(?: it| that| them)?(?: yet)?|leave it)\W*$"
)
_YES_BUT = lazy(r"(?i)(?:yes|yeah|yep|好的?|是的?|对|确认)\W*(?:and\b|but\b|不过|但|可是)")


def last_shown(context: Context) -> Last:
    with open_state(context.settings.home, writing=False) as db:
        return read_last(db, str(context.chat), context.now.timestamp())


def written_at(context: Context) -> float:
    return context.written_at or context.now.timestamp()


def answer_question(context: Context, act: Act, is_soft: bool) -> Reply | None:
    """Act on an answer with no number. Return None where it is only small talk."""
    last = last_shown(context)
    question, age = last.question, written_at(context) - last.said_at
    if question is None or act not in question.commands or age < -CLOCK_SECONDS:
        return _nothing_asked(context, last, act, is_soft)
    if age > (_JUST_ASKED_SECONDS if is_soft else _STILL_IN_MIND_SECONDS) and (is_soft or act is Act.YES):
        return _again(context, says.ASKED_LONG_AGO, question)
    reply = carry_out(context, [Step(question, act)])
    if act is Act.YES and reply.status == 1 and "error" in reply.data:
        return replace(reply, choices=(question,)).followed_by(Section(context.say(says.HOW_TO_RETRY)))
    return reply


def answer_with_doubts(line: str, context: Context) -> Reply | None:
    """Answer "don't delete it" and "yes, but …" to a question, neither of which is a yes."""
    holds_back = _HOLDS_BACK.search(line)
    question = last_shown(context).question if holds_back or _YES_BUT.match(line) else None
    if not (question and question.is_pending):
        return None
    return carry_out(context, [Step(question, Act.NO)]) if holds_back else _again(context, says.STILL_ASKED, question)


def undo_last_reply(context: Context) -> Reply | None:
    """Cancel the pending question, or take back what the journal does not hold. Return None if there is neither."""
    last = last_shown(context)
    question, picks = last.question, (choice.commands.get(Act.PICK, "") for choice in last.choices)
    if last.is_in_view and any(command.startswith(_CHANGES) for command in picks):  # "Which one shall I forget?"
        return Reply(context.say(replies.REJECTED))
    if question and (question.is_pending or Act.UNDO in question.commands):
        return carry_out(context, [Step(question, Act.NO if question.is_pending else Act.UNDO)])
    return None


def still_asking(context: Context, reply: Reply) -> Reply:
    """Put the question again in place of a reply to small talk, so that hesitating does not cancel it."""
    offers_more = any(choice.number or choice.is_question for choice in reply.choices)
    if not context.chat or reply.data.get("understood") or offers_more:
        return reply
    last = last_shown(context)
    question, is_fresh = last.question, written_at(context) - last.said_at <= _JUST_ASKED_SECONDS
    if not (question and question.is_question and is_fresh and len(question.text) <= _LONGEST_REPEATED):
        return reply
    again = _again(context, says.STILL_ASKED, question)
    says_more = reply.status or reply.sections
    return replace(reply, choices=again.choices).followed_by(*again.sections) if says_more else again


def _again(context: Context, why: Phrase, question: Choice) -> Reply:
    sections = [Section(context.say(why)), Section(lines=question.text.split("\n"))]
    return understood(Reply(sections=sections, choices=(question,)), None)


def _nothing_asked(context: Context, last: Last, act: Act, is_soft: bool) -> Reply | None:
    asked = [choice for choice in last.choices if choice.is_question]
    if act is Act.ONE_BY_ONE and asked and asked[0].series:  # the findings of a clean-up
        return carry_out(context, [Step(Choice(UNNUMBERED, "", {act: f"cleanup --step {asked[0].series}"}), act)])
    if is_soft and not (asked and last.is_in_view and act in (Act.YES, Act.NO)):
        return None
    text = context.say(says.NEEDS_A_NUMBER if asked else says.NOTHING_ASKED)
    how = [Section(lines=[ways_to_answer(context, choice)]) for choice in asked[:1]]
    choices = last.choices if last.is_in_view else ()
    reply = Reply(text, sections=how, choices=choices)
    return understood(reply, None) if is_soft else replace(reply, data={"error": text}, status=2)
