"""Who will read what a scheduled turn says."""

import re
from contextlib import suppress

import msgspec

from core.openclaw.config import lookup, lookup_text
from core.openclaw.installation import Agent, Installation
from core.openclaw.owners import Owners, addresses
from core.openclaw.speakers import Session
from core.openclaw.sqlite import columns, read_only
from core.wording import Problem

_JOB_ID = re.compile(r"(?:^|:)cron:([^:\s]+)")


def cron_is_private(installation: Installation, session: Session, channel: str, chat: str) -> bool:
    """Only where the job is known to deliver to the owner, or nowhere. `chat` is the target that the hook names."""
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
    """None where the host's store does not have it, or cannot be read."""
    with suppress(OSError, Problem, TypeError, msgspec.DecodeError):
        if installation.shared_database.is_file():
            with read_only(installation.shared_database) as db:
                query = "SELECT job_json FROM cron_jobs WHERE lower(job_id) = lower(?)"
                row = db.execute(query, (job_id,)).fetchone() if "job_json" in columns(db, "cron_jobs") else None
            if row:
                return msgspec.json.decode(row[0])
    with suppress(OSError, ValueError, TypeError, msgspec.DecodeError):
        jobs = lookup(msgspec.json.decode((installation.state / "cron/jobs.json").read_bytes()), "jobs")
        return next((job for job in jobs if lookup_text(job, "id").lower() == job_id.lower()), None)
    return None
