"""Discord has no scan, but a token tells whose bot it is and how to invite it."""

import asyncio
from collections.abc import Mapping

import aiohttp
import discord
from discord.http import Route

from adapters.chat.new_bot import NewBot, NoBot, Reason
from adapters.chat.platform import REQUEST_SECONDS

_PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)


def look_up(settings: Mapping[str, str]) -> NewBot:
    token = settings["token"].removeprefix("Bot ")
    if settings["api_base"]:
        Route.BASE = settings["api_base"].rstrip("/")
    try:
        application = asyncio.run(asyncio.wait_for(_application(token, settings["proxy"]), REQUEST_SECONDS))
    except discord.LoginFailure:
        raise NoBot(Reason.WRONG_CREDENTIALS) from None
    except (discord.DiscordException, aiohttp.ClientError, OSError, KeyError, TypeError, ValueError) as error:
        raise NoBot(Reason.FAILED, type(error).__name__) from None
    owner = "" if application.team else str(application.owner.id)  # any member of a team may be setting it up
    return NewBot({"token": token}, owner, discord.utils.oauth_url(application.id, permissions=_PERMISSIONS))


async def _application(token: str, proxy: str) -> discord.AppInfo:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # we use no voice
    async with discord.Client(intents=discord.Intents(guilds=True), proxy=proxy or None) as client:
        await client.login(token)
        return client.application or await client.application_info()
