"""A run's part in the learnings: like corrections, failures or wishes become one learning, which counts them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from core.diary.digest import Digest
from core.diary.failures import Failure
from core.judge.conduct import Sort, checks_of
from core.judge.history import are_alike
from core.learning import learnings
from core.learning.corrections import is_about_behaviour, is_correction
from core.learning.forms import Form
from core.learning.learnings import Book, Learning, Revision, learnings_of
from core.learning.rules import RETRY_SECONDS
from core.memory.logs import first_fit
from core.memory.long_term import LongTermMemory, line_of
from core.memory.subjects import subject_of
from core.store.attribution import said_in
from core.store.draft import Draft
from core.store.items import Item
from core.store.ledger import Record, Standing
from core.store.markdown import as_text
from core.text.overlap import share, subjects
from core.text.strings import md5
from core.text.words import fingerprint
from core.wording import Lang, files, learning

SHELF = "learnings"

_NEW_A_DAY = 10  # in each book
_OFTEN = 3
_LINKS = 3
_RELATED = 0.5
_SOURCES = {Book.LRN: "user_feedback", Book.ERR: "error", Book.FEAT: "conversation"}


class Count(Struct):
    """The ledger stores these as JSON, so a new field needs a default."""

    id: str
    days: dict[str, int]  # by day and agent, so that reading a day again adds nothing
    failed: str = ""  # a command
    fix: str = ""
    session: str = ""  # the latest

    @property
    def total(self) -> int:
        return sum(self.days.values())

    @property
    def is_whole(self) -> bool:
        """Whether it has a fix, with neither command cut off. Earlier releases stored such ones too."""
        return bool(self.fix) and "…" not in self.failed + self.fix

    @property
    def last_day(self) -> str:
        return max(self.days)[:10]


class _Sighting(Struct):
    """All the like events of one day."""

    key: str
    form: Form
    session: str
    count: int = 1
    may_open: bool = True  # or else it only counts towards a learning that exists
    failed: str = ""
    fix: str = ""
    tags: set[str] = set()


def counts_of(draft: Draft, workspace: Path) -> dict[str, Count]:
    """Return the counts of the learnings that we filed, by key."""
    records = draft.records(workspace, SHELF)
    return {key: msgspec.json.decode(record.slot, type=Count) for key, record in records.items()}


def file_learnings(
    draft: Draft,
    memory: LongTermMemory,
    digests: Sequence[Digest],
    reworded: Mapping[Item, str],
    unwanted: set[str],
    redo: bool,
) -> None:
    """Add or count what one agent's days hold. A `reworded` item counts towards the text that it says again."""
    by_book: dict[Book, list[_Sighting]] = defaultdict(list)
    wishes = []
    if any(digest.wishes for digest in digests):
        wishes = [wish.summary for wish in learnings_of(draft, memory.workspace, [Book.FEAT])]
    for digest in digests:
        corrections = _corrections(memory, digest, reworded)
        for sighting in *corrections, *_failures(digest, memory.lang), *_wishes(digest, wishes, memory.lang):
            if sighting.key not in unwanted:
                by_book[sighting.form.book].append(sighting)
    for book, sightings in by_book.items():
        _file(draft, memory, book, digests[0].agent, sightings, redo)


def _corrections(memory: LongTermMemory, digest: Digest, reworded: Mapping[Item, str]) -> Iterable[_Sighting]:
    sightings: dict[str, _Sighting] = {}
    for item in digest.items:
        key = fingerprint(reworded.get(item, item.text))
        if key in sightings:
            if item.time.timestamp() > sightings[key].form.time.timestamp() + RETRY_SECONDS:
                sightings[key].count += 1
        elif item in reworded or is_correction(item):
            area = "behavior" if is_about_behaviour(item) else "knowledge"
            action = (learning.FOLLOW_THE_RULE if area == "behavior" else learning.GO_BY_THIS).say(memory.lang)
            if any(check.sort is Sort.COMMAND for check in checks_of(item.text).parts):
                area = "tool"
            where = _where(digest, item.session, memory.lang)
            form = Form(Book.LRN, "correction", item.time, line_of(memory, item), where, action, area)
            sightings[key] = _Sighting(key, form, item.session, may_open=item not in reworded)
    return sightings.values()


def _failures(digest: Digest, lang: Lang) -> Iterable[_Sighting]:
    """Return those with a fix first, and then the commonest."""
    groups: dict[str, list[Failure]] = defaultdict(list)
    for failure in digest.failures:
        if failure.is_telling:
            groups[md5(failure.signature)].append(failure)
    sightings = []
    for key, failures in groups.items():
        first, count = failures[0], sum(failure.count for failure in failures)
        is_at_work = first.is_whole and not first.only_looked
        is_open = is_at_work and first.is_named and not all(failure.fix for failure in failures)
        may_open = first.is_lesson or is_open or count >= _OFTEN
        subject, time = first.subject or "model", min(failure.time for failure in failures)
        summary = as_text(Failure(time, "", "", first.what, first.error).describe().say(lang))
        where = _where(digest, first.session, lang)
        form = Form(Book.ERR, subject, time, summary, where, learning.NO_FIX_YET.say(lang), "tool", error=first.error)
        tags = {as_text(subject.split()[0])}
        if first.what and first.is_named:
            tags.add(as_text(first.error.lower()))
        fix = first.fix if first.is_lesson else ""
        sightings.append(_Sighting(key, form, first.session, count, may_open, first.what, fix, tags))
    return sorted(sightings, key=lambda sighting: (not sighting.fix, -sighting.count, sighting.form.time))


def _wishes(digest: Digest, earlier: list[str], lang: Lang) -> Iterable[_Sighting]:
    """The new ones are added to `earlier`."""
    sightings: dict[str, _Sighting] = {}
    for wish in digest.wishes:
        text = next((text for text in earlier if are_alike(text, wish.text)), wish.text)
        if text not in earlier:
            earlier.append(text)
        summary = files.QUOTE.say(lang, day=wish.time.date(), text=as_text(text))
        where = _where(digest, wish.session, lang)
        form = Form(Book.FEAT, subject_of(text), wish.time, summary, where, learning.NO_PLAN_YET.say(lang), "workflow")
        sightings.setdefault(fingerprint(text), _Sighting(fingerprint(text), form, wish.session))
    return sightings.values()


def _where(digest: Digest, session: str, lang: Lang) -> str:
    return as_text(learning.WHERE.say(lang, agent=digest.agent, session=session[:8]))


def _file(
    draft: Draft, memory: LongTermMemory, book: Book, agent: str, sightings: Sequence[_Sighting], redo: bool
) -> None:
    workspace, records = memory.workspace, draft.records(memory.workspace, SHELF)
    counts, held = counts_of(draft, workspace), learnings_of(draft, workspace, [book])
    if redo:
        counts = {key: count for key, count in counts.items() if records[key].standing is not Standing.UNDONE}
    if book is Book.ERR:
        _take_earlier_keys(held, counts, agent, sightings)
    _count_held(held, counts, sightings)
    new, changed = _count(counts, book, agent, sightings)
    file, by_id = first_fit(draft, learnings.book_file(workspace, book)), {entry.id: entry for entry in held}
    old = {key: by_id[counts[key].id] for key in changed if counts[key].id in by_id}
    editable = (key for key in old if old[key].file == file)
    learnings.revise(draft, [_recounted(old[key], counts[key], changed[key], memory.lang) for key in editable])
    if new:
        learnings.append(draft, workspace, book, _new_entries(draft, memory, new, counts, held))
    for key in (*(sighting.key for sighting in new), *old):
        slot = msgspec.json.encode(counts[key]).decode()
        if key in old:
            draft.revise(file, Record(SHELF, key, Standing.KNOWN, agent, "", slot))
        else:
            draft.record(file, put=[Record(SHELF, key, Standing.WRITTEN, agent, "", slot)])


def _take_earlier_keys(
    held: list[Learning], counts: Mapping[str, Count], agent: str, sightings: Sequence[_Sighting]
) -> None:
    """Give a failure the key under which it was filed when its error was worded otherwise, as by an earlier release."""
    logged, seen = {entry.id: entry.field("logged") for entry in held}, {sighting.key for sighting in sightings}
    unseen = {key: count for key, count in counts.items() if key not in seen and count.id.startswith(Book.ERR.name)}
    earlier: dict[str, str] = {}
    for sighting in (sighting for sighting in sightings if sighting.key not in counts):
        time = sighting.form.time
        for key, count in unseen.items():
            is_same_call = (count.session, count.failed) == (sighting.session, sighting.failed)
            is_same_moment = logged.get(count.id) == time.isoformat(timespec="seconds")
            if f"{time.date()} {agent}" in count.days and (is_same_call or is_same_moment):
                earlier.setdefault(sighting.key, key)
    for sighting in sightings:
        sighting.key = earlier.get(sighting.key, sighting.key)


def _count_held(held: list[Learning], counts: dict[str, Count], sightings: Sequence[_Sighting]) -> None:
    """Start counts for learnings that the file has and the ledger lacks, as after a workspace was moved."""
    counted = {count.id for count in counts.values()}
    ids = {fingerprint(entry.summary): entry.id for entry in held if entry.id not in counted}
    for sighting in sightings:
        if name := ids.get(fingerprint(said_in(sighting.form.summary))):
            counts.setdefault(sighting.key, Count(name, {}))


def _count(
    counts: dict[str, Count], book: Book, agent: str, sightings: Sequence[_Sighting]
) -> tuple[list[_Sighting], dict[str, _Sighting]]:
    """Add the sightings to `counts`. Return those that open a learning, and the latest for each count that changed."""
    opened = Counter(min(count.days)[:10] for count in counts.values() if count.id.startswith(book.name) and count.days)
    new, changed = [], {}
    for sighting in sightings:
        day = str(sighting.form.time.date())
        if sighting.key not in counts and sighting.may_open and opened[day] < _NEW_A_DAY:
            counts[sighting.key] = Count("", {})
            new.append(sighting)
            opened[day] += 1
        if not (count := counts.get(sighting.key)):
            continue
        before = count.days.get(f"{day} {agent}", 0)
        if before < sighting.count or (sighting.fix and not count.fix):
            count.days[f"{day} {agent}"], count.session = max(sighting.count, before), sighting.session
            if not count.fix:
                count.failed, count.fix = sighting.failed, sighting.fix
            changed[sighting.key] = sighting
    return new, changed


def _new_entries(
    draft: Draft, memory: LongTermMemory, new: list[_Sighting], counts: Mapping[str, Count], held: list[Learning]
) -> list[list[str]]:
    """Give each new count its id. Return the lines of its learning, with links to the latest on the same subject."""
    about = {entry.id: set(filter(None, entry.field("tags").split(", "))) or subjects(entry.summary) for entry in held}
    entries = []
    for sighting in new:
        form, count = sighting.form, counts[sighting.key]
        given = (other.id for other in counts.values())  # the id of one that was deleted is not given again
        count.id = learnings.next_id(draft, memory.workspace, form.book, form.time.date(), given)
        topics = sighting.tags or subjects(form.summary)
        links = [name for name, theirs in about.items() if share(topics, theirs) >= _RELATED][-_LINKS:]
        about[count.id] = topics
        if count.fix:
            form.action, form.is_resolved = _advice(count, memory.lang), True
        if count.total > 1:
            form.priority = "high"
        metadata = {
            "Source": _SOURCES[form.book],
            "Tags": ", ".join(sorted(sighting.tags)),
            "See Also": ", ".join(links),
            "Recurrence-Count": count.total,
            "Last-Seen": count.last_day,
        }
        entries.append(form.lines(count.id, metadata))
    return entries


def _recounted(entry: Learning, count: Count, latest: _Sighting, lang: Lang) -> Revision:
    revision, is_later = Revision(entry), count.last_day > entry.field("last-seen")
    if entry.count <= count.total:
        revision.set("Recurrence-Count", count.total, add=False)
    if is_later:
        revision.set("Last-Seen", count.last_day, add=False)
    if entry.field("priority") == "medium" and count.total > 1:
        revision.set("Priority", "high")
    unknown = [at for at in entry.part("suggested fix") if entry.lines[at] in learning.NO_FIX_YET.wordings()]
    if count.fix and unknown:
        revision.put(unknown[0], _advice(count, lang))
    if (latest.fix or (count.fix and unknown)) and entry.is_pending:
        revision.resolve(latest.form.time)
    elif not latest.fix and is_later and entry.status == "resolved":
        revision.set("Status", "pending")
    return revision


def _advice(count: Count, lang: Lang) -> str:
    return as_text(learning.WORKED.say(lang, fix=count.fix, failed=count.failed))
