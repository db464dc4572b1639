"""A task as a line of a reply, and as JSON."""

from collections.abc import Sequence
from datetime import date

from bot.wording import diary as says
from bot.wording import week
from core.store.tasks import Status, Task
from core.text.days import ONE_DAY
from core.text.strings import cut
from core.wording import Lang


def task_line(task: Task, lang: Lang, notes: Sequence[str] = (), longest_outcome: int | None = None) -> str:
    """Return "❌ title: outcome (notes)". A task that is done has no mark, and empty notes are left out."""
    outcome = task.outcome if longest_outcome is None else clipped(task.outcome, longest_outcome)
    form = says.WITH_ANSWER if task.title.endswith(("?", "？")) else says.WITH_OUTCOME
    text = form.say(lang, title=task.title, outcome=outcome) if outcome else task.title
    if task.status is not Status.DONE:
        text = f"{says.STATUS_MARKS[task.status]} {text}"
    return with_notes(text, notes, lang)


def with_notes(text: str, notes: Sequence[str], lang: Lang) -> str:
    joined = says.COMMA.say(lang).join(filter(None, notes))
    return says.WITH_NOTES.say(lang, text=text, notes=joined) if joined else text


def clipped(text: str, limit: int) -> str:
    """Shorten a text between words. Nothing is left where not one word fits."""
    if len(text) <= limit:
        return text
    kept = cut(text, limit).rstrip(" ,;:，、；：…") if limit else ""
    return f"{kept}…" if kept else ""


def day_name(day: date, lang: Lang) -> str:
    return says.DATE.say(lang, month=says.MONTHS[day.month - 1](), day=day.day)


def span_name(first: date, last: date, today: date, lang: Lang) -> str:
    """Name some days, with their year if they ended in another."""
    days = day_name(last, lang)
    if first != last:
        days = week.SPAN.say(lang, first=day_name(first, lang), last=days)
    return says.IN_YEAR.say(lang, date=days, year=last.year) if first.year == last.year != today.year else days


def since_note(since: date, day: date, lang: Lang) -> str:
    """Say since when an item has been open, as seen on a day. Nothing for that day itself."""
    if since >= day:
        return ""
    return says.SINCE.say(lang, date=says.YESTERDAY() if since == day - ONE_DAY else day_name(since, lang))


def task_data(task: Task) -> dict[str, object]:
    return {
        "agent": task.agent,
        "title": task.title,
        "outcome": task.outcome,
        "status": task.status.value,
        "entries": list(task.entries),
    }
