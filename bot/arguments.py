"""What each command takes. The phrase in a field's annotation explains it; it is a flag unless `POSITIONAL`."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict

from bot.wording import usage

POSITIONAL = object()
SPACED = object()  # it takes all the words that are left
FREE_TEXT = object()  # in a chat it runs to the end of the line, exactly as typed
TERMINAL_ONLY = object()


class Arguments(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Today(Arguments):
    agent: Annotated[str | None, usage.AGENT] = None


class Day(Arguments):
    date: Annotated[str, POSITIONAL, SPACED, usage.A_DAY]
    agent: Annotated[str | None, usage.AGENT] = None


class Run(Arguments):
    date: Annotated[str | None, usage.ONLY_DAY] = None
    since: Annotated[str | None, usage.SINCE] = None
    agent: Annotated[str | None, usage.AGENT] = None
    dry_run: Annotated[bool, usage.DRY_RUN] = False
    redo: Annotated[bool, usage.REDO] = False


class Undo(Arguments):
    id: Annotated[int | None, POSITIONAL, usage.AN_ID] = None


class Remember(Arguments):
    text: Annotated[str, POSITIONAL, SPACED, FREE_TEXT, usage.TEXT]
    agent: Annotated[str | None, usage.TO_AGENT] = None


class Entry(Arguments):
    id: Annotated[str, POSITIONAL, SPACED, FREE_TEXT, usage.AN_ENTRY]
    agent: Annotated[str | None, usage.AGENT] = None


class Answer(Arguments):
    id: Annotated[str, POSITIONAL, usage.A_PROPOSAL]


class Confirm(Answer):
    both: Annotated[bool, usage.BOTH] = False


class JobRun(Arguments):
    name: Annotated[str, POSITIONAL, usage.A_JOB]
    deliver: Annotated[Literal["outbox", "print", "openclaw"], TERMINAL_ONLY, usage.DELIVER] = "outbox"


class Pair(Arguments):
    code: Annotated[str | None, POSITIONAL, usage.A_CODE] = None


class Unpair(Arguments):
    id: Annotated[str, POSITIONAL, usage.AN_OWNER]


class Service(Arguments):
    action: Annotated[Literal["install", "status", "remove"], POSITIONAL, usage.AN_ACTION] = "install"


class Connect(Arguments):
    channel: Annotated[str | None, usage.CHANNEL] = None
    to: Annotated[str | None, usage.TO] = None
    remove: Annotated[bool, usage.REMOVE] = False


class Doctor(Arguments):
    send: Annotated[bool, usage.SEND] = False
