"""A digest as the lines of the ten sections.

Workers render the sections about the day's work. Those that hold items wait until every agent's items are weighed.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime

from msgspec import Struct

from core.diary.digest import Digest, Touch
from core.store.items import Item, Kind, Verdict, best_first
from core.store.markdown import as_text
from core.store.tasks import Status
from core.text.patterns import lazy
from core.text.strings import md5
from core.text.words import fingerprint
from core.wording import Lang, Message, Phrase, files

# Bytes. With the headings they come to under 10 KB.
_ROOM = {
    files.TITLE: 800,
    files.STATE: 600,
    files.TASKS: 1000,
    files.FILES: 600,
    files.WORKFLOW: 700,
    files.ERRORS: 1100,
    files.DOCS: 1000,
    files.LEARNINGS: 1300,
    files.RESULTS: 1300,
    files.LOG: 600,
}
_SECTION_OF = {
    Kind.RULE: files.LEARNINGS,
    Kind.PREFERENCE: files.LEARNINGS,
    Kind.DECISION: files.DOCS,
    Kind.FACT: files.DOCS,
    Kind.CORRECTION: files.ERRORS,
}
SLOT_LENGTH = 16  # the first release stored all 32 digits, which tells its lines from ours
_COMMANDS_SHOWN = 4
_UUID = lazy(r"[0-9a-f]{8}-[0-9a-f]{4}-")

Order = tuple[str, float, str]  # the clock time comes first, since that is all that can be read from a line in a file


class Line(Struct, frozen=True):
    section: str  # its English title
    slot: str  # what the line is about; it outlasts a change of wording
    session: str
    text: str
    seconds: float
    fingerprint: str
    entry: str = ""  # the owner's messages that it quotes or answers, with a space between

    @property
    def order(self) -> Order:
        return self.text[:5], self.seconds, self.text


class _Point(Struct, frozen=True):
    section: Phrase
    subject: str
    time: datetime
    session: str
    says: Message | str
    entry: str = ""


def line_fingerprint(section: Phrase, text: str) -> str:
    return fingerprint(f"{section.en} {text}")


def work_lines(digest: Digest, lang: Lang, sharers: int) -> list[Line]:
    """The lines about the day's work. `sharers` is how many agents share this workspace's summary, and its room."""
    return _lines(_work(digest, lang), digest, lang, sharers)


def item_lines(digest: Digest, lang: Lang, sharers: int) -> list[Line]:
    return _lines(_findings(digest), digest, lang, sharers)


def _lines(points: Iterable[_Point], digest: Digest, lang: Lang, sharers: int) -> list[Line]:
    """Word the points, which come in order of importance. Those that find no room in their section are counted."""
    room = {section: size // sharers for section, size in _ROOM.items()}
    left_out = dict.fromkeys(_ROOM, 0)
    lines: dict[tuple[str, str | None], Line] = {}
    for point in points:
        if (point.section.en, point.subject) in lines:
            continue
        if left_out[point.section]:
            left_out[point.section] += 1
            continue
        source = (f"{digest.agent}/" if sharers > 1 else "") + short_session(point.session)
        says = point.says if isinstance(point.says, str) else point.says.say(lang)
        text = as_text(f"{point.time.hour:02}:{point.time.minute:02} {says} [{source}]")
        room[point.section] -= len(text.encode()) + 3
        if room[point.section] < 0:
            left_out[point.section] += 1
        else:
            slot = md5(f"{digest.agent} {point.section.en} {point.subject}")[:SLOT_LENGTH]
            seconds, mark = point.time.timestamp(), line_fingerprint(point.section, text)
            lines[point.section.en, point.subject] = Line(
                point.section.en, slot, point.session, text, seconds, mark, point.entry
            )
    for section, count in left_out.items():
        if count:
            slot = md5(f"{digest.agent} {section.en}")[:SLOT_LENGTH]
            text = files.MORE.say(lang, agent=digest.agent, count=count)
            lines[section.en, None] = Line(section.en, slot, "", text, 0, line_fingerprint(section, text))
    return list({line.fingerprint: line for line in lines.values()}.values())


def _work(digest: Digest, lang: Lang) -> Iterator[_Point]:
    for talk in digest.conversations:
        title = files.NAMED(what=talk.setting(), name=talk.topic) if talk.topic else talk.setting()
        yield _Point(files.TITLE, talk.session, talk.time, talk.session, title, talk.topic_entry)
        log = files.UNTIL(what=talk.setting(), end=f"{talk.end:%H:%M}", counts=talk.counts.say(lang) or files.EMPTY())
        yield _Point(files.LOG, talk.session, talk.time, talk.session, log)

    for task in digest.chief_tasks:
        title, subject, entries = files.ASKED(text=task.title), task.entries[0], f"{task.entry} {task.answer}".strip()
        told = files.ANSWERED(request=title, reply=task.outcome) if task.outcome else title
        yield _Point(files.TASKS, subject, task.time, task.session, title, task.entry)
        if task.status is not Status.DONE:
            state = files.LEFT_FAILED if task.status is Status.FAILED else files.LEFT_WAITING
            yield _Point(files.STATE, subject, task.end, task.session, state(task=told), entries)
        elif task.outcome:
            yield _Point(files.RESULTS, subject, task.time, task.session, told, entries)

    for work in digest.work:
        subject = work.request.say("en")
        if work.commands:
            steps = [*work.commands[:_COMMANDS_SHOWN], *(["…"] if len(work.commands) > _COMMANDS_SHOWN else [])]
            yield _Point(files.WORKFLOW, subject, work.time, work.session, " → ".join(steps))
        if work.reply and not work.by_owner:
            yield _Point(files.RESULTS, subject, work.time, work.session, work.describe(), work.entry)

    yield from (_touched(files.FILES, touch) for touch in digest.touches if not touch.is_document)


def _findings(digest: Digest) -> Iterator[_Point]:
    items = sorted((item for item in digest.items if item.kind in _SECTION_OF and not item.is_quoted), key=best_first)
    yield from (_said(item) for item in items if item.verdict is Verdict.KEEP)
    for failure in digest.failures:
        subject = f"{failure.what} {failure.error} {failure.fix}"
        yield _Point(files.ERRORS, subject, failure.time, failure.session, failure.describe())
    yield from (_touched(files.DOCS, touch) for touch in digest.touches if touch.is_document)
    yield from (_said(item) for item in items if item.verdict is not Verdict.KEEP)


def _said(item: Item) -> _Point:
    form = files.SAID if item.verdict is Verdict.KEEP else files.SAID_IN_DOUBT
    says = form(kind=files.KINDS[item.kind](), text=item.text)
    return _Point(_SECTION_OF[item.kind], item.fingerprint, item.time, item.session, says)


def _touched(section: Phrase, touch: Touch) -> _Point:
    if touch.functions:
        says = files.WROTE_FUNCTIONS(path=touch.path, functions=", ".join(touch.functions))
    else:
        says = (files.WROTE if touch.written else files.READ)(path=touch.path)
    return _Point(section, touch.path, touch.time, touch.session, says)


def short_session(session: str) -> str:
    """As much of a session's id as it takes to find the transcript."""
    return session[:8] if _UUID.match(session) else session[:40]
