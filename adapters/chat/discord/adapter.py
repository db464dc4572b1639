"""Discord: slash commands, clicks and direct messages come in, and pages go out.

Interactions are read as they come rather than through a command tree or a stored view, so a button sent by an earlier
process works like any other.
"""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from io import BytesIO
from typing import Any

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from adapters.chat.discord import layout, menu
from adapters.chat.platform import (
    PICTURE_NAME,
    Admission,
    Denied,
    Fault,
    Inbox,
    Incoming,
    Outgoing,
    Platform,
    SendFailed,
    send_failure,
)
from core.store.outbox import Address

_FAULTS = {
    Fault.EXPIRED: {10015, 10062, 40094, 50027},
    Fault.CONTENT: {200000, 200001, 240000},  # AutoMod, and the filter for harmful links
    Fault.REFUSED: {10003, 10013, 50001, 50007, 50013, 50278},
}
_FATAL_CLOSES = {4004, 4010, 4011, 4012, 4013, 4014}
_INVALID_BODY = 50035  # for any field at all, which only its text names
_TOO_LONG = re.compile(r"In content: Must be \d+ or fewer")
_TYPED = "typed"  # the handle of a direct message, whose answer is an ordinary message
_SEND_SECONDS = 120  # the SDK waits out rate limits and retries within this


class Discord(Platform):
    name = "discord"
    draws_pictures = True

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
            intents=discord.Intents(guilds=True, dm_messages=True),  # whose text needs no privileged intent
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
            # `http` is undocumented, but the public command tree takes only Python functions, and ours are rows.
            await client.http.bulk_upsert_global_commands(client.application_id or 0, [menu.tree(inbox.commands)])
            self._registered = True

        @client.event
        async def on_connect() -> None:
            on_ready()

        @client.event
        async def on_interaction(interaction: discord.Interaction) -> None:
            self._on_interaction(interaction, inbox)

        @client.event
        async def on_message(message: discord.Message) -> None:
            self._on_message(message, inbox)

        try:
            await client.connect()
        except discord.PrivilegedIntentsRequired:
            raise Denied(4014) from None
        except discord.ConnectionClosed as closed:
            if closed.code in _FATAL_CLOSES:
                raise Denied(closed.code) from None
            raise

    async def send(self, message: Outgoing) -> str:
        if layout.is_short(message):
            body: dict[str, Any] = {"content": layout.plain_text(message), "suppress_embeds": True}
            if message.buttons:
                body["view"] = layout.classic_view(message)
        else:
            body = {"view": layout.layout_view(message)}
            if message.png:
                body["file"] = _file(message.png)
        async with _as_failures(has_components="view" in body):
            return await self._post(message, body)

    async def send_picture(self, message: Outgoing, png: bytes) -> None:
        async with _as_failures(has_components=False):
            await self._post(message, {"file": _file(png)})

    async def redraw(self, message: Outgoing, clicked: str) -> None:
        """Always with Components V2, since a message that has them cannot lose them. An ordinary one loses its text."""
        if message.handle in ("", _TYPED):
            raise SendFailed(Fault.EXPIRED, "no click")
        body: dict[str, Any] = {"content": None, "embeds": [], "view": layout.layout_view(message)}
        body["attachments"] = [_file(message.png)] if message.png else []
        original: Any = "@original"  # the only name by which a click may edit a message that was pushed
        async with _as_failures(has_components=True):
            webhook, _ = self._webhook(message.handle)
            await webhook.edit_message(original, **body)

    async def _post(self, message: Outgoing, body: dict[str, Any]) -> str:
        client = self._connected()
        if message.handle not in ("", _TYPED):
            webhook, hidden = self._webhook(message.handle)
            # Only the first follow-up inherits the deferral's flag; without it the second part would be public.
            return str((await webhook.send(ephemeral=hidden, wait=True, **body)).id)
        if not message.to.id.isdecimal():
            raise SendFailed(Fault.REFUSED, "id")
        to = discord.Object(int(message.to.id))
        channel = client.get_partial_messageable(to.id) if message.to.group else await client.create_dm(to)
        return str((await channel.send(nonce=message.key, **body)).id)

    def _webhook(self, handle: str) -> tuple[discord.Webhook, bool]:
        """Return the way to answer an interaction, and whether only the asker may see the answer."""
        application, hidden, token = handle.split(" ")
        webhook = discord.Webhook.partial(int(application), token, client=self._connected())
        webhook.type, webhook.proxy = discord.WebhookType.application, self._proxy
        return webhook, hidden == "1"

    def _connected(self) -> discord.Client:
        if self._client is None or self._client.application_id is None:
            raise SendFailed(Fault.TRANSIENT, "offline")
        return self._client

    def _on_message(self, message: discord.Message, inbox: Inbox) -> None:
        """Take what a person types in a direct message. Our own messages come here too, and notices such as a pin."""
        if message.guild or message.author.bot or message.is_system():
            return
        sender, at = Address(self.name, str(message.author.id)), _written_at(message.id)
        inbox.receive(Incoming(str(message.id), sender, sender, message.content, handle=_TYPED, written_at=at))

    def _on_interaction(self, interaction: discord.Interaction, inbox: Inbox) -> None:
        data: Any = interaction.data or {}
        is_click = interaction.type is discord.InteractionType.component
        if is_click:
            text, words = "", tuple(str(data.get("custom_id", "")).split()) or ("help",)
        elif interaction.type is discord.InteractionType.application_command and data.get("name") == menu.ROOT:
            text, words = menu.typed(data.get("options") or [], inbox.commands)
        else:
            return
        # Outside the bot's own direct messages, the answer is shown to the asker alone, so it is private anywhere.
        hidden = interaction.guild_id is not None or interaction.context.private_channel
        message = interaction.message
        clicked = str(message.id) if message and (message.flags.ephemeral or not hidden) else ""

        async def acknowledge(admission: Admission) -> None:
            if admission is Admission.ACCEPTED:  # "thinking" opens a new message, which a click does not want
                await interaction.response.defer(ephemeral=hidden, thinking=not clicked)
            elif admission is Admission.DENIED:
                await interaction.response.send_message(inbox.refusal, ephemeral=True)

        sender, at = Address(self.name, str(interaction.user.id)), _written_at(interaction.id)
        handle = f"{interaction.application_id} {int(hidden)} {interaction.token}"
        inbox.receive(Incoming(str(interaction.id), sender, sender, text, words, handle, acknowledge, at, clicked))


@asynccontextmanager
async def _as_failures(*, has_components: bool) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_SEND_SECONDS):
            yield
    except discord.HTTPException as error:
        failure = send_failure(_FAULTS, error.code, error.status, error.response.headers.get("Retry-After"), error.text)
        if error.code == _INVALID_BODY and _TOO_LONG.search(error.text):
            failure.fault = Fault.TOO_LONG
        elif error.code == _INVALID_BODY and has_components:
            failure.fault = Fault.LAYOUT
        raise failure from None


def _file(png: bytes) -> discord.File:
    return discord.File(BytesIO(png), PICTURE_NAME)


def _written_at(snowflake: int) -> float:
    """An id holds its time. Discord brings no event an hour late, so such a gap is a wrong clock, and is ignored."""
    at = discord.utils.snowflake_time(snowflake).timestamp()
    return at if time.time() - at < 3600 else 0
