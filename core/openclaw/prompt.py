"""A turn as the host's hooks show it: who speaks, who listens, and what the host itself puts in the prompt."""

from dataclasses import dataclass, replace

from core.openclaw.installation import Agent
from core.openclaw.owners import Owners
from core.openclaw.speakers import Origin, Part, Session, identify
from core.openclaw.trust import Trust
from core.openclaw.wrappers import Peeled, peel
from core.text.strings import characters
from core.transcripts.turns import STRANGERS, Speaker

_HEAD, _TAIL = 0.7, 0.2  # of the cap: the least that any release keeps of a file that is over it
_MOST_LOADED = 2 * 1024 * 1024  # bytes; the host does not load a larger file
_TRIGGERS = {"cron": Speaker.CRON, "heartbeat": Speaker.HEARTBEAT, "memory": Speaker.SYSTEM}


@dataclass(frozen=True)
class LiveTurn:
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


def loaded_memory(agent: Agent, trust: Trust) -> str:
    """As much of `MEMORY.md` as a private chat is sure to have been given."""
    for name in "MEMORY.md", "memory.md":
        path = agent.workspace / name
        if path.is_file():
            try:
                is_loaded = path.stat().st_size <= _MOST_LOADED and not trust.distrusts(agent.workspace, name)
                text = path.read_bytes().decode(errors="replace") if is_loaded else ""
            except OSError:
                return ""
            if characters(text) <= agent.load_cap:
                return text
            return f"{text[: int(agent.load_cap * _HEAD)]}\n{text[-int(agent.load_cap * _TAIL) :]}"
    return ""
