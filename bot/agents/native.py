"""The tools as OpenClaw's plugin offers them: what they are called there, and who may use them."""

from typing import Any

import msgspec
from msgspec import Struct

from bot.agents import tools
from bot.context import Caller, Context
from bot.table import COMMANDS
from core.context.hooks import Hook, tool_call_is_public

_PREFIX = "clawdiary__"
NAMES = tuple(_PREFIX + tools.name_of(command) for command in COMMANDS if command.tool)
MAIN_TOOL = f"{_PREFIX}search"  # a policy that hides this one is taken to hide them all


class _Call(Struct, rename="camel"):
    tool: str
    values: dict[str, Any]
    agent_id: str = ""
    sender_id: str = ""
    sender_is_owner: bool | None = None
    turn: Hook | None = None  # as the prompt hook saw it


def described(context: Context) -> list[dict[str, Any]]:
    """Return the tools in the form that the host takes, each with the command that it stands for."""
    return [
        {
            "name": _PREFIX + name,
            "label": f"clawdiary {command.name}",
            "description": context.say(command.about),
            "parameters": tools.schema(command, context),
            "command": name,
        }
        for name, command in tools.offered(context).items()
    ]


def answer_call(context: Context, line: bytes) -> dict[str, object]:
    call, installation = msgspec.json.decode(line, type=_Call), context.world.installation
    agent = call.turn.agent_in(installation) if call.turn else installation.agent(call.agent_id)
    in_public = not call.turn or tool_call_is_public(installation, call.turn, call.sender_id, call.sender_is_owner)
    reply = tools.call(context, call.tool, call.values, Caller(agent.id, in_public))
    return {"text": reply.text, "refused": "error" in reply.data}
