import base64
import re
from collections import defaultdict
from urllib.parse import unquote

from aiohttp import web
from markdown_it import MarkdownIt
from nonebot.adapters.qq.models import MessageKeyboard, MessageMarkdown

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
_COMMAND = re.compile(r'<qqbot-cmd-(?:enter|input) text="([^"]*)"(?: show="([^"]*)")? />')


def width(text):
    return sum(1 if character.isascii() else 2 for character in text)


def shown(markdown):
    """Return Markdown as it reads on the screen, with the marks of its lists."""
    markdown = _COMMAND.sub(lambda tag: unquote(tag[2] or tag[1]), markdown)
    text, mark = "", ""
    for token in MarkdownIt().enable(["table", "strikethrough"]).parse(markdown):
        if token.type == "list_item_open":
            mark = "- " if token.level == 1 else "  "
        elif token.type == "inline":
            line = "".join("\n" if part.type.endswith("break") else part.content for part in token.children)
            text, mark = text + ("\n" if mark else "\n\n") + mark + line, ""
        elif token.content:
            text += f"\n{token.content}"
    return text.strip()


def refusal(code, status=400, **more):
    return web.json_response({"code": code, "message": "refused", **more}, status=status)


class FakeQQ(Fake):
    name = "qq"
    OWNER, STRANGER, GROUP = "A1B2C3D4" * 4, "FFEE0011" * 4, "6A6A6A6A" * 4

    def __init__(self):
        self.replies = defaultdict(set)
        self.wakeups, self.gateway_faults, self.token_faults, self.resumes = [], [], [], 0
        self.push_fault, self.token = None, f"{SECRET}-token"
        self.answers_heartbeats = self.session_alive = True
        self.answers = []  # for the coming sends, as they go on the wire: a status and a body
        self.stale_token_status, self.address_allowed = 401, True
        self.may = {"markdown", "keyboard", "commands", "menu"}
        self.bodies, self.requests = [], []  # of every send; and of every request its method, path and client's port
        self.menu, self.panels, self.socket_name = {}, [], "first"
        self._sequence, self._spent = 1, set()
        super().__init__()

    def env(self):
        values = {"APP_ID": "102", "APP_SECRET": SECRET, "OWNERS": self.OWNER, "API_BASE": self.url}
        return {f"CLAWDIARY_QQ_{name}": value for name, value in (values | {"AUTH_URL": f"{self.url}/token"}).items()}

    def routes(self):
        api = [
            ("GET", "/users/@me", self._me),
            ("GET", "/gateway/bot", self._gateway),
            ("POST", "/v2/{kind}/{id}/messages", self._message),
            ("POST", "/v2/{kind}/{id}/files", self._upload),
            ("PUT", "/interactions/{id}", self._interaction),
            ("*", "/v2/menu", self._menu),
            ("*", "/v2/panels", self._panels),
            ("PUT", "/v2/panels/{id}", self._panels),
        ]
        guarded = [web.route(method, path, self._guarded(handler)) for method, path, handler in api]
        return [web.post("/token", self._token), web.get("/socket", self._socket), *guarded]

    def ports(self, method, path):
        """Return the client's port, and so the connection, of each such request."""
        return [port for how, where, port in self.requests if how == method and where.startswith(path)]

    def _guarded(self, handler):
        async def handle(request):
            self.requests.append((request.method, request.path, request.transport.get_extra_info("peername")[1]))
            if not self.address_allowed:
                return refusal(11298, 401)
            if request.headers["Authorization"] != f"QQBot {self.token}":
                both = {"err_code": 40011027} if self.stale_token_status == 401 else {}
                return refusal(11244, self.stale_token_status, **both)
            return await handler(request)

        return handle

    def say(self, text, sender=None, id=None, group=False):
        sender, event = sender or self.OWNER, {"id": id or self.new_id(), "content": text, "timestamp": "2026-05-12"}
        if group:
            author = {"id": sender, "member_openid": sender, "bot": False, "member_role": "member"}
            self.emit(
                "GROUP_AT_MESSAGE_CREATE", event | {"author": author, "group_id": "g", "group_openid": self.GROUP}
            )
        else:
            self.emit("C2C_MESSAGE_CREATE", event | {"author": {"id": sender, "user_openid": sender}})

    def click(self, command, sender=None):
        event = {"id": self.new_id(), "type": 11, "version": 1, "timestamp": "", "scene": "c2c", "chat_type": 2}
        event |= {"user_openid": sender or self.OWNER, "application_id": "102"}
        self.emit("INTERACTION_CREATE", event | {"data": {"resolved": {"button_data": command}}})
        return event["id"]

    def was_refused(self, click):
        return self.acknowledged.get(click) == 4

    def emit(self, kind, data):
        self._sequence += 1
        name = (data or {}).get("id")
        outer = f"{kind}:{name}"
        self.replies[outer if kind == "INTERACTION_CREATE" else name].update()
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
        url = f"{self.socket_url}?name={self.socket_name}"
        return web.json_response({"url": url, "shards": 1, "session_start_limit": limit})

    async def _socket(self, request):
        if request.query["name"] != self.socket_name:
            return web.Response(status=404)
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

    async def _me(self, request):
        return web.json_response({"id": "102", "username": "diary"})

    async def _menu(self, request):
        if "menu" not in self.may:
            return refusal(11253, 403)
        if request.method == "PUT":
            self.menu = (await request.json())["menu"]
            items = self.menu["items"]
            self.require(len(items) <= 10 and all(width(item["name"]) <= 10 for item in items), "the menu's size")
            for inner in (item.get("sub_menu_items", []) for item in items):
                self.require(len(inner) <= 5 and all(width(item["name"]) <= 14 for item in inner), "a submenu's size")
        return web.json_response({"menu": self.menu})

    async def _panels(self, request):
        if request.method == "GET":
            records = [record for record in self.panels if record["scope"] == request.query["scope"]]
            return web.json_response({"records": records, "next_cursor": "", "is_end": True})
        body = await request.json()
        items = body["panel"]["items"]
        self.require(len(items) <= 20, "a panel's size")
        self.require(all(width(item["name"]) <= 14 and width(item["desc"]) <= 30 for item in items), "a panel's words")
        if request.method == "POST":
            self.panels.append(body | {"panel_id": self.new_id()})
        else:
            next(record for record in self.panels if record["panel_id"] == request.match_info["id"]).update(body)
        return web.json_response({"version": 1})

    async def _interaction(self, request):
        self.acknowledged[request.match_info["id"]] = (await request.json())["code"]
        return web.json_response({})

    async def _upload(self, request):
        body = await request.json()
        self.require(body["file_type"] == 1 and body["srv_send_msg"] is False, "a picture that is only uploaded")
        if fault := self.next_upload_fault():
            return web.json_response({"code": FAULTS[fault][1]}, status=FAULTS[fault][0])
        return web.json_response({"file_info": self.keep_upload(base64.b64decode(body["file_data"])), "ttl": 300})

    async def _message(self, request):
        body, to, public = await request.json(), request.match_info["id"], request.match_info["kind"] == "groups"
        source = body.get("msg_id") or body.get("event_id")
        self.require(to == to.upper(), "the case of an id")
        self.bodies.append(body)
        if self.answers:
            status, answer = self.answers.pop(0)
            return web.json_response(answer, status=status)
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
            if (source, body["msg_seq"]) in self._spent:  # at worst, a refused message has used up its number
                return refusal(40054005)
            self._spent.add((source, body["msg_seq"]))
        if body["msg_type"] == 2 and (code := self._fault_in_markdown(body, public)):
            return refusal(code)
        if source:
            self.replies[source].add(body["msg_seq"])
            self.require(len(self.replies[source]) <= 4 + public, "the reply allowance")
        if body["msg_type"] == 7:
            self.accept_picture(to, self.uploads[body["media"]["file_info"]], not source)
            return web.json_response({"id": self.new_id()})
        self.require("keyboard" not in body or body["msg_type"] == 2, "buttons need Markdown")
        commands = self._commands_of(body["keyboard"]) if "keyboard" in body else []
        text = shown(body["markdown"]["content"]) if body["msg_type"] == 2 else body["content"]
        await self.accept(Delivered(to, text, commands, not source, public))
        return web.json_response({"id": self.new_id()})

    def _fault_in_markdown(self, body, public):
        text = MessageMarkdown.model_validate(body["markdown"]).content
        tags = _COMMAND.findall(text)
        self.require(not body.get("content"), "no text beside Markdown")
        self.require(len(text.encode("utf-16-le")) // 2 <= 2000, "the Markdown's length")
        self.require(all(len(value) <= 100 for tag in tags for value in tag), "a command's length")
        if "markdown" not in self.may:
            return 40034127
        if "keyboard" in body and "keyboard" not in self.may:
            return 304037
        if tags and (public or "commands" not in self.may):
            return 40034106
        return 40034006 if re.search(r"\]\s*\((?!https?://)", text) else None

    def _commands_of(self, keyboard):
        model = MessageKeyboard.model_validate(keyboard)
        rows = [row.buttons for row in model.content.rows]
        buttons = [button for row in rows for button in row]
        looks = [button.render_data for button in buttons]
        self.require(model.model_dump(exclude_none=True) == keyboard, "only the keyboard's own fields")
        self.require(0 < len(rows) <= 5 and all(0 < len(row) <= 5 for row in rows), "five rows of five")
        self.require(len({button.id for button in buttons}) == len(buttons), "an id for each button")
        self.require(all(max(len(look.label), len(look.visited_label)) <= 10 for look in looks), "a label's length")
        return [button.action.data for button in buttons]
