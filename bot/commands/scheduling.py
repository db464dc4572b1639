"""Registering a repeated request with OpenClaw's scheduler, once the owner has agreed."""

import sqlite3

from adapters.chat.reply import Reply
from adapters.openclaw.cli import HostCron
from bot.context import Context
from bot.jobs import runners
from bot.wording import learning as says
from bot.wording.jobs import NEEDS_ZONE, NOT_REGISTERED, RUNNERS
from core.learning import job_offers
from core.memory.subjects import subject_of
from core.store.proposals import Schedule
from core.text.days import find_zone
from core.text.strings import md5
from core.wording import Problem


def schedule(context: Context, db: sqlite3.Connection, offer: Schedule) -> Reply:
    """It can be tried again after any failure, since a job that the list holds already is not added."""
    host, zone = HostCron(context.programs), str(context.world.zone)
    if not find_zone(zone):
        raise Problem(NEEDS_ZONE())
    name = f"daily {subject_of(offer.text)} {md5(offer.agent + offer.text)[:6]}"
    connection = runners.read_connection(context)
    to = connection.to if connection else runners.owners_chat(context)
    if not host.jobs(name):
        host.add_request(name, f"{offer.minute} {offer.hour} * * *", zone, offer.text, agent=offer.agent, to=to)
    if not (listed := host.jobs(name)):
        raise Problem(NOT_REGISTERED(name=name, runner=RUNNERS["openclaw"]()))
    job_offers.settle(db, offer)
    lines = [context.say(says.SCHEDULED, agent=offer.agent, text=offer.text, at=f"{offer.hour:02d}:{offer.minute:02d}")]
    lines += [context.say(says.GOES_TO, to=to) if to else context.say(says.GOES_NOWHERE, id=listed[0].id)]
    return Reply("\n".join([*lines, context.say(says.HOW_TO_STOP, id=listed[0].id)]), {"job": listed[0].id, "to": to})
