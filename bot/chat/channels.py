"""Which platforms are set up, who their owners are, and where the diary goes."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pkgutil import resolve_name

from adapters.chat.platform import Platform
from adapters.chat.registry import PLATFORMS
from adapters.chat.splitter import MAX_LENGTH, MIN_LENGTH
from bot.environment import PREFIX
from bot.settings import Settings
from bot.wording import chat
from core.store.outbox import Address
from core.wording import UsageProblem

_TARGET = re.compile(r"(?P<platform>\w+):(?P<group>group:)?(?P<id>[\w-]+)(?P<options>(?:/(?:full|\d{1,5}))*)", re.ASCII)


@dataclass(frozen=True)
class Target:
    address: Address
    limit: int = MAX_LENGTH
    full: bool = True  # or else counts only


@dataclass(frozen=True)
class Channels:
    settings: Settings
    names: tuple[str, ...]  # of the platforms that are set up
    owners: tuple[Address, ...]  # from the settings; paired ones are in `state.db`
    targets: tuple[Target, ...]
    news_targets: tuple[Target, ...]

    def identity(self, name: str) -> str:
        return self.settings.of_platform(name)[PLATFORMS[name].credentials[0]]

    def credential_names(self, name: str) -> str:
        return ", ".join(_variable(name, option) for option in PLATFORMS[name].credentials)

    def all_owners(self, paired: Iterable[Address]) -> list[Address]:
        return [owner for owner in dict.fromkeys([*self.owners, *paired]) if owner.platform in self.names]

    def recipients(self, paired: Iterable[Address], *, of_news: bool = False) -> list[Target]:
        return list(self.news_targets if of_news else self.targets) or list(map(Target, self.all_owners(paired)))

    def may_read_memory(self, address: Address, paired: Collection[Address]) -> bool:
        return address in (*self.owners, *paired, *(target.address for target in self.targets if target.full))

    def limit(self, address: Address) -> int:
        return next((target.limit for target in self.targets if target.address == address), MAX_LENGTH)

    def platform(self, name: str) -> Platform:
        """Build a platform's adapter. Its SDK can take seconds to import, so call this before the event loop starts."""
        platform: Platform = resolve_name(PLATFORMS[name].adapter)(**self.settings.of_platform(name))
        return platform


def read_channels(settings: Settings) -> Channels:
    names = []
    for name, row in PLATFORMS.items():
        missing = [option for option in row.credentials if not settings.of_platform(name)[option]]
        if not missing:
            names.append(name)
        elif len(missing) < len(row.credentials):
            raise UsageProblem(chat.HALF_SET_UP(platform=row.title(), name=_variable(name, missing[0])))
    owners = tuple(
        checked(Address(name, owner), _variable(name, "owners"))
        for name in PLATFORMS
        for owner in settings.owners_on(name)
    )

    def targets(texts: Iterable[str], setting: str) -> tuple[Target, ...]:
        parsed = [_target(text, names, PREFIX + setting) for text in texts]
        return tuple({target.address: target for target in parsed}.values())

    diary, news = targets(settings.targets, "TARGETS"), targets(settings.news_targets, "NEWS_TARGETS")
    return Channels(settings, tuple(names), owners, diary, news)


def checked(address: Address, setting: str) -> Address:
    """Refuse an id that is right only in upper case. OpenClaw shows ids in lower case, and we never change an id."""
    row, typed, upper = PLATFORMS[address.platform], address.id, address.id.upper()
    if re.fullmatch(row.id_shape, upper) and not re.fullmatch(row.id_shape, typed):
        raise UsageProblem(chat.LOWER_CASE_ID(platform=row.title(), name=setting, typed=typed, upper=upper))
    return address


def _target(text: str, names: list[str], setting: str) -> Target:
    match = _TARGET.fullmatch(text.replace("：", ":"))
    options = match["options"].split("/") if match else []
    limit = next((int(option) for option in options if option.isdecimal()), MAX_LENGTH)
    if not match or not MIN_LENGTH <= limit <= MAX_LENGTH:
        raise UsageProblem(chat.BAD_TARGET(text=text[:80], least=MIN_LENGTH, most=MAX_LENGTH))
    name = next((name for name in names if match["platform"].lower() in (name, *PLATFORMS[name].aliases)), None)
    if name is None:
        raise UsageProblem(chat.TARGET_WITHOUT_BOT(text=text[:80]))
    is_group = bool(match["group"]) or match["id"].startswith(PLATFORMS[name].group_prefixes)
    return Target(checked(Address(name, match["id"], is_group), setting), limit, full=not is_group or "full" in options)


def _variable(platform: str, option: str) -> str:
    return PREFIX + PLATFORMS[platform].setting(option).upper()
