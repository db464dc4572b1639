"""The pages of QQ and Feishu that create a bot, and Discord's answers about a token."""

from base64 import b64decode, b64encode

from aiohttp import web
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from tests.fakes.base import SECRET, Fake
from tests.fakes.discord import APP, answer, user

FEISHU_ERRORS = {"waiting": "authorization_pending", "expired": "expired_token", "declined": "access_denied"}


class FakePortal(Fake):
    """`polls` holds what the coming polls find, by name. After those, the owner has scanned."""

    def __init__(self):
        self.polls, self.app_id, self.team, self.brand = [], "102", None, "feishu"
        self.owners = {"qq": "C" * 32, "feishu": "ou_scanner", "discord": "700000000000000009"}
        super().__init__()

    def env(self):
        return dict.fromkeys(["CLAWDIARY_QQ_SCAN_URL", "CLAWDIARY_FEISHU_SCAN_URL"], self.url)

    def routes(self):
        return [
            web.post("/lite/create_bind_task", self._qq_begin),
            web.post("/lite/poll_bind_result", self._qq_poll),
            web.post("/oauth/v1/app/registration", self._feishu),
            web.get("/users/@me", self._discord_me),
            web.get("/oauth2/applications/@me", self._discord_application),
        ]

    def _found(self):
        return self.polls.pop(0) if self.polls else "scanned"

    async def _qq_begin(self, request):
        if request.headers["Accept"] != "application/json":
            return web.Response(text="<html>")
        self._key, self._task = b64decode((await request.json())["key"]), self.new_id()
        return answer({"retcode": 0, "data": {"task_id": self._task}})

    async def _qq_poll(self, request):
        found = self._found()
        if found in ("down", "garbled"):
            return web.Response(text="<html>", status=503 if found == "down" else 200)
        if found == "refused" or (await request.json())["task_id"] != self._task:
            return answer({"retcode": 30012, "msg": SECRET})
        if found != "scanned":
            return answer({"retcode": 0, "data": {"status": {"waiting": 1, "expired": 3}[found]}})
        nonce = bytes(range(12))
        sealed = b64encode(nonce + AESGCM(self._key).encrypt(nonce, SECRET.encode(), None)).decode()
        bot = {"bot_appid": int(self.app_id), "bot_encrypt_secret": sealed, "user_openid": self.owners["qq"]}
        return answer({"retcode": 0, "data": {"status": 2, **bot}})

    async def _feishu(self, request):
        action = (await request.post())["action"]
        if action == "init":
            return answer({"supported_auth_methods": ["client_secret"]})
        if action == "begin":
            link = f"{self.url}/page/launcher?user_code=ABCD-EFGH"
            return answer({"device_code": "d", "verification_uri_complete": link, "interval": 0})
        found = self._found()
        if found == "garbled":
            return web.Response(text="<html>")
        if found == "at lark":
            return answer({"error": "authorization_pending", "user_info": {"tenant_brand": "lark"}}, 400)
        if found != "scanned":
            return answer({"error": FEISHU_ERRORS[found]}, 400)
        scanner = {"open_id": self.owners["feishu"], "tenant_brand": self.brand}
        return answer({"client_id": "cli_1", "client_secret": SECRET, "user_info": scanner})

    async def _discord_me(self, request):
        known = request.headers["Authorization"] == f"Bot {SECRET}"
        return answer(user(APP)) if known else answer({"message": "401: Unauthorized", "code": 0}, 401)

    async def _discord_application(self, request):
        details = {"name": "diary", "description": "", "icon": None, "bot_public": False, "verify_key": ""}
        owners = {"owner": user(self.owners["discord"]), "team": self.team}
        return answer({"id": APP, "bot_require_code_grant": False, **owners, **details})
