"""`bridge`: the plugin's child process. A line of JSON comes in for each hook, and a line goes out."""

import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec
import zstandard
from msgspec import Raw, Struct

from adapters.chat.reply import Reply
from bot.arguments import Arguments
from bot.chat.log import cause
from bot.context import Context
from bot.environment import load_environment
from core.context.context import Request, recall
from core.context.session_notes import note_down
from core.context.tiers import Tier
from core.nightly.heartbeat import note_compaction
from core.openclaw.deliveries import cron_is_private, heartbeat_is_private
from core.openclaw.events import UNREADABLE, Message
from core.openclaw.installation import Agent, Installation
from core.openclaw.prompt import LiveTurn, live_turn
from core.openclaw.sources import read_lines
from core.openclaw.speakers import Origin, Session, Speaker
from core.openclaw.stores import sources_of
from core.text.secrets import likely_values
from core.text.strings import cut
from core.transcripts.utterances import LONGEST, Stamped, Utterance, messages_in, utterances
from core.wording import Problem

_PATIENCE = 1.0  # seconds, for a lock; the agent is waiting
_TIERS = {Speaker.HEARTBEAT: Tier.MINIMAL, Speaker.SUBAGENT: Tier.FULL}  # the latter: a helper's result coming back

_last_said: dict[str, tuple[str, str]] = {}  # the owner's last two messages to each agent


class Hook(Struct, rename="camel"):
    id: int
    hook: str  # start, message, prompt or compaction
    agent_id: str = ""
    session_key: str = ""
    session_id: str = ""
    sender_id: str = ""
    channel: str = ""
    chat_id: str = ""  # of a scheduled turn, where it delivers
    is_group: bool = False
    trigger: str = ""
    provenance: str = ""
    text: str = ""
    before: str = ""  # the agent's last reply
    shown: str = ""  # what we injected earlier, where the host keeps that in the conversation
    restore: bool = False
    near_public: bool = False  # this agent has lately talked in public, and a helper may be working for that chat
    messages: list[Raw] = []

    @property
    def session(self) -> Session:
        return Session(self.session_id, self.session_key, "group" * self.is_group)


class Answer(Struct, omit_defaults=True):
    id: int
    text: str = ""
    public: bool = True
    restored: bool = False
    error: str = ""


def bridge(context: Context, arguments: Arguments) -> Reply:
    for line in read_lines(sys.stdin.buffer):
        try:
            hook = msgspec.json.decode(line or b"", type=Hook)
        except UNREADABLE:
            continue
        answer = Answer(hook.id)
        try:
            # Read again each time: the gateway may run for months, and this process with it.
            environment = load_environment(context.environment.inherited, Path())
            _answer(replace(context.afresh(), environment=environment), hook, answer)
        except Problem as problem:
            answer.error = problem.message.say(context.lang)
        except Exception as error:  # its text could quote a message
            answer.error = cause(error)
        sys.stdout.buffer.write(msgspec.json.encode(answer) + b"\n")
        sys.stdout.buffer.flush()
    return Reply("")


def _answer(context: Context, hook: Hook, answer: Answer) -> None:
    world = context.world
    if hook.hook == "start":
        for agent in world.installation.agents:
            recall(world, Request(agent, "", 0))
        return
    agent = context.agent(hook.agent_id or hook.session.agent or None)
    if hook.hook == "compaction":
        note_down(world, agent, hook.session_key, _conversation(context, agent, hook), _PATIENCE, late=True)
        note_compaction(world, agent)
        return

    origin = Origin(sender=hook.sender_id, channel=hook.channel, provenance=hook.provenance)
    turn = live_turn(hook.text, origin, hook.session, world.installation.owners, hook.trigger)
    answer.public = turn.in_group or turn.has_stranger or _may_reach_others(world.installation, agent, turn, hook)
    if turn.owners_words:
        now = context.now.timestamp()
        words = cut(turn.owners_words, LONGEST)
        earlier = Utterance("", 0, True, _earlier_words(context, agent, hook, words))  # too old to be noted itself
        said = [earlier, Utterance("", now, False, hook.before), Utterance("", now, True, words)]
        try:
            note_down(world, agent, hook.session_key, said, _PATIENCE, late=False)
        except Problem as problem:  # the agent still gets its memory, and compaction saves what was missed
            answer.error = problem.message.say(context.lang)
    if hook.hook != "prompt":
        return

    request = Request(
        agent,
        turn.text,
        context.settings.context_budget,
        public=answer.public,
        tier=Tier.SUBAGENT if turn.apart else _TIERS.get(turn.speaker),
        restore=hook.restore,
        session=replace(hook.session, chat_type="group" * turn.in_group),
        host_loads_memory=turn.loads_memory,
        shown=hook.shown,
        patience=_PATIENCE,
    )
    recalled = recall(world, request)
    answer.text, answer.restored = (
        recalled.text,
        hook.restore and recalled.tier is not Tier.MINIMAL and hook.trigger != "memory",
    )
    answer.error = answer.error or " ".join(problem.say(context.lang) for problem in recalled.problems[:1])


def _may_reach_others(installation: Installation, agent: Agent, turn: LiveTurn, hook: Hook) -> bool:
    """For a turn that nobody typed."""
    if turn.speaker is Speaker.CRON and (turn.apart or hook.trigger == "cron"):
        return not cron_is_private(installation, hook.session, hook.channel, hook.chat_id)
    if turn.speaker is Speaker.HEARTBEAT:
        return not heartbeat_is_private(installation, agent, hook.channel, hook.chat_id)
    return turn.speaker is Speaker.SUBAGENT and turn.apart and hook.near_public


def _earlier_words(context: Context, agent: Agent, hook: Hook, words: str) -> str:
    """The owner's message before this one, which may have announced a password. Two hooks bring each message."""
    if agent.id not in _last_said and likely_values(words):
        said = [utterance.text for utterance in _conversation(context, agent, hook) if utterance.by_owner]
        _last_said[agent.id] = "", next((text for text in reversed(said) if text != words), "")
    earlier, latest = _last_said.get(agent.id, ("", ""))
    _last_said[agent.id] = (earlier, latest) if words == latest else (latest, words)
    return _last_said[agent.id][0]


def _conversation(context: Context, agent: Agent, hook: Hook) -> list[Utterance]:
    """From the transcript, which says who spoke; failing that, from the messages that the hook came with."""
    installation, said = context.world.installation, list[Utterance]()
    for source in sources_of(installation, agent, read_deleted=False):
        is_this = source.session.id == hook.session_id or (hook.session_key and source.session.key == hook.session_key)
        if is_this and source.stamp:
            with suppress(OSError, zstandard.ZstdError):
                said += utterances(messages_in(source.lines()), source.session, installation.owners)
    return said or list(utterances(_passed(hook), hook.session, installation.owners))


def _passed(hook: Hook) -> Iterator[Stamped | None]:
    for raw in hook.messages:
        try:
            message = msgspec.json.decode(raw, type=Message)
        except UNREADABLE:
            yield None
        else:
            yield "", message.timestamp / 1000 if isinstance(message.timestamp, float) else time.time(), message
