"""Answering the plugin's hooks: noting the owner's words, and recalling what this turn's audience may see."""

from contextlib import suppress

from msgspec import Raw, Struct, structs

from core.context.context import Request, recall
from core.context.session_notes import note_down
from core.context.tiers import Tier
from core.openclaw.deliveries import cron_is_private, heartbeat_is_private
from core.openclaw.installation import Agent, Installation
from core.openclaw.prompt import LiveTurn, live_turn
from core.openclaw.sources import READ_ERRORS
from core.openclaw.speakers import Origin, Session
from core.openclaw.stores import sources_of
from core.openclaw.utterances import messages_in, messages_of_hook, utterances
from core.text.secrets import likely_values
from core.text.strings import cut
from core.transcripts.turns import MAX_UTTERANCE, Speaker, Utterance
from core.wording import Problem
from core.world import World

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
    for_public_chat: bool = False  # nobody typed it, and it answers to a chat in which a group or a guest last spoke
    messages: list[Raw] = []

    @property
    def session(self) -> Session:
        return Session(self.session_id, self.session_key, "group" if self.is_group else "")

    @property
    def origin(self) -> Origin:
        return Origin(sender=self.sender_id, channel=self.channel, provenance=self.provenance)

    def agent_in(self, installation: Installation) -> Agent:
        return installation.agent(self.agent_id or self.session.agent or installation.default_agent)


class Answer(Struct, omit_defaults=True):
    id: int
    text: str = ""
    public: bool = True
    restored: bool = False
    error: str = ""


def answer_hook(world: World, hook: Hook, budget: int, answer: Answer) -> None:
    """Fill in the answer step by step, so that what was settled before a failure still counts."""
    installation = world.installation
    if hook.hook == "start":
        for agent in installation.agents:
            recall(world, Request(agent, "", 0))
        return
    agent = hook.agent_in(installation)
    if hook.hook == "compaction":
        note_down(world, agent, hook.session_key, _conversation(installation, agent, hook), _PATIENCE, late=True)
        return

    turn = live_turn(hook.text, hook.origin, hook.session, installation.owners, hook.trigger)
    answer.public = _is_public(installation, agent, turn, hook)
    if turn.owners_words:
        now, words = world.now.timestamp(), cut(turn.owners_words, MAX_UTTERANCE)
        earlier = Utterance("", 0, True, _earlier_words(installation, agent, hook, words))  # too old to be noted
        said = [earlier, Utterance("", now, False, hook.before), Utterance("", now, True, words)]
        try:
            note_down(world, agent, hook.session_key, said, _PATIENCE, late=False)
        except Problem as problem:  # the agent still gets its memory, and compaction saves what was missed
            answer.error = problem.message.say(world.lang)
    if hook.hook != "prompt":
        return

    request = Request(
        agent,
        turn.text,
        budget,
        audience=structs.replace(hook.session, chat_type="group" if turn.in_group else "") if answer.public else None,
        tier=Tier.SUBAGENT if turn.apart else _TIERS.get(turn.speaker),
        restore=hook.restore,
        host_loads_memory=turn.loads_memory,
        shown=hook.shown,
        patience=_PATIENCE,
    )
    recalled = recall(world, request)
    answer.text = recalled.text
    answer.restored = hook.restore and recalled.tier is not Tier.MINIMAL and hook.trigger != "memory"
    if recalled.problems and not answer.error:
        answer.error = recalled.problems[0].say(world.lang)


def tool_call_is_public(installation: Installation, hook: Hook, sender: str, is_owner: bool | None) -> bool:
    """Judge a turn as its prompt hook does, and again with the sender and the owner flag that only a tool is given.

    The flag can only close the tools. It says nothing of a turn that nobody typed: the owner's own helper has it false.
    """
    origins = [hook.origin]
    if hook.trigger not in ("cron", "heartbeat", "memory"):
        origins.append(Origin(is_owner, sender or hook.sender_id, channel=hook.channel, provenance=hook.provenance))
    turns = (live_turn(hook.text, origin, hook.session, installation.owners, hook.trigger) for origin in origins)
    return any(_is_public(installation, hook.agent_in(installation), turn, hook) for turn in turns)


def _is_public(installation: Installation, agent: Agent, turn: LiveTurn, hook: Hook) -> bool:
    """Whether anybody but the owner speaks in the turn, or may read its answer."""
    if turn.in_group or turn.has_stranger or hook.for_public_chat:
        return True
    if turn.speaker is Speaker.CRON and (turn.apart or hook.trigger == "cron"):
        return not cron_is_private(installation, hook.session, hook.channel, hook.chat_id)
    if turn.speaker is Speaker.HEARTBEAT:
        return not heartbeat_is_private(installation, agent, hook.channel, hook.chat_id)
    return turn.speaker is Speaker.SUBAGENT and turn.apart and hook.near_public


def _earlier_words(installation: Installation, agent: Agent, hook: Hook, words: str) -> str:
    """Return the owner's last message, which may have announced a password. Two hooks bring each message."""
    if agent.id not in _last_said and likely_values(words):
        said = [utterance.text for utterance in _conversation(installation, agent, hook) if utterance.by_owner]
        _last_said[agent.id] = "", next((text for text in reversed(said) if text != words), "")
    earlier, latest = _last_said.get(agent.id, ("", ""))
    _last_said[agent.id] = (earlier, latest) if words == latest else (latest, words)
    return _last_said[agent.id][0]


def _conversation(installation: Installation, agent: Agent, hook: Hook) -> list[Utterance]:
    """Read the transcript, which says who spoke; failing that, the messages that the hook came with."""
    said: list[Utterance] = []
    for source in sources_of(installation, agent, read_deleted=False):
        is_this = source.session.id == hook.session_id or (hook.session_key and source.session.key == hook.session_key)
        if is_this and source.stamp:
            with suppress(*READ_ERRORS):  # but not a database's failure: it may hide that a password was announced
                said += utterances(messages_in(source.lines()), source.session, installation.owners)
    return said or list(utterances(messages_of_hook(hook.messages), hook.session, installation.owners))
