"""The ways to deliver the diary. To add one, write a function that offers it, and give it a place in `_OFFERS`."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from adapters.chat import console
from adapters.chat.registry import PLATFORMS, Registration
from bot.arguments import Pair
from bot.chat.channels import Target, read_channels
from bot.chat.host_chat import as_read_in, host_target
from bot.commands.chat import pair
from bot.context import Context, Place
from bot.jobs.runners import is_serving, private_chat
from bot.setup.connect import checked_recipient, has_program, register_jobs
from bot.setup.new_bot import has_bot, with_new_bot
from bot.setup.service import installed, keep_running
from bot.wording import jobs
from bot.wording import setup as says
from core.nightly.first_look import Activity, Person
from core.openclaw.owners import CHANNELS
from core.store.database import open_state
from core.store.jobs import read_connection
from core.store.pairing import paired
from core.store.senders import confirm_sender
from core.wording import Problem


@dataclass(frozen=True)
class Way:
    label: str
    schedule: Callable[[Context], list[str]]  # has the night run, and returns advice; it raises `Problem`
    targets: Callable[[Context], list[Target]] = lambda context: []  # asked once the night is scheduled
    prepare: Callable[[Context], Context] = lambda context: context  # asks for what it needs, and saves that
    has_plugin: bool = False
    # The diary is worded to suit the place where its reader types commands.
    as_read: Callable[[Context, Target], Context] = lambda context, target: replace(context, place=Place.PRIVATE)


def ways_to_deliver(context: Context, activity: Activity) -> list[Way]:
    """Return the ways that are open here. The first is the recommended one."""
    ways = {way.label: way for offer in _OFFERS for way in offer(context, activity)}
    return list(ways.values())


def through_new_bot(context: Context, platform: Registration) -> Way:
    def schedule(context: Context) -> list[str]:
        if has_bot(context, platform) and is_serving(context.settings.home) and not installed(context):
            raise Problem(says.RESTART_SERVE())
        return _by_service(context)

    label = context.say(says.NEW_BOT, title=platform.title())
    return Way(label, schedule, partial(_bots_owners, only=platform.name), partial(with_new_bot, platform=platform))


def name_of(context: Context, person: Person) -> str:
    name = f"{person.nickname} ({person.sender})" if person.nickname else person.sender
    return context.say(says.ON_CHANNEL, channel=person.channel, name=name) if person.channel else name


def _connected_chat(context: Context, activity: Activity) -> Iterator[Way]:
    if connection := read_connection(context.settings.home):
        yield _through_openclaw(context, activity, connection.to)


def _our_bot(context: Context, activity: Activity) -> Iterator[Way]:
    if names := read_channels(context.settings).names:
        title = " / ".join(PLATFORMS[name].title.say(context.lang) for name in names)
        yield Way(context.say(says.OUR_BOT, title=title), _by_service, _bots_owners)


def _owners_chat(context: Context, activity: Activity) -> Iterator[Way]:
    """The chat that is beyond doubt the owner's: OpenClaw lists it, or only one account counts as the owner."""
    listed, used = list(map(private_chat, context.world.installation.owner_chats)), _chats_in_use(context, activity)
    sure = [to for to in used if to in listed] or listed
    if not listed and len(activity.people) == 1:
        sure = used
    if sure and (len(sure) == 1 or sure[0] in used) and has_program(context):
        yield _through_openclaw(context, activity, sure[0])


def _terminal(context: Context, activity: Activity) -> Iterator[Way]:
    if not (read_channels(context.settings).names or read_connection(context.settings.home)):
        yield Way(context.say(says.TERMINAL), _by_service)


def _other_chats(context: Context, activity: Activity) -> Iterator[Way]:
    if has_program(context):
        chats = [*_chats_in_use(context, activity), *map(private_chat, context.world.installation.owner_chats)]
        yield from (_through_openclaw(context, activity, to) for to in chats)


def _new_bots(context: Context, activity: Activity) -> Iterator[Way]:
    for name, platform in PLATFORMS.items():
        if name not in read_channels(context.settings).names:
            yield through_new_bot(context, platform)


_OFFERS = (_connected_chat, _our_bot, _owners_chat, _terminal, _other_chats, _new_bots)


def _through_openclaw(context: Context, activity: Activity, to: str) -> Way:
    person = next((person for person in activity.people if _chat_of(person) == to), None)

    def schedule(context: Context) -> list[str]:
        register_jobs(context, checked_recipient(to), read_connection(context.settings.home))
        if person and not host_target(context, to).full:  # the owner has just picked this account as their own
            with open_state(context.settings.home, writing=True) as db:
                confirm_sender(db, person.channel, person.sender)
        return [] if host_target(context.afresh(), to).full else [context.say(jobs.COUNTS_ONLY, to=to)]

    def targets(context: Context) -> list[Target]:
        return [host_target(context, checked_recipient(to))]

    who = name_of(context, person) if person else to
    return Way(context.say(says.HOST_CHAT, who=who), schedule, targets, has_plugin=True, as_read=as_read_in)


def _chats_in_use(context: Context, activity: Activity) -> list[str]:
    """The private chats in which the owner talks to OpenClaw, the busiest first."""
    channels, chats = CHANNELS | context.world.installation.owners.channels, []
    for person in activity.people:
        if person.writes_privately and person.channel in channels:
            with suppress(Problem):  # a session's key has the id in lower case, which QQ would refuse
                chats.append(checked_recipient(_chat_of(person)))
    return chats


def _chat_of(person: Person) -> str:
    return private_chat(f"{person.channel}:{person.sender}")


def _by_service(context: Context) -> list[str]:
    if is_serving(context.settings.home) and not installed(context):  # the owner started it by hand
        return []
    reply = keep_running(context)
    if reply.status:
        raise Problem(says.AS_SAID(text=reply.text))
    return [] if reply.data["lasting"] else [reply.text]


def _bots_owners(context: Context, only: str = "") -> list[Target]:
    """Return the recipients of our bots, or of only one. Where there is no owner, a pairing code makes one."""
    home, channels = context.settings.home, read_channels(context.settings)
    names = [name for name in channels.names if only in ("", name)]
    if not names:
        raise Problem(says.NO_BOT_MADE())

    def recipients() -> list[Target]:
        return [target for target in channels.recipients(paired(home)) if target.address.platform in names]

    if channels.targets and not recipients():
        raise Problem(says.NOT_A_TARGET())
    if not recipients() and is_serving(home):
        console.tell(pair(context.afresh(), Pair()).text)
        console.ask(context.say(says.SENT_THE_CODE))
    if not (targets := recipients()):
        raise Problem(says.NOT_PAIRED())
    return targets
