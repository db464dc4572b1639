"""A turn as the host's hooks show it: who speaks, who listens, and what the host itself puts in the prompt."""

from dataclasses import dataclass, replace

from core.openclaw.installation import Agent
from core.openclaw.owners import Owners
from core.openclaw.speakers import Origin, Session, channel_of, identify_all, senders_of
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
    parts = peel(raw)
    speakers = _speakers(parts, origin, session, owners)
    # Anybody can type what a machine's message begins with, so the turn is also judged without its words.
    senders = _speakers(
        [replace(part, text="-", lead="", opening="-", scheduled=False) for part in parts], origin, session, owners
    )
    own = (part.text for part, by in zip(parts, speakers, strict=True) if by is Speaker.OWNER and not part.forwarded)
    return LiveTurn(
        text="\n".join(part.text for part in parts),
        owners_words="" if trigger in _TRIGGERS else "\n".join(own),
        speaker=_TRIGGERS.get(trigger, speakers[-1]),
        in_group=session.is_group or any(part.group for part in parts),
        has_stranger=any(one in STRANGERS for one in (*speakers, *senders)),
        apart=senders[-1] in (Speaker.CRON, Speaker.SUBAGENT),
    )


def _speakers(parts: list[Peeled], origin: Origin, session: Session, owners: Owners) -> list[Speaker]:
    """Hooks lack the host's owner flag. Where it has an owner list, the flag would be false for anybody on no list."""
    found = []
    for part, speaker in zip(parts, identify_all(parts, origin, session, owners), strict=True):
        channel, senders = channel_of(part, origin, session), senders_of(part, origin, session)
        unlisted = owners.listed and not all(owners.knows(sender, channel) for sender in senders)
        found.append(Speaker.GUEST if speaker is Speaker.OWNER and unlisted else speaker)
    return found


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
