"""Who will read what a scheduled turn says."""

import re

from core.openclaw.config import lookup, lookup_list, lookup_text, optional_json
from core.openclaw.installation import Agent, Installation
from core.openclaw.owners import Owners, addresses
from core.openclaw.speakers import Session
from core.openclaw.sqlite import optional_rows

_JOB_ID = re.compile(r"(?:^|:)cron:([^:\s]+)")


def cron_is_private(installation: Installation, session: Session, channel: str, chat: str) -> bool:
    """Whether the job is known to deliver to the owner, or nowhere. `chat` is the target that the hook names."""
    owners, job_id = installation.owners, _JOB_ID.search(session.key)
    job = _job(installation, job_id[1]) if job_id else None
    delivery = lookup(job, "delivery") or lookup(job, "payload")  # early releases kept the target in the payload
    mode, to = lookup_text(delivery, "mode"), str(lookup(delivery, "to") or "")
    named = lookup_text(delivery, "channel")
    targets = [(channel, chat)] if chat not in ("", channel) else []
    targets += [(channel if named == "last" else named, to)] if to and mode != "none" else []
    if targets:
        return mode != "webhook" and all(_is_the_owner(owners, *target) for target in targets)
    stays_in_main = lookup_text(job, "sessionTarget") == "main" and not mode
    return mode == "none" or stays_in_main or lookup(delivery, "deliver") is False


def heartbeat_is_private(installation: Installation, agent: Agent, channel: str, chat: str) -> bool:
    owners, (target, to) = installation.owners, agent.heartbeat_target
    if target in ("", "none", "owner"):
        return True
    if to and target != "last":
        return _is_the_owner(owners, target, to)
    if chat not in ("", channel):
        return _is_the_owner(owners, channel, chat)
    return not owners.open_channels  # it goes to whoever last wrote in the main session


def _is_the_owner(owners: Owners, channel: str, target: str) -> bool:
    return any(owners.knows(sender, named or channel) for named, sender in addresses([target]))


def _job(installation: Installation, job_id: str) -> object:
    """A cron job as the host stores it, or None where it is missing or cannot be read."""
    query = "SELECT job_json FROM cron_jobs WHERE lower(job_id) = lower(?)"
    for (text,) in optional_rows(installation.shared_database, query, job_id):
        if (job := optional_json(text)) is not None:
            return job
    jobs = lookup_list(optional_json(installation.state / "cron/jobs.json"), "jobs")
    return next((job for job in jobs if lookup_text(job, "id").lower() == job_id.lower()), None)
