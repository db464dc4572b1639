"""The rig's Telegram, with clicks, photos, a menu and an outage."""

import html
import io
import itertools
import json
import re
import time
from contextlib import contextmanager
from dataclasses import dataclass
from email import message_from_bytes, policy

from bench.gateway.rig import drive, wait_for

OWNER, STRANGER, GROUP = drive.LIN, drive.BOB, drive.GROUP

sent = []
menu = set()
_outages = []
_ids = itertools.count(int(time.time()) % 10**7 * 10)  # higher than those of an earlier run


@dataclass
class Message:
    id: int
    chat: int
    text: str
    buttons: dict[str, str]  # each one's data, by its label
    photo: bytes

    def button(self, label):
        return next(data for text, data in self.buttons.items() if label in text)


class Server(drive.H):
    def do_POST(self):
        method = self.path.rpartition("/")[2]
        is_message = method.startswith(("send", "editMessageText")) and method != "sendChatAction"
        if not (is_message or method == "setMyCommands"):
            return super().do_POST()
        fields = _fields(self.headers, self._body())
        if not is_message:
            menu.update(command["command"] for command in fields["commands"])
            return self.out({"ok": True, "result": True})
        message = _message(fields)
        drive.say("  refused" if _outages else "  tg<-", method, message.chat, repr(message.text), message.buttons)
        if _outages:
            _outages[0].append(message)
            return self.out({"ok": False, "error_code": 502, "description": "Bad Gateway"})
        sent.append(message)
        return self.out({"ok": True, "result": _on_the_wire(message)})

    def _body(self):
        if "content-length" in self.headers:
            return self.rfile.read(int(self.headers["content-length"]))
        body = io.BytesIO()
        while size := int(self.rfile.readline(), 16):
            body.write(self.rfile.read(size))
            self.rfile.readline()
        self.rfile.readline()
        return body.getvalue()


def _fields(headers, body):
    kind = headers["content-type"]
    if not kind.startswith("multipart/"):
        return json.loads(body)
    fields = {}
    for part in message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body, policy=policy.HTTP).iter_parts():
        content, name = part.get_payload(decode=True), part.get_param("name", header="content-disposition")
        fields |= {"file": content} if part.get_filename() else {name: content.decode()}
    return fields


def _message(fields):
    markup = fields.get("reply_markup") or {}
    rows = (json.loads(markup) if isinstance(markup, str) else markup).get("inline_keyboard", [])
    text = html.unescape(re.sub("<[^>]+>", "", fields.get("text") or fields.get("caption") or ""))
    buttons = {button["text"]: button.get("callback_data", "") for row in rows for button in row}
    return Message(next(_ids), int(fields["chat_id"]), text, buttons, fields.get("file", b""))


def _chat(number):
    return GROUP if number == GROUP["id"] else {"id": number, "type": "private", "first_name": "Someone"}


def _on_the_wire(message, author=drive.BOT):
    where = {"message_id": message.id, "date": int(time.time()), "chat": _chat(message.chat)}
    return where | {"from": author, "text": message.text}


@contextmanager
def outage():
    """Refuse every message meanwhile, and yield the list of them."""
    _outages.append([])
    try:
        yield _outages[0]
    finally:
        _outages.clear()


def since(mark, chat=OWNER):
    return [message for message in sent[mark:] if message.chat == chat["id"]]


def text_of(messages):
    return "\n".join(message.text for message in messages)


def write(text, who=OWNER, chat=None, seconds=60):
    """Send a message, in private unless a chat is named, and return the replies."""
    drive.say("tg->", who["first_name"], text)
    drive.ST["cur"] = text
    message = _on_the_wire(Message(next(_ids), (chat or who)["id"], text, {}, b""), who)
    if first := re.match(r"[/@][A-Za-z]\S*", text):  # Telegram marks no command that is not ASCII
        kind = "mention" if text.startswith("@") else "bot_command"
        message["entities"] = [{"type": kind, "offset": 0, "length": first.end()}]
    return _replies_to({"message": message}, chat or who, seconds)


def click(message, data, who=OWNER, chat=None, seconds=60):
    """Click a button, on a message that stands in that person's own chat unless another is named."""
    drive.say("tg-> click", who["first_name"], data)
    shown = _on_the_wire(message) | {"chat": _chat((chat or who)["id"])}
    query = {"id": str(next(_ids)), "from": who, "message": shown, "chat_instance": "1", "data": data}
    return _replies_to({"callback_query": query}, chat or who, seconds)


def _replies_to(update, chat, seconds):
    mark = len(sent)
    drive.UP.append({"update_id": next(_ids), **update})
    wait_for(lambda: since(mark, chat), seconds)
    return since(mark, chat)
