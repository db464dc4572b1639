"""Which of a day's tasks the diary shows."""

from collections.abc import Iterable

from core.store.tasks import Task

MOST_TASKS = 8


def shown_tasks(tasks: Iterable[Task]) -> list[Task]:
    """Return the tasks that get a line of their own, the most important first."""
    return sorted((task for task in tasks if not task.is_small), key=lambda task: -task.importance)[:MOST_TASKS]
