"""How `init` asks, and its questions about settings. Those answers go to `.env` in clawdiary's own folder."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from adapters.chat import console
from adapters.system.files import write_file
from bot.context import Context
from bot.environment import PREFIX, load_environment
from bot.wording import setup as says
from core.text.days import find_zone
from core.text.strings import decode
from core.wording import UsageProblem, problems

T = TypeVar("T")

_ENDS_A_VALUE = r"[\\'‘’]"  # curly quotes are read as straight ones

YES = ("y", "yes", "ok", "是", "是的", "是我", "对", "好", "好的", "要", "确认")
NO = ("n", "no", "不", "否", "不是", "不要", "不用", "不改")

_TRIES = 5
_STATE_DIR = "OPENCLAW_STATE_DIR"
_CHINA = "Asia/Shanghai"
_ZONES = dict.fromkeys(("北京", "上海", "中国", "beijing"), _CHINA)


def ask_until(context: Context, question: str, read: Callable[[str], T | None]) -> T:
    """Ask until `read` makes sense of the answer. Endless wrong answers, as from a pipe, count as Ctrl-C."""
    for _ in range(_TRIES):
        if (answer := read(unicodedata.normalize("NFKC", console.ask(question)).lower())) is not None:
            return answer
        console.tell(context.say(says.NOT_UNDERSTOOD))
    raise KeyboardInterrupt


def choose(context: Context, question: str, choices: Mapping[str, T]) -> T:
    """Ask for one of the choices. Enter, or a plain yes, takes the first."""
    first = next(iter(choices.values()))
    return ask_until(context, question, {**dict.fromkeys(("", *YES), first), **choices}.get)


def yes_or_no(context: Context, question: str, *others: str) -> str:
    """Return `y`, `n`, one of the other answers, or nothing for Enter."""
    answers = dict.fromkeys(YES, "y") | dict.fromkeys(NO, "n") | {other: other for other in ("", *others)}
    return ask_until(context, question, answers.get)


@contextmanager
def working(context: Context) -> Iterator[Context]:
    """Yield a context that sees what has changed, and whose progress bar is gone before the next question."""
    with console.progress() as on_progress:
        label = context.say(says.READING)  # in place of each transcript's name
        yield replace(context, on_progress=lambda done, total, doing: on_progress(done, total, label))


def with_language(context: Context) -> Context:
    if context.environment.own.get("lang"):
        return context
    languages = {"1": "zh", "2": "en", "zh": "zh", "en": "en", "中文": "zh", "english": "en"}
    return saved(context, {f"{PREFIX}LANG": choose(context, says.WHICH_LANGUAGE, languages)})


def with_openclaw(context: Context) -> Context:
    """Ask for OpenClaw's folder if it is not found. Only a folder that holds it is saved."""
    tried, folder = context, ""
    for _ in range(_TRIES):
        if not (missing := _not_found(tried)):
            return saved(context, {_STATE_DIR: folder})
        can_be_set = _STATE_DIR not in context.environment.inherited
        if not (can_be_set and (typed := console.ask(context.say(says.WHERE_IS_OPENCLAW)).strip("'\""))):
            raise missing
        folder = os.path.abspath(os.path.expanduser(typed.removesuffix("openclaw.json")))  # noqa: PTH100, PTH111
        variables = {**context.environment.variables, _STATE_DIR: folder}
        tried = replace(context, environment=replace(context.environment, variables=variables))
    raise KeyboardInterrupt


def with_zone(context: Context) -> Context:
    """Ask only where neither we nor OpenClaw have been told. A server's UTC says nothing of where its owner lives."""
    world = context.world
    if context.settings.timezone or find_zone(world.installation.zone_name):
        return context
    guess = _CHINA if context.lang == "zh" and not world.local_now.utcoffset() else ""

    def read(answer: str) -> str | None:
        if answer in ("", *YES):
            return guess
        return zone.key if (zone := find_zone(_ZONES.get(answer, answer))) else None

    zone = context.zone(guess)
    question = context.say(says.WHICH_ZONE, zone=zone, now=f"{context.now.astimezone(zone):%H:%M}")
    return saved(context, {f"{PREFIX}TIMEZONE": ask_until(context, question, read)})


def _not_found(context: Context) -> UsageProblem | None:
    try:
        context.agents(None)
    except UsageProblem as problem:
        if problem.message.phrase != problems.NO_OPENCLAW:
            raise
        return problem
    return None


def saved(context: Context, values: Mapping[str, str]) -> Context:
    """Add the variables to `.env`, and return the context with them in force. Other lines stay; a later one wins."""
    path = Path(os.path.realpath(context.settings.home / ".env"))
    quoted = {name: re.sub(_ENDS_A_VALUE, r"\\\g<0>", value) for name, value in values.items() if value}
    if not quoted:
        return context
    held = decode(path.read_bytes()).splitlines() if path.is_file() else []
    lines = [*held, *(f"{name}='{value}'" for name, value in quoted.items())]
    write_file(path, "".join(f"{line}\n" for line in lines).encode())
    return replace(context, environment=load_environment(context.environment.inherited, Path()))
