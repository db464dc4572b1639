"""What each command takes. The phrase in a field's annotation explains it; it is a flag unless `POSITIONAL`."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.fields import FieldInfo

from bot.wording import usage
from core.options import MOST_TOKENS

POSITIONAL = object()
SPACED = object()  # it takes all the words that are left
FREE_TEXT = object()  # in a chat it runs to the end of the line, exactly as typed
TERMINAL_ONLY = object()

_LONGEST_QUERY = 4000


class Arguments(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def by_name(cls) -> dict[str, FieldInfo]:
        """Under the names that people type, one of which Python keeps for itself."""
        return {field.alias or name: field for name, field in cls.model_fields.items()}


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


class Search(Arguments):
    query: Annotated[str, Field(pattern=r"\S", max_length=_LONGEST_QUERY), POSITIONAL, SPACED, FREE_TEXT, usage.QUERY]
    agent: Annotated[str | None, usage.AGENT] = None
    within: Annotated[Literal["memory", "conversations", "all"], Field(alias="in"), usage.WITHIN] = "all"
    limit: Annotated[int, Field(ge=1, le=100), usage.LIMIT] = 10
    user: Annotated[bool, usage.ONLY_SHARED] = False
    repo: Annotated[bool, usage.ONLY_OWN] = False
    both: Annotated[bool, usage.BOTH_SCOPES] = False


class Recall(Arguments):
    message: Annotated[str, POSITIONAL, SPACED, FREE_TEXT, usage.MESSAGE]
    agent: Annotated[str | None, usage.FOR_AGENT] = None
    budget: Annotated[int | None, Field(ge=0, le=MOST_TOKENS), usage.BUDGET] = None
    audience: Annotated[Literal["owner", "group"], usage.AUDIENCE] = "owner"
    tier: Annotated[Literal["minimal", "standard", "full", "sub-agent"] | None, usage.TIER] = None
    restore: Annotated[bool, usage.RESTORE] = False


class Cleanup(Arguments):
    agent: Annotated[str | None, usage.AGENT] = None
    step: Annotated[str | None, usage.STEP] = None
    move: Annotated[bool, usage.MOVE] = False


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
    no_jobs: Annotated[bool, usage.NO_JOBS] = False
    no_plugin: Annotated[bool, usage.NO_PLUGIN] = False
    remove: Annotated[bool, usage.REMOVE] = False


class Mcp(Arguments):
    agent: Annotated[str | None, usage.AS_AGENT] = None
    behind_plugin: Annotated[bool, usage.BEHIND_PLUGIN] = False


class Doctor(Arguments):
    send: Annotated[bool, usage.SEND] = False
