"""What a row of the command table is."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from adapters.messages import Reply
from bot.context import Context
from core.wording import Phrase


class Arguments(BaseModel):
    """Each field is annotated with a phrase that explains it. It is a flag unless it is marked `POSITIONAL`."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


POSITIONAL = object()


class Access(Enum):
    OWNER = auto()  # in the terminal, or in a chat
    TERMINAL = auto()


A = TypeVar("A", bound=Arguments)


@dataclass(frozen=True)
class Command(Generic[A]):
    name: str
    about: Phrase
    arguments: type[A]
    access: Access
    handler: Callable[[Context, A], Reply]
