"""Discord, through discord.py, with native slash commands.

Interactions are read as they come rather than through a command tree or a stored view, so a button sent by an earlier
process works like any other.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from adapters.chat.escape import without_emphasis
from adapters.chat.messages import Address, Incoming, Outgoing
from adapters.chat.platform import Admission, Denied, Fault, Inbox, NativeCommand, Platform, SendFailed, seconds_in
from core.text.strings import shorten

ROOT = "memory"

_SUBCOMMAND, _GROUP, _STRING, _BOOLEAN = 1, 2, 3, 5
_FAULTS = {
    Fault.EXPIRED: {10015, 10062, 40094, 50027},
    Fault.CONTENT: {200000, 200001, 240000},
    Fault.TOO_LONG: {50035},
    Fault.REFUSED: {10003, 10013, 50001, 50007, 50013, 50278},
}
_FATAL_CLOSES = {4004, 4010, 4011, 4012, 4013, 4014}
_ABOUT_LENGTH, _TREE_LENGTH = 100, 8000
_SEND_SECONDS = 120  # the SDK waits out rate limits and retries within this


class Discord(Platform):
    name = "discord"

    def __init__(
        self, token: str, commands: Sequence[NativeCommand], api_base: str, gateway_url: str, proxy: str
    ) -> None:
        if api_base:
            Route.BASE = api_base.rstrip("/")
        if gateway_url:  # the plain client never asks for it
            DiscordWebSocket.DEFAULT_GATEWAY = URL(gateway_url)
        self._token, self._proxy = token, proxy or None
        self._commands = {(*filter(None, [command.menu]), *command.words): command for command in commands}
        self._client: discord.Client | None = None
        self._registered = False
        self._private_channels: dict[str, int] = {}

    async def connect(self) -> None:
        """A client whose first connection failed is beyond use, so each attempt has a new one."""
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
        if not self._registered:
            await client.http.bulk_upsert_global_commands(client.application_id or 0, [self._tree()])
            self._registered = True

        @client.event
        async def on_connect() -> None:
            on_ready()

        @client.event
        async def on_interaction(interaction: discord.Interaction) -> None:
            self._translate(interaction, inbox)

        try:
            await client.connect()
        except discord.PrivilegedIntentsRequired:
            raise Denied(4014) from None
        except discord.ConnectionClosed as closed:
            if closed.code in _FATAL_CLOSES:
                raise Denied(closed.code) from None
            raise

    async def send(self, message: Outgoing) -> None:
        try:
            async with asyncio.timeout(_SEND_SECONDS):
                await self._send(self._connected(), message)
        except discord.HTTPException as error:
            unknown = Fault.EXPIRED if message.handle else Fault.UNKNOWN
            if error.status == 429 or error.status >= 500:
                unknown = Fault.TRANSIENT
            fault = next((fault for fault, codes in _FAULTS.items() if error.code in codes), unknown)
            wait = seconds_in(error.response.headers.get("Retry-After"))
            raise SendFailed(fault, error.code or error.status, wait) from None

    async def _send(self, client: discord.Client, message: Outgoing) -> None:
        text = without_emphasis(message.text)
        extras: dict[str, Any] = {"suppress_embeds": True} | ({"view": _view(message)} if message.buttons else {})
        if message.handle:
            application, hidden, token = message.handle.split(" ")
            data: Any = {"id": application, "type": discord.WebhookType.application.value, "token": token}
            # Only the first follow-up inherits the deferral's flag; without it the second part would be public.
            await discord.Webhook.from_state(data, client._connection).send(text, ephemeral=hidden == "1", **extras)
            return
        if not message.to.id.isdecimal():
            raise SendFailed(Fault.REFUSED, "id")
        if not message.to.group and message.to.id not in self._private_channels:
            self._private_channels[message.to.id] = int((await client.http.start_private_message(message.to.id))["id"])
        channel = int(message.to.id) if message.to.group else self._private_channels[message.to.id]
        await client.get_partial_messageable(channel).send(text, nonce=message.key, **extras)

    def _connected(self) -> discord.Client:
        if self._client is None or self._client.application_id is None:
            raise SendFailed(Fault.TRANSIENT, "offline")
        return self._client

    def _translate(self, interaction: discord.Interaction, inbox: Inbox) -> None:
        data: Any = interaction.data or {}
        if interaction.type is discord.InteractionType.component:
            words = tuple(str(data.get("custom_id", "")).split())
        elif interaction.type is discord.InteractionType.application_command and data.get("name") == ROOT:
            words = self._words(data.get("options") or [])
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
        inbox.receive(
            Incoming(str(interaction.id), sender, sender, words=words or ("help",), handle=handle), acknowledge
        )

    def _words(self, options: list[dict[str, Any]]) -> tuple[str, ...]:
        path: tuple[str, ...] = ()
        while options and options[0]["type"] in (_SUBCOMMAND, _GROUP):
            path, options = (*path, options[0]["name"]), options[0].get("options") or []
        values = {option["name"]: option.get("value") for option in options}
        flags, positionals = [], []
        for option in self._commands[path].options if path in self._commands else ():
            value = values.get(option.name)
            if value and option.positional:
                positionals.append(str(value))
            elif value:
                flags.append(f"--{option.name}" if option.switch else f"--{option.name}={value}")
        words = self._commands[path].words if path in self._commands else path
        return (*words, *flags, *(["--", *positionals] if positionals else []))

    def _tree(self) -> Any:
        """Descriptions are cut as far as it takes for the whole to fit."""
        trees = (self._tree_within(length) for length in range(_ABOUT_LENGTH, 0, -5))
        return next(tree for tree in trees if _characters(tree) <= _TREE_LENGTH)

    def _tree_within(self, length: int) -> dict[str, Any]:
        children: dict[str, dict[str, Any]] = {}
        for (first, *rest), command in self._commands.items():
            options = [
                _node(_BOOLEAN if option.switch else _STRING, option.name, shorten(option.about, length))
                | {"required": option.required}
                for option in sorted(command.options, key=lambda option: not option.required)
            ]
            leaf = _node(_SUBCOMMAND, command.words[-1], shorten(command.about, _ABOUT_LENGTH)) | {"options": options}
            if rest:
                children.setdefault(first, _node(_GROUP, first, first) | {"options": []})["options"].append(leaf)
            else:
                children[first] = leaf
        return _node(1, ROOT, "clawdiary") | {
            "name_localizations": {"zh-CN": "记忆"},
            "options": list(children.values()),
        }


def _node(kind: int, name: str, about: str) -> dict[str, Any]:
    return {"type": kind, "name": name, "description": about}


def _characters(node: dict[str, Any]) -> int:
    return len(node["name"]) + len(node["description"]) + sum(map(_characters, node.get("options", ())))


def _view(message: Outgoing) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for place, button in enumerate(message.buttons):
        style = (
            discord.ButtonStyle.secondary
            if place and message.buttons[place - 1].row == button.row
            else discord.ButtonStyle.primary
        )
        view.add_item(discord.ui.Button(label=button.label, custom_id=button.command, style=style, row=button.row))
    view.stop()  # or the SDK would keep it for ever, waiting for clicks
    return view
