"""Feishu's long connection, which brings messages and clicks."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from lark_oapi.api.im.v1.model.p2_im_message_receive_v1 import P2ImMessageReceiveV1
from lark_oapi.core.model import Config
from lark_oapi.event.callback.model.p2_card_action_trigger import P2CardActionTrigger
from lark_oapi.ws import client

from adapters.chat.platform import REQUEST_SECONDS, in_thread


class Connection(client.Client):  # type: ignore[misc]
    """One connection on our own loop, which leaves retrying to the supervisor.

    It has to use the SDK's private steps. The only public one, `start()`, owns a loop, cannot be stopped, and goes deaf
    for good if a reconnection is refused.
    """

    def __init__(self, config: Config, on_message: Callable[[Any], None], on_click: Callable[[Any], Any]) -> None:
        client.loop = asyncio.get_running_loop()  # a global that the SDK sets at import
        super().__init__(
            config.app_id, config.app_secret, event_handler=self, domain=config.domain, auto_reconnect=False
        )
        self._on_message, self._on_click = on_message, on_click

    async def open(self) -> None:
        # The SDK asks for the address with a blocking request that has no timeout.
        async with asyncio.timeout(REQUEST_SECONDS):
            self._address = await in_thread(super()._get_conn_url)
            await self._connect()

    async def serve(self) -> None:
        pings = asyncio.create_task(self._ping_loop())
        try:
            await super()._receive_message_loop()
        finally:
            pings.cancel()

    async def shut(self) -> None:
        self._cache._cron.cancel()  # a task that would otherwise outlive every connection
        with suppress(Exception):
            await asyncio.wait_for(self._disconnect(), 2)

    def _get_conn_url(self) -> Any:
        return self._address

    async def _receive_message_loop(self) -> None:
        """`_connect` would start this where nobody sees it end; `serve` awaits it instead."""

    async def _handle_data_frame(self, frame: Any) -> None:
        for header in frame.headers:
            if (header.key, header.value) == ("type", "card"):  # which the SDK drops without an answer
                header.value = "event"
        await super()._handle_data_frame(frame)

    def _do_without_validation(self, payload: bytes) -> Any:
        """Handle an event in place of the SDK's dispatcher. Those that we did not ask for are only acknowledged."""
        event = json.loads(payload)
        kind = event.get("header", {}).get("event_type")
        if kind == "im.message.receive_v1":
            self._on_message(P2ImMessageReceiveV1(event).event)
        return self._on_click(P2CardActionTrigger(event)) if kind == "card.action.trigger" else None
