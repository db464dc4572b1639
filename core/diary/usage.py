"""How many tokens an agent's day took: by model, by who set it to work, and by scheduled job."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date
from typing import TypeVar

from msgspec import Struct

from core.diary.jobs import job_name
from core.diary.quotes import Quoter
from core.transcripts.turns import Charge, Speaker

Key = TypeVar("Key", bound=Hashable)


class Spend(Struct, frozen=True):
    """The tokens that one model took for one kind of work."""

    model: str
    speaker: Speaker
    job: str  # the name of a scheduled job, where it may be shown
    tokens: int
    cost: float | None  # in US dollars; None where the host recorded no price


class Usage(Struct, frozen=True):
    """One agent's day. A day on which the host counted no tokens has none."""

    agent: str
    day: date
    spends: list[Spend]
    by_entry: dict[str, int]  # the tokens spent on each of the owner's messages

    @property
    def tokens(self) -> int:
        return sum(spend.tokens for spend in self.spends)


class Cost(Struct, frozen=True):
    dollars: float
    is_partial: bool  # some tokens have no price, so the real cost is higher


def usage_of(agent: str, day: date, charges: Sequence[Charge], quoter: Quoter) -> Usage:
    """Add up the charges of one day."""
    alike: dict[tuple[str, Speaker, str, bool], list[Charge]] = defaultdict(list)
    by_entry: Counter[str] = Counter()
    for charge in charges:
        turn = charge.turn
        job = turn.text if turn.speaker is Speaker.CRON else ""
        alike[charge.model, turn.speaker, job, charge.cost is not None].append(charge)
        if turn.speaker is Speaker.OWNER:
            by_entry[turn.entry] += charge.tokens
    spends = []
    for (model, speaker, _, is_priced), group in alike.items():
        tokens = sum(charge.tokens for charge in group)
        cost = sum(charge.cost or 0 for charge in group) if is_priced else None
        spends.append(Spend(model, speaker, job_name(group[0].turn, quoter), tokens, cost))
    return Usage(agent, day, spends, dict(by_entry))


def cost_of(usages: Iterable[Usage]) -> Cost | None:
    """What the host says that these days cost. None if it priced nothing."""
    costs = [spend.cost for usage in usages for spend in usage.spends]
    known = [cost for cost in costs if cost is not None]
    return Cost(sum(known), len(known) < len(costs)) if known else None


def tokens_by(usages: Iterable[Usage], key: Callable[[Usage, Spend], Key]) -> Counter[Key]:
    tokens: Counter[Key] = Counter()
    for usage in usages:
        for spend in usage.spends:
            tokens[key(usage, spend)] += spend.tokens
    return tokens
