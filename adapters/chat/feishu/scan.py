"""A Feishu or Lark app by one scan."""

import asyncio
from collections.abc import Callable, Mapping

import httpx
from lark_oapi.core.const import FEISHU_DOMAIN, LARK_DOMAIN
from lark_oapi.scene.registration import aregister_app
from lark_oapi.scene.registration.errors import RegisterAppError

from adapters.chat.feishu import SCOPES
from adapters.chat.new_bot import NewBot, NoBot, Reason

_SCAN_SECONDS = 600
_ASKED_FOR = {
    "preset": False,  # the preset has dozens of scopes, such as editing documents
    "scopes": {"tenant": list(SCOPES)},
    "events": {"items": {"tenant": ["im.message.receive_v1"]}},
    "callbacks": {"items": ["card.action.trigger"]},
}
_REASONS = {"access_denied": Reason.DECLINED, "expired_token": Reason.EXPIRED}


def scan(settings: Mapping[str, str], show: Callable[[str], None]) -> NewBot:
    """Show a link, and wait until its page has made an app. The page offers no existing app, so not OpenClaw's."""
    statuses: list[str] = []
    relay = settings["scan_url"].rstrip("/")
    # Only the SDK's async form has a time limit on each request.
    registration = aregister_app(
        on_qr_code=lambda code: show(code["url"]),
        on_status_change=lambda change: statuses.append(change["status"]),
        app_preset={"name": "clawdiary"},
        addons=_ASKED_FOR,
        create_only=True,
        **({"domain": relay, "lark_domain": relay} if relay else {}),
    )
    try:
        app = asyncio.run(asyncio.wait_for(registration, _SCAN_SECONDS))
    except TimeoutError:
        raise NoBot(Reason.EXPIRED) from None
    except RegisterAppError as error:
        raise NoBot(_REASONS.get(error.code, Reason.FAILED), str(error.code)[:40]) from None
    except (httpx.HTTPError, AttributeError, KeyError, TypeError, ValueError) as error:
        raise NoBot(Reason.FAILED, type(error).__name__) from None
    user = app.get("user_info", {})
    values = {"app_id": app["client_id"], "app_secret": app["client_secret"]}
    if user.get("tenant_brand") == "lark" or "domain_switched" in statuses:
        values["domain"] = LARK_DOMAIN
    elif settings["domain"].rstrip("/") == LARK_DOMAIN:  # left from an earlier app
        values["domain"] = FEISHU_DOMAIN
    return NewBot(values, user.get("open_id") or "")
