"""Which of a day's tasks the diary shows."""

from collections.abc import Iterable

from core.diary.open_items import same_subject
from core.store.tasks import CLEAR, Status, Task

MOST_TASKS = 8
_FEWEST_TASKS = 3  # on a day with fewer, even a question and its answer is news
_NEEDS_THE_OWNER = 1.2  # added to the importance
_CLARITY = 0.25  # likewise, for each point of it
_CLEAR_ENOUGH = 1.0
_INDULGENCE = 2.0  # the clarity that a line may lack for each point of importance


def shown_tasks(tasks: Iterable[Task]) -> list[Task]:
    """Return the tasks that get a line of their own, the most important first. A subject gets one line."""
    ranked: list[Task] = []
    for task in sorted(filter(is_worth_a_line, tasks), key=_claim_to_a_line, reverse=True):
        if len(ranked) < 2 * MOST_TASKS and not any(same_subject(task, other) for other in ranked):
            ranked.append(task)
    shown = [task for task in ranked if not task.is_small][:MOST_TASKS]
    answered = [task for task in ranked if task.is_small and task.outcome]
    return shown + answered[: max(_FEWEST_TASKS - len(shown), 0)]


def is_worth_a_line(task: Task) -> bool:
    if task.status is not Status.DONE:
        return task.clarity >= 0
    return task.clarity + _INDULGENCE * max(task.importance + 1, 0) >= _CLEAR_ENOUGH


def _claim_to_a_line(task: Task) -> float:
    return task.importance + _CLARITY * min(task.clarity, CLEAR) + _NEEDS_THE_OWNER * task.needs_the_owner
