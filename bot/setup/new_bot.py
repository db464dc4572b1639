"""Creating a bot of our own: by one scan where the platform allows, or else from pasted credentials."""

import re
from functools import partial
from pkgutil import resolve_name

from adapters.chat import console, qr_code
from adapters.chat.new_bot import NewBot, NoBot
from adapters.chat.registry import Registration
from adapters.system.files import write_file
from bot.context import Context
from bot.environment import PREFIX
from bot.setup import questions
from bot.wording import chat
from bot.wording import new_bot as says
from core.store import pairing
from core.store.outbox import Address
from core.wording import Problem

_TRIES = 4  # so that answers from a pipe come to an end
_SCAN, _BY_HAND, _SKIP = "scan", "by hand", "skip"
_ANSWERS = {"1": _SCAN, "2": _BY_HAND, **dict.fromkeys(questions.NO, _SKIP)}


def has_bot(context: Context, platform: Registration) -> bool:
    return all(context.settings.of_platform(platform.name)[option] for option in platform.credentials)


def with_new_bot(context: Context, platform: Registration) -> Context:
    """Return the context with the new bot saved and in force, or unchanged if the owner gives up."""
    if has_bot(context, platform):
        question = context.say(says.REPLACE, title=platform.title())
        if questions.yes_or_no(context, question) != "y":
            return context
    bot = _scanned(context, platform) if platform.scan else _pasted(context, platform)
    if not bot:
        return context
    context = _saved(context, platform, bot)
    if _is_openclaws(context, platform, bot):
        console.tell(context.warnings([chat.SAME_BOT()])[0])
    if bot.invitation:
        console.ask(context.say(says.INVITE, link=bot.invitation))
    return context


def _scanned(context: Context, platform: Registration) -> NewBot | None:
    """Offer the scan until it gives a bot, or the owner takes the manual way."""
    if warning := says.BEFORE_A_SCAN.get(platform.name):
        console.tell(context.say(warning))
    relay = getattr(context.settings, platform.setting("scan_url"))
    settings = context.settings.of_platform(platform.name) | {"scan_url": relay}
    for attempt in range(_TRIES):
        question = context.say(says.HOW_NOW if attempt else says.HOW, title=platform.title())
        answer = questions.choose(context, question, _ANSWERS)
        if answer != _SCAN:
            return _pasted(context, platform) if answer == _BY_HAND else None
        try:
            bot: NewBot = resolve_name(platform.scan)(settings, partial(_show, context))
        except KeyboardInterrupt:
            console.tell(context.say(says.CANCELLED))
        except NoBot as failure:
            _explain(context, platform, failure)
        else:
            if not _is_openclaws(context, platform, bot):
                return bot
            _hand_back(context, platform, bot)
    return None


def _pasted(context: Context, platform: Registration) -> NewBot | None:
    """Ask for the credentials, and again if the platform refuses them. An empty answer gives up."""
    console.tell(context.say(says.GUIDE))
    for _ in range(_TRIES):
        values = {}
        for option in platform.credentials:
            values[option] = console.ask(f"{_variable(platform, option)}: ", hidden=option in platform.secrets)
            if not values[option]:
                return None
        if not platform.look_up:
            return NewBot(values)
        try:
            bot: NewBot = resolve_name(platform.look_up)(context.settings.of_platform(platform.name) | values)
        except NoBot as failure:
            _explain(context, platform, failure)
        else:
            return bot
    return None


def _show(context: Context, link: str) -> None:
    console.tell(context.say(says.SCAN, link=link))
    console.tell(context.say(says.WAITING if qr_code.draw(link) else says.TOO_NARROW))


def _explain(context: Context, platform: Registration, failure: NoBot) -> None:
    console.tell(context.say(says.NO_BOT[failure.reason], title=platform.title(), detail=failure.detail))


def _is_openclaws(context: Context, platform: Registration, bot: NewBot) -> bool:
    return context.world.installation.uses_bot(bot.settings[platform.credentials[0]])


def _hand_back(context: Context, platform: Registration, bot: NewBot) -> None:
    """The scan may have reset the secret of OpenClaw's bot, and then we hold the only copy."""
    path = context.settings.home / f"{platform.name}-secret-for-openclaw.txt"
    write_file(path, f"{bot.settings[platform.secrets[0]]}\n".encode())
    console.tell(context.say(says.OPENCLAWS_OWN, path=path))


def _saved(context: Context, platform: Registration, bot: NewBot) -> Context:
    """Save the credentials before anything else can fail, and then the owner."""
    home, identity = context.settings.home, platform.credentials[0]
    earlier = context.settings.of_platform(platform.name)[identity]
    values = {_variable(platform, option): value for option, value in bot.settings.items()}
    context = questions.saved(context, values)
    console.tell(context.say(says.SAVED, path=home / ".env"))
    if names := [name for name, value in values.items() if context.environment.variables.get(name) != value]:
        raise Problem(says.OVERRIDDEN(names=", ".join(names), name=platform.name))
    if earlier != bot.settings[identity] and not platform.same_ids_for_every_bot:
        for owner in pairing.paired(home):
            if owner.platform == platform.name:  # the new bot knows nobody by that id
                pairing.unpair(home, str(owner))
    if re.fullmatch(platform.id_shape, bot.owner):
        pairing.add_owner(home, Address(platform.name, bot.owner))
        console.tell(context.say(says.OWNED))
    return context


def _variable(platform: Registration, option: str) -> str:
    return PREFIX + platform.setting(option).upper()
