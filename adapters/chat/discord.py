"""Discord, through discord.py, with native slash commands.

Interactions are read as they come rather than through a command tree or a stored view, so a button sent by an earlier
process works like any other.
"""

import asyncio
from collections.abc import Callable, Mapping
from io import BytesIO
from typing import Any

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from adapters.chat.escape import without_emphasis
from adapters.chat.platform import (
    PICTURE_NAME,
    Admission,
    Denied,
    Fault,
    Inbox,
    Incoming,
    NativeCommand,
    Outgoing,
    Platform,
    SendFailed,
    send_failure,
)
from core.store.outbox import Address
from core.text.strings import shorten

_ROOT = "memory"
_SUBCOMMAND, _GROUP, _STRING, _BOOLEAN = 1, 2, 3, 5
_FAULTS = {
    Fault.EXPIRED: {10015, 10062, 40094, 50027},
    Fault.CONTENT: {200000, 200001, 240000},
    Fault.TOO_LONG: {50035},
    Fault.REFUSED: {10003, 10013, 50001, 50007, 50013, 50278},
}
_FATAL_CLOSES = {4004, 4010, 4011, 4012, 4013, 4014}
_ABOUT_LENGTH = 100
_SEND_SECONDS = 120  # the SDK waits out rate limits and retries within this

_Menu = Mapping[tuple[str, ...], NativeCommand]  # by the path under the root command


class Discord(Platform):
    name = "discord"

    def __init__(self, token: str, proxy: str, api_base: str, gateway_url: str) -> None:
        # The SDK has no public way to change these two addresses.
        if api_base:
            Route.BASE = api_base.rstrip("/")
        if gateway_url:
            DiscordWebSocket.DEFAULT_GATEWAY = URL(gateway_url)
        self._token, self._proxy = token, proxy or None
        self._client: discord.Client | None = None
        self._registered = False

    async def connect(self) -> None:
        """Log in with a new client, since one whose first connection failed is beyond use."""
        self._client = discord.Client(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            proxy=self._proxy,
        )
        try:
            await self._client.login(self._token)
        except discord.LoginFailure:
            raise Denied(401) from None

    async def close(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.close()

    async def listen(self, inbox: Inbox, on_ready: Callable[[], None]) -> None:
        client = self._connected()
        menu = {(*command.menu.split(), *command.words): command for command in inbox.commands}
        if not self._registered:
            # `http` is undocumented, but the public command tree takes only Python functions, and ours are rows.
            await client.http.bulk_upsert_global_commands(client.application_id or 0, [_tree(menu)])
            self._registered = True

        @client.event
        async def on_connect() -> None:
            on_ready()

        @client.event
        async def on_interaction(interaction: discord.Interaction) -> None:
            self._translate(interaction, menu, inbox)

        try:
            await client.connect()
        except discord.PrivilegedIntentsRequired:
            raise Denied(4014) from None
        except discord.ConnectionClosed as closed:
            if closed.code in _FATAL_CLOSES:
                raise Denied(closed.code) from None
            raise

    async def send(self, message: Outgoing) -> None:
        view = _view(message) if message.buttons else discord.utils.MISSING
        await self._post(message, content=without_emphasis(message.text), view=view, suppress_embeds=True)

    async def send_picture(self, message: Outgoing, png: bytes) -> None:
        await self._post(message, file=discord.File(BytesIO(png), PICTURE_NAME))

    async def _post(self, message: Outgoing, **body: Any) -> None:
        try:
            await asyncio.wait_for(self._send(self._connected(), message, body), _SEND_SECONDS)
        except discord.HTTPException as error:
            failure = send_failure(_FAULTS, error.code, error.status, error.response.headers.get("Retry-After"))
            if failure.fault is Fault.UNKNOWN and message.handle:
                failure.fault = Fault.EXPIRED
            raise failure from None

    async def _send(self, client: discord.Client, message: Outgoing, body: dict[str, Any]) -> None:
        if message.handle:
            application, hidden, token = message.handle.split(" ")
            follow_up = discord.Webhook.partial(int(application), token, client=client)
            follow_up.type, follow_up.proxy = discord.WebhookType.application, self._proxy
            # Only the first follow-up inherits the deferral's flag; without it the second part would be public.
            await follow_up.send(ephemeral=hidden == "1", **body)
            return
        if not message.to.id.isdecimal():
            raise SendFailed(Fault.REFUSED, "id")
        to = discord.Object(int(message.to.id))
        channel = client.get_partial_messageable(to.id) if message.to.group else await client.create_dm(to)
        await channel.send(nonce=message.key, **body)

    def _connected(self) -> discord.Client:
        if self._client is None or self._client.application_id is None:
            raise SendFailed(Fault.TRANSIENT, "offline")
        return self._client

    def _translate(self, interaction: discord.Interaction, menu: _Menu, inbox: Inbox) -> None:
        data: Any = interaction.data or {}
        if interaction.type is discord.InteractionType.component:
            words = tuple(str(data.get("custom_id", "")).split())
        elif interaction.type is discord.InteractionType.application_command and data.get("name") == _ROOT:
            words = _words(data.get("options") or [], menu)
        else:
            return
        # Outside the bot's own direct messages, the answer is shown to the asker alone, so it is private anywhere.
        hidden = interaction.guild_id is not None or interaction.context.private_channel

        async def acknowledge(admission: Admission) -> None:
            if admission is Admission.ACCEPTED:
                await interaction.response.defer(ephemeral=hidden, thinking=True)
            elif admission is Admission.DENIED:
                await interaction.response.send_message(inbox.refusal, ephemeral=True)

        sender = Address(self.name, str(interaction.user.id))
        handle = f"{interaction.application_id} {int(hidden)} {interaction.token}"
        inbox.receive(Incoming(str(interaction.id), sender, sender, "", words or ("help",), handle, acknowledge))


def _words(options: list[dict[str, Any]], menu: _Menu) -> tuple[str, ...]:
    """Return a slash command as it would be typed in the terminal."""
    path: tuple[str, ...] = ()
    while options and options[0]["type"] in (_SUBCOMMAND, _GROUP):
        path, options = (*path, options[0]["name"]), options[0].get("options") or []
    if path not in menu:
        return path
    values = {option["name"]: option.get("value") for option in options}
    words, positionals = list(menu[path].words), []
    for option in menu[path].options:
        value = values.get(option.name)
        if value and option.positional:
            positionals.append(str(value))
        elif value:
            words.append(f"--{option.name}" if option.switch else f"--{option.name}={value}")
    return (*words, "--", *positionals) if positionals else tuple(words)


def _tree(menu: _Menu) -> Any:
    """Return the root command. Discord allows it 8000 characters of names and descriptions, which a test checks."""
    children: dict[str, dict[str, Any]] = {}
    for (first, *rest), command in menu.items():
        options = [
            _node(_BOOLEAN if option.switch else _STRING, option.name, option.about, required=option.required)
            for option in sorted(command.options, key=lambda option: not option.required)
        ]
        leaf = _node(_SUBCOMMAND, command.words[-1], command.about, options=options)
        if rest:
            children.setdefault(first, _node(_GROUP, first, first, options=[]))["options"].append(leaf)
        else:
            children[first] = leaf
    return _node(1, _ROOT, "clawdiary", name_localizations={"zh-CN": "记忆"}, options=list(children.values()))


def _node(kind: int, name: str, about: str, **fields: object) -> dict[str, Any]:
    return {"type": kind, "name": name, "description": shorten(about, _ABOUT_LENGTH), **fields}


def _view(message: Outgoing) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row in message.button_rows:
        for place, button in enumerate(row):
            style = discord.ButtonStyle.secondary if place else discord.ButtonStyle.primary
            view.add_item(discord.ui.Button(label=button.label, custom_id=button.command, style=style, row=button.row))
    view.stop()  # or the SDK would keep it for ever, waiting for clicks
    return view
