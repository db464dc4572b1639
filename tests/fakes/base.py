"""What the three fake platforms share: a server on loopback, and the same few things to do to it."""

import asyncio
import itertools
import threading
import time
from dataclasses import dataclass

from aiohttp import web

SECRET = "hush-hush-credential"


def eventually(condition, seconds=45):
    """The limit only ends a test that has failed; nothing is timed by it."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


@dataclass
class Delivered:
    to: str
    text: str
    buttons: list  # their commands
    pushed: bool
    public: bool


@dataclass
class Picture:
    to: str
    png: bytes
    pushed: bool
    texts_before: int


class Fake:
    """`faults` holds answers for the coming sends, by name: each platform says what a name looks like on its wire."""

    def __init__(self):
        self.delivered, self.faults, self.attempts, self.violations = [], [], [], []
        self.pictures, self.upload_faults, self.uploads = [], [], {}
        self.acknowledged, self.redrawn = {}, []
        self.logins = self.connections = 0
        self.secret, self.socket = SECRET, None
        self.stall_at = None  # take this many messages, and never answer for the last
        self._ids = itertools.count(1_300_000_000_000_000_001)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        app = web.Application()
        app.add_routes(self.routes())
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
        self.call(self._runner.setup())
        self.call(web.TCPSite(self._runner, "127.0.0.1", 0).start())
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.socket_url = self.url.replace("http", "ws") + "/socket"

    def call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(20)

    def stop(self):
        self.call(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join(20)  # the next test can fork only where no thread is left

    def new_id(self):
        return str(next(self._ids))

    def online(self, connections=1):
        eventually(lambda: self.connections >= connections and self.socket is not None and not self.socket.closed)

    def hang_up(self, code=1000):
        socket, self.socket = self.socket, None
        self.call(socket.close(code=code))

    def texts(self):
        return [message.text for message in self.delivered]

    def shown(self):
        return [*self.delivered, *self.redrawn]

    def ask(self, text, **how):
        """Send a command, and return the first message that comes back."""
        count = len(self.delivered)
        self.say(text, **how)
        return eventually(lambda: self.delivered[count:])[0]

    def next_fault(self):
        self.attempts.append(time.monotonic())
        return self.faults.pop(0) if self.faults else None

    def next_upload_fault(self):
        return self.upload_faults.pop(0) if self.upload_faults else None

    def keep_upload(self, png):
        self.uploads[key := self.new_id()] = png
        return key

    def accept_picture(self, to, png, pushed):
        self.require(png.startswith(b"\x89PNG") and len(png) <= 5_000_000, "a PNG of 5 MB at most")
        self.pictures.append(Picture(to, png, pushed, len(self.delivered)))

    def require(self, holds, limit):
        if not holds:
            self.violations.append(limit)

    async def accept(self, message):
        self.require(0 < len(message.text.encode("utf-16-le")) // 2 <= 2000, "length")
        self.delivered.append(message)
        if len(self.delivered) == self.stall_at:
            await asyncio.sleep(3600)
