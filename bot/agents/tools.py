"""The rows of the command table that agents may call, as tools."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from adapters.chat.reply import Reply
from bot import help
from bot.arguments import Arguments
from bot.context import Caller, Context, Place
from bot.dispatch import answered, perform
from bot.fields import BadValue
from bot.table import COMMANDS, Command, Tool
from bot.wording import search as says
from core.text.strings import visible
from core.wording import UsageProblem


def name_of(command: Command) -> str:
    return command.name.replace(" ", "_")


def offered(context: Context) -> dict[str, Command]:
    closed = () if context.settings.mcp_conversations else (Tool.READS_CONVERSATIONS,)
    return {name_of(command): command for command in COMMANDS if command.tool and command.tool not in closed}


def schema(command: Command, context: Context) -> dict[str, Any]:
    fields, whole = (
        help.fields(command, replace(context, place=Place.AGENT)),
        command.arguments.model().model_json_schema(),
    )
    properties = {}
    for name, described in whole["properties"].items():
        if name in fields and (name != "agent" or context.settings.mcp_other_agents):
            # Several model providers refuse a union with null, and an optional argument is simply left out.
            plain = next(iter(described.get("anyOf", [described])))
            kept = {key: value for key, value in plain.items() if key in ("type", "enum", "minimum", "maximum")}
            properties[name] = kept | {"description": context.say(fields[name].phrase)}
    return {"type": "object", "properties": properties, "required": whole.get("required", [])}


def call(context: Context, name: str, values: Mapping[str, Any], caller: Caller) -> Reply:
    context = replace(context, place=Place.AGENT, caller=caller)

    def work() -> Reply:
        tools = offered(context)
        if name not in tools:
            raise UsageProblem(says.NO_SUCH_TOOL(name=name[:40], known=", ".join(tools)))
        if caller.in_public and name != "context":
            raise UsageProblem(says.NOT_IN_PUBLIC())
        command = tools[name]
        given = {
            key: visible(value) if isinstance(value, str) else value
            for key, value in values.items()
            if value is not None
        }
        return perform(command, context, _arguments(command, given, context))

    return answered(work, context)


def _arguments(command: Command, given: Mapping[str, Any], context: Context) -> Arguments:
    wrong = next(iter(given.keys() - help.fields(command, context).keys()), None)
    if wrong is None:
        try:
            return command.arguments.read_by_model(given)
        except BadValue as error:
            wrong = error.name
    raise UsageProblem(says.BAD_TOOL_ARGUMENT(name=wrong[:40], known=", ".join(schema(command, context)["properties"])))
