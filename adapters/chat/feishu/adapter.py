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
from lark_oapi.api.im.v1.resource.image import Image
from lark_oapi.api.im.v1.resource.message import Message
from lark_oapi.core.cache import LocalCache
from lark_oapi.core.exception import ObtainAccessTokenException
from lark_oapi.core.model import Config
from lark_oapi.core.token import TokenManager
from lark_oapi.event.callback.model.p2_card_action_trigger import P2CardActionTriggerResponse
from lark_oapi.ws.const import AUTH_FAILED, EXCEED_CONN_LIMIT
from lark_oapi.ws.exception import ClientException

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
    in_thread,
    send_failure,
)
from core.store.outbox import Address

_STALE_TOKEN = {99991661, 99991663, 99991668}
_WRONG_CREDENTIALS = {10003, 10012, 10013, 10014, 10015}
_FAULTS = {
    Fault.CONTENT: {230022, 230028},
    Fault.TOO_LONG: {230025},
    Fault.BUTTONS: {230099, 200861},
    Fault.REFUSED: {230002, 230013, 230053, 99991403},
    Fault.TRANSIENT: {230049, 230020, 99991400, *_STALE_TOKEN},
}
_STALE_SECONDS = 15 * 60  # Feishu replays events for hours, some say under new ids


class Feishu(Platform):
    name = "feishu"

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

    async def send(self, message: Outgoing) -> None:
        kind, content = ("interactive", _card(message)) if message.buttons else ("text", {"text": message.text})
        await self._post(message, kind, content)

    async def send_picture(self, message: Outgoing, png: bytes) -> None:
        body = CreateImageRequestBody.builder().image_type("message").image((PICTURE_NAME, BytesIO(png), "image/png"))
        request = CreateImageRequest.builder().request_body(body.build()).build()
        uploaded = await self._ask(lambda: Image(self._config).create(request))
        await self._post(message, "image", {"image_key": uploaded.image_key})

    async def _post(self, message: Outgoing, kind: str, content: dict[str, Any]) -> None:
        body = CreateMessageRequestBody.builder().receive_id(message.to.id).msg_type(kind).uuid(message.key)
        request = CreateMessageRequest.builder().receive_id_type("chat_id" if message.to.group else "open_id")
        request.request_body(body.content(json.dumps(content, ensure_ascii=False)).build())
        await self._ask(lambda: Message(self._config).create(request.build()))

    async def _ask(self, call: Callable[[], Any]) -> Any:
        """Make one of the SDK's blocking calls, and return the data of its answer."""
        response = await in_thread(call)
        if response.success():
            return response.data
        if response.code in _STALE_TOKEN:  # the SDK would keep using it
            TokenManager.cache = LocalCache()
        headers = {name.lower(): text for name, text in response.raw.headers.items()}
        wait = headers.get("x-ogw-ratelimit-reset") or headers.get("retry-after")
        raise send_failure(_FAULTS, response.code, response.raw.status_code, wait)

    def _on_message(self, event: Any, inbox: Inbox) -> None:
        message, sender = event.message, Address(self.name, event.sender.sender_id.open_id or "")
        if message.create_time and time.time() - int(message.create_time) / 1000 > _STALE_SECONDS:
            return
        chat = sender if message.chat_type == "p2p" else Address(self.name, message.chat_id, group=True)
        written_at = int(message.create_time or 0) / 1000
        inbox.receive(Incoming(message.message_id, sender, chat, _text_of(message.content), written_at=written_at))

    def _on_click(self, data: Any, inbox: Inbox) -> Any:
        """Pass a click on. It does not say what kind of chat the card is in, so the clicker alone is answered."""
        sender = Address(self.name, data.event.operator.open_id or "")
        words = tuple(str((data.event.action.value or {}).get("command", "")).split())
        inbox.receive(Incoming(data.header.event_id, sender, sender, words=words))
        refusal = {"toast": {"type": "error", "content": inbox.refusal}}
        return P2CardActionTriggerResponse({} if inbox.is_owner(sender) else refusal)


def _text_of(content: str | None) -> str:
    """Return the text of a plain or a rich message. Images and stickers have none."""
    with suppress(ValueError, TypeError, AttributeError):
        body = json.loads(content or "{}")
        rich = "\n".join("".join(run.get("text", "") for run in line) for line in body.get("content", []))
        return str(body.get("text") or rich)
    return ""


def _card(message: Outgoing) -> dict[str, Any]:
    buttons = [
        {
            "tag": "button",
            "text": {"tag": "plain_text", "content": button.label},
            "type": "default" if place else "primary",
            "behaviors": [{"type": "callback", "value": {"command": button.command}}],
        }
        for row in message.button_rows
        for place, button in enumerate(row)
    ]
    text = {"tag": "div", "text": {"tag": "plain_text", "content": message.text}}
    return {"schema": "2.0", "body": {"elements": [text, *buttons]}}
