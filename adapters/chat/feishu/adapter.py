"""Feishu and Lark: events become commands, and replies become messages."""

import json
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from typing import Any

from lark_oapi.api.im.v1.model.create_image_request import CreateImageRequest
from lark_oapi.api.im.v1.model.create_image_request_body import CreateImageRequestBody
from lark_oapi.api.im.v1.model.create_message_request import CreateMessageRequest
from lark_oapi.api.im.v1.model.create_message_request_body import CreateMessageRequestBody
from lark_oapi.api.im.v1.model.patch_message_request import PatchMessageRequest
from lark_oapi.api.im.v1.model.patch_message_request_body import PatchMessageRequestBody
from lark_oapi.api.im.v1.resource.image import Image
from lark_oapi.api.im.v1.resource.message import Message
from lark_oapi.core.cache import LocalCache
from lark_oapi.core.exception import ObtainAccessTokenException
from lark_oapi.core.model import Config
from lark_oapi.core.token import TokenManager
from lark_oapi.event.callback.model.p2_card_action_trigger import P2CardActionTriggerResponse
from lark_oapi.ws.const import AUTH_FAILED, EXCEED_CONN_LIMIT
from lark_oapi.ws.exception import ClientException

from adapters.chat.feishu import SCOPES
from adapters.chat.feishu.card import card, needs_card
from adapters.chat.feishu.connection import Connection
from adapters.chat.platform import (
    PICTURE_NAME,
    REQUEST_SECONDS,
    Denied,
    Fault,
    Inbox,
    Incoming,
    Outgoing,
    Platform,
    SendFailed,
    in_thread,
    send_failure,
)
from adapters.chat.reply import Reply
from core.store.outbox import Address

_STALE_TOKEN = {99991661, 99991663, 99991668}
_WRONG_CREDENTIALS = {10003, 10012, 10013, 10014, 10015}
_WRONG_ADDRESS = {230002, 230101}  # the bot is not in that chat; the person's id is refused
_MISSING_SCOPE = 99991672
_FAULTS = {
    Fault.CONTENT: {230022, 230028},
    Fault.TOO_LONG: {230025},
    Fault.LAYOUT: {230099, 200861},
    Fault.REFUSED: {230013, 230053, 99991403, _MISSING_SCOPE, *_WRONG_ADDRESS},
    Fault.TRANSIENT: {230049, 230020, 99991400, *_STALE_TOKEN},
}
_STALE_SECONDS = 15 * 60  # Feishu replays events for hours, some say under new ids


class Feishu(Platform):
    name = "feishu"
    draws_pictures = True

    def __init__(self, app_id: str, app_secret: str, domain: str) -> None:
        logging.getLogger("Lark").handlers.clear()  # it prints the connection's credentials
        self._config = config = Config()
        config.app_id, config.app_secret, config.timeout = app_id, app_secret, REQUEST_SECONDS
        config.domain = domain.rstrip("/") or config.domain
        self._has_listened = False

    async def connect(self) -> None:
        try:
            await in_thread(lambda: TokenManager.get_self_tenant_token(self._config))
        except ObtainAccessTokenException as error:
            if error.code in _WRONG_CREDENTIALS:
                raise Denied(error.code) from None
            raise

    async def listen(self, inbox: Inbox, on_ready: Callable[[], None]) -> None:
        connection = Connection(
            self._config, lambda event: self._on_message(event, inbox), lambda click: self._on_click(click, inbox)
        )
        try:
            await connection.open()
            self._has_listened = True
            on_ready()
            await connection.serve()
        except ClientException as error:
            if not self._has_listened and error.code not in (EXCEED_CONN_LIMIT, AUTH_FAILED):
                raise Denied(error.code) from None
            raise
        finally:
            await connection.shut()

    async def send(self, message: Outgoing) -> str:
        if message.page and (message.png or needs_card(message.page)):
            return await self._post(message, "interactive", await self._card(message))
        return await self._post(message, "text", json.dumps({"text": message.text}, ensure_ascii=False))

    async def redraw(self, message: Outgoing, clicked: str) -> None:
        body = PatchMessageRequestBody.builder().content(await self._card(message)).build()
        request = PatchMessageRequest.builder().message_id(clicked).request_body(body).build()
        await self._ask(lambda: Message(self._config).patch(request))

    async def send_picture(self, message: Outgoing, png: bytes) -> None:
        await self._post(message, "image", json.dumps({"image_key": await self._upload(png)}))

    async def _card(self, message: Outgoing) -> str:
        image_key = await self._upload(message.png) if message.png else ""
        return card(message.page, message.footer, image_key) if message.page else card(Reply(message.text))

    async def _upload(self, png: bytes) -> str:
        body = CreateImageRequestBody.builder().image_type("message").image((PICTURE_NAME, BytesIO(png), "image/png"))
        request = CreateImageRequest.builder().request_body(body.build()).build()
        return str((await self._ask(lambda: Image(self._config).create(request))).data.image_key)

    async def _post(self, message: Outgoing, kind: str, content: str) -> str:
        """Send by the chat's id where it is known, since Feishu may refuse a person's id, and else by the person's."""

        async def post(id_type: str, receiver: str) -> Any:
            body = CreateMessageRequestBody.builder().receive_id(receiver).msg_type(kind).content(content)
            request = CreateMessageRequest.builder().receive_id_type(id_type)
            request.request_body(body.uuid(message.key).build())
            return (await self._ask(lambda: Message(self._config).create(request.build()))).data

        to, fact = message.to, f"chat of {message.to.id}"
        if chat_id := to.id if to.group else message.route or self.facts.get(fact):
            try:
                return str((await post("chat_id", chat_id)).message_id)
            except SendFailed as failure:
                if to.group or not (failure.fault is Fault.UNKNOWN or failure.code in _WRONG_ADDRESS):
                    raise
        sent = await post("open_id", to.id)
        if sent.chat_id:
            self.facts[fact] = sent.chat_id
        return str(sent.message_id)

    async def _ask(self, call: Callable[[], Any]) -> Any:
        """Make one of the SDK's blocking calls, and return its answer if that is a success."""
        response = await in_thread(call)
        if response.success():
            return response
        if response.code in _STALE_TOKEN:  # the SDK would keep using it
            TokenManager.cache = LocalCache()
        headers = {name.lower(): text for name, text in response.raw.headers.items()}
        wait = headers.get("x-ogw-ratelimit-reset") or headers.get("retry-after")
        raise send_failure(_FAULTS, response.code, response.raw.status_code, wait, _explanation(response))

    def _on_message(self, event: Any, inbox: Inbox) -> None:
        message, sender = event.message, Address(self.name, event.sender.sender_id.open_id or "")
        if message.create_time and time.time() - int(message.create_time) / 1000 > _STALE_SECONDS:
            return
        is_private = message.chat_type == "p2p"
        chat = sender if is_private else Address(self.name, message.chat_id, group=True)
        text, route = _text_of(message.content), message.chat_id if is_private else ""
        written_at = int(message.create_time or 0) / 1000
        inbox.receive(Incoming(message.message_id, sender, chat, text, written_at=written_at, route=route or ""))

    def _on_click(self, data: Any, inbox: Inbox) -> Any:
        """Pass a click on. It does not say what kind of chat the card is in, so the clicker alone is answered."""
        sender = Address(self.name, data.event.operator.open_id or "")
        words = tuple(str((data.event.action.value or {}).get("command", "")).split())
        clicked = data.event.context.open_message_id if data.event.context else ""
        inbox.receive(Incoming(data.header.event_id, sender, sender, words=words, clicked=clicked or ""))
        refusal = {"toast": {"type": "error", "content": inbox.refusal}}
        return P2CardActionTriggerResponse({} if inbox.is_owner(sender) else refusal)


def _text_of(content: str | None) -> str:
    """Return the text of a plain or a rich message. Images and stickers have none."""
    with suppress(ValueError, TypeError, AttributeError):
        body = json.loads(content or "{}")
        rich = "\n".join("".join(run.get("text", "") for run in line) for line in body.get("content", []))
        return str(body.get("text") or rich)
    return ""


def _explanation(response: Any) -> str:
    """Return Feishu's words for a failure. A missing scope comes first: ours, of those that would do."""
    error = response.error if isinstance(response.error, dict) else {}  # the SDK leaves it as it came
    scopes = [violation["subject"] for violation in error.get("permission_violations") or () if "subject" in violation]
    missing = " / ".join([scope for scope in scopes if scope in SCOPES] or scopes)
    return ": ".join(part for part in (missing, response.msg) if part)
