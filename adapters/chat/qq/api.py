"""QQ's HTTP API: its token, its errors, and connections that are open before a click needs one."""

import asyncio
import re
from dataclasses import dataclass
from typing import Any

import aiohttp
from nonebot.adapters.qq import ActionFailed, Adapter, Bot, NetworkError
from nonebot.adapters.qq.config import BotInfo, Config
from nonebot.drivers import Driver, Request, Response

from adapters.chat.platform import REQUEST_SECONDS, Denied, Fault, SendFailed, send_failure

NO_MARKDOWN = {304036, 40034127, 50056}
NO_KEYBOARD = {304037}
NO_COMMANDS = {40034106}
WORDS_OR_MARKUP = 40034006

_BAD_MARKUP = {40034008, 40034011, 40034029, 40034108, 40034109, 40034124}
_FAULTS = {
    Fault.EXPIRED: {40034005, 40034024, 40034025, 40034026, 40034027, 40034128, 304103},
    Fault.CONTENT: {WORDS_OR_MARKUP, 304003, 40054010},
    Fault.TOO_LONG: {40054007, 40054018},
    Fault.LAYOUT: NO_MARKDOWN | NO_KEYBOARD | NO_COMMANDS | _BAD_MARKUP,
    # No pushes, no friend, muted, not in the group, or no such recipient.
    Fault.REFUSED: {40034102, 40034105, 40034122, 40054004, 40054013, 40054002, 40054003, 40034101, 40011028},
    Fault.TRANSIENT: {40034100, 22009, 100017, 40054016, 50055001, 50055002, 40054006, 40034004, 11244, 40011027},
}
_KNOWN_CODES = set().union(*_FAULTS.values())
_FAULTS_BY_STATUS = {401: Fault.TRANSIENT, 404: Fault.REFUSED, 405: Fault.REFUSED}
_STALE_TOKEN = {11244, 40011027}
_ALREADY_SENT = 40054005
_ADDRESS_NOT_ALLOWED = 11298
_WRONG_CREDENTIALS = {"10004", "100007", "100016", "400", "401", "403"}
_WARM_SECONDS = 25  # between the requests that keep a connection open, and the token fresh
_WARM_CONNECTIONS = 2  # a click may come while the answer to the last one is being sent


class PooledAdapter(Adapter):
    """The stock adapter on one kept session. Left to itself it connects anew for each request."""

    def __init__(self, driver: Driver, api_base: str, auth_url: str) -> None:
        super().__init__(driver)
        urls = {"qq_api_base": api_base, "qq_auth_base": auth_url}
        self.qq_config = Config.model_validate({name: url for name, url in urls.items() if url})
        self._session: aiohttp.ClientSession | None = None
        self._requests = 0

    async def request(self, setup: Request) -> Response:
        if self._session is None:
            connector = aiohttp.TCPConnector(keepalive_timeout=2 * _WARM_SECONDS)
            timeout = aiohttp.ClientTimeout(REQUEST_SECONDS)
            self._session = aiohttp.ClientSession(connector=connector, timeout=timeout, trust_env=True)
        self._requests += 1
        try:
            async with self._session.request(setup.method, setup.url, headers=setup.headers, json=setup.json) as answer:
                return Response(answer.status, headers=answer.headers.copy(), content=await answer.read())
        finally:
            self._requests -= 1

    async def close_if_idle(self) -> None:
        """A message may be on its way when the socket is lost. Cut short, it would be sent twice."""
        if self._session and not self._requests:
            session, self._session = self._session, None
            await session.close()


@dataclass(frozen=True, repr=False)
class _Answer:
    status: int
    body: dict[str, Any]
    retry_after: str | None

    @property
    def codes(self) -> list[int]:
        """The current code, and then the old one. QQ may send either, or both."""
        codes = (str(self.body.get(name)) for name in ("err_code", "code"))
        return [int(code) for code in codes if re.fullmatch(r"-?[1-9]\d*", code)]

    @property
    def is_done(self) -> bool:
        data = self.body.get("data")
        awaits_moderators = self.status <= 202 and isinstance(data, dict) and "message_audit" in data
        return _ALREADY_SENT in self.codes or awaits_moderators or (self.status in (200, 204) and not self.codes)

    def failure(self) -> SendFailed:
        known = [code for code in self.codes if code in _KNOWN_CODES or code == _ADDRESS_NOT_ALLOWED]
        code = next(iter(known + self.codes), None)
        failure = send_failure(_FAULTS, code, self.status, self.retry_after, str(self.body.get("message") or ""))
        if code not in _KNOWN_CODES:
            failure.fault = _FAULTS_BY_STATUS.get(self.status, failure.fault)
        return failure


class Api:
    """Requests are made by hand. The SDK's own have no wake-up flag, and hide an error that comes with HTTP 200."""

    def __init__(self, adapter: Adapter, bot_info: BotInfo) -> None:
        self._adapter = adapter
        self._bot = Bot(adapter, bot_info.id, bot_info)  # it keeps the token

    async def call(self, method: str, *path: str, body: object = None, **query: str) -> dict[str, Any]:
        """Return QQ's answer. Raises `SendFailed`."""
        url = self._adapter.get_api_base().joinpath(*path).with_query(query)
        async with asyncio.timeout(REQUEST_SECONDS):
            answer = await self._ask(Request(method, url, json=body))
            if answer.status == 401 or _STALE_TOKEN.intersection(answer.codes):
                self._bot = Bot(self._adapter, self._bot.self_id, self._bot.bot_info)
                answer = await self._ask(Request(method, url, json=body))
        if not answer.is_done:
            raise answer.failure()
        return answer.body

    async def look_up(self, *path: str) -> dict[str, Any]:
        """Like a GET by `call`, but raises `Denied` if QQ will not have this bot."""
        try:
            return await self.call("GET", *path)
        except NetworkError as error:
            # A wrong secret comes as HTTP 200, and the SDK keeps the code only in its message.
            match = re.search(r"(?:invalid response \{.*?'code': '?|status code )(\d+)", error.msg or "")
            if match and match[1] in _WRONG_CREDENTIALS:
                raise Denied(match[1]) from None
            raise
        except SendFailed as failure:
            if failure.code == _ADDRESS_NOT_ALLOWED:
                raise Denied(failure.code, allow_list="q.qq.com") from None
            raise

    async def keep_warm(self) -> None:
        """QQ shows a click as failed after about a second, which opening a connection can use up."""
        while True:
            requests = [self.call("GET", "users", "@me") for _ in range(_WARM_CONNECTIONS)]
            await asyncio.gather(*requests, return_exceptions=True)
            await asyncio.sleep(_WARM_SECONDS)

    async def _ask(self, request: Request) -> _Answer:
        request.headers.update(await self._bot.get_authorization_header())
        response = await self._adapter.request(request)
        body, wait = ActionFailed(response).body, response.headers.get("Retry-After")
        return _Answer(response.status_code, body if isinstance(body, dict) else {}, wait)
