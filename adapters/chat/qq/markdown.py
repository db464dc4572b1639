"""Drawing a page as QQ's Markdown, with a keyboard and commands that can be tapped."""

import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from adapters.chat.escape import as_typed, without_link_shapes
from adapters.chat.platform import Outgoing
from adapters.chat.reply import Button, Item, Reply, Section
from adapters.chat.splitter import MAX_LENGTH, length

_LABEL_LENGTH = 10
_COMMAND_LENGTH = 100  # as it is sent, with its percent signs
_HEADING_LENGTH = 48  # a longer opening is a sentence, and would fill a phone's screen as a heading
_SENTENCE_ENDS = tuple(".:。：")
_MORE = re.compile("/memory more")
_BREAK = "  \n"
_ANSWERS = ("confirm", "reject")
_GREY, _BLUE = 0, 1


def draw(message: Outgoing, page: Reply, *, has_keyboard: bool, has_commands: bool) -> dict[str, Any]:
    """Return a message's body. Where the marks would make it too long it gets fewer, and never fewer words."""
    blocks = [*_opening(page), *(block for section in page.sections for block in _blocks(section))]
    forms = ["\n\n".join(filter(None, blocks)), as_typed(page.text)]
    endings = [as_typed(message.footer)]
    if has_commands:
        rows = [] if has_keyboard else ["　".join(map(_tappable, row)) for row in message.button_rows]
        endings.insert(0, _BREAK.join(filter(None, [*rows, _MORE.sub(_sent_by_tap, endings[0])])))
    texts = [f"{form}\n\n{ending}".rstrip() for ending in endings for form in forms] + [as_typed(message.text)]
    text = next((text for text in texts if length(text) <= MAX_LENGTH), texts[-1])
    body: dict[str, Any] = {"msg_type": 2, "markdown": {"content": without_link_shapes(text)}}
    if has_keyboard and page.buttons:
        body["keyboard"] = {"content": {"rows": [_row(row, place) for place, row in enumerate(message.button_rows)]}}
    return body


def _opening(page: Reply) -> list[str]:
    first, _, rest = page.title.partition("\n")
    if page.sections and first.strip() and len(first) <= _HEADING_LENGTH and not first.endswith(_SENTENCE_ENDS):
        return [f"## {as_typed(first)}", _paragraph(rest)]
    return [_paragraph(page.title)]


def _blocks(section: Section) -> Iterator[str]:
    title = _BREAK.join(f"**{as_typed(line.strip())}**" for line in section.title.splitlines() if line.strip())
    if not (section.lines or section.items or section.sections):  # a remark, which heads nothing
        title = _paragraph(section.title)
    if section.foldable:  # nothing folds here, so a rule sets each agent apart
        yield "***"
    lines = [title, *map(_paragraph, section.lines)]
    items = [Item(item) if isinstance(item, str) else item for item in section.items]
    if section.numbered:  # not as a list, which the client may count from 1: the owner answers by these numbers
        for number, item in enumerate(items, section.first_number):
            lines += [f"**{number}.** {_paragraph(item.text)}", *(f"　{_paragraph(line)}" for line in item.details)]
    yield _BREAK.join(filter(None, lines))
    if not section.numbered:
        yield "\n".join(map(_bullet, items))
    for inner in section.sections:
        yield from _blocks(inner)


def _bullet(item: Item) -> str:
    return "\n".join([f"- {_paragraph(item.text)}", *(f"    - {_paragraph(line)}" for line in item.details)])


def _paragraph(text: str) -> str:
    return re.sub(r"(?<=.)\n(?=.)", _BREAK, as_typed(text.strip("\n")))


def _sent_by_tap(command: re.Match[str]) -> str:
    return f'<qqbot-cmd-enter text="{quote(command[0], safe="")}" />'


def _tappable(button: Button) -> str:
    """Return a button's label as text that puts its command in the input box."""
    command, label = quote(f"/memory {button.command}", safe=""), quote(_label(button.label), safe="")
    if max(len(command), len(label)) > _COMMAND_LENGTH:
        return ""
    return f'<qqbot-cmd-input text="{command}" show="{label}" />'


def _row(buttons: Sequence[Button], row: int) -> dict[str, Any]:
    return {"buttons": [_button(button, f"{row}-{place}") for place, button in enumerate(buttons)]}


def _button(button: Button, name: str) -> dict[str, Any]:
    """A message cannot be edited. But an answer that is tapped gets a tick, and the item's other answers turn grey."""
    command, label = button.command, _label(button.label)
    verb, _, subject = command.partition(" ")
    look = {"label": label, "visited_label": label, "style": _GREY if verb == "reject" else _BLUE}
    action = {"type": 1, "permission": {"type": 2}, "data": command, "unsupport_tips": f"/memory {command}"}
    drawn: dict[str, Any] = {"id": name, "render_data": look, "action": action}
    if verb in _ANSWERS:
        look["visited_label"] = _label(f"✓{button.label}")
        drawn["group_id"] = str(button.number or subject)
    return drawn


def _label(text: str) -> str:
    return text if len(text) <= _LABEL_LENGTH else text[: _LABEL_LENGTH - 1].rstrip() + "…"
