"""What a chat is told fits a phone, and needs no terminal."""

import re
from datetime import timedelta

import pytest

from bot.jobs.runners import serving
from bot.jobs.schedule import jobs_on
from bot.table import COMMANDS
from core.store.choices import Act
from core.store.jobs import record_run
from tests.kit import NIGHT, agent, owner

FOR_A_TERMINAL = re.compile(r"clawdiary [a-z]+|openclaw [a-z]|[0-9a-f]{6}-\d{8}")


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_every_command_answers_a_chat_briefly_with_no_shell_command_or_path(host, lang):
    host.env["CLAWDIARY_LANG"] = lang
    host.chat(owner("From now on, save invoices as PDF"), agent("Will do."))
    for command in COMMANDS:
        for line in f"/memory {command.name}", f"/memory help {command.name}":
            text = host.say(line).text
            assert not FOR_A_TERMINAL.search(text), line
            assert str(host.home) not in text, line
            assert len(text.splitlines()) <= 25, line


def test_status_is_ten_lines_however_much_is_wrong(host):
    host.configure(*(f"agent{number}" for number in range(12)))
    host.file("MEMORY.md", "- A fact that is worth keeping.\n" * 200)
    for job in jobs_on(host.context().settings):
        record_run(host.own, job.name, NIGHT, [], failed=True)
    reply = host.say("/memory status")
    assert len(reply.text.splitlines()) <= 10
    assert "6 things are wrong" in reply.text
    assert len(reply.data["agents"]) == 12
    assert len(host.say(f"/memory {reply.buttons[0].command}").text.splitlines()) <= 25


def test_status_tells_of_the_last_diary_the_next_and_one_that_was_missed(host):
    record_run(host.own, "nightly", NIGHT, [], failed=False)
    with serving(host.own):
        text = host.say("/memory status", now=NIGHT + timedelta(hours=10)).text
        later = host.say("/memory status", now=NIGHT + timedelta(days=3)).text
    assert "All is well" in text
    assert "Last diary: yesterday at" in text
    assert "Next diary: today at 23:45" in text
    assert "was not written" in later


def test_help_shows_what_people_do_and_keeps_the_commands_one_step_further(host):
    reply = host.say("/memory help")
    assert len(reply.text.splitlines()) <= 10
    assert "heartbeat" not in reply.text
    assert "heartbeat" in host.say(f"/memory {reply.more}").text


def test_a_rule_is_named_by_its_number_in_the_last_list(host):
    host("rule", "add", "Never send mail unasked")
    assert "#" not in host.talk("/memory rule list").text
    assert "followed 1 of 3" in host.talk("/memory rule kept 1").text
    assert host.talk("/memory learn resolve 1").status == 2  # that number is a rule's
    host.talk("/memory rule archive 1")
    assert host("rule", "list").data["rules"][0]["status"] == "archived"


def test_learnings_come_a_page_at_a_time_and_keep_their_numbers(host):
    for number in range(10):
        host("learn", "add", "error", f"Printer {number} jammed")
    first = host.talk("/memory learn list")
    assert len(first.choices) == 8
    assert "ERR-" not in first.text
    assert host.talk(f"/memory {first.more}").choices[:8] == first.choices
    assert "Printer 9 jammed" in host.talk("/memory learn resolve 1").text


def test_current_items_keep_their_numbers_while_several_are_ticked(host):
    for text in "Water the plants", "Book the train", "Pay the rent":
        host("now", "todo", text)
    first, _, third = host.talk("/memory now").choices
    for choice in first, third:
        host.talk(f"/memory {choice.commands[Act.DONE]}")
    assert host("now").data["todos"] == ["Book the train"]
