"""The chat platforms. To add one, write a module with a subclass of `Platform`, and give it a row here.

Its settings, its owners, its checks in `doctor` and its questions in `init` all follow from the row. This module
imports no SDK.
"""

from msgspec import Struct

from core.wording import Phrase


class Registration(Struct, frozen=True):
    """A setting is named without its platform: QQ's `app_id` is CLAWDIARY_QQ_APP_ID. Each also has `owners`."""

    name: str
    title: Phrase
    adapter: str = ""  # `module:class`, which is called with the three kinds of setting below as keywords
    credentials: tuple[str, ...] = ()  # all are needed, and the first tells one bot from another
    secrets: tuple[str, ...] = ()  # the settings that are never shown, credentials or not
    urls: tuple[str, ...] = ()
    scan: str = ""  # `module:function` that creates a bot by one scan; the row then has the setting `scan_url`
    look_up: str = ""  # `module:function` that checks pasted credentials, and finds the bot's owner
    id_shape: str = ".+"  # the pattern of an owner's id
    same_ids_for_every_bot: bool = False  # so that OpenClaw's own bot knows our owners by the same ids
    group_prefixes: tuple[str, ...] = ()  # an id that starts so is a group's
    aliases: tuple[str, ...] = ()  # other names for it in a target
    replies_allowed: int | None = None  # to one incoming message
    pushes_a_minute: int | None = None

    @property
    def options(self) -> list[str]:
        """The settings that its adapter takes."""
        return list(dict.fromkeys([*self.credentials, *self.secrets, *self.urls]))

    def setting(self, option: str) -> str:
        return f"{self.name}_{option}"


_ROWS = (
    Registration(
        "qq",
        Phrase("QQ", "QQ"),
        "adapters.chat.qq.adapter:QQ",
        credentials=("app_id", "app_secret"),
        secrets=("app_secret",),
        urls=("api_base", "auth_url"),
        scan="adapters.chat.new_bot.qq:scan",
        id_shape="[0-9A-F]{32}",
        replies_allowed=4,
        pushes_a_minute=20,
    ),
    Registration(
        "feishu",
        Phrase("飞书", "Feishu"),
        "adapters.chat.feishu.adapter:Feishu",
        credentials=("app_id", "app_secret"),
        secrets=("app_secret",),
        urls=("domain",),
        scan="adapters.chat.feishu.scan:scan",
        id_shape="ou_[0-9a-z_]+",
        group_prefixes=("oc_",),
        aliases=("lark",),
    ),
    Registration(
        "discord",
        Phrase("Discord", "Discord"),
        "adapters.chat.discord.adapter:Discord",
        credentials=("token",),
        secrets=("token", "proxy"),  # a proxy's address may hold a password
        urls=("api_base", "gateway_url"),
        look_up="adapters.chat.new_bot.discord:look_up",
        id_shape=r"\d+",
        same_ids_for_every_bot=True,
    ),
)
PLATFORMS = {row.name: row for row in _ROWS}


def registration(name: str) -> Registration:
    """Return a platform's row. OpenClaw's own channel is no bot of ours, so it has no settings and no limits."""
    return PLATFORMS.get(name) or Registration(name, Phrase(name, name))
