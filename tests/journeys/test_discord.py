"""What Discord and its SDK do in a way of their own."""

import json

from tests.fakes.base import SECRET, eventually
from tests.kit import long_day, this_morning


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


def test_a_diary_is_answered_by_a_click_in_a_direct_message_and_through_the_slash_command(host, serving):
    server, discord = serving("discord")
    doubts = ["冻品只能用仓库的冷柜", "瓷器只能用仓库的木箱", "鲜花只能用仓库的水桶"]
    host.chat(*doubts, at=this_morning())
    server.start()
    diary = discord.ask("what happened today")
    doubts.sort(key=diary.text.index)
    stranger = discord.click(diary.buttons[0], sender=discord.STRANGER)
    eventually(lambda: discord.was_refused(stranger))
    discord.click(diary.buttons[1])
    (changed,) = eventually(lambda: discord.redrawn)
    assert changed.buttons == diary.buttons[2:]
    assert len(discord.messages) == 1
    assert not host.memory.exists()
    discord.ask("keep 2")
    assert not discord.ask("/memory say keep 3", group=True).public
    assert [text for text in doubts if text in host.memory.read_text()] == doubts[1:]

    discord.faults = ["layout"]
    plain = discord.ask("/memory today")
    assert all(text in plain.text for text in doubts[1:])
    assert list(discord.messages.values())[-1]["content"] == plain.text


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
