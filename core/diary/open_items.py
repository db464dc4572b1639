"""Which tasks are still open: those that failed or wait, and that no later task on their subject has settled."""

from collections.abc import Collection, Iterable
from datetime import date, datetime, timedelta

from msgspec import Struct

from core.store.tasks import Status, Task
from core.text.overlap import share, subjects
from core.text.patterns import lazy
from core.text.strings import md5
from core.text.words import fingerprint, folded

CARRIED_FOR = timedelta(days=6)  # after its own day, which makes a week
ID_LENGTH = 4

_TRIFLE_LASTS = timedelta(days=1)
_NO_PAUSE = timedelta(minutes=15)
_SEVERAL, _MANY = 3, 8  # other tasks
_FEW_MESSAGES = 4
_NEARLY_ALL, _ENOUGH = 0.75, 0.8  # of one title, and of the two added up
_LEAST_SHARED = 2  # subjects
_AGAIN = lazy(r"\b(?:(?:re)?try|again|once more)\b|重新|再|[试次]")


class OpenItem(Struct, frozen=True):
    """One subject that is not settled."""

    tasks: tuple[Task, ...]  # in time order; each took the place of the one before

    @property
    def task(self) -> Task:
        return self.tasks[-1]

    @property
    def text(self) -> str:
        return self.task.title

    @property
    def since(self) -> date:
        return self.tasks[0].time.date()

    @property
    def importance(self) -> float:
        return max(task.importance for task in self.tasks)

    @property
    def id(self) -> str:
        """It comes from the first message, so it holds while the task grows or its title changes."""
        return self.ids[0]

    @property
    def ids(self) -> list[str]:
        """Every id under which it may have been shown, before its messages were seen to belong together."""
        names = (f"{task.agent} {task.time.date()} {entry}" for task in self.tasks for entry in task.entries)
        return [md5(name)[:ID_LENGTH] for name in names]


def closing_key(task: Task) -> str:
    """Name a task by its last message. One that the owner takes up again after `done` is thus open again."""
    return md5(f"{task.agent} {task.entries[-1]} {task.end.timestamp()}")


def still_open(tasks: Collection[Task], closed: Collection[str], moment: datetime) -> list[OpenItem]:
    """Return what is open at a moment, the most important first, given the week's tasks and the keys of the closed."""
    items: list[OpenItem] = []
    for task in sorted(tasks, key=lambda task: (task.end, task.time, task.agent)):
        alike = [item for item in items if any(same_subject(earlier, task) for earlier in item.tasks)]
        items = [item for item in items if item not in alike]
        if task.needs_the_owner and closing_key(task) not in closed:
            replaced = sorted((earlier for item in alike for earlier in item.tasks), key=lambda earlier: earlier.time)
            items.append(OpenItem((*replaced, task)))
    lasting = (item for item in items if moment - item.task.end < _TRIFLE_LASTS or not _is_trifle(item, tasks))
    return sorted(lasting, key=lambda item: (-item.importance, item.task.time))


def same_subject(earlier: Task, later: Task) -> bool:
    """Whether one task repeats nearly all of the other's title, or much of it with an outcome that bears that out.

    Titles that are merely alike are not enough: "install the weather skill" is not "install the calendar skill".
    """
    if earlier.agent != later.agent:
        return False
    if fingerprint(earlier.title) == fingerprint(later.title) or _runs_past_midnight(earlier, later):
        return True
    if earlier.outcome == later.title or earlier.title == later.outcome:  # a verdict can serve as either
        return True
    first, second = (subjects(_AGAIN.sub(" ", folded(task.title))) for task in (earlier, later))
    taken_up = first & (second | subjects(later.outcome))
    foreseen = second & (first | subjects(earlier.outcome))
    if len(taken_up | foreseen) < _LEAST_SHARED or not taken_up:
        return False
    shares = share(_units(first), _units(taken_up)), share(_units(second), _units(foreseen))
    is_borne_out = taken_up != foreseen
    return max(shares) >= _NEARLY_ALL or (is_borne_out and sum(shares) >= _ENOUGH)


def _units(terms: Iterable[str]) -> set[str]:
    """Count Chinese by characters, since half of its pairs straddle two words."""
    return {unit for term in terms for unit in ([term] if term.isascii() else term)}


def _runs_past_midnight(earlier: Task, later: Task) -> bool:
    """Tasks are found day by day, so midnight cuts one in two."""
    return earlier.end.date() < later.time.date() and later.time - earlier.end < _NO_PAUSE


def _is_trifle(item: OpenItem, tasks: Iterable[Task]) -> bool:
    """Whether there is too little to it, or the owner cared too little, for a week of reminders."""
    task, messages = item.task, sum(len(task.entries) for task in item.tasks)
    others = [other for other in tasks if other.agent == task.agent]
    greater = sum(len(other.entries) > messages for other in others if other.time.date() == task.time.date())
    later = sum(other.time > task.end for other in others)
    is_passed_over = later >= (_MANY if task.answer else _SEVERAL)
    is_a_question = task.status is Status.FAILED and task.title.endswith(("?", "？", "吗"))
    return not task.outcome or greater >= _SEVERAL or is_passed_over or (is_a_question and messages <= _FEW_MESSAGES)
