"""QQ as a `Platform`: listening, and sending in the richest form that the account may use."""

import asyncio
import time
from base64 import b64encode
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from zlib import crc32

import nonebot
from nonebot.adapters.qq.config import BotInfo, Intents
from nonebot.adapters.qq.models import Dispatch
from nonebot.config import BaseSettings

from adapters.chat.platform import PICTURE_NAME, Admission, Fault, Inbox, Outgoing, Platform, SendFailed
from adapters.chat.qq import events
from adapters.chat.qq.api import NO_COMMANDS, NO_KEYBOARD, NO_MARKDOWN, WORDS_OR_MARKUP, Api
from adapters.chat.qq.gateway import Gateway
from adapters.chat.qq.markdown import draw
from adapters.chat.qq.menu import offer_commands
from adapters.chat.reply import Reply
from core.store.outbox import Address

_REFUSALS = {"markdown": NO_MARKDOWN, "keyboard": NO_KEYBOARD, "commands": NO_COMMANDS}
_WITHOUT_SECONDS = 3 * 24 * 3600  # after that, what the account could not use is tried again
_MISSES = 3  # pages in a row that got through only as plain text, for no reason that we know
_ACKNOWLEDGEMENTS = {Admission.ACCEPTED: 0, Admission.DUPLICATE: 3, Admission.DENIED: 4}


class QQ(Platform):
    name = "qq"

    def __init__(self, app_id: str, app_secret: str, api_base: str, auth_url: str) -> None:
        nonebot.logger.remove()  # it logs whole messages, and the secret
        # nonebot would take HOST, PORT and more from the environment and `.env`, and stop on what it cannot read.
        BaseSettings._settings_build_values = staticmethod(lambda _, given, **files: given)  # type: ignore[assignment]
        nonebot.init(driver="~aiohttp")
        wanted = dict.fromkeys(Intents.model_fields, False) | {"c2c_group_at_messages": True, "interaction": True}
        self._bot_info = BotInfo(id=app_id, secret=app_secret, intent=Intents.model_validate(wanted))
        self._gateway = Gateway(nonebot.get_driver(), api_base, auth_url)
        self._api = Api(self._gateway, self._bot_info)
        self._offering: asyncio.Task[None] | None = None
        self._in_doubt: dict[Address, str] = {}  # the key of a chat's page that was refused for no known reason
        self._misses = Counter[bool]()  # in groups, and in private

    async def connect(self) -> None:
        with suppress(SendFailed):  # the token is good, so sending may well work
            await self._api.look_up("users", "@me")

    async def listen(self, inbox: Inbox, on_ready: Callable[[], None]) -> None:
        def on_connect() -> None:
            self._offering = self._offering or asyncio.create_task(offer_commands(self._api, inbox.lang))
            on_ready()

        warming = asyncio.create_task(self._api.keep_warm())
        try:
            await self._find_gateway()
            await self._gateway.serve_connection(self._bot_info, on_connect, partial(self._hear, inbox))
        finally:
            warming.cancel()

    async def close(self) -> None:
        await self._gateway.close_if_idle()

    async def send(self, message: Outgoing) -> None:
        to, page = message.to, message.page
        if page and (page.sections or page.buttons or message.footer) and self._may("markdown", to):
            await self._send_page(message, page)
            return
        number = message.number if page else _number_after_refusal(message)
        await self._post(to, {"msg_type": 0, "content": message.text} | _in_reply(message.handle, number))
        if self._in_doubt.pop(to, None) == message.key:
            self._misses[to.group] += 1
            if self._misses[to.group] >= _MISSES:
                self._do_without("markdown", to)

    async def send_picture(self, message: Outgoing, png: bytes) -> None:
        file = {"file_type": 1, "file_name": PICTURE_NAME, "file_data": b64encode(png).decode(), "srv_send_msg": False}
        uploaded = await self._post(message.to, file, "files")
        body = {"msg_type": 7, "media": {"file_info": uploaded["file_info"]}}
        await self._post(message.to, body | _in_reply(message.handle, message.number))

    async def wake(self, to: Address, text: str) -> None:
        if not to.group:
            await self._post(to, {"msg_type": 0, "content": text, "is_wakeup": True})

    async def _send_page(self, message: Outgoing, page: Reply) -> None:
        to = message.to
        has_commands = not to.group and self._may("commands", to)
        body = draw(message, page, has_keyboard=self._may("keyboard", to), has_commands=has_commands)
        try:
            await self._post(to, body | _in_reply(message.handle, message.number))
        except SendFailed as failure:
            if failure.code == WORDS_OR_MARKUP:  # plain text will tell which
                failure.fault = Fault.LAYOUT
            if feature := next((name for name, codes in _REFUSALS.items() if failure.code in codes), None):
                self._do_without(feature, to)
            elif failure.fault in (Fault.LAYOUT, Fault.UNKNOWN):
                self._in_doubt[to] = message.key
            raise
        self._misses[to.group] = 0

    def _may(self, feature: str, to: Address) -> bool:
        return float(self.facts.get(_fact(feature, to), 0)) <= time.time()

    def _do_without(self, feature: str, to: Address) -> None:
        self.facts[_fact(feature, to)] = str(int(time.time() + _WITHOUT_SECONDS))

    async def _post(self, to: Address, body: dict[str, Any], what: str = "messages") -> dict[str, Any]:
        return await self._api.call("POST", "v2", "groups" if to.group else "users", to.id, what, body=body)

    async def _find_gateway(self) -> None:
        """Ask for the address only if we have none that works, since QQ allows about two such requests a minute."""
        if self._gateway.address_works:
            return
        try:
            self._gateway.address = (await self._api.look_up("gateway", "bot"))["url"]
        except SendFailed:
            if not self._gateway.address:
                raise

    def _hear(self, inbox: Inbox, event: Dispatch) -> None:
        if not events.expects_answer(event):
            return
        if (incoming := events.read(event)) is None:
            inbox.note_unreadable(self.name, event.type)
        elif event.type == events.CLICK:
            inbox.receive(replace(incoming, acknowledge=partial(self._acknowledge, incoming.id)))
        else:
            inbox.receive(incoming)

    async def _acknowledge(self, click: str, admission: Admission) -> None:
        await self._api.call("PUT", "interactions", click, body={"code": _ACKNOWLEDGEMENTS[admission]})


def _fact(feature: str, to: Address) -> str:
    return f"no-{feature}-in-{'groups' if to.group else 'private'}-until"


def _number_after_refusal(message: Outgoing) -> int:
    """Return a number that follows from the text. QQ may have counted the refused form, and it drops a repeat."""
    return message.number + 10 * (1 + crc32(message.text.encode(errors="replace")) % 1000)


def _in_reply(handle: str, number: int) -> dict[str, Any]:
    field, _, value = handle.partition(" ")
    return {field: value, "msg_seq": number} if handle else {}
