"""A turn as the host's hooks show it: who speaks, who listens, and what the host itself puts in the prompt."""

from msgspec import Struct
from msgspec.structs import replace

from core.openclaw.installation import Agent
from core.openclaw.owners import Owners
from core.openclaw.speakers import Origin, Part, Session, identify
from core.openclaw.trust import Trust
from core.openclaw.wrappers import Peeled, peel
from core.text.strings import characters
from core.transcripts.turns import STRANGERS, Speaker

_HEAD, _TAIL = 0.7, 0.2  # of the cap: the least that any release keeps of a file that is over it
_MOST_LOADED = 2 * 1024 * 1024  # bytes; the host does not load a larger file
_MOST_IN_ALL, _MOST_OF_USER = 60_000, 4000  # characters, in the strictest release
# These come before `MEMORY.md`, which gets the room that they leave.
_INSTRUCTIONS = ("AGENTS.md", "SOUL.md", "TOOLS.md", "IDENTITY.md", "USER.md", "HEARTBEAT.md", "BOOTSTRAP.md")
_ALWAYS_LOADED = ("AGENTS.md", "SOUL.md")  # by every release
_TRIGGERS = {"cron": Speaker.CRON, "heartbeat": Speaker.HEARTBEAT, "memory": Speaker.SYSTEM}


class LiveTurn(Struct, frozen=True):
    text: str  # without its wrappers
    owners_words: str
    speaker: Speaker
    in_group: bool
    has_stranger: bool
    apart: bool  # it runs in a cron job's or a sub-agent's session

    @property
    def loads_memory(self) -> bool:
        return not (self.apart or self.in_group)


def live_turn(raw: str, origin: Origin, session: Session, owners: Owners, trigger: str) -> LiveTurn:
    messages = peel(raw)
    parts = _identify(messages, origin, session, owners)
    # Anybody can type what a machine's message begins with, so the turn is also judged without its words.
    wordless = [replace(message, text="-", lead="", opening="-", scheduled=False) for message in messages]
    by_sender = _identify(wordless, origin, session, owners)
    owners_words = "\n".join(part.message.text for part in parts if part.is_owners_words)
    return LiveTurn(
        text="\n".join(message.text for message in messages),
        owners_words="" if trigger in _TRIGGERS else owners_words,
        speaker=_TRIGGERS.get(trigger, parts[-1].speaker),
        in_group=session.is_group or any(message.group for message in messages),
        has_stranger=any(part.speaker in STRANGERS for part in (*parts, *by_sender)),
        apart=by_sender[-1].speaker in (Speaker.CRON, Speaker.SUBAGENT),
    )


def _identify(messages: list[Peeled], origin: Origin, session: Session, owners: Owners) -> list[Part]:
    """Hooks lack the host's owner flag, so anybody who is missing from its owner list is made a guest here."""
    parts = []
    for part in identify(messages, origin, session, owners):
        unlisted = owners.listed and not all(owners.knows(sender, part.channel) for sender in part.senders)
        parts.append(part._replace(speaker=Speaker.GUEST) if part.speaker is Speaker.OWNER and unlisted else part)
    return parts


def loaded_files(agent: Agent, trust: Trust) -> str:
    """Return as much of `MEMORY.md` and of the agent's instructions as a private chat is sure to have been given."""
    texts, room = [], _MOST_IN_ALL
    memory = "MEMORY.md" if (agent.workspace / "MEMORY.md").is_file() else "memory.md"
    for name in *_INSTRUCTIONS, memory:
        text = _loadable(agent, name)
        cap = min(agent.load_cap, room, _MOST_OF_USER if name == "USER.md" else room)
        room -= min(cap, characters(text))
        if characters(text) > cap:
            text = f"{text[: int(cap * _HEAD)]}\n{text[len(text) - int(cap * _TAIL) :]}"
        if name in _ALWAYS_LOADED or (name in ("USER.md", memory) and not trust.distrusts(agent.workspace, name)):
            texts.append(text)
    return "\n".join(texts)


def _loadable(agent: Agent, name: str) -> str:
    path = agent.workspace / name
    try:
        is_loaded = path.is_file() and path.stat().st_size <= _MOST_LOADED
        return path.read_bytes().decode(errors="replace") if is_loaded else ""
    except OSError:
        return ""
