"""Getting a new bot from its platform, with as little typing as the platform allows."""

from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True, repr=False)
class NewBot:
    settings: dict[str, str]  # named as in its row of the registry
    owner: str = ""  # whoever made it, if the platform says
    invitation: str = ""  # a link that the owner must open before the bot may write to them


class Reason(Enum):
    EXPIRED = auto()
    DECLINED = auto()
    WRONG_CREDENTIALS = auto()
    FAILED = auto()


class NoBot(Exception):
    """`detail` is a code or the name of an error. It is never the platform's text, which may hold a secret."""

    def __init__(self, reason: Reason, detail: str = "") -> None:
        super().__init__(reason.name, detail)
        self.reason, self.detail = reason, detail
