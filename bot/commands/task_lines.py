"""A task as a line of a reply, and as JSON."""

from collections.abc import Sequence

from bot.wording import diary as says
from core.store.tasks import Status, Task
from core.text.strings import shorten
from core.wording import Lang


def task_line(task: Task, lang: Lang, notes: Sequence[str] = (), longest_outcome: int | None = None) -> str:
    """Return "❌ title: outcome (notes)". A task that is done has no mark, and empty notes are left out."""
    outcome = task.outcome
    if longest_outcome is not None:
        outcome = shorten(outcome, longest_outcome) if longest_outcome else ""
    text = says.WITH_OUTCOME.say(lang, title=task.title, outcome=outcome) if outcome else task.title
    if task.status is not Status.DONE:
        text = f"{says.STATUS_MARKS[task.status]} {text}"
    return with_notes(text, notes, lang)


def with_notes(text: str, notes: Sequence[str], lang: Lang) -> str:
    joined = says.COMMA.say(lang).join(filter(None, notes))
    return says.WITH_NOTES.say(lang, text=text, notes=joined) if joined else text


def task_data(task: Task) -> dict[str, object]:
    return {
        "agent": task.agent,
        "title": task.title,
        "outcome": task.outcome,
        "status": task.status.value,
        "entries": list(task.entries),
    }
