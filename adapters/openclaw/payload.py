"""A reply in the form that OpenClaw passes on to its channels."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from pathlib import Path
from urllib.parse import quote

from adapters.chat.escape import inert, without_emphasis
from adapters.chat.reply import Button
from adapters.system.files import write_file

PREFIX = "/memory "
_LONGEST_COMMAND = 58  # bytes; Telegram takes 64, and the host puts six in front
_DRAWS_BUTTONS = ("telegram", "discord", "feishu")  # elsewhere the host would print each command, id and all
_BUTTONS_EXPIRE = ("discord",)  # after half an hour, long before a diary is read
_TWINS = str.maketrans(":[_#>", "：［＿＃＞")
# A file to attach, a reply tag, the words for saying nothing, a heading and a quotation.
_DIRECTIVE = re.compile(
    r"(?<=media):|\[(?=\[)|(?<=\bNO)_(?=REPLY)|(?<=HEARTBEAT)_(?=OK)|^[ \t]*(?:(?:-|\d+\.) +)?(?:#+(?= )|>)",
    re.IGNORECASE | re.MULTILINE,
)
_NUMBERED = re.compile(r"^(\d{1,4})\. ", re.MULTILINE)


def as_text(text: str) -> str:
    """Return text in which the host finds nothing to obey, and its Markdown nothing to renumber."""
    text = _DIRECTIVE.sub(lambda match: match[0].translate(_TWINS), without_emphasis(inert(text)))
    is_in_order = all(int(one) + 1 == int(other) for one, other in pairwise(_NUMBERED.findall(text)))
    return text if is_in_order else _NUMBERED.sub("\\1.\xa0", text)


def payload(channel: str, text: str, buttons: Sequence[Button], *, is_push: bool = False) -> dict[str, object]:
    """Return the `text` of a message, and its `presentation` if it has buttons that the channel draws."""
    rows = [list(row) for _, row in groupby(buttons, lambda button: button.row)]
    rows = [row for row in rows if all(map(_can_be_typed, row))]  # never a no without its yes
    text = as_text(text)
    if rows and channel == "qqbot":
        return {"text": "\n".join([text, "", *(" ".join(map(_tappable, row)) for row in rows)])}
    if not rows or channel not in _DRAWS_BUTTONS or (is_push and channel in _BUTTONS_EXPIRE):
        return {"text": text}
    blocks = [{"type": "buttons", "buttons": list(map(_button, row))} for row in rows]
    return {"text": text, "presentation": {"blocks": blocks}}


def pictures_in(state: Path) -> Path:
    """The host sends only files that lie in folders of its own."""
    return state / "media/clawdiary"


def attachable(state: Path, name: str, png: bytes) -> str:
    """Put a picture where the host will take it from, and return its path."""
    path = pictures_in(state) / name
    write_file(path, png)
    return str(path)


def _can_be_typed(button: Button) -> bool:
    return len((PREFIX + button.command).encode()) <= _LONGEST_COMMAND and button.command.isprintable()


def _button(button: Button) -> dict[str, object]:
    return {"label": inert(button.label), "action": {"type": "command", "command": PREFIX + button.command}}


def _tappable(button: Button) -> str:
    return f'<qqbot-cmd-input text="{quote(PREFIX + button.command)}" show="{quote(button.label)}" />'
