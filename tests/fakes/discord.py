import json
import re
import time

from aiohttp import web

from tests.fakes.base import SECRET, Delivered, Fake

FAULTS = {"refused": (403, 50007), "content": (400, 200000), "too long": (400, 50035), "expired": (404, 10015)}
FAULTS |= {"down": (503, 0), "unheard of": (400, 59999)}
APP = "900000000000000001"
EPHEMERAL = 64


def answer(value, status=200, **headers):
    """With a charset in the content type, the SDK takes the body for plain text."""
    return web.Response(
        body=json.dumps(value).encode(), status=status, headers={"Content-Type": "application/json", **headers}
    )


def user(id):
    return {"id": id, "username": "somebody", "discriminator": "0", "avatar": None}


async def message_in(request):
    """A message with a file comes as a form. The file's bytes are given as `png`."""
    if request.content_type == "application/json":
        return await request.json()
    form = await request.post()
    return json.loads(form["payload_json"]) | {"png": form["files[0]"].file.read()}


class FakeDiscord(Fake):
    name = "discord"
    OWNER, STRANGER, GROUP = "700000000000000001", "700000000000000002", "800000000000000001"

    def __init__(self):
        self.commands, self.nonces, self.interactions = None, set(), {}
        self.gateway_failures = self._sequence = 0
        super().__init__()

    def env(self):
        values = {"TOKEN": SECRET, "OWNERS": self.OWNER, "API_BASE": self.url, "GATEWAY_URL": self.socket_url}
        return {f"CLAWDIARY_DISCORD_{name}": value for name, value in values.items()}

    def routes(self):
        return [
            web.get("/users/@me", self._me),
            web.get("/oauth2/applications/@me", self._application),
            web.put("/applications/{app}/commands", self._register),
            web.get("/socket", self._socket),
            web.post("/interactions/{id}/{token}/callback", self._callback),
            web.post("/webhooks/{app}/{token}", self._follow_up),
            web.post("/users/@me/channels", self._open_chat),
            web.post("/channels/{id}/messages", self._message),
        ]

    def say(self, text, sender=None, id=None, group=False):
        """As Discord's client would: only through the commands that were registered."""
        root, *words = text.split(" ")
        self._emit(
            2,
            {"id": APP, "type": 1, "name": root[1:], "options": self._options(self.commands[0], words)},
            sender,
            id,
            group,
        )

    def _options(self, node, words):
        subcommands = {option["name"]: option for option in node["options"] if option["type"] < 3}
        child = subcommands.get(words[0]) if words else None
        if child:
            return [{"name": child["name"], "type": child["type"], "options": self._options(child, words[1:])}]
        if words and words[0].startswith("--"):
            (switch,) = (option for option in node["options"] if option["name"] == words[0][2:])
            return [{"name": switch["name"], "type": 5, "value": True}]
        return [{"name": node["options"][0]["name"], "type": 3, "value": " ".join(words)}] if words else []

    def click(self, command, sender=None):
        return self._emit(3, {"custom_id": command, "component_type": 2}, sender, None, False)

    def was_refused(self, click):
        return self.acknowledged.get(click, {}).get("type") == 4

    def _emit(self, kind, data, sender, id, group):
        id, who = id or self.new_id(), user(sender or self.OWNER)
        event = {"id": id, "application_id": APP, "type": kind, "data": data, "token": f"{SECRET}{id}", "version": 1}
        event |= {"attachment_size_limit": 1}
        member = {"user": who, "roles": [], "flags": 0, "joined_at": None, "permissions": "0"}
        event |= {"guild_id": self.GROUP, "member": member} if group else {"user": who}
        self.interactions[event["token"]] = (id, who["id"], group, time.monotonic())
        self._sequence += 1
        self.call(self.socket.send_json({"op": 0, "s": self._sequence, "t": "INTERACTION_CREATE", "d": event}))
        return id

    async def _me(self, request):
        self.logins += 1
        known = request.headers["Authorization"] == f"Bot {self.secret}"
        return answer(user(APP)) if known else answer({"message": "401: Unauthorized", "code": 0}, 401)

    async def _application(self, request):
        details = {"name": "diary", "description": "", "icon": None, "bot_public": False, "verify_key": ""}
        return answer({"id": APP, "owner": user(self.OWNER), "bot_require_code_grant": False, **details})

    async def _register(self, request):
        def check(node):
            children = node.get("options", [])
            self.require(re.fullmatch(r"[a-z-]{1,32}", node["name"]) and 0 < len(node["description"]) <= 100, "a name")
            required = [child.get("required", False) for child in children]
            self.require(len(children) <= 25 and required == sorted(required, reverse=True), "options")
            return len(node["name"]) + len(node["description"]) + sum(map(check, children))

        self.commands = await request.json()
        self.require(check(self.commands[0]) <= 8000, "the size of a command")
        return answer([])

    async def _socket(self, request):
        if self.gateway_failures:
            self.gateway_failures -= 1
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if (op := frame.json()["op"]) == 1:
                await socket.send_json({"op": 11})
            elif op in (2, 6):
                ready = {"user": user(APP), "guilds": [], "session_id": "s", "resume_gateway_url": self.socket_url}
                await socket.send_json({"op": 0, "s": 1, "t": "READY" if op == 2 else "RESUMED", "d": ready})
                self.socket = socket
                self.connections += 1
        return socket

    async def _callback(self, request):
        id, _, _, sent = self.interactions[request.match_info["token"]]
        if id in self.acknowledged or time.monotonic() - sent > 3:
            return answer({"code": 40060 if id in self.acknowledged else 10062}, 400)
        self.acknowledged[id] = await request.json()
        return answer({"interaction": {"id": id, "type": 2}})

    async def _follow_up(self, request):
        id, sender, group, _ = self.interactions[request.match_info["token"]]
        if id not in self.acknowledged:
            return answer({"code": 10015}, 404)
        body = await message_in(request)
        return await self._take(body, sender, False, group and not body.get("flags", 0) & EPHEMERAL)

    async def _open_chat(self, request):
        id = str((await request.json())["recipient_id"])
        return answer({"id": id, "type": 1, "recipients": [user(id)]})

    async def _message(self, request):
        body, to = await message_in(request), request.match_info["id"]
        self.require(body["enforce_nonce"] and len(body["nonce"]) <= 25, "the nonce")
        return await self._take(body, to, True, to == self.GROUP)

    async def _take(self, body, to, pushed, public):
        if (fault := self.next_upload_fault() if "png" in body else self.next_fault()) == "too fast":
            return answer({"retry_after": 2, "global": False}, 429, Via="1.1 proxy")
        if fault:
            return answer({"code": FAULTS[fault][1]}, FAULTS[fault][0])
        self.require(body["allowed_mentions"] == {"parse": []}, "mentions")
        if "png" in body:
            self.require(body["attachments"][0]["filename"].endswith(".png"), "a name that shows as a picture")
            self.require(pushed or not public, "a private picture")
            self.accept_picture(to, body["png"], pushed)
        elif not pushed or body["nonce"] not in self.nonces:
            self.nonces.add(body.get("nonce"))
            buttons = [button["custom_id"] for row in body.get("components", []) for button in row["components"]]
            await self.accept(Delivered(to, body["content"], buttons, pushed, public))
        empty = {"attachments": [], "embeds": [], "mentions": [], "mention_roles": [], "edited_timestamp": None}
        flags = {"type": 0, "pinned": False, "mention_everyone": False, "tts": False}
        return answer({"id": self.new_id(), "channel_id": to, "content": "", "author": user(APP), **empty, **flags})
