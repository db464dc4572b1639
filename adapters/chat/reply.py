"""A command's answer, in no platform's terms, and its form as plain text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec import Struct

from core.store.choices import UNNUMBERED, Choice, Shown

_LISTS = ("today", "day", "week", "list", "todo", "search", "review", "cleanup")  # commands


@dataclass(frozen=True)
class Button:
    label: str
    command: str  # what a click types, such as "confirm k3x9"; it holds no state, so it outlives the process
    row: int = 0  # platforms allow five rows of five
    number: int = 0  # of the item that it answers, if any; it is on the same page as that item


class Item(Struct, frozen=True):
    """A list item with further lines under it."""

    text: str
    details: Sequence[str] = ()


@dataclass(frozen=True)
class Section:
    """Its parts are shown in the order of its fields. One with no parts is left out."""

    title: str = ""
    lines: Sequence[str] = ()
    items: Sequence[Item | str] = ()
    numbered: bool = False
    first_number: int = 1  # so that no two items of a reply share a number
    sections: Sequence["Section"] = ()
    foldable: bool = False  # it is one agent's, has a title and no buttons, and may be folded away under that title


@dataclass(frozen=True)
class Reply:
    title: str = ""  # the opening, which is all of a short reply
    data: Mapping[str, object] = field(default_factory=dict)  # for --json and for agents
    status: int = 0  # 0 done, 1 failed or partly failed, 2 bad usage or settings
    buttons: tuple[Button, ...] = ()  # the first one confirms
    sections: Sequence[Section] = ()
    picture: Path | None = None
    more: str = ""  # the command that gives what this reply leaves out; `more` runs it
    choices: tuple[Choice, ...] = ()  # what its numbers, and a plain yes or no, stand for

    @property
    def has_numbers(self) -> bool:
        return any(map(_has_numbers, self.sections))

    @property
    def text(self) -> str:
        """As plain text, with a blank line before each section."""
        blocks = [self.title, *("\n".join(_lines(section)) for section in self.sections)]
        return "\n\n".join(block for block in blocks if block)

    @property
    def shown(self) -> Shown:
        """What a chat can answer once it has this. A question keeps its words, so that it can be put again."""
        choices = tuple(
            replace(choice, text=choice.text or self.text)
            if choice.number == UNNUMBERED and choice.is_question
            else choice
            for choice in self.choices
        )
        has_items = any(line.startswith("- ") for line in self.text.split("\n"))
        return Shown(choices, self.has_numbers, is_overview=has_items and self.data.get("understood") in _LISTS)

    @property
    def resets_more(self) -> bool:
        """Whether `more` now means the rest of this reply, even if there is none."""
        return bool(self.more or self.data.get("more")) or self.data.get("understood") in _LISTS

    def followed_by(self, *sections: Section) -> "Reply":
        return replace(self, sections=(*self.sections, *sections))

    def as_json(self) -> dict[str, object]:
        fields: dict[str, object] = {"ok": not self.status, "text": self.text}
        if self.buttons:
            fields["buttons"] = [{"label": button.label, "command": button.command} for button in self.buttons]
        if self.picture:
            fields["image"] = str(self.picture)
        return fields | dict(self.data)


def _has_numbers(section: Section) -> bool:
    return (section.numbered and bool(section.items)) or any(map(_has_numbers, section.sections))


def _lines(section: Section) -> Iterator[str]:
    if section.title:
        yield section.title
    yield from section.lines
    for number, item in enumerate(section.items, start=section.first_number):
        mark = f"{number}. " if section.numbered else "- "
        if isinstance(item, str):
            yield mark + item
        else:
            yield mark + item.text
            yield from (" " * len(mark) + detail for detail in item.details)
    for inner in section.sections:
        yield from _lines(inner)
