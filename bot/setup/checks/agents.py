"""Whether the agents see the tools, and whether the optional writer answers."""

from collections.abc import Iterator

from adapters.models.host import HostModel
from adapters.openclaw.plugins import NAME
from bot.agents.native import MAIN_TOOL
from bot.context import Context
from bot.setup.checks import OK, WARNING, Check
from bot.setup.writer import in_words
from bot.wording import search, writer
from core.nightly.consultation import last_failure
from core.wording import Problem


def check_tools(context: Context) -> Iterator[Check]:
    installation = context.world.installation
    if NAME not in installation.plugins:
        return
    if NAME in installation.mcp_servers:
        yield WARNING, search.OLD_MCP_ENTRY()
    mendable = installation.tools.to_show(NAME, MAIN_TOOL)
    for path, agents in installation.tools.hiding(NAME, MAIN_TOOL).items():
        if path in mendable:
            phrase = search.TOOLS_NEED_CONNECT
        else:
            phrase = search.TOOLS_DENIED if path.endswith(".deny") else search.TOOLS_NOT_ALLOWED
        yield WARNING, phrase(agents=", ".join(agents), setting=path)


def check_writer(context: Context) -> Iterator[Check]:
    """Nothing is sent to the model."""
    if not (model := context.world.model):
        return
    yield OK, in_words(context)
    if failure := last_failure(context.world):
        yield WARNING, writer.LAST_FAILURE(failure=failure)
    if isinstance(model.endpoint, HostModel):
        try:
            model.endpoint.connect().close()
        except Problem as problem:
            yield WARNING, problem.message
