"""`mcp`: the tools over standard input and output."""

from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import anyio
import mcp_types as types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from adapters.chat.reply import Reply
from bot.agents import tools
from bot.arguments import Mcp
from bot.context import Context
from bot.table import Tool


def mcp(context: Context, arguments: Mcp) -> Reply:
    agent = None if arguments.behind_plugin and not arguments.agent else _agent(context, arguments.agent)

    async def list_tools(request: Any, params: Any) -> types.ListToolsResult:
        listed = [
            types.Tool(
                name=name,
                description=context.say(command.about),
                input_schema=tools.schema(command, context),
                annotations=types.ToolAnnotations(
                    read_only_hint=command.tool is not Tool.WRITES, destructive_hint=False
                ),
            )
            for name, command in tools.offered(context).items()
        ]
        return types.ListToolsResult(tools=listed)

    async def call_tool(request: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        work = partial(tools.call, context.afresh(), params.name, params.arguments or {}, agent)
        reply = await anyio.to_thread.run_sync(work)
        content = [types.TextContent(text=reply.text)]
        data = None if arguments.behind_plugin else reply.as_json()  # OpenClaw would give the model both, twice
        return types.CallToolResult(content=[*content], structured_content=data, is_error="error" in reply.data)

    async def serve() -> None:
        server = Server("clawdiary", version=version("clawdiary"), on_list_tools=list_tools, on_call_tool=call_tool)
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    anyio.run(serve)
    return Reply("")


def _agent(context: Context, name: str | None) -> str:
    here = context.world.sharers(Path.cwd().resolve())
    return here[0].id if here and name is None else context.agent(name).id
