"""`confirm` and `reject`."""

from functools import partial

from adapters.chat.reply import Reply, Section
from adapters.openclaw.cli import HostCron, ask_agent
from bot.arguments import Answer, Confirm
from bot.commands import cleanup, edit, forget, remember, undo
from bot.commands.lists import (
    answer_by_number,
)
from bot.commands.questions import first_few
from bot.commands.results import result_reply
from bot.context import Context
from bot.wording import learning, replies, workspace
from bot.wording.jobs import NEEDS_ZONE, NOT_REGISTERED, RUNNERS
from core.cleanup.proposal import Cleaned, Dismissed
from core.edit import Edited
from core.forget import Forgot
from core.memory.subjects import subject_of
from core.remember import Decided
from core.review import answers
from core.review.answers import Adopted, Host, Outcome, Promoted, Recognised, Rejected, Restored, Scheduled
from core.store import proposals
from core.store.choices import UNNUMBERED, Act
from core.store.jobs import read_connection
from core.store.proposals import Schedule
from core.text.days import find_zone
from core.text.strings import md5, shorten
from core.undo import Undone
from core.wording import Problem

_MEMORIES_SHOWN = 10


def confirm(context: Context, arguments: Confirm) -> Reply:
    if reply := answer_by_number(context, Act.BOTH if arguments.both else Act.YES, arguments.id):
        return reply
    if context.may_reconsider:
        answers.reconsider(context.world, arguments.id, proposals.Answer.CONFIRMED)
    return _reply(context, answers.confirm(context.world, arguments.id, _host(context), both=arguments.both))


def reject(context: Context, arguments: Answer) -> Reply:
    if arguments.id == str(UNNUMBERED):  # the "no" of an offer, for which nothing is stored
        return Reply(context.say(replies.REJECTED))
    if reply := answer_by_number(context, Act.NO, arguments.id):
        return reply
    if context.may_reconsider and (
        kept_by := answers.reconsider(context.world, arguments.id, proposals.Answer.REJECTED)
    ):
        return undo.take_back(context, kept_by)
    return _reply(context, answers.reject(context.world, arguments.id, _host(context)))


def _host(context: Context) -> Host:
    def ask(agent: str, message: str) -> None:
        context.on_progress(0, 1, agent)
        ask_agent(context.programs, agent, message)

    return Host(ask, partial(_add_job, context), context.on_progress)


def _reply(context: Context, outcome: Outcome) -> Reply:
    say = context.say
    match outcome:
        case Rejected():
            return Reply(say(replies.REJECTED), {"proposal": outcome.proposal})
        case Forgot():
            return forget.forgot(context, outcome)
        case Edited():
            return edit.edited(context, outcome)
        case Undone():
            return undo.undone(context, outcome)
        case Decided():
            return remember.decided(context, outcome)
        case Cleaned():
            return cleanup.cleaned(context, outcome)
        case Dismissed():
            return cleanup.dismissed(context, outcome)
        case Adopted(count, result):
            return result_reply(context, result, {"added": count}, Section(say(learning.ADOPTED, count=count)))
        case Promoted(offer, result):
            title = say(learning.PROMOTED, id=offer.learning, path=offer.to)
            return result_reply(context, result, {"id": offer.learning}, Section(title))
        case Restored(entries, result):
            detours = {entry.detour: entry.file.relative for entry in entries if entry.detour and entry.file}
            lines = [say(replies.DETOURS[detour], path=path) for detour, path in detours.items()]
            title = say(workspace.RESTORED, count=len(entries))
            return result_reply(context, result, {"restored": len(entries)}, Section(title, lines))
        case Scheduled(request, job, to):
            title = say(learning.SCHEDULED, agent=request.agent, text=request.text, at=request.time)
            lines = [say(learning.GOES_TO if to else learning.GOES_NOWHERE, to=to, id=job)]
            lines.append(say(learning.HOW_TO_STOP, id=job))
            return Reply("", {"job": job, "to": to}, sections=[Section(title, lines)])
        case Recognised(sender, added, problems):
            title = say(replies.IT_IS_YOU, sender=sender, count=len(added))
            items = [shorten(item.text, 60) + ("" if context.by_number else f" #{item.id}") for item in added]
            parts = [first_few(context, title, items, _MEMORIES_SHOWN), Section(lines=context.warnings(problems))]
            data = {"sender": sender, "added": len(added)}
            return Reply("", data, int(bool(problems)), sections=[Section(sections=parts)])


def _add_job(context: Context, offer: Schedule) -> Scheduled:
    """Register a daily request. It can be tried again after any failure, since a listed job is not added twice."""
    from bot.chat.host_chat import host_target
    from bot.jobs.runners import owners_chat

    host, zone = HostCron(context.programs), str(context.world.zone)
    if not find_zone(zone):
        raise Problem(NEEDS_ZONE())
    name = f"daily {subject_of(offer.text)} {md5(offer.agent + offer.text)[:6]}"
    connection = read_connection(context.settings.home)
    to = connection.to if connection and host_target(context, connection.to).full else owners_chat(context)
    if not host.jobs(name):
        host.add_request(name, f"{offer.minute} {offer.hour} * * *", zone, offer.text, agent=offer.agent, to=to)
    if not (listed := host.jobs(name)):
        raise Problem(NOT_REGISTERED(name=name, runner=RUNNERS["openclaw"]()))
    return Scheduled(offer, listed[0].id, to)
