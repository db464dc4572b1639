"""The settings, and what each may be."""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping
from datetime import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import urlsplit

from adapters.chat.registry import PLATFORMS
from bot.environment import PREFIX, language, usual_home
from bot.fields import BadValue, Check, Convert, Fields
from bot.wording import news, usage
from core.options import CONTEXT_BUDGET, FLOAT_KEYWORDS, MOST_TOKENS, Ages, Limits
from core.text.days import find_zone
from core.wording import Lang, UsageProblem

_CLOSE = 0.7  # how like a setting's name an unknown one must be to count as a slip
_ON_PRIVACY = {"owner": "owner_ids", "float": "float_opt_out"}  # no name with one of these words is passed over
_FEEDS = {
    **dict.fromkeys(["hackernews", "hn"], "https://news.ycombinator.com/rss"),
    # GitHub has no feed of its trending page, and this one is kept by a volunteer.
    **dict.fromkeys(["github", "githubtrending"], "https://mshibanami.github.io/GitHubTrendingRSS/daily/all.xml"),
}


def _listed(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in re.split("[,，、]", text) if name.strip())


def _ids(text: str, slash: str = "/") -> tuple[str, ...]:
    """Split a list of ids. An id holds no space, so a space or a semicolon separates as a comma does.

    `slash` is the pattern of a slash that was typed in place of the colon after a channel. Any other belongs to the
    id, as in Google Chat's `users/123`.
    """
    ids = re.findall(r"[^\s,、;\[\]\"']+", re.sub(r"\s*:\s*", ":", unicodedata.normalize("NFKC", text)))
    return tuple(re.sub(rf"^(?!users/)([A-Za-z-]*[a-z])(?:{slash}|=)(?=[\w+@])", r"\1:", name) for name in ids)


def _zone(name: str) -> str:
    if not find_zone(name):
        raise ValueError(name)
    return name


def _clock(text: str) -> time:
    """Read a time of day, such as 08:00, 8 or 8点30."""
    match = re.fullmatch(r"(\d\d?)(?:[:.点] ?(\d\d)?分?)?", unicodedata.normalize("NFKC", text))
    if not match:
        raise ValueError(text)
    return time(int(match[1]), int(match[2] or 0))


def _address(text: str) -> str:
    address = text if "://" in text else f"https://{text}"
    if not re.fullmatch(r"(?:http|ws)s?://[\w\[][!-~]*", address, re.ASCII):
        raise ValueError(text)
    return address


def _feed(name: str) -> str:
    """`r/NAME` is no longer offered, since Reddit has ended its feeds, but it must not stop the program."""
    if community := re.fullmatch(r"(?:/?r/|reddit:)(\w+)/?", name, re.ASCII | re.IGNORECASE):
        return f"https://www.reddit.com/r/{community[1]}/.rss"
    return _FEEDS.get(re.sub(r"[\s_-]", "", name.lower())) or _site(name)


def _for_each(convert: Callable[[str], str]) -> Convert:
    """Convert each name in a list, and drop repeats."""
    return Convert(lambda text: tuple(dict.fromkeys(map(convert, _listed(text)))))


def _site(text: str) -> str:
    parts = urlsplit(address := text if "://" in text else f"https://{text}")
    if parts.scheme not in ("http", "https") or not re.search(r"[.:]|^localhost$", parts.netloc) or " " in text:
        raise ValueError(text)
    return address


def _database(text: str) -> str:
    """Return a Notion database's id. In a link, it is the last id before the view's."""
    if not (match := re.search(r"[0-9a-f]{32}$", text.partition("?")[0].rstrip("/").replace("-", "").lower())):
        raise ValueError(text)
    return match[0]


def _folder(text: str) -> Path:
    try:
        return Path(text).expanduser().resolve()
    except RuntimeError as error:
        raise ValueError(text) from error


Folder = Annotated[Path, Convert(_folder)]
OptionalFolder = Annotated[Folder | None, usage.A_FOLDER]
Switch = Annotated[bool, usage.TRUE_OR_FALSE]
Clock = Annotated[time, Convert(_clock), usage.A_TIME]
Names = Annotated[tuple[str, ...], Convert(_listed)]
Ids = Annotated[tuple[str, ...], Convert(_ids)]
# In a target, `/full` and `/300` are options.
Targets = Annotated[tuple[str, ...], Convert(lambda text: _ids(text, r"/(?!(?:full|\d{1,5})\b)"))]
Url = Annotated[str, Convert(_address), usage.AN_ADDRESS]
Days = Annotated[int, Check(ge=1, le=36_500), usage.DAYS]
Seconds = Annotated[float, Check(gt=0, le=86_400), usage.SECONDS]


def _platform_fields() -> dict[str, object]:
    """Return the body of a class that declares the chat platforms' settings."""
    kinds: dict[str, object] = {}
    for row in PLATFORMS.values():
        kinds |= {row.setting(option): str for option in (*row.credentials, *row.secrets)}
        kinds |= {row.setting(option): Url for option in row.urls}
        kinds[row.setting("owners")] = Ids
        if row.scan:
            kinds[row.setting("scan_url")] = Url
    return {"__annotations__": kinds} | {name: () if kind is Ids else "" for name, kind in kinds.items()}


if TYPE_CHECKING:  # mypy cannot follow a base class that is made at run time
    _PlatformSettings = Fields
else:
    _PlatformSettings = type("_PlatformSettings", (Fields,), _platform_fields())


class Settings(_PlatformSettings):
    """Every setting, with those of the chat platforms. An annotation's phrase says what a valid value looks like."""

    home: Annotated[Folder, usage.A_FOLDER]
    lang: Annotated[Lang, Convert(language), usage.A_LANGUAGE] = "zh"
    timezone: Annotated[str, Convert(_zone), usage.A_ZONE] = ""
    shared_workspace: OptionalFolder = None
    owner_ids: Ids = ()
    read_deleted: Switch = False
    float_keywords: Names = FLOAT_KEYWORDS
    float_opt_out: Names = ()
    workers: Annotated[int, Check(ge=1, le=32), usage.A_COUNT] = Limits().workers
    run_timeout: Seconds = Limits().run_seconds
    agent_timeout: Seconds = Limits().agent_seconds
    step_timeout: Seconds = Limits().step_seconds

    llm_openclaw: Switch = False
    llm_base_url: Url = ""
    llm_api_key: str = ""
    llm_model: str = ""
    llm_daily_tokens: Annotated[int, Check(ge=0, le=10**9), usage.A_NUMBER] = 20_000
    llm_timeout: Annotated[Seconds | None, usage.SECONDS] = None
    llm_extra_body: Annotated[dict[str, Any], Convert(json.loads), usage.A_JSON_OBJECT] = {}  # noqa: RUF012

    embed_model: str = ""
    embed_base_url: Url = ""
    embed_api_key: str = ""
    context_budget: Annotated[int, Check(ge=0, le=MOST_TOKENS), usage.A_BUDGET] = CONTEXT_BUDGET
    stale_days: Days = Ages().unretrieved
    archive_days: Days = Ages().log
    unmodified_days: Days = Ages().unmodified
    graduation_days: Days = Ages().unbroken
    vault: OptionalFolder = None
    mcp_conversations: Switch = False
    mcp_other_agents: Switch = False

    nightly_at: Clock = time(23, 45)
    push_at: Annotated[time | None, Convert(_clock), usage.A_TIME] = None
    targets: Targets = ()

    news_feeds: Annotated[tuple[str, ...], _for_each(_feed), news.FEEDS] = ()
    news_interests: Names = ()
    news_pages: Annotated[tuple[str, ...], Check(max_length=10), _for_each(_site), news.PAGES] = ()
    news_cdp_url: Url = "http://127.0.0.1:9222"
    news_pause: Seconds = 15
    news_timeout: Seconds = 20
    news_at: Clock = time(8, 30)
    news_report_at: Clock = time(18)
    news_targets: Targets = ()
    news_folder: OptionalFolder = None
    producthunt_token: str = ""
    producthunt_url: Url = "https://api.producthunt.com/v2/api/graphql"
    notion_token: str = ""
    notion_all: Annotated[str, Convert(_database), news.A_DATABASE] = ""
    notion_top: Annotated[str, Convert(_database), news.A_DATABASE] = ""
    notion_api_base: Url = ""

    @property
    def has_news(self) -> bool:
        return bool(self.news_feeds or self.news_pages or self.producthunt_token)

    def of_platform(self, name: str) -> dict[str, str]:
        """Return the settings that a chat platform's adapter takes."""
        row = PLATFORMS[name]
        return {option: getattr(self, row.setting(option)) for option in row.options}

    def owners_on(self, platform: str) -> tuple[str, ...]:
        return tuple(getattr(self, PLATFORMS[platform].setting("owners")))


_BY_LETTERS = {name.replace("_", "").removesuffix("s"): name for name in Settings.by_name()} | {"owner": "owner_ids"}


def validated(given: Mapping[str, str]) -> Settings:
    values = {_meant_by(name): value for name, value in given.items()} | dict(given)
    if "home" not in values:
        values["home"] = str(usual_home())
    for name in unknown_names(given):
        from difflib import get_close_matches

        typed = name.removeprefix(PREFIX).lower()
        close = get_close_matches(typed, Settings.by_name(), n=1, cutoff=_CLOSE)
        close += (setting for word, setting in _ON_PRIVACY.items() if word in typed)
        if close:
            raise UsageProblem(usage.MISSPELT_SETTING(name=name, close=PREFIX + close[0].upper()))
    try:
        return Settings.read({name: value for name, value in values.items() if name in Settings.by_name()})
    except BadValue as error:
        name, wanted = error.name, Settings.by_name()[error.name].phrase()
        complaint = usage.BAD_SETTING(name=PREFIX + name.upper(), value=values[name][:60], wanted=wanted)
        raise UsageProblem(complaint) from None


def unknown_names(given: Mapping[str, str]) -> list[str]:
    return sorted(PREFIX + name.upper() for name in given if _meant_by(name) not in Settings.by_name())


def _meant_by(name: str) -> str:
    """Return the setting that a name means. An underscore or a plural's s more or less leaves no doubt."""
    return _BY_LETTERS.get(name.replace("_", "").removesuffix("s"), name)
