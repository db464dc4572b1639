"""A run's part in the learnings: like events become one entry, which counts them from then on."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path

import msgspec
from msgspec import Struct

from core.diary.digest import Digest
from core.learning import learnings
from core.learning.events import Sighting, corrections_in, failures_in, wishes_in
from core.learning.learnings import Book, Learning, Revision
from core.memory.long_term import Shelf, said_in
from core.store.draft import Draft
from core.store.items import Item
from core.store.ledger import Record, Standing
from core.store.markdown import as_text
from core.text.overlap import share, subjects
from core.text.strings import fingerprint
from core.wording import Lang, learning

SHELF = "learnings"

_NEW_A_DAY = 10  # of each kind
_LINKS = 3
_RELATED = 0.5


class Count(Struct):
    """The ledger stores these as JSON, so a new field needs a default."""

    id: str
    days: dict[str, int]  # by day and agent, so that reading a day again adds nothing
    failed: str = ""  # a command
    fix: str = ""
    session: str = ""  # the latest


def counts_of(draft: Draft, workspace: Path) -> dict[str, Count]:
    """By key. Only for the entries that we filed."""
    return {key: msgspec.json.decode(one.slot, type=Count) for key, one in draft.records(workspace, SHELF).items()}


def gather(
    draft: Draft,
    shelf: Shelf,
    digests: Sequence[Digest],
    repeats: Mapping[Item, str],
    unwanted: set[str],
    *,
    redo: bool,
) -> None:
    """The digests are one agent's."""
    seen: dict[Book, list[Sighting]] = defaultdict(list)
    wishes = (
        [one.summary for one in learnings.learnings_of(draft, shelf.workspace, [Book.FEAT])]
        if any(one.wishes for one in digests)
        else []
    )
    for digest in digests:
        for one in (
            *corrections_in(shelf, digest, repeats),
            *failures_in(digest, shelf.lang),
            *wishes_in(digest, wishes, shelf.lang),
        ):
            seen[one.form.book] += [one] * (one.key not in unwanted)
    for book, sightings in seen.items():
        _file(draft, shelf, book, digests[0].agent, sightings, redo=redo)


def _file(draft: Draft, shelf: Shelf, book: Book, agent: str, sightings: Sequence[Sighting], *, redo: bool) -> None:
    workspace, records = shelf.workspace, draft.records(shelf.workspace, SHELF)
    counts = {
        key: one
        for key, one in counts_of(draft, workspace).items()
        if not (redo and records[key].standing is Standing.UNDONE)
    }
    if any(one.key not in counts for one in sightings):
        counts |= _adopted(learnings.learnings_of(draft, workspace, [book]), counts, sightings)
    opened = Counter(min(one.days)[:10] for one in counts.values() if one.id.startswith(book.name) and one.days)
    new: dict[str, Sighting] = {}
    changed: dict[str, Sighting] = {}
    for one in sightings:
        day = str(one.form.time.date())
        if one.key not in counts and one.may_open and opened[day] < _NEW_A_DAY:
            counts[one.key], new[one.key] = Count("", {}), one
            opened[day] += 1
        if (count := counts.get(one.key)) and (
            count.days.get(f"{day} {agent}", 0) < one.count or (one.fix and not count.fix)
        ):
            count.days[f"{day} {agent}"], count.session = (
                max(one.count, count.days.get(f"{day} {agent}", 0)),
                one.session,
            )
            count.failed, count.fix = (count.failed, count.fix) if count.fix else (one.failed, one.fix)
            changed[one.key] = one
    if not changed:
        return
    target, held = (
        learnings.target_of(draft, workspace, book),
        {one.id: one for one in learnings.learnings_of(draft, workspace, [book])},
    )
    old = {key: held[counts[key].id] for key in changed if key not in new and counts[key].id in held}
    learnings.revise(
        draft,
        [
            _recounted(entry, counts[key], changed[key], shelf.lang)
            for key, entry in old.items()
            if entry.file == target
        ],
    )
    entries = list(_entries(draft, shelf, book, new, counts, list(held.values())))
    if entries:
        learnings.add_learning(draft, workspace, book, entries)
    for key in (*new, *old):
        record = Record(
            SHELF,
            key,
            Standing.WRITTEN if key in new else Standing.KNOWN,
            agent,
            "",
            msgspec.json.encode(counts[key]).decode(),
        )
        draft.record(target, put=[record]) if key in new else draft.revise(target, record)


def _adopted(held: list[Learning], counts: Mapping[str, Count], sightings: Sequence[Sighting]) -> dict[str, Count]:
    """Entries that the file has and the ledger lacks, as after a workspace was moved, are not filed again."""
    counted = {count.id for count in counts.values()}
    ids = {fingerprint(one.summary): one.id for one in held if one.id not in counted}
    found = ((one.key, ids.get(fingerprint(said_in(one.form.summary)))) for one in sightings if one.key not in counts)
    return {key: Count(name, {}) for key, name in found if name}


def _entries(
    draft: Draft,
    shelf: Shelf,
    book: Book,
    new: Mapping[str, Sighting],
    counts: Mapping[str, Count],
    held: list[Learning],
) -> Iterator[list[str]]:
    """Each is linked to the latest entries about the same thing. Gives each count its id."""
    others = (
        [(one.id, set(filter(None, one.field("tags").split(", "))) or set(subjects(one.summary))) for one in held]
        if new
        else []
    )
    last: dict[date, str] = {}
    given = [count.id for count in counts.values()]  # one that was deleted is not given again
    for key, one in new.items():
        form, count, day = one.form, counts[key], one.form.time.date()
        name = last.get(day) or learnings.next_id(draft, shelf.workspace, book, day)
        while name in given:
            name = f"{name[: name.rindex('-')]}-{int(name.rpartition('-')[2]) + 1:03d}"
        count.id = last[day] = name
        given.append(name)
        about = one.tags or set(subjects(form.summary))
        links = [other for other, theirs in others if share(about, theirs) >= _RELATED][-_LINKS:]
        others.append((name, about))
        if count.fix:
            form.action, form.is_resolved = _advice(count, shelf.lang), True
        form.priority = "high" if sum(count.days.values()) > 1 else form.priority
        form.metadata |= {"Tags": ", ".join(sorted(one.tags)), "See Also": ", ".join(links)}
        form.metadata |= {"Recurrence-Count": sum(count.days.values()), "Last-Seen": max(count.days)[:10]}
        yield form.lines(name)


def _recounted(entry: Learning, count: Count, latest: Sighting, lang: Lang) -> Revision:
    revision, is_later = Revision(entry), max(count.days)[:10] > entry.field("last-seen")
    noted = entry.field("recurrence-count")
    if not (noted.isdecimal() and int(noted) > sum(count.days.values())):
        revision.set("Recurrence-Count", sum(count.days.values()), add=False)
    if is_later:
        revision.set("Last-Seen", max(count.days)[:10], add=False)
    if entry.field("priority") == "medium" and sum(count.days.values()) > 1:
        revision.set("Priority", "high")
    unknown = [at for at in entry.part("suggested fix") if entry.lines[at] in learning.NO_FIX_YET.wordings()]
    if count.fix and unknown:
        revision.put(unknown[0], _advice(count, lang))
    if (latest.fix or (count.fix and unknown)) and entry.is_pending:
        revision.resolve(latest.form.time, "")
    elif not latest.fix and is_later and entry.status == "resolved":
        revision.set("Status", "pending")
    return revision


def _advice(count: Count, lang: Lang) -> str:
    return as_text(learning.WORKED.say(lang, fix=count.fix, failed=count.failed))
