import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from adapters.chat.platform import Platform
from bot.chat.channels import read_channels
from bot.chat.courier import Courier
from bot.jobs import schedule
from bot.jobs.scheduler import Scheduler
from core.store.outbox import read_parts
from tests.kit import NIGHT, RULE


def tick(host, now):
    """Do what the scheduler does whenever it wakes, and return whether the nightly job ran."""
    context = host.context(now)
    job, targets = schedule.find_job(context.settings, "nightly"), read_channels(context.settings).recipients([])
    return schedule.run_if_due(context, job, job.last_due(context.world.zone, now), targets) is not None


@pytest.fixture
def host(host):
    host.env |= {"CLAWDIARY_DISCORD_TOKEN": "t", "CLAWDIARY_DISCORD_OWNERS": "1"}
    schedule.start_counting(host.context(NIGHT - timedelta(hours=1)))
    return host


def test_the_night_runs_once_at_its_time(host):
    assert [tick(host, NIGHT + timedelta(seconds=late)) for late in (-1, 0, 60)] == [False, True, False]


def test_a_late_run_is_about_the_day_it_was_due(host):
    host.chat(RULE)
    tick(host, NIGHT + timedelta(hours=9))
    assert "May 12" in read_parts(host.own)[0].text
    assert f"Remembered: {RULE}" in read_parts(host.own)[0].text


def test_a_run_in_the_small_hours_is_about_the_day_before(host):
    host.env["CLAWDIARY_NIGHTLY_AT"] = "2点"
    tick(host, NIGHT + timedelta(hours=3))
    assert "May 12" in read_parts(host.own)[0].text


def test_the_push_waits_for_its_hour_unless_it_was_asked_for(host):
    host.env["CLAWDIARY_PUSH_AT"] = "8：00"
    tick(host, NIGHT)
    host("job", "run", "nightly")
    morning = (NIGHT + timedelta(days=1)).replace(hour=8, minute=0)
    assert [part.release_at for part in read_parts(host.own)] == [morning.timestamp(), NIGHT.timestamp()]


@pytest.mark.parametrize("start", [datetime(2027, 3, 27, 12, tzinfo=UTC), datetime(2026, 10, 24, 12, tzinfo=UTC)])
def test_a_time_that_the_clocks_skip_or_repeat_runs_once(host, start):
    host.env |= {"CLAWDIARY_TIMEZONE": "Europe/London", "CLAWDIARY_NIGHTLY_AT": "01:30"}
    tick(host, start)
    assert sum(tick(host, start + timedelta(minutes=30 * step)) for step in range(48)) == 1


def test_a_run_under_a_wrong_clock_does_not_stop_the_schedule(host):
    tick(host, NIGHT + timedelta(days=900))
    assert tick(host, NIGHT)


def test_a_configuration_that_breaks_is_reported_to_the_owner(host):
    (host.state / "openclaw.json").write_text("{")
    host("job", "run", "nightly", status=1)
    assert "not valid JSON5" in read_parts(host.own)[0].text


def test_run_sends_nothing_and_job_list_does_not_pretend(host):
    host.chat(RULE)
    host("run")
    assert read_parts(host.own) == []
    assert "Nothing is set to run it" in host("job", "list").text
    host("job", "run", "nightly")
    assert "Last: 2026-05-12 23:45, ok" in host("job", "list").text


def test_the_owner_hears_of_a_failed_night_even_when_the_outbox_takes_nothing(host):
    sent = asyncio.Queue()

    class Recording(Platform):
        name = "discord"

        async def send(self, message):
            sent.put_nowait(message.text)

    async def first_message():
        context = host.context(None)
        couriers = {"discord": Courier(Recording(), host.own, bool, "en")}
        Scheduler(context, lambda job: read_channels(context.settings).recipients([]), couriers).start()
        return await asyncio.wait_for(sent.get(), 45)

    (host.own / "state.db").write_bytes(b"damaged" * 999)
    assert "state.db" in asyncio.run(first_message())
