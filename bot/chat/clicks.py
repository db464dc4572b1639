"""What a click does to the message that it was made in."""

import re
import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from msgspec import structs

from adapters.chat.escape import inert
from adapters.chat.pages import in_rows, numbers_in
from adapters.chat.platform import Incoming
from adapters.chat.reply import Button, Item, Reply, Section
from adapters.chat.splitter import MAX_LENGTH, length
from bot.chat.carry_out import line_of, run_line
from bot.chat.parts import page_of, with_page
from bot.context import Context, Place
from bot.dispatch import answered, dispatch
from core.store.outbox import Part
from core.store.pages import keep_page, read_page

# Any other button only asks to be shown something.
_SETTLING = ("confirm ", "reject ", "done ", "edit ", "share ", "remember ", "news more ", "news less ")
_LONGEST_RESULT = 240
_COLON = re.compile(": |：")


def run_words(words: Sequence[str], context: Context) -> Reply:
    """Run a button's command. The owner never saw its id, so a second click is answered without it."""
    if context.place is Place.PRIVATE and words[0] in ("confirm", "reject") and words[1:]:
        return answered(partial(_answer, context, line_of(words)), context)
    return dispatch(words, context)


def _answer(context: Context, line: str) -> Reply:
    from core.undo import as_one_answer

    with as_one_answer(context.settings.home):
        return run_line(context, line)


def with_redrawing(db: sqlite3.Connection, click: Incoming, result: Reply, answer: list[Part]) -> list[Part]:
    """Put a click's result into the stored page, and return the parts of its answer.

    A short result's own part does the redrawing, so that it arrives as a new message if that fails.
    """
    command = " ".join(click.words)
    sent = read_page(db, click.chat, click.clicked)
    if not (sent and answer and command.startswith(_SETTLING)) or result.status:
        return answer
    page = page_of(sent)
    button = next((button for button in page.buttons if button.command == command), None)
    if button is None:
        return answer
    page = replace(page, buttons=in_rows([other for other in page.buttons if not _go_together(other, button)]))
    is_short = not (answer[1:] or result.buttons or result.has_numbers) and length(result.text) <= _LONGEST_RESULT
    with_result = _noted(page, button.number, [line for line in answer[0].text.split("\n") if line])
    if is_short and _fits(with_result):
        page, answer = with_result, [structs.replace(answer[0], clicked=click.clicked)]
    else:
        marked = _noted(page, button.number, [inert(button.label)])
        page = marked if _fits(marked) else page
        first = answer[0]
        redrawing = Part(to=first.to, text="", made_at=first.made_at, private=sent.private, clicked=click.clicked)
        answer = [redrawing, *answer]
    keep_page(db, click.clicked, with_page(sent, page), sent.made_at)
    return answer


def _go_together(one: Button, other: Button) -> bool:
    return one.number == other.number and (bool(one.number) or one.row == other.row)


def _fits(page: Reply) -> bool:
    return length(page.text) <= MAX_LENGTH - len("\n(999/999)")


def _noted(page: Reply, number: int, lines: list[str]) -> Reply:
    """Return a page with a result under its item, or else at the end."""
    if number not in numbers_in(page.sections):
        return page.followed_by(Section(lines=_pointed(lines)))

    def noted(section: Section) -> Section:
        items, place = list(section.items), number - section.first_number
        if section.numbered and 0 <= place < len(items):
            old = items[place]
            item = Item(old) if isinstance(old, str) else old
            items[place] = Item(item.text, [*item.details, *_pointed(_without_echo(lines, item.text) or lines)])
        return replace(section, items=items, sections=list(map(noted, section.sections)))

    return replace(page, sections=list(map(noted, page.sections)))


def _pointed(lines: list[str]) -> list[str]:
    return [f"→ {lines[0]}", *lines[1:]]


def _without_echo(lines: list[str], item: str) -> list[str]:
    """Leave out where a result, after a colon, only repeats the item that it is shown under."""
    kept: list[str] = []
    for line in lines:
        lead, *said = _COLON.split(line, maxsplit=1)
        if not (said and said[0] and said[0] in item):
            kept.append(line)
        elif not lead.startswith("- "):
            kept.append(lead)
    return [*(line.rstrip(":：") for line in kept[:1]), *kept[1:]]
