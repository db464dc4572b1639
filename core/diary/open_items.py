"""Which tasks are still open: those that failed or wait, and that no later task on their subject has settled."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from core.judge.wishes import is_asking
from core.store.tasks import Status, Task
from core.text.overlap import share, subjects
from core.text.strings import md5
from core.text.words import fingerprint

CARRIED_FOR = timedelta(days=6)  # after its own day, which makes a week
ID_LENGTH = 4

_TRIFLE_LASTS = timedelta(days=1)
_TRIFLE_BELOW = 2.0  # importance
_MOST_OF_A_TITLE, _ALL_BUT_A_LITTLE = 0.5, 0.75
_LEAST_SHARED = 2  # subjects


@dataclass(frozen=True)
class OpenItem:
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


def still_open(tasks: Iterable[Task], closed: Collection[str], moment: datetime) -> list[OpenItem]:
    """Return what is open at a moment, the most important first, given the week's tasks and the keys of the closed."""
    items: list[OpenItem] = []
    for task in sorted(tasks, key=lambda task: (task.end, task.time, task.agent)):
        alike = [item for item in items if any(same_subject(earlier, task) for earlier in item.tasks)]
        items = [item for item in items if item not in alike]
        if task.status is not Status.DONE and closing_key(task) not in closed:
            replaced = sorted((earlier for item in alike for earlier in item.tasks), key=lambda earlier: earlier.time)
            items.append(OpenItem((*replaced, task)))
    lasting = (item for item in items if not _is_trifle(item) or moment - item.task.end < _TRIFLE_LASTS)
    return sorted(lasting, key=lambda item: (-item.importance, item.task.time))


def same_subject(earlier: Task, later: Task) -> bool:
    if earlier.agent != later.agent:
        return False
    if fingerprint(earlier.title) == fingerprint(later.title):
        return True
    wanted, wanted_later = subjects(earlier.title), subjects(later.title)
    shared = wanted & (wanted_later | subjects(later.outcome))
    return len(shared) >= _LEAST_SHARED and share(wanted, shared) >= _MOST_OF_A_TITLE


def _is_trifle(item: OpenItem) -> bool:
    """Whether the owner put little into it, and it was only a question or nothing is known of what went wrong."""
    task = item.task
    is_slight = len(item.tasks) == 1 and task.importance < _TRIFLE_BELOW
    return is_slight and (not task.outcome or is_asking(task.title))
