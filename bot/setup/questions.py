"""The questions of a first `init`: language, zone and chat. The answers go to `.env` in clawdiary's own folder."""

import os
import unicodedata
from dataclasses import replace
from pathlib import Path

from adapters.chat import console
from adapters.chat.registry import PLATFORMS
from adapters.system.files import write_file
from bot.chat.channels import read_channels
from bot.context import Context
from bot.environment import PREFIX, load_environment
from bot.wording import jobs
from bot.wording import workspace as says
from core.store.jobs import read_connection
from core.text.days import find_zone
from core.text.strings import decode

_ZONES = {"北京": "Asia/Shanghai", "上海": "Asia/Shanghai", "中国": "Asia/Shanghai", "beijing": "Asia/Shanghai"}


def lead_through(context: Context) -> Context:
    """Ask for what is not set yet, and return the context with the answers in force."""
    if not _is_set(context, "lang"):
        answer = _choice(says.WHICH_LANGUAGE, {"1", "2", "en", "zh"})
        context = _saved(context, lang="en" if answer in ("2", "en") else "zh")
    if not _is_set(context, "timezone"):
        context = _saved(context, timezone=_zone(context))
    if read_channels(context.settings).names or read_connection(context.settings.home):
        return context
    return _saved(context, **_credentials(context))


def next_steps(context: Context) -> str:
    return context.say(says.NEXT_WITH_BOT if read_channels(context.settings).names else says.NEXT_WITHOUT_BOT)


def _is_set(context: Context, name: str) -> bool:
    return bool(context.environment.variables.get(PREFIX + name.upper()))


def _choice(question: str, choices: set[str]) -> str:
    """Ask until the answer is a choice, or empty for the default."""
    while (answer := unicodedata.normalize("NFKC", console.ask(question)).lower()) not in {*choices, ""}:
        pass
    return answer


def _zone(context: Context) -> str:
    """The zone that the owner names. Empty where the one found is right, so that it goes on following the host's."""
    world = context.world
    while answer := console.ask(context.say(says.WHICH_ZONE, zone=world.zone, now=f"{world.local_now:%H:%M}")):
        if zone := find_zone(_ZONES.get(answer.lower(), answer)):
            return zone.key
        console.tell(context.say(says.NO_SUCH_ZONE, name=answer[:40]))
    return ""


def _credentials(context: Context) -> dict[str, str]:
    """The settings of the bot that the owner chooses; none unless all are given."""
    platforms = {str(number): row for number, row in enumerate(PLATFORMS.values(), 1)}
    last, choices = str(len(platforms) + 1), ""
    for number, row in platforms.items():
        title = row.title.say(context.lang)
        choices += f"  {number} {context.say(jobs.A_BOT, title=title)}\n"
    chosen = platforms.get(_choice(context.say(jobs.WHICH_CHAT, choices=choices, last=last), {*platforms, last}))
    if not chosen:
        return {}
    console.tell(context.say(jobs.GUIDE, page=chosen.guide))
    values = {}
    for option in chosen.credentials:
        name = chosen.setting(option)
        values[name] = console.ask(f"{PREFIX}{name.upper()}: ", hidden=option in chosen.secrets)
    return values if all(values.values()) else {}


def _saved(context: Context, **values: str) -> Context:
    """Add the settings to `.env`. Its other lines stay, and a later line wins."""
    path = Path(os.path.realpath(context.settings.home / ".env"))
    quoted = {name: value.replace("\\", "\\\\").replace("'", "\\'") for name, value in values.items() if value}
    if not quoted:
        return context
    held = decode(path.read_bytes()).splitlines() if path.is_file() else []
    lines = [*held, *(f"{PREFIX}{name.upper()}='{value}'" for name, value in quoted.items())]
    write_file(path, "".join(f"{line}\n" for line in lines).encode())
    return replace(context, environment=load_environment(context.environment.inherited, Path()))
