"""What the agents spent, as a diary's line and as data."""

from collections.abc import Sequence

from bot.wording import routine as wording
from core.diary.spikes import Culprit, Rise
from core.diary.usage import Usage, cost_of, tokens_by
from core.transcripts.turns import Speaker
from core.wording import Lang, Message

_A_CENT = 0.01


def amount(tokens: int, lang: Lang) -> str:
    """A count in round figures, as `120 万` or `1.2M`."""
    rounded = float(f"{tokens:.3g}")
    for size, sign in wording.UNITS[lang]:
        if rounded >= size:
            return _figure(rounded / size) + sign
    return str(tokens)


def total_line(usages: Sequence[Usage], lang: Lang, rise: Rise | None = None, *, name_agents: bool = True) -> str:
    """The tokens, their cost where it is known, and what took most. Empty where the host counted none."""
    if not usages:
        return ""
    parts = [wording.TOKENS(amount=amount(sum(usage.tokens for usage in usages), lang))]
    cost = cost_of(usages)
    if cost and cost.dollars >= _A_CENT:
        parts.append((wording.PARTIAL_COST if cost.is_partial else wording.COST)(dollars=cost.dollars))
    if rise:
        parts.append(_comparison(rise))
    culprit = rise.culprit if rise else _largest(usages)
    if culprit and (mostly := _mostly(culprit, name_agents)):
        parts.append(mostly)
    return wording.USAGE.say(lang, usage=wording.COMMA.say(lang).join(part.say(lang) for part in parts))


def usage_data(usages: Sequence[Usage]) -> list[dict[str, object]]:
    """One row for each agent that spent tokens on these days, the dearest first."""
    rows: list[dict[str, object]] = []
    for agent, tokens in tokens_by(usages, lambda usage, _: usage.agent).most_common():
        own = [usage for usage in usages if usage.agent == agent]
        models = tokens_by(own, lambda _, spend: spend.model).most_common()
        sources = tokens_by(own, lambda _, spend: spend.speaker).most_common()
        jobs = tokens_by(own, lambda _, spend: spend.job).most_common()
        cost = cost_of(own)
        rows.append(
            {
                "agent": agent,
                "tokens": tokens,
                "cost": round(cost.dollars, 4) if cost else None,
                "cost_is_partial": bool(cost and cost.is_partial),
                "models": [{"model": model, "tokens": count} for model, count in models],
                "sources": [{"source": str(source), "tokens": count} for source, count in sources],
                "jobs": [{"job": job, "tokens": count} for job, count in jobs if job],
            }
        )
    return rows


def _figure(number: float) -> str:
    return f"{round(number, 1 if number < 10 else 0):g}"


def _comparison(rise: Rise) -> Message:
    tenths = round((rise.times - 1) * 10)
    if tenths >= 10:
        return wording.TIMES_THE_USUAL(times=_figure(rise.times))
    return wording.MORE_THAN_USUAL(percent=tenths * 10)


def _largest(usages: Sequence[Usage]) -> Culprit | None:
    """The one of several agents that took more than half."""
    by_agent = tokens_by(usages, lambda usage, _: usage.agent)
    agent, tokens = by_agent.most_common(1)[0]
    return Culprit(agent) if len(by_agent) > 1 and tokens > by_agent.total() / 2 else None


def _mostly(culprit: Culprit, name_agents: bool) -> Message | None:
    if culprit.name:
        work = (wording.NAMED_JOB if culprit.speaker is Speaker.CRON else wording.QUOTED)(name=culprit.name)
    elif culprit.speaker in wording.WORK:
        work = wording.WORK[culprit.speaker]()
    else:
        phrase = wording.MOSTLY if culprit.is_most else wording.MOST_BY
        return phrase(agent=culprit.agent) if name_agents else None
    phrase = wording.MOSTLY_FOR if culprit.is_most else wording.MOST_FOR
    return phrase(work=wording.ASIDE(text=work, aside=culprit.agent) if name_agents else work)
