"""QQ's official bots, through nonebot's adapter and its websocket.

The adapter's own loop gives up if its first request fails, resumes dead sessions for ever, and ignores both fatal close
codes and missing heartbeats. So we drive its steps for one connection at a time, and leave retrying to the supervisor.
"""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby
from typing import Any

from nonebot.adapters import Adapter as BaseAdapter
from nonebot.adapters import Bot as BaseBot
from nonebot.adapters.qq import Adapter, Bot
from nonebot.adapters.qq.config import BotInfo, Config, Intents
from nonebot.adapters.qq.event import C2CMessageCreateEvent, GroupMessageCreateEvent, InteractionCreateEvent
from nonebot.adapters.qq.exception import ActionFailed, ApiNotAvailable, AuditException, NetworkError
from nonebot.adapters.qq.models import Dispatch, Payload
from nonebot.config import Config as NoneBotConfig
from nonebot.config import Env
from nonebot.drivers import Request, Timeout, WebSocket
from nonebot.drivers.aiohttp import Driver
from nonebot.exception import WebSocketClosed
from nonebot.log import logger

from adapters.chat.escape import without_emphasis
from adapters.chat.messages import Address, Incoming, Outgoing
from adapters.chat.platform import REQUEST_SECONDS, Admission, Denied, Fault, Inbox, Platform, SendFailed, seconds_in
from adapters.chat.reply import Button

_FAULTS = {
    Fault.EXPIRED: {40034005, 40034024, 40034025, 40034026, 40034128, 304103},
    Fault.CONTENT: {40034006, 304003, 40054010},
    Fault.TOO_LONG: {40054007, 40054018},
    Fault.BUTTONS: {304036, 304037, 40034127, 50056},
    Fault.REFUSED: {40034102, 40034105, 40034122, 40054004, 40054013},
    Fault.TRANSIENT: {40034100, 22009, 40054016},
}
_ALREADY_SENT = 40054005
_ADDRESS_NOT_ALLOWED = 11298
_WRONG_CREDENTIALS = {"10004", "100007", "100016", "400", "401", "403"}
_FATAL_CLOSES = {4013, 4014, 4914, 4915}
_RESUMABLE_CLOSES = {4008, 4009}
_BAD_TOKEN_CLOSE = 4004
_CLICK_CODES = {Admission.ACCEPTED: 0, Admission.DUPLICATE: 3, Admission.DENIED: 4}
_LABEL_LENGTH = 10
_QUIETEST_SECONDS = 5


class _Adapter(Adapter):
    """Built by hand, since `nonebot.init` reads any `.env` in the current folder and can be called only once."""

    def __init__(self, config: Config) -> None:
        no_file: dict[str, Any] = {"_env_file": ()}
        driver = Driver(Env(**no_file), NoneBotConfig(**no_file))
        BaseAdapter.__init__(self, driver)
        self.qq_config, self.tasks = config, set()
        self.on_event: Callable[[Any], None] = lambda event: None
        self.patience: float = REQUEST_SECONDS

    def bot_connect(self, bot: BaseBot) -> None:
        """There are no plugins to tell."""

    async def receive_payload(self, bot: Bot, ws: WebSocket) -> Payload:
        async with asyncio.timeout(self.patience):
            return await super().receive_payload(bot, ws)

    def dispatch_event(self, bot: Bot, payload: Dispatch) -> None:
        with suppress(ValueError):  # an event of a shape that the adapter does not know
            self.on_event(self.payload_to_event(payload))


class QQ(Platform):
    name = "qq"
    replies_allowed = 4
    pushes_a_minute = 20

    def __init__(self, app_id: str, secret: str, api_base: str, auth_url: str) -> None:
        logger.remove()  # nonebot logs whole messages, and the secret
        places = {name: url for name, url in (("qq_api_base", api_base), ("qq_auth_base", auth_url)) if url}
        self._adapter = _Adapter(Config.model_validate(places))
        wanted = dict.fromkeys(Intents.model_fields, False) | {"c2c_group_at_messages": True, "interaction": True}
        self._bot = Bot(self._adapter, app_id, BotInfo(id=app_id, secret=secret, intent=Intents.model_validate(wanted)))
        self._gateway = ""

    async def connect(self) -> None:
        try:
            self._gateway = (await self._call("GET", "gateway", "bot"))["url"]
        except NetworkError as error:
            # A wrong secret comes as HTTP 200, and the adapter keeps the code only in its message.
            found = re.search(r"invalid response \{.*?'code': '?(\d+)|status code (\d+)", error.msg or "")
            if found and (found[1] or found[2]) in _WRONG_CREDENTIALS:
                raise Denied(found[1] or found[2]) from None
            raise
        except ActionFailed as error:
            if error.code == _ADDRESS_NOT_ALLOWED:
                raise Denied(error.code, by_address=True) from None
            raise

    async def listen(self, inbox: Inbox, on_ready: Callable[[], None]) -> None:
        adapter, bot = self._adapter, self._bot
        adapter.on_event = lambda event: self._translate(event, inbox)
        adapter.patience, sequence = REQUEST_SECONDS, bot._sequence
        resuming = bot.ready
        try:
            async with adapter.websocket(Request("GET", self._gateway, timeout=Timeout(read=None, close=2))) as ws:
                interval = await adapter._hello(bot, ws)
                if interval is None or not await adapter._authenticate(bot, ws, (0, 1)):
                    return
                on_ready()
                adapter.patience = max(_QUIETEST_SECONDS, 2.5 * interval / 1000)  # two heartbeats unanswered
                heartbeat = asyncio.create_task(adapter._heartbeat(bot, ws, interval))
                try:
                    await adapter._loop(bot, ws)
                finally:
                    heartbeat.cancel()
        except WebSocketClosed as closed:
            if closed.code in _FATAL_CLOSES:
                raise Denied(closed.code) from None
            if closed.code == _BAD_TOKEN_CLOSE:
                bot._access_token = None
            came_to_nothing = resuming and bot._sequence == sequence
            if came_to_nothing or (closed.code >= 4000 and closed.code not in _RESUMABLE_CLOSES):
                bot.reset()
            raise

    async def send(self, message: Outgoing) -> None:
        body: dict[str, Any] = {"msg_type": 0, "content": message.text}
        if message.buttons:  # they ride only on Markdown
            rows = groupby(message.buttons, lambda button: button.row)
            keyboard = {"content": {"rows": [{"buttons": [_button(one) for one in row]} for _, row in rows]}}
            body = {"msg_type": 2, "markdown": {"content": without_emphasis(message.text)}, "keyboard": keyboard}
        if message.handle:
            field, _, value = message.handle.partition(" ")
            body |= {field: value, "msg_seq": message.number}
        await self._post(message.to, body)

    async def wake(self, to: Address, text: str) -> None:
        if not to.group:
            await self._post(to, {"msg_type": 0, "content": text, "is_wakeup": True})

    async def _post(self, to: Address, body: dict[str, Any]) -> None:
        try:
            answer = await self._call("POST", "v2", "groups" if to.group else "users", to.id, "messages", body=body)
        except AuditException:
            return  # accepted, and waiting for QQ's moderators
        except ApiNotAvailable:
            raise SendFailed(Fault.REFUSED, 404) from None
        except ActionFailed as error:
            answer, status = error.body, error.status_code
            wait = seconds_in(error.response.headers.get("Retry-After"))
        else:
            status, wait = 200, 0  # which may still carry an error
        code = answer.get("code") or answer.get("err_code") if isinstance(answer, dict) else None
        if code == _ALREADY_SENT or (status == 200 and not code):
            return
        unknown = Fault.TRANSIENT if status in (401, 429) or status >= 500 else Fault.UNKNOWN
        raise SendFailed(
            next((fault for fault, codes in _FAULTS.items() if code in codes), unknown), code or status, wait
        )

    async def _call(self, method: str, *path: str, body: dict[str, Any] | None = None) -> Any:
        """The adapter's typed calls hide error bodies and have no wake-up flag."""
        async with asyncio.timeout(REQUEST_SECONDS):
            return await self._bot._request(Request(method, self._adapter.get_api_base().joinpath(*path), json=body))

    def _translate(self, event: object, inbox: Inbox) -> None:
        if isinstance(event, C2CMessageCreateEvent | GroupMessageCreateEvent):
            sender = Address(self.name, event.get_user_id())
            chat = (
                Address(self.name, event.group_openid, True) if isinstance(event, GroupMessageCreateEvent) else sender
            )
            inbox.receive(Incoming(event.id, sender, chat, event.content, handle=f"msg_id {event.id}"))
        elif isinstance(event, InteractionCreateEvent) and (user := event.user_openid or event.group_member_openid):
            sender = Address(self.name, user)
            chat = Address(self.name, event.group_openid, True) if event.group_openid else sender
            words = tuple((event.data.resolved.button_data or "").split())

            async def acknowledge(admission: Admission) -> None:
                await self._call("PUT", "interactions", event.id, body={"code": _CLICK_CODES[admission]})

            # The reply names the outer event, and the acknowledgement the interaction.
            handle = f"event_id {event.event_id}" if event.event_id else ""
            inbox.receive(Incoming(event.id, sender, chat, words=words, handle=handle), acknowledge)


def _button(button: Button) -> dict[str, Any]:
    label = button.label[:_LABEL_LENGTH]
    action = {
        "type": 1,
        "permission": {"type": 2},
        "data": button.command,
        "unsupport_tips": f"/memory {button.command}",
    }
    return {"id": button.command, "render_data": {"label": label, "visited_label": label, "style": 1}, "action": action}
