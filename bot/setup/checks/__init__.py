"""What `doctor` looks at."""

from enum import StrEnum

from core.wording import Message


class Level(StrEnum):
    OK = "ok"
    WARNING = "warning"
    ERROR = "error"


Check = tuple[Level, Message]
