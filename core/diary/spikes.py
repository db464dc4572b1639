"""Whether a day took more tokens than usual, and what took them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from core.diary.usage import Spend, Usage, tokens_by
from core.store.tasks import Task
from core.text.strings import md5
from core.transcripts.turns import Speaker

_FEWEST_DAYS = 3  # that make a "usual"
_MORE = 1.5  # times the usual
_SPIKE = 2
_A_GOOD_PART = 0.25
_TRIFLE = 100_000  # tokens

Totals = Mapping[tuple[str, str], int]  # one day's tokens, by agent and source


class Culprit(Struct, frozen=True):
    """What is behind a rise: an agent, and where one stands out, a kind of its work."""

    agent: str
    speaker: Speaker | None = None
    name: str = ""  # of the job, or the title of the task
    is_most: bool = True  # or only the largest part


class Rise(Struct, frozen=True):
    times: float  # the usual
    culprit: Culprit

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
    from statistics import median

    total, usual = sum(today.values()), median(sum(day.values()) for day in earlier)
    if not usual or total < max(usual * _MORE, usual + _TRIFLE):
        return None
    extra = Counter({key: tokens - int(median(day.get(key, 0) for day in earlier)) for key, tokens in today.items()})
    return Rise(total / usual, _culprit(usages, +extra, tasks))


def _culprit(usages: Sequence[Usage], extra: Counter[tuple[str, str]], tasks: Sequence[Task]) -> Culprit:
    """The narrowest thing that accounts for a good part of the extra tokens."""
    by_agent: Counter[str] = Counter()
    for (agent, _), tokens in extra.items():
        by_agent[agent] += tokens
    usage = max(usages, key=lambda usage: by_agent[usage.agent])
    spend = max(usage.spends, key=lambda spend: extra[usage.agent, _source(spend)])
    if spend.speaker is Speaker.OWNER:
        tokens, name = _dearest_task(usage, tasks)
    else:
        tokens, name = extra[usage.agent, _source(spend)], spend.job
    if tokens < extra.total() * _A_GOOD_PART:
        return Culprit(usage.agent, is_most=by_agent[usage.agent] > extra.total() / 2)
    return Culprit(usage.agent, spend.speaker, name, is_most=tokens > extra.total() / 2)


def _dearest_task(usage: Usage, tasks: Sequence[Task]) -> tuple[int, str]:
    """The tokens and the title of the agent's task that took the most."""
    own = (task for task in tasks if task.agent == usage.agent)
    spent = ((sum(usage.by_entry.get(entry, 0) for entry in set(task.entries)), task.title) for task in own)
    return max(spent, default=(0, ""))


def _source(spend: Spend) -> str:
    return job_key(spend.job) if spend.job else str(spend.speaker)
