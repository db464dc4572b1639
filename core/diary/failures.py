"""What went wrong in a day's tool calls, and which later call put it right."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import PurePosixPath

from core.diary.quotes import Quoter
from core.judge import cues
from core.judge.history import UNATTENDED
from core.store.items import Item, Kind
from core.transcripts.turns import Action, Call, Speaker, Turn
from core.wording import Lang, Message, files

_FIX_WITHIN = 6  # calls
_A_HABIT = 10  # times in a day
_RECURS_IN = 3  # sessions
_WORD = re.compile(r"[\w./=+-]+")
_PROGRAM = re.compile(
    r"`(?:sudo |\w+=\S+ )*+(?P<program>[^\s`]+)(?: (?:-[mu] |run |compose )?(?P<second>[\w./][^\s`]*))?"
)
_TAKES_A_VERB = re.compile(
    r"python[\d.]*|node|(?:ba|z)?sh|git|gh|npm|npx|pnpm|yarn|pip3?|uv|docker|systemctl|make|cargo|go|apt(?:-get)?|openclaw"
)
_NOT_THERE = re.compile(r"no such file|not found|enoent|is a directory|^exit \d|^$", re.IGNORECASE)
_MISQUOTED = re.compile("could not find the exact text", re.IGNORECASE)
_LOOKS_ONLY = re.compile(r"(?:ls|cat|head|tail|stat|file|find|echo|grep|which|pwd|wc)\b[^&;]*$")


@dataclass(frozen=True)
class Failure:
    """Calls that failed alike, at the time and place of the first."""

    time: datetime
    session: str
    entry: str
    what: str  # empty for the model itself
    error: str
    fix: str = ""  # the same as `what` where a plain retry worked
    count: int = 1
    sessions: frozenset[str] = frozenset()  # where this fix was found while working for the owner
    tool: str = ""
    action: Action = Action.OTHER

    @property
    def subject(self) -> str:
        """The program with its script or sub-command, or else the tool."""
        match = _PROGRAM.match(self.what) if self.action is Action.RUN else None
        if not match:
            return self.tool
        program = PurePosixPath(match["program"]).name
        second = PurePosixPath(match["second"] or "").name if _TAKES_A_VERB.fullmatch(program) else ""
        return f"{program} {second}".strip()

    @property
    def signature(self) -> str:
        """A text that is the same for like failures, whatever their arguments."""
        return re.sub(r"\d+", "0", self.subject) + f" {self.error.lower()}"

    @property
    def is_trivial(self) -> bool:
        """Whether it was only looking for something that is not there, or misquoting a file in an edit."""
        looked = self.action is Action.READ or _LOOKS_ONLY.match(self.what.strip("`"))
        is_casual = looked and (self.count < _A_HABIT or "memory" in self.what.lower())  # each session looks for logs
        return bool((is_casual and _NOT_THERE.search(self.error)) or _MISQUOTED.search(self.error))

    @property
    def is_real(self) -> bool:
        """Whether a command failed in the owner's own work, for a cause that has a name."""
        is_named = self.error and not self.error.startswith("exit ")
        return bool(is_named and self.sessions and self.action is Action.RUN and not self.is_trivial)

    @property
    def is_lesson(self) -> bool:
        return self.fix not in ("", self.what)

    def describe(self, *, counted: bool = True) -> Message:
        text = files.FAILED(what=self.what or files.MODEL())
        if self.error:
            text = files.BECAUSE(failed=text, error=self.error)
        if counted and self.count > 1:
            text = files.REPEATED(failed=text, count=self.count)
        if self.is_lesson:
            return files.FIXED(failed=text, fix=self.fix)
        return files.RETRIED(failed=text) if self.fix else text


def find_failures(turns: Iterable[Turn], quoter: Quoter) -> list[Failure]:
    """Group the failures of some turns: lessons first, then what was never put right, the commonest first."""
    groups: dict[tuple[str, str, str], Failure] = {}
    for turn in turns:
        for failure in _in_turn(turn, quoter):
            key = (re.sub(r"\d+", "0", failure.what), failure.error, re.sub(r"\d+", "0", failure.fix))
            if first := groups.get(key):
                same = failure.sessions if (first.what, first.fix) == (failure.what, failure.fix) else frozenset()
                failure = replace(first, count=first.count + 1, sessions=first.sessions | same)
            groups[key] = failure
    return sorted(groups.values(), key=lambda failure: (not failure.is_lesson, bool(failure.fix), -failure.count))


def open_first(failures: Iterable[Failure]) -> list[Failure]:
    """The order of a diary, where what is still broken matters more than what the agent mended."""
    return sorted(failures, key=lambda failure: (bool(failure.fix), not failure.is_lesson))


def lesson(failure: Failure, agent: str, lang: Lang) -> Item:
    """A fix as an item. Found once, it stays in the summary; found again and again, it is worth remembering."""
    evidence: tuple[str, ...] = ("recovered", "stands_alone")
    if len(failure.sessions) >= _RECURS_IN:
        evidence = ("recovered", "recurred", "stands_alone")
    elif not failure.sessions:
        evidence = ("recovered", UNATTENDED, "stands_alone")
    text = failure.describe(counted=False).say(lang)
    return Item(text, Kind.LESSON, cues.grade(evidence), evidence, agent, failure.session, failure.entry, failure.time)


def _in_turn(turn: Turn, quoter: Quoter) -> Iterator[Failure]:
    for place, call in enumerate(turn.calls):
        if not call.failed:
            continue
        fix = next((later for later in turn.calls[place + 1 : place + 1 + _FIX_WITHIN] if _mends(later, call)), None)
        what, how = quoter.call(turn, call), quoter.call(turn, fix) if fix else ""
        if fix and not (quoter.shows(turn, call) and quoter.shows(turn, fix)):
            how = what  # it came right, but how cannot be told
        yield Failure(
            datetime.fromtimestamp(call.seconds, turn.time.tzinfo),
            turn.session,
            call.entry,
            what,
            quoter.safe(call.error),
            how,
            sessions=frozenset([turn.session] if turn.speaker is Speaker.OWNER else []),
            tool=call.tool,
            action=call.action,
        )
    if turn.model_error is not None:
        yield Failure(turn.time, turn.session, turn.entry, "", quoter.safe(turn.model_error))


def _mends(later: Call, failed: Call) -> bool:
    """Whether the later call succeeded at the same thing. The agent's own claim of a fix is no evidence."""
    if later.failed is not False or later.tool != failed.tool:
        return False
    if later.target == failed.target:
        return True
    if failed.action is not Action.RUN:
        return PurePosixPath(later.target).name == PurePosixPath(failed.target).name
    if _LOOKS_ONLY.match(later.target):
        return False
    before, after = _WORD.findall(failed.target), _WORD.findall(later.target)
    shared = set(before) & set(after)
    # The same command with something added, or with another program or option and the same subject.
    return bool(before) and (shared == set(before) or (before[-1] in shared and len(shared) >= len(set(before)) / 2))
