"""The chat of OpenClaw's own that gets the diary: what it may read, how it is addressed, and delivering to it."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from adapters.openclaw.cli import HostChannel
from adapters.openclaw.plugins import NAME
from adapters.system.files import locked
from bot.agents import plugin
from bot.chat.channels import Target
from bot.chat.courier import Courier
from bot.context import Context, Place
from bot.wording import jobs as says
from core.openclaw.chats import is_owners_chat
from core.openclaw.owners import Owners
from core.store.outbox import Address, Part, read_parts
from core.wording import Problem

_TURN_SECONDS = 120  # for another job to finish sending


def has_commands(context: Context) -> bool:
    """Whether `/memory` is answered in OpenClaw's chats. The plugin of an earlier release does not."""
    try:
        is_on = NAME in context.world.installation.plugins
    except Problem:
        return False
    return is_on and (plugin.folder_in(context.settings.home) / "commands.js").exists()


def host_target(context: Context, to: str) -> Target:
    """Return the target for a `channel:recipient`. Any but the owner's private chat gets counts only."""
    try:
        owners = context.world.installation.owners
    except Problem:  # no diary can be made either, and the owner must hear why
        owners = Owners()
    is_private = is_owners_chat(owners, to)
    return Target(Address(HostChannel.name, to, group=not is_private), full=is_private)


def as_read_in(context: Context, target: Target) -> Context:
    """Return the context that words a reply for this chat. With no commands there, it is answered in a terminal."""
    if has_commands(context):
        return replace(context, is_relayed=True, place=Place.PRIVATE, chat=target.address)
    return replace(context, is_relayed=True, place=Place.TERMINAL, chat=None)


def host_channel(context: Context) -> HostChannel:
    try:
        state = context.world.installation.state
    except Problem:
        state = None
    return HostChannel(context.programs, state, has_commands(context))


def deliver(context: Context, target: Target) -> list[Part]:
    """Send what is due, and return what OpenClaw did not take. Jobs start together, so they take turns."""
    home = context.settings.home

    def may_read(to: Address) -> bool:
        return to.id == target.address.id and (target.full or not _knows_owners(context))

    with suppress(Problem, OSError):  # what could not be sent stays, for the next job
        if any(part.to.platform == HostChannel.name for part in read_parts(home)):
            with locked(home / "sending.lock", _TURN_SECONDS, says.STILL_RUNNING(name=HostChannel.name)):
                asyncio.run(Courier(host_channel(context), home, may_read, context.lang).drain())
    with suppress(Problem):
        return [part for part in read_parts(home, target.address) if part.attempts]
    return []


def _knows_owners(context: Context) -> bool:
    """While the host's configuration cannot be read, a waiting diary is still for the owner that it was made for."""
    try:
        return context.world.installation.owners is not None
    except Problem:
        return False
