"""What becomes of a part that a platform has not taken. Only a fault in its words may change them."""

import sqlite3

from msgspec import structs

from adapters.chat.escape import without_links_and_numbers
from adapters.chat.pages import pages, reworded
from adapters.chat.platform import Fault, SendFailed
from adapters.chat.reply import Reply, Section
from adapters.chat.splitter import MIN_LENGTH, length
from bot.chat.log import explanation
from bot.chat.outbox import allot
from bot.chat.parts import page_of, with_page
from bot.wording import chat
from core.store import outbox
from core.store.choices import Shown
from core.store.outbox import Part, State, Trouble
from core.wording import Lang

OWN_PACE = "pace"  # in place of a platform's code
STUCK_AFTER = 3  # attempts
_LONGEST_WAITS = {Fault.TRANSIENT: 60, Fault.UNKNOWN: 600}
_IS_NOTICE = 2  # rejections


def likeliest(part: Part, fault: Fault) -> Fault:
    """Return the fault to act on, once a part's plain text has failed too."""
    if fault is Fault.EXPIRED and not part.handle:
        return Fault.REFUSED
    cannot_be_so = {
        Fault.LAYOUT: True,
        Fault.TOO_LONG: length(part.text) <= MIN_LENGTH,
        Fault.CONTENT: part.rejections >= _IS_NOTICE,
    }
    return Fault.UNKNOWN if cannot_be_so.get(fault) else fault


def recover(db: sqlite3.Connection, sent: Part, failure: SendFailed, now: float, lang: Lang) -> None:
    """Change a part that failed, and those that share its fate, so that the next attempt can do better."""
    waiting = outbox.parts(db, sent.to)
    part = next((other for other in waiting if other.key == sent.key), None)
    if part is None or (part.handle, part.state) != (sent.handle, State.QUEUED):  # the owner has written meanwhile
        return
    queued = [other for other in waiting if other.state is State.QUEUED and other.release_at <= now]
    same_reply = [other for other in queued if other.handle == part.handle]
    fault, changed = failure.fault, [part]
    if fault is not Fault.EXPIRED and failure.code != OWN_PACE:
        part.trouble = Trouble(explanation(failure), part.trouble.since if part.trouble else now, now)
    if fault in _LONGEST_WAITS:
        part.attempts += 1
        part.retry_at = now + max(failure.retry_after, min(_LONGEST_WAITS[fault], 2 ** min(part.attempts - 1, 10)))
        part.is_stuck = part.attempts >= STUCK_AFTER and not failure.retry_after
        if fault is Fault.UNKNOWN and part.is_stuck:  # the fault may lie with the handle
            changed = _as_pushes(same_reply) if part.handle else changed
    elif fault is Fault.EXPIRED:
        changed = _as_pushes(same_reply)
    elif fault is Fault.REFUSED:
        # Later pushes keep their place behind a refused one. An answer gets its own chance.
        behind = (other for other in same_reply if other.is_push or not part.is_push)
        changed = [structs.replace(other, state=State.PARKED) for other in behind]
    else:
        changed = _in_place_of(part, _other_pages(db, part, failure, lang), waiting)
        if part.handle and changed[1:]:
            later = [other for other in same_reply if other.position > part.position]
            allot(db, [*changed, *later], part.handle, lang, part.number)
    outbox.save(db, changed)


def _as_pushes(replies: list[Part]) -> list[Part]:
    return [structs.replace(part, handle="", number=0) for part in replies]


def _other_pages(db: sqlite3.Connection, part: Part, failure: SendFailed, lang: Lang) -> list[Reply]:
    """Return a long part in halves. Words that were refused are put by whole, and the owner is told where."""
    page = page_of(part)
    if failure.fault is Fault.TOO_LONG:
        return pages(page, length(part.text) * 3 // 5)
    if not part.rejections:
        outbox.save(db, [structs.replace(part, key=outbox.new_key(), state=State.WITHHELD, shown=Shown())])
    plainer = reworded(page, without_links_and_numbers)
    if not part.rejections and plainer.text != page.text:
        part.rejections = 1
        return pages(plainer.followed_by(Section(lines=[chat.PART_PLAINER.say(lang)])), part.limit)
    part.rejections = _IS_NOTICE
    part.shown = Shown(has_numbers=part.shown.has_numbers)  # nobody should confirm what they could not read
    return pages(Reply(chat.PART_REJECTED.say(lang, code=failure.code)), part.limit)


def _in_place_of(part: Part, new: list[Reply], waiting: list[Part]) -> list[Part]:
    """Return parts for these pages, which fit in before the next that is waiting."""
    gaps = [other.position - part.position for other in waiting if other.position > part.position]
    step = min([1, *gaps]) / len(new)
    made = [
        with_page(part, page, key=outbox.new_key(), position=part.position + place * step, trouble=None)
        for place, page in enumerate(new)
    ]
    for earlier in made[:-1]:
        earlier.shown, earlier.label, earlier.footer, earlier.inset = Shown((), part.shown.has_numbers), "", "", ""
    made[0].key = part.key
    return made
