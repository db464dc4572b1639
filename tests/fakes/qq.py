import base64
from collections import defaultdict

from aiohttp import web

from tests.fakes.base import SECRET, Delivered, Fake

FAULTS = {
    "too fast": (429, 40034100),
    "down": (500, 50001),
    "refused": (400, 40054013),
    "content": (200, 40054010),  # QQ sends some errors with a status of 200
    "too long": (400, 40054007),
    "buttons": (400, 304036),
    "unheard of": (400, 40099999),
    "expired": (400, 40034005),
}


class FakeQQ(Fake):
    name = "qq"
    OWNER, STRANGER, GROUP = "A1B2C3D4" * 4, "FFEE0011" * 4, "6A6A6A6A" * 4

    def __init__(self):
        self.replies = defaultdict(set)
        self.wakeups, self.gateway_faults, self.token_faults, self.resumes = [], [], [], 0
        self.push_fault, self.token = None, f"{SECRET}-token"
        self.answers_heartbeats = self.session_alive = True
        self._sequence = 1
        super().__init__()

    def env(self):
        values = {"APP_ID": "102", "APP_SECRET": SECRET, "OWNERS": self.OWNER, "API_BASE": self.url}
        return {f"CLAWDIARY_QQ_{name}": value for name, value in (values | {"AUTH_URL": f"{self.url}/token"}).items()}

    def routes(self):
        return [
            web.post("/token", self._token),
            web.get("/gateway/bot", self._gateway),
            web.get("/socket", self._socket),
            web.post("/v2/{kind}/{id}/messages", self._message),
            web.post("/v2/{kind}/{id}/files", self._upload),
            web.put("/interactions/{id}", self._interaction),
        ]

    def say(self, text, sender=None, id=None, group=False):
        sender, event = sender or self.OWNER, {"id": id or self.new_id(), "content": text, "timestamp": "2026-05-12"}
        if group:
            author = {"id": sender, "member_openid": sender, "bot": False, "member_role": "member"}
            self._emit(
                "GROUP_AT_MESSAGE_CREATE", event | {"author": author, "group_id": "g", "group_openid": self.GROUP}
            )
        else:
            self._emit("C2C_MESSAGE_CREATE", event | {"author": {"id": sender, "user_openid": sender}})

    def click(self, command, sender=None):
        event = {"id": self.new_id(), "type": 11, "version": 1, "timestamp": "", "scene": "c2c", "chat_type": 2}
        event |= {"user_openid": sender or self.OWNER, "application_id": "102"}
        self._emit("INTERACTION_CREATE", event | {"data": {"resolved": {"button_data": command}}})
        return event["id"]

    def was_refused(self, click):
        return self.acknowledged.get(click) == 4

    def _emit(self, kind, data):
        self._sequence += 1
        outer = f"{kind}:{data['id']}"
        self.replies[outer if kind == "INTERACTION_CREATE" else data["id"]].update()
        self.call(self.socket.send_json({"op": 0, "s": self._sequence, "t": kind, "id": outer, "d": data}))

    async def _token(self, request):
        self.logins += 1
        if self.token_faults:
            return web.json_response({"code": self.token_faults.pop(0), "message": "internal error"})
        if (await request.json())["clientSecret"] != self.secret:
            return web.json_response({"code": 100016, "message": "invalid appid or secret"})
        return web.json_response({"access_token": self.token, "expires_in": "7200"})

    async def _gateway(self, request):
        if self.gateway_faults:
            status, code = self.gateway_faults.pop(0)
            return web.json_response({"code": code}, status=status)
        limit = {"total": 1000, "remaining": 999, "reset_after": 1, "max_concurrency": 1}
        return web.json_response({"url": self.socket_url, "shards": 1, "session_start_limit": limit})

    async def _socket(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 500}})
        async for frame in socket:
            payload = frame.json()
            if payload["op"] == 1 and self.answers_heartbeats:
                await socket.send_json({"op": 11})
            elif payload["op"] in (2, 6) and payload["d"]["token"] != f"QQBot {self.token}":
                await socket.close(code=4004)
            elif payload["op"] == 6 and not self.session_alive:
                await socket.close(code=4006)
            elif payload["op"] == 6:
                self.resumes += 1
                await socket.send_json({"op": 0, "s": self._sequence, "t": "RESUMED", "d": ""})
            elif payload["op"] == 2:
                self.require(payload["d"]["intents"] == 1 << 25 | 1 << 26, "intents")
                ready = {"version": 1, "session_id": "s", "user": {"id": "102"}, "shard": [0, 1]}
                await socket.send_json({"op": 0, "s": 1, "t": "READY", "d": ready})
            if payload["op"] in (2, 6) and not socket.closed:
                self.socket = socket
                self.connections += 1
        return socket

    async def _interaction(self, request):
        self.acknowledged[request.match_info["id"]] = (await request.json())["code"]
        return web.json_response({})

    async def _upload(self, request):
        body = await request.json()
        self.require(request.headers["Authorization"] == f"QQBot {self.token}", "the token")
        self.require(body["file_type"] == 1 and body["srv_send_msg"] is False, "a picture that is only uploaded")
        if fault := self.next_upload_fault():
            return web.json_response({"code": FAULTS[fault][1]}, status=FAULTS[fault][0])
        return web.json_response({"file_info": self.keep_upload(base64.b64decode(body["file_data"])), "ttl": 300})

    async def _message(self, request):
        body, to, public = await request.json(), request.match_info["id"], request.match_info["kind"] == "groups"
        source = body.get("msg_id") or body.get("event_id")
        self.require(to == to.upper(), "the case of an id")
        if request.headers["Authorization"] != f"QQBot {self.token}":
            return web.json_response({"code": 11244}, status=401)
        if body.get("is_wakeup"):
            self.wakeups.append(body["content"])
            return web.json_response({"id": "w"})
        if fault := self.next_fault() or (not source and self.push_fault):
            status, code = FAULTS[fault]
            return web.json_response(
                {"code": code}, status=status, headers={"Retry-After": "2"} if status == 429 else {}
            )
        if source:
            self.require(source in self.replies, "a reply to nothing")
            if body["msg_seq"] in self.replies[source]:
                return web.json_response({"code": 40054005}, status=400)
            self.replies[source].add(body["msg_seq"])
            self.require(len(self.replies[source]) <= 4 + public, "the reply allowance")
        if body["msg_type"] == 7:
            self.accept_picture(to, self.uploads[body["media"]["file_info"]], not source)
            return web.json_response({"id": self.new_id()})
        buttons = [
            button for row in body.get("keyboard", {}).get("content", {}).get("rows", []) for button in row["buttons"]
        ]
        rows = body.get("keyboard", {}).get("content", {}).get("rows", [])
        self.require(len(rows) <= 5 and all(len(row["buttons"]) <= 5 for row in rows), "five rows of five")
        self.require(not buttons or body["msg_type"] == 2, "buttons need Markdown")
        self.require(all(len(button["render_data"]["label"]) <= 10 for button in buttons), "a label's length")
        text = body.get("content") or body["markdown"]["content"]
        await self.accept(Delivered(to, text, [button["action"]["data"] for button in buttons], not source, public))
        return web.json_response({"id": self.new_id()})
