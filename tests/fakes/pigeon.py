"""A made-up chat platform, whose messages are files in a folder. Run as a module, this is clawdiary with its row."""

import asyncio
import sys
from pathlib import Path

from adapters.chat.platform import Denied, Incoming, Platform
from adapters.chat.registry import PLATFORMS, Registration
from core.store.outbox import Address
from core.wording import Phrase

PASSWORD = "coo"


class Pigeon(Platform):
    name = "pigeon"

    def __init__(self, loft, password):
        self._loft, self._password = Path(loft), password

    async def connect(self):
        if self._password != PASSWORD:
            raise Denied(401)

    async def listen(self, inbox, on_ready):
        on_ready()
        while True:
            for letter in self._loft.glob("from-*"):
                sender = Address(self.name, letter.name.removeprefix("from-"))
                inbox.receive(Incoming(letter.name, sender, sender, letter.read_text(), handle=letter.name))
                letter.unlink()
            await asyncio.sleep(0.05)

    async def send(self, message):
        with (self._loft / f"{'reply' if message.handle else 'push'}-{message.to.id}").open("a") as letter:
            letter.write(message.text)


if __name__ == "__main__":
    PLATFORMS["pigeon"] = Registration(
        "pigeon",
        Phrase("信鸽", "Pigeon"),
        "tests.fakes.pigeon:Pigeon",
        credentials=("loft", "password"),
        secrets=("password",),
    )
    from bot.cli import main

    sys.exit(main())
