"""Whether a day took more tokens than usual, and what took them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import median

from msgspec import Struct

from core.diary.usage import Spend, Usage, tokens_by
from core.store.tasks import Task
from core.text.strings import md5
from core.transcripts.turns import Speaker

_FEWEST_DAYS = 3  # that make a "usual"
_MORE = 1.5  # times the usual
_SPIKE = 2
_TRIFLE = 100_000  # tokens

Totals = Mapping[tuple[str, str], int]  # one day's tokens, by agent and source


class Culprit(Struct, frozen=True):
    """What took most of a rise: an agent, and where one stands out, a kind of its work."""

    agent: str
    speaker: Speaker | None = None
    name: str = ""  # of the job, or the title of the task


class Rise(Struct, frozen=True):
    times: float  # the usual
    culprit: Culprit | None

    @property
    def is_spike(self) -> bool:
        return self.times >= _SPIKE


def job_key(name: str) -> str:
    """What stands for a job in the records, which keep no text."""
    return md5(name)


def totals_of(usages: Iterable[Usage]) -> Totals:
    return tokens_by(usages, lambda usage, spend: (usage.agent, _source(spend)))


def rise_of(usages: Sequence[Usage], earlier: Sequence[Totals], tasks: Sequence[Task]) -> Rise | None:
    """Compare a day with the median of earlier ones. None if it is no higher, or there are too few to tell."""
    if len(earlier) < _FEWEST_DAYS:
        return None
    today = totals_of(usages)
    total, usual = sum(today.values()), median(sum(day.values()) for day in earlier)
    if total < max(usual * _MORE, usual + _TRIFLE):
        return None
    extra = Counter({key: tokens - int(median(day.get(key, 0) for day in earlier)) for key, tokens in today.items()})
    return Rise(total / usual, _culprit(usages, +extra, tasks))


def _culprit(usages: Sequence[Usage], extra: Counter[tuple[str, str]], tasks: Sequence[Task]) -> Culprit | None:
    most = extra.total() / 2
    for usage in usages:
        for spend in usage.spends:
            if extra[usage.agent, _source(spend)] > most:
                name = _dearest_task(usage, tasks, most) if spend.speaker is Speaker.OWNER else spend.job
                return Culprit(usage.agent, spend.speaker, name)
        if sum(tokens for (agent, _), tokens in extra.items() if agent == usage.agent) > most:
            return Culprit(usage.agent)
    return None


def _dearest_task(usage: Usage, tasks: Sequence[Task], least: float) -> str:
    """The title of the agent's task that took the most tokens, if that is more than `least`."""
    own = (task for task in tasks if task.agent == usage.agent)
    spent = ((sum(usage.by_entry.get(entry, 0) for entry in set(task.entries)), task.title) for task in own)
    tokens, title = max(spent, default=(0, ""))
    return title if tokens > least else ""


def _source(spend: Spend) -> str:
    return job_key(spend.job) if spend.job else str(spend.speaker)
