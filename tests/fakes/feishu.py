import base64
import json
import time

import adapters.chat.feishu  # noqa: F401  (or the next import loads the whole SDK)

# isort: split
from aiohttp import web
from lark_oapi.ws.pb.pbbp2_pb2 import Frame

from tests.fakes import feishu_cards
from tests.fakes.base import SECRET, Delivered, Fake

FAULTS = {"too fast": 99991400, "refused": 230053, "content": 230028, "too long": 230025, "buttons": 230099}
FAULTS["unheard of"] = 239999
# A call needs any one of its scopes.
SCOPES_TO_SEND = ["im:message:send", "im:message", "im:message:send_as_bot"]
SCOPES_TO_UPLOAD = ["im:resource:upload", "im:resource"]


def refusal(code, words="refused", **fields):
    return web.json_response({"code": code, "msg": words, **fields}, status=400)


class FakeFeishu(Fake):
    name = "feishu"
    OWNER, STRANGER, GROUP = "ou_a1b2c3", "ou_ffee00", "oc_6a6a"

    def __init__(self):
        self.uuids, self.endpoint_faults, self.patch_faults = {}, [], []
        self.scopes = {"im:message:send_as_bot", "im:resource"}
        self.chats = {"oc_private": self.OWNER, "oc_stranger": self.STRANGER}
        self.takes_open_ids = True  # some tenants' bots can send only by a chat's id
        self.receivers = []  # the id that each send named
        self.cards, self.sent_at, self.readers = {}, {}, {}  # by message id; a card as it now stands
        self.offered = {}  # by message id: the commands of every button that it has had
        self.redrawn = []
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
            web.patch("/open-apis/im/v1/messages/{id}", self._patch),
        ]

    def say(self, text, sender=None, id=None, group=False, age=0, content=None):
        private = next((chat for chat, person in self.chats.items() if person == (sender or self.OWNER)), "oc_other")
        message = {
            "message_id": id or f"om_{self.new_id()}",
            "create_time": str(int((time.time() - age) * 1000)),
            "chat_id": self.GROUP if group else private,
            "chat_type": "group" if group else "p2p",
            "content": json.dumps(content or {"text": f"@_user_1 {text}" if group else text}),
        }
        event = {"sender": {"sender_id": {"open_id": sender or self.OWNER}}, "message": message}
        self._emit("event", "im.message.receive_v1", event)

    def click(self, command, sender=None, frame_type="card"):
        """Press a button, on the latest card that has had it."""
        event = {"operator": {"open_id": sender or self.OWNER}, "action": {"value": {"command": command}}}
        if holders := [name for name, commands in self.offered.items() if command in commands]:
            event["context"] = {"open_message_id": holders[-1], "open_chat_id": "oc_private"}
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

    def _denial(self, request, fault, scopes):
        """The answer to a call that must fail, if it must."""
        if request.headers["Authorization"] != f"Bearer {self.token}":
            return refusal(99991663)
        if not self.scopes.intersection(scopes):
            violations = [{"type": "action_scope_required", "subject": scope} for scope in scopes]
            return refusal(99991672, "Access denied.", error={"permission_violations": violations})
        if fault == "down":
            return web.Response(text="<html>Bad Gateway</html>", status=502, content_type="text/html")
        if fault == "too fast":
            return web.json_response({"code": FAULTS[fault]}, status=429, headers={"x-ogw-ratelimit-reset": "2"})
        return refusal(FAULTS[fault]) if fault else None

    def _card_denial(self, card, raw):
        objections = list(feishu_cards.objections(card, self.uploads))
        self.violations += objections
        self.require(len(raw) <= 30_000, "30 KB for a card")
        if len(raw) > 30_000:
            return refusal(230025)
        return refusal(230099) if objections else None

    async def _upload(self, request):
        form = await request.post()
        self.require(form["image_type"] == "message", "the kind of a picture")
        if (denial := self._denial(request, self.next_upload_fault(), SCOPES_TO_UPLOAD)) is not None:
            return denial
        return web.json_response({"code": 0, "data": {"image_key": self.keep_upload(form["image"].file.read())}})

    async def _message(self, request):
        raw = await request.read()
        body, fault = json.loads(raw), self.next_fault()
        self.require(len(self.attempts) < 6 or self.attempts[-1] - self.attempts[-6] >= 1, "five a second")
        receiver, by_chat = body["receive_id"], request.query["receive_id_type"] == "chat_id"
        self.receivers.append(receiver)
        self.require(receiver.startswith("oc_" if by_chat else "ou_"), "the kind of an id")
        self.require(len(body["uuid"]) <= 50, "the length of a uuid")
        if (denial := self._denial(request, fault, SCOPES_TO_SEND)) is not None:
            return denial
        if by_chat and receiver not in (self.GROUP, *self.chats):
            return refusal(230002, "The bot can not be outside the group.")
        if not (by_chat or self.takes_open_ids):
            return refusal(230101, "Sending messages to users is temporarily unavailable.")
        content = json.loads(body["content"])
        if body["msg_type"] == "interactive" and (denial := self._card_denial(content, raw)) is not None:
            return denial
        to = self.chats.get(receiver, receiver)
        if body["uuid"] not in self.uuids:
            self.uuids[body["uuid"]] = name = f"om_{self.new_id()}"
            await self._deliver(name, to, body["msg_type"], content)
        chat = next((chat for chat, person in self.chats.items() if person == to), receiver if by_chat else None)
        return web.json_response({"code": 0, "data": {"message_id": self.uuids[body["uuid"]], "chat_id": chat}})

    async def _deliver(self, name, to, kind, content):
        if kind == "image":
            self.accept_picture(to, self.uploads[content["image_key"]], True)
        elif kind == "text":
            await self.accept(Delivered(to, content["text"], [], True, to == self.GROUP))
        else:
            self.sent_at[name], self.readers[name] = time.time(), to
            await self.accept(self._show(name, content))
            for image in feishu_cards.tagged(content, "img"):
                self.accept_picture(to, self.uploads[image["img_key"]], True)

    def _show(self, name, card):
        to, commands = self.readers[name], feishu_cards.commands(card)
        self.cards[name] = card
        self.offered[name] = [*self.offered.get(name, ()), *commands]
        return Delivered(to, feishu_cards.words(card), commands, True, to == self.GROUP)

    async def _patch(self, request):
        raw, name = await request.read(), request.match_info["id"]
        card, fault = json.loads(json.loads(raw)["content"]), self.patch_faults.pop(0) if self.patch_faults else None
        for denial in self._denial(request, fault, SCOPES_TO_SEND), self._card_denial(card, raw):
            if denial is not None:
                return denial
        if name not in self.cards:
            return refusal(230001, "no such card")
        if time.time() - self.sent_at[name] > 14 * 86400:
            return refusal(230031, "Message can only be modified within 14 days after sending.")
        self.require(all(one["config"].get("update_multi") for one in (self.cards[name], card)), "update_multi")
        self.redrawn.append(self._show(name, card))
        return web.json_response({"code": 0, "data": {}})
