"""What a day changed in the owner's set-up: each thing once, as it stood at the day's end."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from core.diary.quotes import Quoter
from core.transcripts.changes import Change, Verb, What
from core.transcripts.turns import STRANGERS, Call, Speaker, Turn

_UNATTENDED = (Speaker.HEARTBEAT, Speaker.CRON, Speaker.SYSTEM)
_NOTEPADS = ("HEARTBEAT.md", "TOOLS.md", "USER.md")  # agents keep these up by themselves
_WORKSPACE = "workspace"


def changes_in(turns: Iterable[Turn], agent: str, workspaces: Mapping[str, str], quoter: Quoter) -> Iterator[Change]:
    """The changes that are worth telling, made safe to show. `workspaces` gives the agent for a folder's name."""
    made = ((turn, call, change) for turn in turns for call in turn.calls for change in call.changes)
    for turn, call, change in made:
        is_upkeep = change.what is What.PACKAGE or change.name in _NOTEPADS
        if turn.speaker in _UNATTENDED and is_upkeep:
            continue
        if change.what is not What.INSTRUCTIONS:
            yield replace(change, name=_safe(change.name, turn, call, quoter))
        elif not change.place:
            yield replace(change, place=agent)
        elif change.place in workspaces:
            yield replace(change, place=workspaces[change.place])
        elif change.place.startswith(_WORKSPACE):  # any other folder is a project's, which no agent loads
            whose = change.place.removeprefix(_WORKSPACE).lstrip("-_")
            yield replace(change, place=_safe(whose, turn, call, quoter))


def net_changes(changes: Iterable[Change]) -> list[Change]:
    """Each thing once. One that was added and then edited is new, and one that was removed again is not told."""
    net: dict[object, Change] = {}
    for change in changes:
        key = (change.what, change.name.lower() or change.verb, change.place)
        was_added = key in net and net[key].verb is Verb.ADDED
        if was_added and change.verb is Verb.REMOVED:
            del net[key]
        elif not was_added:
            net[key] = change
    named = {change.what for change in net.values() if change.name}
    told = (change for change in net.values() if change.name or change.verb != Verb.EDITED or change.what not in named)
    return sorted(told, key=lambda change: (list(What).index(change.what), list(Verb).index(change.verb)))


def _safe(name: str, turn: Turn, call: Call, quoter: Quoter) -> str:
    """What a stranger got the agent to change is told, but not in the stranger's words."""
    is_withheld = turn.speaker in STRANGERS or quoter.is_forgotten(turn) or quoter.secrets.within(call.target)
    return "" if is_withheld else quoter.safe(name)
