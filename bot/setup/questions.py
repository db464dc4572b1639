"""The questions of a first `init`: language, zone and chat. The answers go to `.env` in clawdiary's own folder."""

import os
import unicodedata
from dataclasses import replace
from pathlib import Path

from adapters.chat import console
from bot.chat.channels import CREDENTIALS, read_channels
from bot.context import Context
from bot.environment import PREFIX, load_environment
from bot.jobs.runners import read_connection, write_file
from bot.wording import workspace as says
from core.text.days import find_zone
from core.text.strings import decode

_CHATS = {"1": "qq", "2": "feishu", "3": "discord"}
_ZONES = {"北京": "Asia/Shanghai", "上海": "Asia/Shanghai", "中国": "Asia/Shanghai", "beijing": "Asia/Shanghai"}


def lead_through(context: Context) -> Context:
    """What is set already is not asked for."""
    if not _is_set(context, "lang"):
        context = _saved(
            context, lang="en" if _choice(says.WHICH_LANGUAGE, {"1", "2", "en", "zh"}) in ("2", "en") else "zh"
        )
    if not _is_set(context, "timezone"):
        context = _saved(context, timezone=_zone(context))
    has_chat = read_channels(context.settings).names or read_connection(context)
    if not has_chat and (platform := _CHATS.get(_choice(context.say(says.WHICH_CHAT), {*_CHATS, "4"}))):
        console.tell(context.say(says.GUIDES[platform]))
        values = {
            name: console.ask(f"{PREFIX}{name.upper()}: ", hidden=not name.endswith("_id"))
            for name in CREDENTIALS[platform]
        }
        context = _saved(context, **values) if all(values.values()) else context
    return context


def next_steps(context: Context) -> str:
    return context.say(says.NEXT_WITH_BOT if read_channels(context.settings).names else says.NEXT_WITHOUT_BOT)


def _is_set(context: Context, name: str) -> bool:
    return bool(context.environment.variables.get(PREFIX + name.upper()))


def _choice(question: str, choices: set[str]) -> str:
    """Empty for the default."""
    while (answer := unicodedata.normalize("NFKC", console.ask(question)).lower()) not in {*choices, ""}:
        pass
    return answer


def _zone(context: Context) -> str:
    """Empty where the zone that was found is right, so that it goes on following the host's."""
    world = context.world
    while answer := console.ask(context.say(says.WHICH_ZONE, zone=world.zone, now=f"{world.local_now:%H:%M}")):
        if zone := find_zone(_ZONES.get(answer.lower(), answer)):
            return zone.key
        console.tell(context.say(says.NO_SUCH_ZONE, name=answer[:40]))
    return ""


def _saved(context: Context, **values: str) -> Context:
    """The file's other lines stay, and a later line wins."""
    path = Path(os.path.realpath(context.settings.home / ".env"))
    quoted = {name: value.replace("\\", "\\\\").replace("'", "\\'") for name, value in values.items() if value}
    if not quoted:
        return context
    held = decode(path.read_bytes()).splitlines() if path.is_file() else []
    lines = [*held, *(f"{PREFIX}{name.upper()}='{value}'" for name, value in quoted.items())]
    write_file(path, "".join(f"{line}\n" for line in lines).encode(), 0o600)
    return replace(context, environment=load_environment(context.environment.inherited, Path()))
