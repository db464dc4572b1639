"""What the commands that write a workspace have in common."""

from collections.abc import Callable
from itertools import pairwise
from typing import TypeVar

from bot.context import Context
from bot.wording import replies
from core.memory.agent_notes import sign
from core.openclaw.installation import Agent
from core.store.database import open_state
from core.store.draft import Draft
from core.store.journal import Operation
from core.text.secrets import holds_secret
from core.wording import UsageProblem

T = TypeVar("T")


def change(context: Context, command: str, agent: Agent, plan: Callable[[Draft], T], *written: str) -> T:
    """What an agent does is not the owner's to find under `undo`. The lines that hold its `written` text are signed."""
    world = context.world
    world.check_workspace(agent)

    def signed_plan(draft: Draft) -> T:
        result = plan(draft)
        if context.caller:
            sign(draft, context.caller.agent, written)
        return result

    with open_state(world.home, writing=True) as db:
        result = world.writer(db, Operation(command, context.now, undoable=not context.caller)).apply(signed_plan)
    refresh_index(context)
    return result


def look(context: Context, plan: Callable[[Draft], T]) -> T:
    with open_state(context.world.home, writing=False) as db:
        return plan(Draft(db, context.world.guard))


def refresh_index(context: Context) -> None:
    world = context.world
    if any(world.shelf(workspace).is_layered for workspace in world.own_workspaces):
        from core.workspace import index

        with open_state(world.home, writing=True) as db:
            index.refresh(db, world)


def refuse_secrets(*texts: str | None) -> None:
    """A title can be the label of a password."""
    given = [text for text in texts if text]
    if any(map(holds_secret, given)) or any(holds_secret(f"## {title}", text) for title, text in pairwise(given)):
        raise UsageProblem(replies.HOLDS_SECRET())
