"""Drawing a page: a long one with Components V2, and a short one as an ordinary message."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from discord import ButtonStyle, MediaGalleryItem, ui

from adapters.chat.discord.markdown import as_typed, with_own_numbers
from adapters.chat.platform import PICTURE_NAME, Fault, Outgoing, SendFailed
from adapters.chat.reply import Button, Item, Reply, Section
from adapters.chat.splitter import MAX_LENGTH, length
from core.text.strings import shorten

_MOST_CHARACTERS = 4000  # in all of a message's texts; the SDK checks only the 40 components
_LONGEST_LABEL, _LONGEST_COMMAND, _ROW = 80, 100, 5
_SHORT_LINES = 4
_LONGEST_TITLE, _LONGEST_HEADING = 80, 30  # a longer one would fill a phone's screen in large letters
_ACCENT = 0xE8833A


@dataclass(frozen=True)
class _Line:
    """Markdown. An empty one is the gap between two sections."""

    text: str = ""
    number: int = 0  # of the item that it is


def is_short(message: Outgoing) -> bool:
    if not message.page:
        return True
    return not message.png and len(list(filter(None, message.page.text.split("\n")))) <= _SHORT_LINES


def plain_text(message: Outgoing) -> str:
    """A backslash is written twice, or as its twin where the message has no room for that."""
    text = as_typed(message.text)
    return with_own_numbers(text if length(text) <= MAX_LENGTH else as_typed(message.text.replace("\\", "＼")))


def classic_view(message: Outgoing) -> ui.View:
    view = ui.View(timeout=None)
    for row, buttons in enumerate(_rows(_distinct(message.buttons))):
        for button in buttons:
            button.row = row
            view.add_item(button)
    view.stop()  # or the SDK would keep it for ever, waiting for clicks
    return view


def layout_view(message: Outgoing) -> ui.LayoutView:
    """Draw as much as 40 components allow: the separators go first, and then the buttons move to the foot."""
    for has_separators, by_item in (True, True), (False, True), (False, False):
        view = ui.LayoutView(timeout=None)
        parts = list(_components(message, has_separators=has_separators, by_item=by_item))
        try:
            for part in parts if is_short(message) else [ui.Container[Any](*parts, accent_colour=_ACCENT)]:
                view.add_item(part)
        except ValueError:
            continue
        texts = [part.content for part in view.walk_children() if isinstance(part, ui.TextDisplay)]
        if length("".join(texts)) <= _MOST_CHARACTERS:
            view.stop()
            return view
    raise SendFailed(Fault.LAYOUT, "size")


def _components(message: Outgoing, *, has_separators: bool, by_item: bool) -> Iterator[ui.Item[Any]]:
    page = message.page or Reply(message.text)
    is_plain, left, waiting = is_short(message), _distinct(page.buttons), list[str]()
    lines = [_Line(as_typed(page.text))] if is_plain else list(_page_lines(page))
    for place, line in enumerate(lines):
        own = [button for button in left if by_item and line.number and button.number == line.number]
        left = [button for button in left if button not in own]
        if len(own) == 1:
            yield from _take_text(waiting)
            yield ui.Section(line.text, accessory=_button(own[0], ButtonStyle.secondary))
        elif own:
            waiting.append(line.text)
            yield from _take_text(waiting)
            yield from (ui.ActionRow(*row) for row in _rows(own))
        elif has_separators and not line.text and lines[place + 1].text.startswith(("#", "**")):
            yield from _take_text(waiting)
            yield ui.Separator()
        else:
            waiting.append(line.text)
    yield from _take_text(waiting)
    if message.png:
        yield ui.MediaGallery(MediaGalleryItem(f"attachment://{PICTURE_NAME}"))
    yield from (ui.ActionRow(*row) for row in _rows(left))
    if message.page and message.footer.strip():
        yield ui.TextDisplay(_small(message.footer.strip()))


def _take_text(waiting: list[str]) -> Iterator[ui.TextDisplay[Any]]:
    """Empty the waiting lines into one component."""
    text = "\n".join(waiting).strip("\n")
    waiting.clear()
    if text.strip():
        yield ui.TextDisplay(with_own_numbers(text))


def _page_lines(page: Reply) -> Iterator[_Line]:
    first, _, rest = page.title.partition("\n")
    is_title = 0 < len(first) <= _LONGEST_TITLE and not first.endswith(tuple(".。!！?？"))
    marks = "###" if first.endswith((":", "：")) else "##"  # it only leads into a list
    title = f"{marks} {as_typed(first)}\n{as_typed(rest)}".rstrip() if is_title else as_typed(page.title)
    blocks = [[_Line(title)] if title else [], *(list(_section_lines(section)) for section in page.sections)]
    for place, block in enumerate(filter(None, blocks)):
        yield from [_Line(), *block] if place else block


def _section_lines(section: Section, parent: Section | None = None) -> Iterator[_Line]:
    if section.title:
        yield _Line(_heading(section, is_inner=parent is not None))
    # The lines that close a numbered list say how to answer it.
    is_hint = parent and parent.numbered and parent.items and not (section.title or section.items)
    if text := "\n".join(section.lines):
        yield _Line(_small(text) if is_hint else as_typed(text))
    for number, given in enumerate(section.items, section.first_number):
        item, mark = Item(given) if isinstance(given, str) else given, f"{number}. " if section.numbered else "- "
        lines = [mark + item.text, *(" " * len(mark) + detail for detail in item.details)]
        yield _Line("\n".join(map(as_typed, lines)), number if section.numbered else 0)
    for inner in section.sections:
        yield from _section_lines(inner, section)


def _heading(section: Section, *, is_inner: bool) -> str:
    """A title with nothing under it is a sentence."""
    title = as_typed(section.title)
    if "\n" in title or not title.strip() or not (section.lines or section.items or section.sections):
        return title
    return f"**{title.strip()}**" if is_inner or len(title) > _LONGEST_HEADING else f"### {title}"


def _small(text: str) -> str:
    return "\n".join(f"-# {as_typed(line)}" for line in text.split("\n"))


def _distinct(buttons: Sequence[Button]) -> list[Button]:
    """Discord refuses a message in which two buttons have one command."""
    return list({button.command: button for button in buttons}.values())


def _rows(buttons: Iterable[Button]) -> Iterator[list[ui.Button[Any]]]:
    """Where a row offers a choice, its first button stands out."""
    for _, group in groupby(buttons, lambda button: button.row):
        row = [_button(button, ButtonStyle.secondary) for button in group]
        if len(row) > 1:
            row[0].style = ButtonStyle.primary
        yield from (row[start : start + _ROW] for start in range(0, len(row), _ROW))


def _button(button: Button, style: ButtonStyle) -> ui.Button[Any]:
    if len(button.command) > _LONGEST_COMMAND:
        raise SendFailed(Fault.LAYOUT, "button")
    return ui.Button(label=shorten(button.label, _LONGEST_LABEL), custom_id=button.command, style=style)
