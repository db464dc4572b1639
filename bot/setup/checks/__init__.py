"""What `doctor` looks at. A check is a level and a message."""

from core.wording import Message

OK, WARNING, ERROR = "ok", "warning", "error"

Check = tuple[str, Message]
