"""Which platforms are set up, who their owners are, and where the diary goes."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from adapters.chat.messages import Address
from adapters.chat.platform import NativeCommand, Option, Platform
from adapters.chat.splitter import MAX_LENGTH, MIN_LENGTH
from bot.arguments import POSITIONAL, TERMINAL_ONLY
from bot.environment import PREFIX
from bot.settings import Settings
from bot.table import COMMANDS, Access
from bot.wording import chat, usage
from core.wording import Lang, UsageProblem

# The settings that each platform needs; the first tells one bot from another.
CREDENTIALS = {
    "qq": ("qq_app_id", "qq_app_secret"),
    "feishu": ("feishu_app_id", "feishu_app_secret"),
    "discord": ("discord_token",),
}
_TARGET = re.compile(r"(?P<platform>\w+):(?P<group>group:)?(?P<id>[\w-]+)(?P<options>(?:/(?:full|\d{1,5}))*)", re.ASCII)
_OPEN_ID = re.compile("[0-9A-Fa-f]{32}")


@dataclass(frozen=True)
class Target:
    address: Address
    limit: int = MAX_LENGTH
    full: bool = True  # or else counts only


@dataclass(frozen=True)
class Channels:
    settings: Settings
    names: tuple[str, ...]
    owners: tuple[Address, ...]  # from the settings; paired ones are in `state.db`
    targets: tuple[Target, ...]
    news_targets: tuple[Target, ...]

    def identity(self, name: str) -> str:
        return _text(self.settings, CREDENTIALS[name][0])

    def credential_names(self, name: str) -> str:
        return ", ".join(PREFIX + setting.upper() for setting in CREDENTIALS[name])

    def all_owners(self, paired: Iterable[Address]) -> list[Address]:
        return [owner for owner in dict.fromkeys([*self.owners, *paired]) if owner.platform in self.names]

    def recipients(self, paired: Iterable[Address], *, of_news: bool = False) -> list[Target]:
        return list(self.news_targets if of_news else self.targets) or [
            Target(owner) for owner in self.all_owners(paired)
        ]

    def may_read_memory(self, address: Address, paired: Collection[Address]) -> bool:
        return address in (*self.owners, *paired, *(target.address for target in self.targets if target.full))

    def limit(self, address: Address) -> int:
        return next((target.limit for target in self.targets if target.address == address), MAX_LENGTH)

    def platform(self, name: str) -> Platform:
        """Imports the SDK, which can take seconds, so call it before the event loop starts."""
        settings = self.settings
        if name == "qq":
            from adapters.chat.qq import QQ

            return QQ(settings.qq_app_id, _text(settings, "qq_app_secret"), settings.qq_api_base, settings.qq_auth_url)
        if name == "feishu":
            from adapters.chat.feishu import Feishu

            return Feishu(settings.feishu_app_id, _text(settings, "feishu_app_secret"), settings.feishu_domain)
        from adapters.chat.discord import Discord

        places = settings.discord_api_base, settings.discord_gateway_url, _text(settings, "discord_proxy")
        return Discord(self.identity(name), native_commands(settings.lang), *places)


def read_channels(settings: Settings) -> Channels:
    names = []
    for name, needed in CREDENTIALS.items():
        missing = [setting for setting in needed if not _text(settings, setting)]
        if not missing:
            names.append(name)
        elif len(missing) < len(needed):
            raise UsageProblem(chat.HALF_SET_UP(platform=chat.PLATFORMS[name](), name=PREFIX + missing[0].upper()))
    owners = tuple(
        checked(Address(name, owner), f"{PREFIX}{name.upper()}_OWNERS")
        for name in CREDENTIALS
        for owner in getattr(settings, f"{name}_owners")
    )
    targets, news_targets = (
        {one.address: one for one in (_target(text, names, name) for text in getattr(settings, name))}.values()
        for name in ("targets", "news_targets")
    )
    return Channels(settings, tuple(names), owners, tuple(targets), tuple(news_targets))


def native_commands(lang: Lang) -> list[NativeCommand]:
    return [
        NativeCommand(
            tuple(command.name.split()),
            command.about.say(lang),
            [
                Option(
                    name=name.replace("_", "-"),
                    about=usage.phrase_of(field).say(lang),
                    switch=field.annotation is bool,
                    positional=POSITIONAL in field.metadata,
                    required=field.is_required(),
                )
                for name, field in command.arguments.by_name().items()
                if TERMINAL_ONLY not in field.metadata
            ],
            command.menu,
        )
        for command in COMMANDS
        if command.access is not Access.TERMINAL
    ]


def _target(text: str, names: list[str], setting: str) -> Target:
    found = _TARGET.fullmatch(text.replace("：", ":"))
    options = found["options"].split("/") if found else []
    limit = next((int(option) for option in options if option.isdecimal()), MAX_LENGTH)
    if not found or not MIN_LENGTH <= limit <= MAX_LENGTH:
        raise UsageProblem(chat.BAD_TARGET(text=text[:80], least=MIN_LENGTH, most=MAX_LENGTH))
    platform = found["platform"].lower().replace("lark", "feishu")
    if platform not in names:
        raise UsageProblem(chat.TARGET_WITHOUT_BOT(text=text[:80]))
    address = Address(platform, found["id"], group=bool(found["group"]) or found["id"].startswith("oc_"))
    return Target(checked(address, PREFIX + setting.upper()), limit, full=not address.group or "full" in options)


def checked(address: Address, setting: str) -> Address:
    """OpenClaw shows OpenIDs in lower case, and QQ refuses them so. We never change an id's case ourselves."""
    if address.platform == "qq" and _OPEN_ID.fullmatch(address.id) and address.id != address.id.upper():
        raise UsageProblem(chat.LOWER_CASE_ID(name=setting, typed=address.id, upper=address.id.upper()))
    return address


def _text(settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    return str(value if isinstance(value, str) else value.get_secret_value())
