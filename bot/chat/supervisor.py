"""Keeping one platform connected."""

import asyncio
import random
import time
from contextlib import suppress

from adapters.chat.platform import REQUEST_SECONDS, Denied, Inbox, Platform
from bot.chat.channels import Channels
from bot.chat.courier import Courier
from bot.chat.log import cause
from bot.wording import chat
from core.wording import Message

_LONGEST_WAIT = 300  # a platform may reset a token after 1000 logins in a day
_STEADY_SECONDS = 60  # a connection that lasted this long earns a quick retry


def denial(channels: Channels, name: str, denied: Denied) -> Message:
    phrase = chat.ADDRESS_DENIED if denied.allow_list else chat.DENIED
    return phrase(code=denied.code, site=denied.allow_list, names=channels.credential_names(name))


async def supervise(courier: Courier, inbox: Inbox | None, channels: Channels) -> None:
    """Connect and reconnect until the platform denies us for good. Without an inbox it only sends."""
    platform, log, wait = courier.platform, courier.log, 1.0
    delivery: asyncio.Task[None] | None = None
    try:
        while True:
            began, why = time.monotonic(), "closed"
            try:
                await asyncio.wait_for(platform.connect(), 2 * REQUEST_SECONDS)
                delivery = delivery or asyncio.create_task(courier.run())  # sending goes on between connections
                if inbox:
                    await platform.listen(inbox, lambda: log.once(chat.LOG_CONNECTED()))
                else:
                    await asyncio.Event().wait()
            except Denied as denied:
                log.say(denial(channels, platform.name, denied))
                return
            except Exception as error:
                why = cause(error)
            finally:
                await close(platform)
            if time.monotonic() - began >= _STEADY_SECONDS:
                wait = 1  # a platform may ask for a new connection every half hour, which is no news
            else:
                log.once(chat.LOG_DISCONNECTED(cause=why))
            await asyncio.sleep(wait * random.uniform(1, 1.2))
            wait = min(2 * wait, _LONGEST_WAIT)
    finally:
        if delivery:
            delivery.cancel()


async def close(platform: Platform) -> None:
    with suppress(Exception):
        await asyncio.wait_for(platform.close(), 2)
