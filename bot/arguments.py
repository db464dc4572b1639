"""What each command takes. The phrase in a field's annotation explains it; it is a flag unless `POSITIONAL`."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict

from bot.wording import usage

POSITIONAL = object()


class Arguments(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Today(Arguments):
    agent: Annotated[str | None, usage.AGENT] = None


class Day(Arguments):
    date: Annotated[str, POSITIONAL, usage.A_DAY]
    agent: Annotated[str | None, usage.AGENT] = None


class Run(Arguments):
    date: Annotated[str | None, usage.ONLY_DAY] = None
    since: Annotated[str | None, usage.SINCE] = None
    agent: Annotated[str | None, usage.AGENT] = None
    dry_run: Annotated[bool, usage.DRY_RUN] = False
    redo: Annotated[bool, usage.REDO] = False


class Undo(Arguments):
    id: Annotated[int | None, POSITIONAL, usage.AN_ID] = None
