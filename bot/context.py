"""What a command's handler is given."""

import copyreg
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, tzinfo
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from msgspec import Struct, structs

from bot.environment import Environment
from bot.wording import usage
from core.options import Ages, Limits
from core.text.days import find_zone
from core.wording import Lang, Message, Phrase, Problem, UsageProblem, in_chat, problems

if TYPE_CHECKING:
    from adapters.system.programs import Programs
    from bot.settings import Settings
    from core.openclaw.installation import Agent
    from core.openclaw.owners import Owners
    from core.store.outbox import Address
    from core.world import World


class Place(Enum):
    TERMINAL = auto()
    PRIVATE = auto()  # a chat that only an owner sees
    GROUP = auto()
    AGENT = auto()  # a tool call, with nobody knows whom listening


class Caller(Struct, frozen=True):
    """The agent that calls a tool."""

    agent: str
    in_public: bool = False  # the plugin has seen a group or a guest in that turn


def no_progress(done: int, total: int, doing: str) -> None:
    """Ignore progress, where nobody is watching."""


@dataclass(frozen=True)
class Context:
    """Settings, clock and caller of one command. It is made anew each time, so it sees the host as it is now."""

    environment: Environment
    on_progress: Callable[[int, int, str], None] = no_progress
    now: datetime = field(default_factory=lambda: datetime.now(UTC))
    place: Place = Place.TERMINAL
    as_json: bool = False
    is_relayed: bool = False  # the chat is OpenClaw's own, where a line without `/memory` goes to the agent
    caller: Caller | None = None
    more: str = ""  # the command that `more` stands for in this chat
    chat: "Address | None" = None  # whose last list a number refers to
    written_at: float = 0  # the message's own time, where it is known
    asks_first: bool = False  # the owner named a memory loosely, so `edit` and `forget` show it and ask
    may_reconsider: bool = False  # the answer is typed, and so no click that came twice

    @property
    def by_number(self) -> bool:
        """Whether a list is answered by its numbers. Scripts and agents are given ids, which never go stale."""
        return self.place is Place.PRIVATE or (self.place is Place.TERMINAL and self.chat is not None)

    @property
    def program(self) -> str:
        """What to type before a command, here."""
        return "clawdiary" if self.place is Place.TERMINAL else "/memory"

    @property
    def lang(self) -> Lang:
        """The language of the reply, which in a chat names no shell command. Files are in `world.lang`."""
        if self.place in (Place.PRIVATE, Place.GROUP):
            return in_chat(self.environment.lang, needs_prefix=self.is_relayed)
        return in_chat(self.environment.lang) if self.is_relayed else self.environment.lang

    def afresh(self) -> "Context":
        """Return a copy with the present time, for the next request to a long-lived process."""
        return replace(self, now=datetime.now(UTC), on_progress=no_progress)

    def say(self, phrase: Phrase, /, **details: object) -> str:
        return phrase.say(self.lang, program=self.program, **details)

    def warnings(self, messages: Iterable[Message]) -> list[str]:
        return [f"⚠️ {message.say(self.lang)}" for message in messages]

    @cached_property
    def settings(self) -> "Settings":
        from bot.settings import validated

        return validated(self.environment.own)

    @property
    def programs(self) -> "Programs":
        from adapters.system.programs import Programs

        return Programs(self.environment.for_others)

    def zone(self, host_zone: str = "") -> tzinfo:
        name = self.settings.timezone or host_zone
        return (find_zone(name) if name else None) or _system_zone()

    @cached_property
    def world(self) -> "World":
        from bot import models  # help and usage errors need none of these
        from core.openclaw.installation import find_installation
        from core.world import World

        settings = self.settings
        found = find_installation(self.environment.variables, self.environment.user_home)
        installation = structs.replace(found, owners=found.owners.vouching_for(_own_ids(settings, found.owners)))
        try:
            opted_out = frozenset(installation.agent(name).id for name in settings.float_opt_out)
        except Problem as problem:  # a typo here would quietly share what was meant to stay put
            raise UsageProblem(usage.IN_SETTING(name="CLAWDIARY_FLOAT_OPT_OUT", problem=problem.message)) from None
        bad_zone = not settings.timezone and found.zone_name and not find_zone(found.zone_name)
        return World(
            installation=installation,
            home=settings.home,
            shared_workspace=settings.shared_workspace or (found.state / "workspace-shared").resolve(),
            zone=self.zone(found.zone_name),
            lang=self.environment.lang,
            now=self.now,
            limits=Limits(settings.workers, settings.run_timeout, settings.agent_timeout, settings.step_timeout),
            float_keywords=settings.float_keywords,
            float_opt_out=opted_out,
            read_deleted=settings.read_deleted,
            warnings=(problems.BAD_HOST_ZONE(name=found.zone_name),) if bad_zone else (),
            ages=Ages(settings.stale_days, settings.archive_days, settings.unmodified_days, settings.graduation_days),
            model=models.language_model(settings),
            embedder=models.embedder(settings, self.environment),
            caller=self.caller.agent if self.caller else "",
            after_change=_refresh_index,
            program=self.program,
        ).as_recorded()

    def agents(self, name: str | None) -> tuple["Agent", ...]:
        """The one named, or all. An agent reaches only itself, unless the owner has allowed more."""
        installation = self.world.installation
        if self.caller and not self.settings.mcp_other_agents:
            own = installation.agent(self.caller.agent)
            if name is not None and name.strip().lower() not in (own.id, own.name.lower()):
                raise UsageProblem(usage.ONLY_OWN_MEMORY(agent=own.id))
            return (own,)
        return installation.agents if name is None else (installation.agent(name),)

    def by_workspace(self, name: str | None) -> list["Agent"]:
        """Like `agents`, but with only the first agent of each workspace."""
        first: dict[Path, Agent] = {}
        for agent in self.agents(name):
            first.setdefault(agent.workspace, agent)
        return list(first.values())

    def agent(self, name: str | None) -> "Agent":
        """The one named, else the one that is calling, else the host's default."""
        if name is None:
            name = self.caller.agent if self.caller else self.world.installation.default_agent
        return self.agents(name)[0]


def _refresh_index(world: "World") -> None:
    if any(world.memory_of(workspace).has_tree for workspace in world.own_workspaces):
        from core.workspace import index

        index.refresh(world)


def _own_ids(settings: "Settings", owners: "Owners") -> list[tuple[str, str]]:
    """Return the owner's ids from the settings. Where ids are the same for every bot, our bot's owners count too."""
    from adapters.chat.registry import PLATFORMS
    from core.openclaw.owners import CHANNELS, addresses

    listed = addresses(settings.owner_ids)
    for channel, sender in listed:
        if channel and channel not in CHANNELS | owners.channels:
            from difflib import get_close_matches

            close = get_close_matches(channel, owners.channels | CHANNELS, n=1) or sorted(owners.channels)
            if close:  # otherwise it may be a plugin that only the transcripts show
                raise UsageProblem(usage.NO_SUCH_CHANNEL(entry=f"{channel}:{sender}", close=f"{close[0]}:{sender}"))
    shared = [name for name, platform in PLATFORMS.items() if platform.same_ids_for_every_bot]
    return [*listed, *((name, owner) for name in shared for owner in settings.owners_on(name))]


def _system_zone() -> tzinfo:
    """A link in `/etc/localtime` names it on most systems, and reading that is quicker than loading tzlocal."""
    name = "" if "TZ" in os.environ else os.path.realpath("/etc/localtime").partition("/zoneinfo/")[2]
    if name and (linked := find_zone(name)):
        return linked
    import tzlocal

    try:
        local = tzlocal.get_localzone()
    except (LookupError, ValueError, OSError):  # such as TZ=CST-8, which has no IANA name
        return datetime.now(UTC).astimezone().tzinfo or UTC
    if find_zone(str(local)) is not local:
        # A zone that is a plain file, as in many containers, cannot be pickled. A worker looks it up again.
        copyreg.pickle(ZoneInfo, lambda zone: (_system_zone, ()) if zone is local else zone.__reduce__())
    return local
