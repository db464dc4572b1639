"""QQ's websocket, through the SDK's own loop."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from nonebot.adapters.qq import Bot
from nonebot.adapters.qq.config import BotInfo
from nonebot.adapters.qq.models import Dispatch, Hello, Opcode, Payload
from nonebot.drivers import Driver, Request, Timeout, WebSocket
from nonebot.exception import WebSocketClosed

from adapters.chat.platform import REQUEST_SECONDS, Denied
from adapters.chat.qq.api import PooledAdapter

_FATAL_CLOSES = {4013, 4014, 4914, 4915}
_RESUMABLE_CLOSES = {4008, 4009}
_QUIETEST_SECONDS = 5


class Gateway(PooledAdapter):
    """The stock adapter, made to connect only when it is asked, and to tell how each connection ended.

    Left to itself it gives up if its first request fails, retries every 3 seconds whatever the close code, resumes
    dead sessions for ever, ignores missing heartbeats, and drops any event that its models reject.
    """

    def __init__(self, driver: Driver, api_base: str, auth_url: str) -> None:
        super().__init__(driver, api_base, auth_url)
        self.address = ""
        self.address_works = False  # QQ said hello there, the last time that we tried
        self._may_connect, self._ended = asyncio.Event(), asyncio.Event()
        self._on_connect: Callable[[], None] = lambda: None
        self._on_event: Callable[[Dispatch], None] = lambda event: None
        self._error: Exception | None = None
        self._patience: float = REQUEST_SECONDS
        self._can_resume = False
        self._awaits_session = False  # QQ has said hello, but has neither opened nor resumed a session

    async def serve_connection(
        self, bot_info: BotInfo, on_connect: Callable[[], None], on_event: Callable[[Dispatch], None]
    ) -> None:
        """Let the adapter's loop make one connection, and wait until that is lost. Raises the cause."""
        if not self._can_resume:  # a new bot has a new token and no session
            await self.shutdown()
            loop = self._forward_ws(Bot(self, bot_info.id, bot_info), Request("GET", self.address).url, (0, 1))
            self.tasks = {asyncio.create_task(loop)}
        self._on_connect, self._on_event, self._error, self._patience = on_connect, on_event, None, REQUEST_SECONDS
        self._can_resume, self._awaits_session, self.address_works = True, False, False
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
        timeout = Timeout(connect=REQUEST_SECONDS, read=None, close=2)
        try:
            async with super().websocket(Request("GET", self.address, timeout=timeout)) as ws:
                yield ws
        except Exception as error:
            self._error = error
            raise
        finally:
            self._ended.set()

    def bot_connect(self, bot: Any) -> None:
        super().bot_connect(bot)
        self._on_connect()

    def dispatch_event(self, bot: Bot, payload: Dispatch) -> None:
        self._on_event(payload)

    async def receive_payload(self, bot: Bot, ws: WebSocket) -> Payload:
        try:
            async with asyncio.timeout(self._patience):
                payload = await super().receive_payload(bot, ws)
        except Exception as error:
            self._error = error
            raise
        if isinstance(payload, Hello):
            self._patience = max(_QUIETEST_SECONDS, 2.5 * payload.data.heartbeat_interval / 1000)  # two unanswered
            self._awaits_session = self.address_works = True
        elif isinstance(payload, Dispatch):
            self._awaits_session = False
        elif (fields := payload.model_dump()).get("op") == Opcode.DISPATCH:  # the SDK cannot read even its envelope
            return Dispatch.model_validate({"t": str(fields.get("t")), "d": {}})
        return payload
