import base64
import json
import time

import adapters.chat.feishu  # noqa: F401  (or the next import loads the whole SDK)

# isort: split
from aiohttp import web
from lark_oapi.ws.pb.pbbp2_pb2 import Frame

from tests.fakes.base import SECRET, Delivered, Fake

FAULTS = {"too fast": 99991400, "refused": 230053, "content": 230028, "too long": 230025, "buttons": 230099}
FAULTS["unheard of"] = 239999


class FakeFeishu(Fake):
    name = "feishu"
    OWNER, STRANGER, GROUP = "ou_a1b2c3", "ou_ffee00", "oc_6a6a"

    def __init__(self):
        self.uuids, self.endpoint_faults = set(), []
        self.token = None
        super().__init__()

    def env(self):
        values = {"APP_ID": "cli_1", "APP_SECRET": SECRET, "OWNERS": self.OWNER, "DOMAIN": self.url}
        return {f"CLAWDIARY_FEISHU_{name}": value for name, value in values.items()}

    def routes(self):
        return [
            web.post("/open-apis/auth/v3/tenant_access_token/internal", self._token),
            web.post("/callback/ws/endpoint", self._endpoint),
            web.get("/socket", self._socket),
            web.post("/open-apis/im/v1/images", self._upload),
            web.post("/open-apis/im/v1/messages", self._message),
        ]

    def say(self, text, sender=None, id=None, group=False, age=0, content=None):
        message = {
            "message_id": id or f"om_{self.new_id()}",
            "create_time": str(int((time.time() - age) * 1000)),
            "chat_id": self.GROUP if group else "oc_private",
            "chat_type": "group" if group else "p2p",
            "content": json.dumps(content or {"text": f"@_user_1 {text}" if group else text}),
        }
        event = {"sender": {"sender_id": {"open_id": sender or self.OWNER}}, "message": message}
        self._emit("event", "im.message.receive_v1", event)

    def click(self, command, sender=None, frame_type="card"):
        event = {"operator": {"open_id": sender or self.OWNER}, "action": {"value": {"command": command}}}
        return self._emit(frame_type, "card.action.trigger", event)

    def was_refused(self, click):
        answer = self.acknowledged.get(click, {})
        return "data" in answer and b'"error"' in base64.b64decode(answer["data"])

    def _emit(self, frame_type, kind, event):
        name = self.new_id()
        payload = {"schema": "2.0", "header": {"event_id": name, "event_type": kind}, "event": event}
        frame = Frame(SeqID=1, LogID=1, service=1, method=1, payload=json.dumps(payload).encode())
        for key, value in {"type": frame_type, "message_id": name, "trace_id": name, "sum": "1", "seq": "0"}.items():
            frame.headers.add(key=key, value=value)
        self.call(self.socket.send_bytes(frame.SerializeToString()))
        return name

    async def _token(self, request):
        self.logins += 1
        if (await request.json())["app_secret"] != self.secret:
            return web.json_response({"code": 10014, "msg": "app secret invalid"})
        self.token = f"t-{SECRET}-{self.logins}"
        return web.json_response({"code": 0, "tenant_access_token": self.token, "expire": 7200})

    async def _endpoint(self, request):
        if self.endpoint_faults:
            return web.json_response({"code": self.endpoint_faults.pop(0), "msg": "refused"})
        return web.json_response(
            {"code": 0, "data": {"URL": f"{self.socket_url}?device_id=1&service_id=1&key={SECRET}"}}
        )

    async def _socket(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.socket = socket
        self.connections += 1
        async for message in socket:
            frame = Frame.FromString(message.data)
            if frame.method == 1:
                answer = json.loads(frame.payload)
                self.require(answer["code"] == 200, "a failed handler")
                headers = {header.key: header.value for header in frame.headers}
                self.acknowledged[headers["message_id"]] = answer
        return socket

    async def _upload(self, request):
        form, fault = await request.post(), self.next_upload_fault()
        self.require(request.headers["Authorization"] == f"Bearer {self.token}", "the token")
        self.require(form["image_type"] == "message", "the kind of a picture")
        if fault == "down":
            return web.Response(text="<html>Bad Gateway</html>", status=502, content_type="text/html")
        if fault:
            return web.json_response({"code": FAULTS[fault]}, status=400)
        return web.json_response({"code": 0, "data": {"image_key": self.keep_upload(form["image"].file.read())}})

    async def _message(self, request):
        raw = await request.read()
        body, fault = json.loads(raw), self.next_fault()
        self.require(len(self.attempts) < 6 or self.attempts[-1] - self.attempts[-6] >= 1, "five a second")
        if request.headers["Authorization"] != f"Bearer {self.token}":
            return web.json_response({"code": 99991663}, status=400)
        if fault == "down":
            return web.Response(text="<html>Bad Gateway</html>", status=502, content_type="text/html")
        if fault:
            headers = {"x-ogw-ratelimit-reset": "2"} if fault == "too fast" else {}
            return web.json_response({"code": FAULTS[fault]}, status=429 if headers else 400, headers=headers)
        public = request.query["receive_id_type"] == "chat_id"
        self.require(body["receive_id"].startswith("oc_" if public else "ou_"), "the kind of an id")
        self.require(len(raw) <= 30_000 and len(body["uuid"]) <= 50, "size")
        if body["msg_type"] == "image":
            self.accept_picture(body["receive_id"], self.uploads[json.loads(body["content"])["image_key"]], True)
        elif body["uuid"] not in self.uuids:
            self.uuids.add(body["uuid"])
            content = json.loads(body["content"])
            first, *buttons = content["body"]["elements"] if body["msg_type"] == "interactive" else [None]
            text = first["text"]["content"] if first else content["text"]
            commands = [button["behaviors"][0]["value"]["command"] for button in buttons]
            await self.accept(Delivered(body["receive_id"], text, commands, True, public))
        return web.json_response({"code": 0, "data": {"message_id": "om_1"}})
