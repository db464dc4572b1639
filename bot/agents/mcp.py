"""The MCP server: the tools over standard input and output."""

from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import anyio
import mcp_types as types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from bot.agents import tools
from bot.context import Caller, Context
from bot.table import Tool


def serve(context: Context, name: str | None) -> None:
    """Serve the named agent, or else the one whose workspace we are in."""
    here = context.world.sharers(Path.cwd().resolve())
    caller = Caller(here[0].id if here and name is None else context.agent(name).id)

    async def list_tools(request: Any, params: Any) -> types.ListToolsResult:
        listed = [
            types.Tool(
                name=tool,
                description=context.say(command.about),
                input_schema=tools.schema(command, context),
                annotations=types.ToolAnnotations(
                    read_only_hint=command.tool is not Tool.WRITES, destructive_hint=False
                ),
            )
            for tool, command in tools.offered(context).items()
        ]
        return types.ListToolsResult(tools=listed)

    async def call_tool(request: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        work = partial(tools.call, context.afresh(), params.name, params.arguments or {}, caller)
        reply = await anyio.to_thread.run_sync(work)
        text = types.TextContent(text=reply.text)
        return types.CallToolResult(content=[text], structured_content=reply.as_json(), is_error="error" in reply.data)

    async def run() -> None:
        server = Server("clawdiary", version=version("clawdiary"), on_list_tools=list_tools, on_call_tool=call_tool)
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    anyio.run(run)
