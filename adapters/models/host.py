"""OpenClaw's own model, reached through the socket that our plugin keeps in the gateway."""

import socket
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from core.model import Completion, Refused
from core.text.strings import cause_of
from core.wording import Problem, problems

_MOST_BYTES = 16 * 1024 * 1024
_SECONDS_TO_CONNECT = 5


class _Answer(Struct):
    text: str = ""
    cost: Annotated[int, Meta(ge=0, le=10**9)] | None = None
    error: Annotated[str, Meta(pattern=r"^\w{0,60}$")] = ""


def socket_in(home: Path) -> Path:
    return home / "model/socket"


@dataclass(frozen=True)
class HostModel:
    path: Path
    seconds: float

    def complete(self, instructions: str, data: str, most_tokens: int) -> Completion:
        request = {"instructions": instructions, "data": data, "mostTokens": most_tokens}
        with self.connect() as connection, connection.makefile("rb") as incoming:
            connection.settimeout(self.seconds)
            try:
                # Node ends a line at these two as well.
                line = msgspec.json.encode(request).decode().translate({0x2028: r"\u2028", 0x2029: r"\u2029"})
                connection.sendall(f"{line}\n".encode())
                answer = msgspec.json.decode(incoming.readline(_MOST_BYTES), type=_Answer)
            except TimeoutError:
                raise Problem(problems.HOST_MODEL_FAILED(cause=f"> {self.seconds:g} s")) from None
            except (OSError, msgspec.DecodeError):
                raise Problem(problems.HOST_MODEL_FAILED(cause=problems.CUT_SHORT())) from None
        if answer.error == "UNSUPPORTED":
            raise Refused(problems.HOST_LENDS_NO_MODEL())
        if answer.error == "AGENT_SELECTION_REQUIRED":
            raise Refused(problems.HOST_MODEL_OF_WHOM())
        if answer.error:
            sort = Refused if answer.error == "LLM_COMPLETION_NOT_AUTHORIZED" else Problem
            raise sort(problems.HOST_MODEL_FAILED(cause=answer.error))
        return Completion(answer.text, answer.cost)

    def connect(self) -> socket.socket:
        """Raises `Refused` where the plugin is not listening. Connecting costs no token."""
        connection = socket.socket(socket.AF_UNIX)
        connection.settimeout(_SECONDS_TO_CONNECT)
        try:
            connection.connect(str(self.path))
        except OSError as error:
            connection.close()
            raise Refused(problems.HOST_MODEL_AWAY(cause=cause_of(error))) from None
        return connection
