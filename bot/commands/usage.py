"""What the agents spent, as a diary's line and as data."""

from collections.abc import Sequence

from core.diary.usage import Usage, cost_of, tokens_by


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
