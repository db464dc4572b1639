"""The doors for agents: the OpenClaw plugin and the MCP tools."""
