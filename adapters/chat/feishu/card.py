"""A page as a card of schema 2.0. Headings and bare addresses are escaped Markdown; all else is plain text."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from adapters.chat.platform import Fault, SendFailed
from adapters.chat.reply import Button, Item, Reply, Section

Element = dict[str, Any]

_MOST_ELEMENTS = 200  # everything with a tag counts
_MOST_BYTES = 29_500  # of the 30 KB that the whole request may have
_LONGEST_HEADER = 110  # bytes, which is about three lines of a phone in either language; Feishu cuts it after four
_LONGEST_PREVIEW = 80
_SHORT_LINES = 4
_MARKUP = re.compile(r"[&*~<>\[\]()#:_`\\$!]")
_ADDRESS_LINE = re.compile(r"^(https?://[\w./?=&%#:+~@,;!-]+)$", re.MULTILINE | re.ASCII)


def needs_card(page: Reply) -> bool:
    """Whether a page gains by being drawn. A short answer reads better as an ordinary message."""
    lines = [line for line in page.text.splitlines() if line]
    return bool(page.buttons) or (bool(page.sections) and len(lines) > _SHORT_LINES)


def card(page: Reply, footer: str = "", image_key: str = "") -> str:
    """Return a card's JSON, with its items set apart if there is room. Raises `SendFailed` if it cannot fit."""
    for is_spaced in True, False:
        drawn = _Drawing(page, list(page.buttons), is_spaced).card(footer, image_key)
        content = json.dumps(drawn, ensure_ascii=False, separators=(",", ":"))
        size = len(json.dumps(content, ensure_ascii=False).encode())  # it travels as a string inside JSON
        if content.count('"tag":') <= _MOST_ELEMENTS and size <= _MOST_BYTES:
            return content
    raise SendFailed(Fault.LAYOUT, "card too large")


@dataclass
class _Drawing:
    page: Reply
    buttons: list[Button]  # those that have no place yet
    is_spaced: bool  # each item is a paragraph of its own

    def card(self, footer: str, image_key: str) -> Element:
        headline, _, rest = self.page.title.partition("\n")
        has_header = bool(headline and self.page.sections) and len(headline.encode()) <= _LONGEST_HEADER
        elements = list(self._paragraphs([rest if has_header else self.page.title]))
        for section in self.page.sections:
            elements += self._section(section)
        if image_key:
            elements.append({"tag": "img", "img_key": image_key, "alt": _plain(""), "scale_type": "fit_horizontal"})
        elements += [self._row(list(row)) for _, row in groupby(self.buttons, lambda button: button.row)]
        if footer.strip():
            elements.append({"tag": "div", "text": _plain(footer.strip(), text_size="notation", text_color="grey")})
        preview = self.page.text.partition("\n")[0][:_LONGEST_PREVIEW]  # for the notification and the list of chats
        config = {"update_multi": True, "summary": {"content": preview}}
        header = {"header": {"title": _plain(headline), "template": "blue"}} if has_header else {}
        return {"schema": "2.0", "config": config, **header, "body": {"elements": elements}}

    def _section(self, section: Section) -> list[Element]:
        contents = list(self._contents(section))
        if not (section.title and contents) or "\n" in section.title:
            return [*self._paragraphs([section.title]), *contents]
        if section.foldable:
            is_alone = sum(map(_panels, self.page.sections)) == 1
            return [_panel(section.title, contents, is_open=is_alone)]
        return [_heading(section.title) | {"margin": "8px 0px 0px 0px"}, *contents]

    def _contents(self, section: Section) -> Iterator[Element]:
        texts = ["\n".join(section.lines)]
        for number, item in enumerate(section.items, start=section.first_number):
            lines = [item.text, *item.details] if isinstance(item, Item) else [item]
            texts.append((f"{number}. " if section.numbered else "• ") + "\n".join(lines))
            if section.numbered and (own := [button for button in self.buttons if button.number == number]):
                self.buttons = [button for button in self.buttons if button not in own]
                yield from self._paragraphs(texts)
                yield self._row(own)
                texts = []
        yield from self._paragraphs(texts)
        for inner in section.sections:
            yield from self._section(inner)

    def _paragraphs(self, texts: Sequence[str]) -> Iterator[Element]:
        """A line that is only an address becomes a link that shows that address, or it could not be tapped."""
        for text in texts if self.is_spaced else ["\n".join(texts)]:
            for piece in _ADDRESS_LINE.split(text):
                if _ADDRESS_LINE.fullmatch(piece):
                    yield {"tag": "markdown", "content": f"[{_escaped(piece)}]({piece})", "text_size": "notation"}
                elif piece.strip():
                    yield {"tag": "div", "text": _plain(piece.strip("\n"))}

    def _row(self, buttons: Sequence[Button]) -> Element:
        """Buttons side by side, which wrap on a phone. Of a choice, the one that says yes stands out."""
        first = buttons[0]
        is_choice = len(buttons) > 1 and bool(first.number or first == self.page.buttons[0])
        columns = [
            {"tag": "column", "width": "auto", "elements": [_button(button, is_chief=is_choice and button == first)]}
            for button in buttons
        ]
        return {"tag": "column_set", "flex_mode": "flow", "columns": columns}


def _panels(section: Section) -> int:
    return 1 if section.foldable else sum(map(_panels, section.sections))


def _panel(title: str, elements: list[Element], *, is_open: bool) -> Element:
    arrow = {"tag": "standard_icon", "token": "down-small-ccm_outlined", "size": "16px 16px"}
    return {
        "tag": "collapsible_panel",
        "expanded": is_open,
        "header": {"title": _heading(title), "icon": arrow, "icon_position": "right", "icon_expanded_angle": -180},
        "border": {"color": "grey", "corner_radius": "6px"},
        "padding": "8px",
        "elements": elements,
    }


def _button(button: Button, *, is_chief: bool) -> Element:
    return {
        "tag": "button",
        "text": _plain(button.label),
        "type": "primary" if is_chief else "default",
        "behaviors": [{"type": "callback", "value": {"command": button.command}}],
    }


def _heading(text: str) -> Element:
    return {"tag": "markdown", "content": f"**{_escaped(text.strip())}**"}


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda mark: f"&#{ord(mark[0])};", text)


def _plain(text: str, **style: str) -> Element:
    return {"tag": "plain_text", "content": text, **style}
