"""What Discord and its SDK do in a way of their own."""

import json

from tests.fakes.base import SECRET, eventually
from tests.kit import long_day


def answers(fake):
    return "📔" in fake.ask("/memory today").text


def test_discord_recovers_from_a_failed_first_connection(serving):
    server, discord = serving("discord")
    discord.gateway_failures = 1
    server.start()
    assert answers(discord)
    assert discord.logins == 2


def test_discord_keeps_every_part_private_and_offers_the_whole_table(host, serving):
    server, discord = serving("discord")
    long_day(host)
    server.start()
    discord.say("/memory today --all", group=True)
    eventually(lambda: len(discord.delivered) == 4)
    assert not any(message.public for message in discord.delivered)
    assert "daily at" in discord.ask("/memory job list").text
    discord.faults = ["expired"]
    answer = discord.ask("/memory manage run --dry-run")
    assert answer.pushed
    assert answer.to == discord.OWNER
    assert "Dry run" in answer.text


def test_openclaws_own_bot_is_used_only_to_send(host, serving):
    server, discord = serving("discord")
    host.configure(channels={"discord": {"accounts": {"a": {"token": "${BOT}"}}}})
    host.env["BOT"] = SECRET
    host.program("job", "run", "nightly")
    server.start(wait=False)
    eventually(lambda: discord.delivered)
    assert discord.connections == 0
    assert discord.commands is None
    assert "OpenClaw itself uses" in server.log
    assert "OpenClaw itself uses" in json.loads(host.program("doctor", "--json").stdout)["text"]
