"""Turning a reply into the outbox's parts, and a part back into a page."""

from collections.abc import Iterable
from dataclasses import asdict, replace

import msgspec
from msgspec import structs

from adapters.chat.escape import inert
from adapters.chat.pages import pages, reworded
from adapters.chat.platform import Outgoing
from adapters.chat.registry import registration
from adapters.chat.reply import Button, Reply, Section
from adapters.chat.splitter import length
from bot.chat.channels import Target
from bot.wording import chat
from core.store.choices import Shown
from core.store.outbox import Address, Part, new_key

_FOOTER_ROOM = max(length(f"\n{chat.MORE_WAITING.say(lang, count=999)}") for lang in ("zh", "en"))


def pushes(
    targets: Iterable[Target], reply: Reply, public: str, release_at: float, *, holds_memory: bool = True
) -> list[Part]:
    """Return the parts that take a reply to its targets. One that may not read memory gets `public` in its place."""
    made = []
    for target in targets:
        buttons = () if target.address.group else reply.buttons
        shown = replace(reply, buttons=buttons) if target.full else Reply(public, buttons=buttons)
        for part in compose(target.address, shown, target.limit, release_at):
            part.is_push, part.private = True, target.full and holds_memory
            made.append(part)
    return made


def compose(to: Address, reply: Reply, limit: int, at: float) -> list[Part]:
    """Cut a reply into parts. Its picture follows as a part of its own, unless the last page can take it in."""
    if registration(to.platform).replies_allowed:  # any part may have to end with the footer
        limit -= _FOOTER_ROOM
    if (size := length(reply.text)) > limit:
        limit -= len("\n(/)") + 2 * len(str(size))
    blank = Part(to=to, text="", made_at=at, release_at=at, private=not to.group, batch=new_key(), limit=limit)
    made = [with_page(blank, page, key=new_key()) for page in pages(reworded(reply, inert), limit)]
    for number, part in enumerate(made, 1) if made[1:] else ():
        part.label = f"({number}/{len(made)})"
    if made and not to.group:  # the first part ends the list before it, and the last opens this one
        made[0].shown = Shown(has_numbers=len(made) > 1 and (reply.has_numbers or bool(reply.choices)))
        made[-1].shown = reply.shown
    if reply.picture:
        for part in made[-1:]:
            part.inset = str(reply.picture)
        made.append(structs.replace(blank, picture=str(reply.picture)))
    return made


def with_page(part: Part, page: Reply, **changes: object) -> Part:
    layout = {"title": page.title, "sections": msgspec.to_builtins(list(page.sections))}
    buttons = tuple(map(asdict, page.buttons))
    return structs.replace(part, text=inert(page.text), page=layout, buttons=buttons, **changes)


def page_of(part: Part) -> Reply:
    """A part that an earlier release stored has only its text and its buttons."""
    layout = part.page or {"title": part.text}
    sections = msgspec.convert(layout.get("sections", []), list[Section])
    return Reply(layout["title"], buttons=tuple(Button(**fields) for fields in part.buttons), sections=sections)


def outgoing(part: Part, route: str = "") -> Outgoing:
    footer = "\n".join(filter(None, [part.label, part.footer.strip()]))
    text = f"{part.text}\n{footer}" if footer else part.text
    return Outgoing(part.to, text, part.key, page_of(part), part.handle, part.number, footer, route=route)
