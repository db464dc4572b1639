from datetime import timedelta

import pytest

from tests.kit import NIGHT, tool

FACTS = ["The van is green", "仓库在三楼", "I prefer tea", "Rent is due on the 5th", "The shop opens at nine"]


@pytest.fixture
def host(host):
    host.lay_out()
    for fact in FACTS:
        host("remember", fact)
    return host


def rewrite(host, text):
    host.memory.write_text(text)
    host.chat("tidy your memory", *tool("write", {"path": "MEMORY.md", "content": text}))


def test_what_a_rewrite_wiped_is_offered_once_and_restored_beside_a_guarded_file(host):
    rewrite(host, "# Memory\n\n- The van is green.\n- The shop opens at 9\n")
    host.guard(host.memory)
    assert "lost 3 entries" in host("job", "run", "nightly").text
    assert "lost" not in host("job", "run", "nightly", now=NIGHT + timedelta(days=1)).text
    assert "tea" in host.file("memory/preferences/user-preferences.md").read_text()
    (question,) = host("review", now=NIGHT + timedelta(days=1)).data["questions"]
    assert host("confirm", question["id"], now=NIGHT + timedelta(days=1)).data["restored"] == 3
    assert [fact for fact in FACTS if fact in host.companion.read_text()] == FACTS[1:4]


def test_a_second_wipe_is_noticed_and_a_refusal_holds(host):
    for minutes, answer in enumerate(["confirm", "reject"]):
        now = NIGHT + timedelta(minutes=minutes)
        rewrite(host, "# Memory\n")
        host(answer, host("review", now=now).data["questions"][0]["id"], now=now)
    assert host("review", now=now).data["questions"] == []
    assert host.memory.read_text() == "# Memory\n"


def test_lines_deleted_by_hand_or_forgotten_raise_no_question(host):
    host.memory.write_text("".join(line for line in host.memory.open() if "van" not in line and "tea" not in line))
    host("confirm", host("forget", "三楼").data["proposal"])
    assert host("review").data["questions"] == []
