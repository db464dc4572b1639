"""QQ's official bots, through nonebot2: its driver, its QQ adapter's websocket, and its event dispatch."""

import asyncio
import os
import re
from base64 import b64encode
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Any

import nonebot
from nonebot.adapters.qq import ActionFailed, Adapter, Bot, Event, NetworkError
from nonebot.adapters.qq.config import BotInfo, Config, Intents
from nonebot.adapters.qq.event import C2CMessageCreateEvent, GroupMessageCreateEvent, InteractionCreateEvent
from nonebot.adapters.qq.models import Dispatch, Hello, Payload
from nonebot.config import Env
from nonebot.drivers import Driver, Request, Timeout, WebSocket
from nonebot.exception import WebSocketClosed

from adapters.chat.escape import without_emphasis
from adapters.chat.platform import (
    PICTURE_NAME,
    REQUEST_SECONDS,
    Admission,
    Denied,
    Fault,
    Inbox,
    Incoming,
    Outgoing,
    Platform,
    send_failure,
)
from adapters.chat.reply import Button
from core.store.outbox import Address

_FAULTS = {
    Fault.EXPIRED: {40034005, 40034024, 40034025, 40034026, 40034128, 304103},
    Fault.CONTENT: {40034006, 304003, 40054010},
    Fault.TOO_LONG: {40054007, 40054018},
    Fault.BUTTONS: {304036, 304037, 40034127, 50056},
    Fault.REFUSED: {40034102, 40034105, 40034122, 40054004, 40054013},
    Fault.TRANSIENT: {40034100, 22009, 40054016},
}
_FAULTS_BY_STATUS = {401: Fault.TRANSIENT, 404: Fault.REFUSED, 405: Fault.REFUSED}
_ALREADY_SENT = 40054005
_ADDRESS_NOT_ALLOWED = 11298
_WRONG_CREDENTIALS = {"10004", "100007", "100016", "400", "401", "403"}
_FATAL_CLOSES = {4013, 4014, 4914, 4915}
_RESUMABLE_CLOSES = {4008, 4009}
_LABEL_LENGTH = 10
_QUIETEST_SECONDS = 5


class _SupervisedAdapter(Adapter):
    """The stock adapter, made to connect only when it is asked, and to tell how each connection ended.

    Left to itself it gives up if its first request fails, retries every 3 seconds whatever the close code, resumes
    dead sessions for ever, and ignores missing heartbeats.
    """

    def __init__(self, driver: Driver) -> None:
        super().__init__(driver)
        self.gateway = ""  # the latest address; the stock adapter keeps its first for ever
        self._may_connect, self._ended = asyncio.Event(), asyncio.Event()
        self._on_connect: Callable[[], None] = lambda: None
        self._error: Exception | None = None
        self._patience: float = REQUEST_SECONDS
        self._can_resume = False
        self._awaits_session = False  # QQ has said hello, but has neither opened nor resumed a session

    async def serve_connection(self, bot_info: BotInfo, on_connect: Callable[[], None]) -> None:
        """Let the adapter's loop make one connection, and wait until that is lost. Raises the cause."""
        if not self._can_resume:  # the adapter's new bot has a new token and no session
            await self.shutdown()
            await asyncio.wait_for(self.run_bot_websocket(bot_info), REQUEST_SECONDS)
            if not self.tasks:  # it has given up
                return
        self._on_connect, self._error, self._patience = on_connect, None, REQUEST_SECONDS
        self._can_resume, self._awaits_session = True, False
        self._ended.clear()
        self._may_connect.set()
        try:
            await self._ended.wait()
        except asyncio.CancelledError:
            await self.shutdown()
            raise
        if isinstance(self._error, WebSocketClosed):
            code = self._error.code
            if code in _FATAL_CLOSES:
                raise Denied(code)
            self._can_resume = not self._awaits_session and (code < 4000 or code in _RESUMABLE_CLOSES)
        if self._error:
            raise self._error

    @asynccontextmanager
    async def websocket(self, setup: Request) -> AsyncIterator[WebSocket]:
        await self._may_connect.wait()
        self._may_connect.clear()
        try:
            async with super().websocket(Request("GET", self.gateway, timeout=Timeout(read=None, close=2))) as ws:
                yield ws
        except Exception as error:
            self._error = error
            raise
        finally:
            self._ended.set()

    def bot_connect(self, bot: Any) -> None:
        super().bot_connect(bot)
        self._on_connect()

    async def receive_payload(self, bot: Bot, ws: WebSocket) -> Payload:
        try:
            async with asyncio.timeout(self._patience):
                payload = await super().receive_payload(bot, ws)
        except Exception as error:
            self._error = error
            raise
        if isinstance(payload, Hello):
            self._patience = max(_QUIETEST_SECONDS, 2.5 * payload.data.heartbeat_interval / 1000)  # two unanswered
            self._awaits_session = True
        elif isinstance(payload, Dispatch):
            self._awaits_session = False
        return payload


class QQ(Platform):
    name = "qq"

    def __init__(self, app_id: str, app_secret: str, api_base: str, auth_url: str) -> None:
        nonebot.logger.remove()  # it logs whole messages, and the secret
        # nonebot would read the `.env` in the current folder, and fail on one that is not UTF-8.
        Env.model_config["env_file"] = None
        nonebot.init(_env_file=(os.devnull,), driver="~aiohttp")
        nonebot.get_driver().register_adapter(_SupervisedAdapter)
        nonebot.on_type((C2CMessageCreateEvent, GroupMessageCreateEvent, InteractionCreateEvent), handlers=[self._hear])
        self._adapter = nonebot.get_adapter(_SupervisedAdapter)
        urls = {"qq_api_base": api_base, "qq_auth_base": auth_url}
        self._adapter.qq_config = Config.model_validate({name: url for name, url in urls.items() if url})
        wanted = dict.fromkeys(Intents.model_fields, False) | {"c2c_group_at_messages": True, "interaction": True}
        self._bot_info = BotInfo(id=app_id, secret=app_secret, shard=(0, 1), intent=Intents.model_validate(wanted))
        self._bot = Bot(self._adapter, app_id, self._bot_info)  # for sending, which goes on between connections
        self._inbox: Inbox | None = None

    async def connect(self) -> None:
        try:
            self._adapter.gateway = (await asyncio.wait_for(self._bot.shard_url_get(), REQUEST_SECONDS)).url
        except NetworkError as error:
            # A wrong secret comes as HTTP 200, and the adapter keeps the code only in its message.
            match = re.search(r"(?:invalid response \{.*?'code': '?|status code )(\d+)", error.msg or "")
            if match and match[1] in _WRONG_CREDENTIALS:
                raise Denied(match[1]) from None
            raise
        except ActionFailed as error:
            if error.code == _ADDRESS_NOT_ALLOWED:
                raise Denied(error.code, allow_list="q.qq.com") from None
            raise

    async def listen(self, inbox: Inbox, on_ready: Callable[[], None]) -> None:
        self._inbox = inbox
        await self._adapter.serve_connection(self._bot_info, on_ready)

    async def send(self, message: Outgoing) -> None:
        body: dict[str, Any] = {"msg_type": 0, "content": message.text}
        if message.buttons:  # they ride only on Markdown
            keyboard = {"content": {"rows": [{"buttons": list(map(_button, row))} for row in message.button_rows]}}
            body = {"msg_type": 2, "markdown": {"content": without_emphasis(message.text)}, "keyboard": keyboard}
        await self._post(message.to, body | _in_reply(message))

    async def send_picture(self, message: Outgoing, png: bytes) -> None:
        file = {"file_type": 1, "file_name": PICTURE_NAME, "file_data": b64encode(png).decode(), "srv_send_msg": False}
        uploaded = await self._post(message.to, file, "files")
        body = {"msg_type": 7, "media": {"file_info": uploaded["file_info"]}}
        await self._post(message.to, body | _in_reply(message))

    async def wake(self, to: Address, text: str) -> None:
        if not to.group:
            await self._post(to, {"msg_type": 0, "content": text, "is_wakeup": True})

    async def _post(self, to: Address, body: dict[str, Any], what: str = "messages") -> dict[str, Any]:
        """Post by hand. The bot's own calls have no wake-up flag, and hide an error that comes with 200."""
        url = self._adapter.get_api_base().joinpath("v2", "groups" if to.group else "users", to.id, what)
        async with asyncio.timeout(REQUEST_SECONDS):
            headers = await self._bot.get_authorization_header()
            response = await self._adapter.request(Request("POST", url, headers=headers, json=body))
        status, answer = response.status_code, ActionFailed(response).body or {}
        code = answer.get("code") or answer.get("err_code")
        awaits_moderators = status <= 202 and "message_audit" in (answer.get("data") or {})
        if code == _ALREADY_SENT or awaits_moderators or (status in (200, 204) and not code):
            return answer
        if status == 401:  # a new bot fetches a new token
            self._bot = Bot(self._adapter, self._bot_info.id, self._bot_info)
        failure = send_failure(_FAULTS, code, status, response.headers.get("Retry-After"))
        failure.fault = _FAULTS_BY_STATUS.get(status, failure.fault)
        raise failure

    async def _hear(self, event: Event) -> None:
        if self._inbox and (incoming := self._translate(event)):
            self._inbox.receive(incoming)

    def _translate(self, event: Any) -> Incoming | None:
        is_click = isinstance(event, InteractionCreateEvent)
        user = (event.user_openid or event.group_member_openid) if is_click else event.get_user_id()
        if not user:
            return None
        sender, group = Address(self.name, user), getattr(event, "group_openid", None)
        chat = Address(self.name, group, group=True) if group else sender
        if not is_click:
            handle, written_at = f"msg_id {event.id}", _seconds(event.timestamp)
            return Incoming(event.id, sender, chat, event.content, handle=handle, written_at=written_at)

        async def acknowledge(admission: Admission) -> None:
            code: Any = {Admission.ACCEPTED: 0, Admission.DUPLICATE: 3, Admission.DENIED: 4}[admission]
            await asyncio.wait_for(self._bot.put_interaction(interaction_id=event.id, code=code), REQUEST_SECONDS)

        # The reply names the outer event, and the acknowledgement the interaction.
        handle = f"event_id {event.event_id}" if event.event_id else ""
        words = tuple((event.data.resolved.button_data or "").split())
        return Incoming(event.id, sender, chat, words=words, handle=handle, acknowledge=acknowledge)


def _seconds(timestamp: object) -> float:
    try:
        written = datetime.fromisoformat(str(timestamp))
    except ValueError:
        return 0
    return written.timestamp() if written.tzinfo else 0


def _in_reply(message: Outgoing) -> dict[str, Any]:
    field, _, value = message.handle.partition(" ")
    return {field: value, "msg_seq": message.number} if message.handle else {}


def _button(button: Button) -> dict[str, Any]:
    label, command = button.label[:_LABEL_LENGTH], button.command
    action = {"type": 1, "permission": {"type": 2}, "data": command, "unsupport_tips": f"/memory {command}"}
    return {"id": command, "render_data": {"label": label, "visited_label": label, "style": 1}, "action": action}
