import json
import re
import time
from contextlib import suppress
from typing import NamedTuple

from aiohttp import web

from tests.fakes.base import SECRET, Delivered, Fake
from tests.fakes.discord_messages import COMPONENTS_V2, EPHEMERAL, broken_limits, commands_of, is_v2, shown

FAULTS = {"refused": (403, 50007), "content": (400, 200000), "expired": (404, 10015)}
FAULTS |= {"down": (503, 0), "unheard of": (400, 59999)}
APP = "900000000000000001"
EPOCH = 1_420_070_400_000
DEFERRED_UPDATE = 6
GUILD_MESSAGES, DIRECT_MESSAGES, MESSAGE_CONTENT = 1 << 9, 1 << 12, 1 << 15
PRIVILEGED = 1 << 1 | 1 << 8 | MESSAGE_CONTENT


class Interaction(NamedTuple):
    id: str
    sender: str
    group: bool
    at: float
    clicked: str | None


def answer(value, status=200, **headers):
    """With a charset in the content type, the SDK takes the body for plain text."""
    return web.Response(
        body=json.dumps(value).encode(), status=status, headers={"Content-Type": "application/json", **headers}
    )


def user(id):
    return {"id": id, "username": "somebody", "discriminator": "0", "avatar": None, "bot": id == APP}


def message_object(id, channel, **fields):
    empty = {"attachments": [], "embeds": [], "mentions": [], "mention_roles": [], "edited_timestamp": None}
    flags = {"type": 0, "pinned": False, "mention_everyone": False, "tts": False}
    return {"id": id, "channel_id": channel, "content": "", "author": user(APP), **empty, **flags, **fields}


def invalid_body(field, why):
    errors = {field: {"_errors": [{"code": "INVALID", "message": why}]}}
    return answer({"code": 50035, "message": "Invalid Form Body", "errors": errors}, 400)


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
        self.commands, self.nonces, self.interactions = None, {}, {}
        self.messages, self.redrawn, self._had_button = {}, [], {}  # `messages` holds their bodies, by id
        self.gateway_failures = self.intents = self._sequence = 0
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
            web.patch("/webhooks/{app}/{token}/messages/@original", self._edit_original),
            web.post("/users/@me/channels", self._open_chat),
            web.post("/channels/{id}/messages", self._message),
        ]

    def new_id(self, seconds_ago=0):
        """A snowflake, which holds its time."""
        return str(int((time.time() - seconds_ago) * 1000 - EPOCH) << 22 | int(super().new_id()) % (1 << 22))

    def say(self, text, sender=None, id=None, group=False):
        """As Discord's client would: a slash command only through those that were registered."""
        root, *words = text.split(" ")
        if root != "/memory":
            self.write(text, sender, id, group)
            return
        data = {"id": APP, "type": 1, "name": root[1:], "options": self._options(self.commands[0], words)}
        self.emit(2, data, sender, id, group)

    def write(self, text, sender=None, id=None, group=False, **fields):
        """An ordinary message. It needs an intent, and in a server its text needs a privileged one too."""
        sender = sender or self.OWNER
        event = message_object(id or self.new_id(), sender, author=user(sender), content=text) | fields
        if group:
            event |= {"guild_id": self.GROUP, "content": text if self.intents & MESSAGE_CONTENT else ""}
        if self.intents & (GUILD_MESSAGES if group else DIRECT_MESSAGES):
            self.call(self._dispatch("MESSAGE_CREATE", event))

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
        """On the latest message that had this button, or else on an ordinary one that an earlier release sent."""
        if command not in self._had_button:
            self._had_button[command] = id = self.new_id()
            self.messages[id] = {"content": "An old question", "to": self.OWNER}
        id = self._had_button[command]
        message = self.messages[id]
        clicked = message_object(id, message["to"], flags=message.get("flags", 0))
        data = {"custom_id": command, "component_type": 2}
        return self.emit(3, data, sender, None, message.get("in_server", False), message=clicked)

    def was_refused(self, click):
        return self.acknowledged.get(click, {}).get("type") == 4

    def emit(self, kind, data, sender=None, id=None, group=False, **fields):
        id, who = id or self.new_id(), user(sender or self.OWNER)
        event = {"id": id, "application_id": APP, "type": kind, "data": data, "token": f"{SECRET}{id}", "version": 1}
        event |= {"attachment_size_limit": 1, **fields}
        member = {"user": who, "roles": [], "flags": 0, "joined_at": None, "permissions": "0"}
        event |= {"guild_id": self.GROUP, "member": member} if group else {"user": who}
        event["channel"] = {"id": self.GROUP, "type": 0, "name": "general", "position": 0}
        if not group:
            event["channel"] = {"id": who["id"], "type": 1, "recipients": [who]}
        clicked = fields.get("message", {}).get("id")
        self.interactions[event["token"]] = Interaction(id, who["id"], group, time.monotonic(), clicked)
        self.call(self._dispatch("INTERACTION_CREATE", event))
        return id

    async def _dispatch(self, name, event):
        self._sequence += 1
        await self.socket.send_json({"op": 0, "s": self._sequence, "t": name, "d": event})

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
                self.intents = frame.json()["d"].get("intents", self.intents)
                self.require(not self.intents & PRIVILEGED, "an intent that the owner would have to switch on")
                ready = {"user": user(APP), "guilds": [], "session_id": "s", "resume_gateway_url": self.socket_url}
                await socket.send_json({"op": 0, "s": 1, "t": "READY" if op == 2 else "RESUMED", "d": ready})
                self.socket = socket
                self.connections += 1
        return socket

    async def _callback(self, request):
        interaction, body = self.interactions[request.match_info["token"]], await request.json()
        if interaction.id in self.acknowledged or time.monotonic() - interaction.at > 3:
            return answer({"code": 40060 if interaction.id in self.acknowledged else 10062}, 400)
        self.require(body["type"] != DEFERRED_UPDATE or interaction.clicked, "only a click has a message to update")
        self.acknowledged[interaction.id] = body
        return answer({"interaction": {"id": interaction.id, "type": 2}})

    async def _follow_up(self, request):
        interaction = self.interactions[request.match_info["token"]]
        if interaction.id not in self.acknowledged:
            return answer({"code": 10015}, 404)
        body = await message_in(request) | {"in_server": interaction.group}
        public = interaction.group and not body.get("flags", 0) & EPHEMERAL
        return self._refusal(body) or await self._take(self.new_id(), body, interaction.sender, False, public)

    async def _edit_original(self, request):
        """After "thinking" the original is a new message, and only after a plain deferral is it the clicked one."""
        interaction = self.interactions[request.match_info["token"]]
        if self.acknowledged.get(interaction.id, {}).get("type") != DEFERRED_UPDATE:
            self.require(False, "an edit of the clicked message")
            return answer({"code": 10008}, 404)
        old, change = self.messages[interaction.clicked], await message_in(request)
        body = {name: value for name, value in old.items() if name != "png"} | change
        body["flags"] = change.get("flags", 0) | old.get("flags", 0) & (EPHEMERAL | COMPONENTS_V2)  # both stay
        public = interaction.group and not body["flags"] & EPHEMERAL
        return self._refusal(body) or await self._take(interaction.clicked, body, old["to"], False, public)

    async def _open_chat(self, request):
        id = str((await request.json())["recipient_id"])
        return answer({"id": id, "type": 1, "recipients": [user(id)]})

    async def _message(self, request):
        to = request.match_info["id"]
        body = await message_in(request) | {"in_server": to == self.GROUP}
        self.require(body["enforce_nonce"] and len(body["nonce"]) <= 25, "the nonce")
        if refusal := self._refusal(body):
            return refusal
        if body["nonce"] in self.nonces:
            return answer(message_object(self.nonces[body["nonce"]], to))
        id = self.nonces[body["nonce"]] = self.new_id()
        return await self._take(id, body, to, True, to == self.GROUP)

    def _refusal(self, body):
        fault = self.next_upload_fault() if "png" in body else None
        if not fault and (is_v2(body) or "png" not in body):
            fault = self.next_fault()
        if fault == "too fast":
            return answer({"retry_after": 2, "global": False}, 429, Via="1.1 proxy")
        if fault in FAULTS:
            return answer({"code": FAULTS[fault][1], "message": fault}, FAULTS[fault][0])
        if fault == "too long":
            return invalid_body("content", "Must be 2000 or fewer in length.")
        if fault:
            return invalid_body("components", "Invalid component.")
        self.require(body["allowed_mentions"] == {"parse": []}, "mentions")
        for field, why in broken_limits(body):
            self.require(False, why)
            return invalid_body(field, why)
        return None

    async def _take(self, id, body, to, pushed, public):
        is_edit, self.messages[id] = id in self.messages, body | {"to": to}
        self._had_button |= dict.fromkeys(commands_of(body), id)
        if not (is_edit or body["in_server"]) and self.intents & DIRECT_MESSAGES and self.socket is not None:
            with suppress(ConnectionError):  # a bot is told of its own messages too
                await self._dispatch("MESSAGE_CREATE", message_object(id, to, content=body.get("content", "")))
        if is_v2(body) or "png" not in body:
            delivered = Delivered(to, shown(body), commands_of(body), pushed, public)
            if is_edit:
                self.redrawn.append(delivered)
            await self.accept(delivered)
        if "png" in body:
            self.require(body["attachments"][0]["filename"].endswith(".png"), "a name that shows as a picture")
            self.require(pushed or not public, "a private picture")
            self.accept_picture(to, body["png"], pushed)
        return answer(message_object(id, to))
