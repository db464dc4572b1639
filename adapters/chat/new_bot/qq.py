"""A QQ bot by one scan. QQ does not document these two calls, which its own page for OpenClaw's users relies on."""

import secrets
import time
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode

import httpx
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from adapters.chat.new_bot import NewBot, NoBot, Reason
from adapters.chat.platform import REQUEST_SECONDS

_PORTAL = "https://q.qq.com"
_SCAN_SECONDS = 600
_POLL_SECONDS = 2
_MISSES = 5  # polls in a row that may go unanswered, since the owner may be halfway through
_DONE, _EXPIRED = 2, 3
_NONCE_BYTES = 12


def scan(settings: Mapping[str, str], show: Callable[[str], None]) -> NewBot:
    """Show a link, and wait until its page has given us a bot. QQ encrypts the secret with a key that we send."""
    portal, key = settings["scan_url"].rstrip("/") or _PORTAL, secrets.token_bytes(32)
    # Without this header, the portal answers with a page for browsers.
    with httpx.Client(base_url=portal, headers={"Accept": "application/json"}, timeout=REQUEST_SECONDS) as client:
        try:
            task = _call(client, "create_bind_task", key=b64encode(key).decode())["task_id"]
            show(f"{portal}/qqbot/openclaw/connect.html?{urlencode({'task_id': task, '_wv': 2})}")
            result = _wait(client, task)
            sealed = b64decode(result["bot_encrypt_secret"])
            secret = AESGCM(key).decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], None).decode()
            return NewBot({"app_id": str(result["bot_appid"]), "app_secret": secret}, result.get("user_openid") or "")
        except (httpx.HTTPError, InvalidTag, KeyError, TypeError, ValueError) as error:
            raise NoBot(Reason.FAILED, type(error).__name__) from None


def _wait(client: httpx.Client, task: str) -> dict[str, Any]:
    deadline, misses = time.monotonic() + _SCAN_SECONDS, 0
    while time.monotonic() < deadline:
        try:
            result = _call(client, "poll_bind_result", task_id=task)
        except httpx.HTTPError:
            misses += 1
            if misses == _MISSES:
                raise
        else:
            misses = 0
            if result.get("status") == _DONE:
                return result
            if result.get("status") == _EXPIRED:
                break
        time.sleep(_POLL_SECONDS)
    raise NoBot(Reason.EXPIRED)


def _call(client: httpx.Client, name: str, **body: str) -> dict[str, Any]:
    answer = client.post(f"/lite/{name}", json=body).raise_for_status().json()
    if code := int(answer["retcode"]):
        raise NoBot(Reason.FAILED, str(code))
    return dict(answer["data"])
