"""What went wrong in a day's tool calls, and which later call put it right."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from core.diary.fixes import Sequel, parse, sequel
from core.diary.quotes import LONGEST_CODE, Quoter
from core.judge import grades
from core.judge.history import UNATTENDED
from core.store.items import Item, Kind
from core.text.patterns import lazy
from core.transcripts.turns import MAX_TARGET, Action, Call, Speaker, Turn
from core.wording import Lang, Message, files

_FIX_WITHIN = 6  # calls
_LONGEST_IN_A_LESSON = 160  # characters of each command
_A_HABIT = 10  # times in a day
_RECURS_IN = 3  # sessions
_PROGRAM = lazy(r"`(?:sudo |\w+=\S+ )*+(?P<program>[^\s`]+)(?: (?:-[mu] |run |compose )?(?P<second>[\w./][^\s`]*))?")
_TAKES_A_VERB = lazy(
    r"python[\d.]*|node|(?:ba|z)?sh|git|gh|npm|npx|pnpm|yarn|pip3?|uv|docker|systemctl|make|cargo|go|apt(?:-get)?|openclaw"
)
_NOT_THERE = lazy(r"no such file|not found|enoent|is a directory|^exit \d|^$", re.IGNORECASE)
_MISTYPED = lazy("syntax error|parsererror", re.IGNORECASE)
_MISQUOTED = lazy("could not find the exact text", re.IGNORECASE)


class Failure(Struct, frozen=True):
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
    only_looked: bool = False
    is_whole: bool = False  # `what` is the command or path itself, with nothing cut off or withheld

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
        is_for_a_log = "memory" in self.what.lower()  # each session looks for them
        is_casual = self.only_looked and (self.count < _A_HABIT or is_for_a_log)
        return bool((is_casual and _NOT_THERE.search(self.error)) or _MISQUOTED.search(self.error))

    @property
    def is_named(self) -> bool:
        """Whether its cause has a name, which an exit code is not."""
        return bool(self.error) and not self.error.startswith("exit ")

    @property
    def is_telling(self) -> bool:
        """Whether its line is of use without the conversation: it says what failed and why, and is no mere slip."""
        if self.is_lesson:
            return True
        if self.is_trivial or not self.error or _MISTYPED.search(self.error):
            return False
        return self.is_whole or (self.is_named and self.action is not Action.RUN)

    @property
    def is_real(self) -> bool:
        """Whether a command failed in the owner's own work, for a cause that has a name."""
        return bool(self.is_named and self.sessions and self.action is Action.RUN and not self.is_trivial)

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


def lesson(failure: Failure, agent: str, lang: Lang) -> Item:
    """A fix as an item. Found once, it stays in the summary; found again and again, it is worth remembering."""
    evidence: tuple[str, ...] = ("recovered",)
    if len(failure.sessions) >= _RECURS_IN:
        evidence = ("recovered", "recurred")
    elif not failure.sessions:
        evidence = ("recovered", UNATTENDED)
    text = failure.describe(counted=False).say(lang)
    return Item(
        text, Kind.LESSON, grades.grade(evidence), evidence, agent, failure.session, failure.entry, failure.time
    )


def _in_turn(turn: Turn, quoter: Quoter) -> Iterator[Failure]:
    for place, call in enumerate(turn.calls):
        if not call.failed:
            continue
        later, kind = _mended_by(call, turn.calls[place + 1 : place + 1 + _FIX_WITHIN])
        longest = _LONGEST_IN_A_LESSON if kind is Sequel.FIX else LONGEST_CODE
        what, is_whole = _quoted(turn, call, quoter, longest)
        how, is_fix_whole = _quoted(turn, later, quoter, longest) if later else ("", False)
        if later and not (kind is Sequel.FIX and is_whole and is_fix_whole):
            how = what  # it came right, but there is no other way to tell of
        command = parse(call.target) if call.action is Action.RUN else None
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
            only_looked=command.only_looks if command else call.action is Action.READ,
            is_whole=is_whole,
        )
    if turn.model_error is not None:
        yield Failure(turn.time, turn.session, turn.entry, "", quoter.safe(turn.model_error))


def _quoted(turn: Turn, call: Call, quoter: Quoter, longest: int) -> tuple[str, bool]:
    """Return a call as code, without its `cd` and redirections, and whether all the rest is there."""
    command = parse(call.target) if call.action is Action.RUN else None
    if not quoter.shows(turn, call) or (call.action is Action.RUN and not command):
        return quoter.call(turn, call), False
    code = quoter.code(command.text if command else call.target, longest)
    return code, not code.endswith("…`") and len(call.target) < MAX_TARGET


def _mended_by(failed: Call, calls: Iterable[Call]) -> tuple[Call | None, Sequel]:
    """Return the first call that succeeded at the same thing. The agent's own claim of a fix is no evidence."""
    for later in calls:
        if later.failed is not False or later.tool != failed.tool:
            continue
        if later.target == failed.target:
            return later, Sequel.RETRY
        kind = sequel(failed.target, failed.error, later.target) if failed.action is Action.RUN else Sequel.OTHER_WORK
        if kind is not Sequel.OTHER_WORK:
            return later, kind
    return None, Sequel.OTHER_WORK
