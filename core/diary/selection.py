"""Which of a day's tasks the diary shows."""

from collections.abc import Iterable

from core.store.tasks import Status, Task

MOST_TASKS = 8
_FEWEST_TASKS = 3  # on a day with fewer, even a question and its answer is news
_NEEDS_THE_OWNER = 1.2  # added to the importance


def shown_tasks(tasks: Iterable[Task]) -> list[Task]:
    """Return the tasks that get a line of their own, the most important first."""
    ranked = sorted(tasks, key=_claim_to_a_line, reverse=True)
    shown = [task for task in ranked if not task.is_small][:MOST_TASKS]
    answered = [task for task in ranked if task.is_small and task.outcome]
    return shown + answered[: max(_FEWEST_TASKS - len(shown), 0)]


def _claim_to_a_line(task: Task) -> float:
    return task.importance + (0 if task.status is Status.DONE else _NEEDS_THE_OWNER)
