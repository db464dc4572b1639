"""Whether a command that worked did the job of one that failed, and whether it did so in another way."""

import re
import shlex
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import dropwhile

from msgspec import Struct

from core.text.patterns import lazy

Step = tuple[str, ...]  # the words of one program's call

_JOINTS = {"&&", "||", ";", "|", "&", "|&"}
_REDIRECTION = lazy(r"(?<=\s)[\d&]?>(?:&\d|>? ?(?:/dev/null|\$null))")
_TIME_LIMIT = lazy(r"(?<!\S)(?:timeout|--(?:[\w-]*timeout|max-time|retry|retries))[ =]\d+\w?(?!\S)")
_IDLE = lazy(  # they move about, wait or look, and change nothing
    r"cd|pushd|popd|(?:start-)?sleep|true|echo|printf|ls|dir|tree|cat|type|head|tail|less|tee|stat|file|find|findstr"
    r"|[ef]?grep|rg|which|where|pwd|wc|sort|uniq|cut|ps|test|(?:get|select|where|format|out|write)-\w+"
)
_ASKS_ABOUT_ITSELF = {"--help", "-h", "help", "--version", "--dry-run"}
_CHANGES_OUTPUT = {"-v", "-vv", "--verbose", "--debug", "-q", "--quiet", "-s", "--silent"}
_OVERRIDES_A_REFUSAL = {"--force", "--force-with-lease", "--no-verify", "--insecure"}
_RUNNER = lazy(r"sudo|env|(?:ba|z)?sh|py|python|node|npx|bunx|uvx?|powershell|pwsh")
_VARIABLE = lazy(r"\w+=.*")
_NO_PROGRAM = lazy(r": (?:command )?not found|command ?not ?found", re.IGNORECASE)


class Sequel(Enum):
    """What a later command is to one that failed."""

    OTHER_WORK = auto()
    RETRY = auto()
    FIX = auto()


class Command(Struct, frozen=True):
    steps: tuple[Step, ...]  # those that do something
    hides_status: bool  # something after the last step decides the exit status, as `| tail` and `|| true` do
    text: str  # from the first step on, as one line

    @property
    def only_looks(self) -> bool:
        return not self.steps


@lru_cache(maxsize=1024)
def parse(target: str) -> Command | None:
    """Return None for a script of several lines, or a line whose quotes do not close."""
    lines = [line for line in target.replace("\\\n", " ").splitlines() if line.strip()[:1] not in ("", "#")]
    if len(lines) != 1 or "<<" in lines[0]:
        return None
    try:
        calls = list(_calls(_TIME_LIMIT.sub("", _REDIRECTION.sub("", lines[0]))))
    except ValueError:
        return None
    working = [at for at, (joint, step) in enumerate(calls) if joint != "||" and not _is_idle(step)]
    if not working:
        return Command((), hides_status=False, text=lines[0])
    first, last = working[0], working[-1]
    while calls[first][0] in ("|", "|&"):  # what is piped in belongs to the command
        first -= 1
    shown = [word for joint, step in calls[first:] for word in (joint, *step)]
    hides_status = any(joint != "&&" for joint, _ in calls[last + 1 :])
    return Command(tuple(calls[at][1] for at in working), hides_status, " ".join(shown[1:]).replace(" ; ", "; "))


def sequel(failed: str, error: str, later: str) -> Sequel:
    """Compare a command that failed with a later one that exited well."""
    before, after = parse(failed), parse(later)
    if not before or not after or before.only_looks or after.hides_status:
        return Sequel.OTHER_WORK
    old, new = _plain(before), _plain(after)
    if new[: len(old)] == old:
        return Sequel.RETRY
    if any(new[at : at + len(old)] == old for at in range(len(new))):  # a step before it prepared the way
        return Sequel.FIX
    changed = [(step, other) for step, other in zip(old, new, strict=False) if step != other]
    is_fix = len(old) == len(new) and len(changed) == 1 and _is_done_otherwise(*changed[0], error)
    return Sequel.FIX if is_fix else Sequel.OTHER_WORK


def _calls(line: str) -> Iterator[tuple[str, Step]]:
    """Yield each program's call as it was typed, with the operator before it."""
    lexer = shlex.shlex(line, posix=False, punctuation_chars=";&|")
    lexer.whitespace_split, lexer.commenters = True, ""
    joint, step, word = "", list[str](), ""
    for token in lexer:
        word = f"{word} {token}" if word else token
        if word in _JOINTS:
            yield joint, tuple(step)
            joint, step, word = word, [], ""
        elif word[0] in "'\"" or not (word.count('"') % 2 or word.count("'") % 2):  # shlex splits name="a b"
            step.append(word)
            word = ""
    if word:
        raise ValueError(line)
    yield joint, tuple(step)


def _is_idle(step: Step) -> bool:
    if not step or not _ASKS_ABOUT_ITSELF.isdisjoint(step):
        return True
    return bool(_IDLE.fullmatch(_name(step[0]))) and not any(word.startswith(">") for word in step)


def _plain(command: Command) -> list[Step]:
    """Return the steps without their quotes, and without the options that only say more or less."""
    return [tuple(word.strip("'\"") for word in step if word not in _CHANGES_OUTPUT) for step in command.steps]


def _name(program: str) -> str:
    """Return a program's name without its folder or version."""
    return re.split(r"[/\\]", program)[-1].lower().removesuffix(".exe").rstrip("0123456789.")


def _is_done_otherwise(old: Step, new: Step, error: str) -> bool:
    """Whether two calls work on the same thing, and differ in the program, its options or a sub-command."""
    if not old or not new or not _OVERRIDES_A_REFUSAL.isdisjoint(set(new) - set(old)):
        return False
    if old[0] != new[0]:
        return _is_started_otherwise(old, new, error)
    return _differs_in_options(old, new, error) or _is_spelt_otherwise(old, new)


def _is_started_otherwise(old: Step, new: Step, error: str) -> bool:
    """Whether the same arguments go to another copy of the program, through a runner, or to a stand-in for it."""
    arguments = old[1:]
    start = list(dropwhile(_VARIABLE.fullmatch, new[: max(0, len(new) - len(arguments))]))
    if not start or new[len(new) - len(arguments) :] != arguments:
        return False
    if _name(start[-1]) == _name(old[0]):
        return len(start) == 1 or bool(_RUNNER.fullmatch(_name(start[0])))
    return bool(arguments and _NO_PROGRAM.search(error))


def _differs_in_options(old: Step, new: Step, error: str) -> bool:
    """Whether every new word is an option or its value. An option that goes unblamed may be what reported the fault."""
    is_blamed = "option" in error.lower() or "argument" in error.lower()
    if any(word not in new and not (is_blamed and word.startswith("-")) for word in old):
        return False
    options = {word for word in set(old) ^ set(new) if word.startswith("-")}
    added = [at for at, word in enumerate(new) if word not in old]
    return bool(options) and all(new[at] in options or new[at - 1] in options for at in added)


def _is_spelt_otherwise(old: Step, new: Step) -> bool:
    """Whether one sub-command was left out or spelt in full. Another verb would be other work."""
    at = next((at for at, (word, other) in enumerate(zip(old, new, strict=False)) if word != other), len(old))
    if len(old) - at < 3 or not all(word.isalpha() for word in old[1 : at + 1]):
        return False
    rest = old[at + 1 :]
    return new[at:] == rest or (new[at + 1 :] == rest and new[at].isalpha() and new[at].startswith(old[at]))
