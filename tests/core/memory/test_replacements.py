from datetime import timedelta

import pytest
from msgspec import structs

from core.memory.long_term import line_of
from core.nightly import run
from core.store.attribution import said_in
from core.store.items import Kind, dictated
from core.text.words import fingerprint
from tests.kit import DAY, NIGHT, NOON, Host

SAM, CAPTAIN = "From now on call me Sam", "From now on, address me as Captain"
EIGHT, NINE = "以后日报都在早上8点发", "以后日报都在早上9点发"


def say(host, day, text, agent="main", hour=0):
    host.chat(f"Remember: {text}", session=f"s{day}-{hour}", at=NOON + timedelta(day, hours=hour), agent=agent)


def night(host, day, *words):
    return host("run", *words, now=NIGHT + timedelta(day))


def tell(host, *texts):
    """Say one thing a day, and run each night."""
    for day, text in enumerate(texts):
        say(host, day, text)
        night(host, day)


def lines(path):
    return [said_in(line[2:]) for line in path.read_text().splitlines() if line[:2] == "- "] if path.exists() else []


def rivals(host, day=1):
    return [asked["contradicts"] for asked in host("review", now=NIGHT + timedelta(day)).data["questions"]]


@pytest.fixture
def judged(monkeypatch):
    """Set fields of every item, as the judge does when it has seen the agent save or restate it."""

    def change(**fields):
        def reconsider(db, world, report, *, consulting):
            for digest in report.digests:
                digest.items[:] = [structs.replace(item, **fields) for item in digest.items]

        monkeypatch.setattr(run, "_reconsider", reconsider)

    return change


@pytest.mark.parametrize(("old", "new"), [(SAM, CAPTAIN), (EIGHT, NINE), ("以后叫我老王", "别叫我老王了，喊我王哥")])
def test_a_new_value_retires_the_old_line_and_the_diary_says_so(host, old, new):
    tell(host, old, new)
    assert lines(host.memory) == [new]
    assert lines(host.file("memory/.archive/2026-05/removed-entries.md")) == [old]
    assert f"now “{new}”, was “{old}”" in host("today", now=NIGHT + timedelta(1)).text
    assert rivals(host) == []


def test_the_diary_says_so_before_the_run_too(host):
    tell(host, SAM)
    say(host, 1, CAPTAIN)
    assert f"now “{CAPTAIN}”, was “{SAM}”" in host("today", now=NIGHT + timedelta(1)).text
    assert lines(host.memory) == [SAM]


def test_undo_brings_the_old_line_back_until_redo(host):
    tell(host, SAM)
    before = host.memory.read_bytes()
    say(host, 1, CAPTAIN)
    night(host, 1)
    host("undo", now=NIGHT + timedelta(1))
    assert host.memory.read_bytes() == before
    night(host, 2)
    assert host.memory.read_bytes() == before
    night(host, 2, "--redo")
    assert lines(host.memory) == [CAPTAIN]


@pytest.mark.parametrize("texts", [(SAM, CAPTAIN), (SAM, CAPTAIN, SAM), (EIGHT, SAM, NINE, CAPTAIN, EIGHT)])
def test_night_by_night_a_catch_up_and_a_second_reading_give_the_same_file(host, tmp_path, texts):
    tell(host, *texts)
    nightly, last = host.memory.read_text(), len(texts) - 1
    assert lines(host.memory)[-1] == texts[-1]
    at_once = Host(tmp_path / "other").configure()
    for day, text in enumerate(texts):
        say(at_once, day, text)
    night(at_once, last, "--since", DAY)
    assert at_once.memory.read_text() == nightly
    for day in range(len(texts)):
        night(host, last, "--date", DAY + timedelta(day))
        assert host.memory.read_text() == nightly
    assert rivals(host, last) == []


def test_an_old_day_that_is_read_late_does_not_win(host):
    say(host, 0, SAM)
    say(host, 5, CAPTAIN)
    night(host, 5, "--date", DAY + timedelta(5))
    report = night(host, 5, "--date", DAY)
    assert lines(host.memory) == [CAPTAIN]
    assert [item["fate"] for item in report.data["agents"][0]["items"]] == ["replaced"]


def test_changing_back_within_a_day_ends_at_the_first_value(host):
    for hour, text in enumerate([SAM, CAPTAIN, SAM]):
        say(host, 0, text, hour=hour)
    night(host, 0)
    assert lines(host.memory) == [SAM]


def test_copies_and_the_rule_go_with_the_line_and_come_back_with_it(host):
    old, new = "Always reply in German", "Always reply in French"
    host.lay_out()
    tell(host, old)
    host("share", old)
    host.file("evolution/rules.md", f"🟡pending | 2026-05-12 | corrected\nRule: {old}\n")
    host.file("memory/preferences/replies.md", f"- 2026-05-12 Owner: “{old}” <!-- copy 12:00 main/s0 -->\n")
    places = [host.memory, host.shared, host.file("evolution/rules.md"), host.file("memory/preferences/replies.md")]
    assert all(old in path.read_text() for path in places)
    say(host, 1, new)
    night(host, 1)
    assert [path for path in places if path.exists() and old in path.read_text()] == []
    host("undo", now=NIGHT + timedelta(1))
    assert all(old in path.read_text() for path in places)


def test_what_else_the_line_said_stays(host):
    host("remember", "Call me Sam, and never book flights before noon", now=NOON)
    say(host, 1, CAPTAIN)
    night(host, 1)
    assert sorted(lines(host.memory)) == [CAPTAIN, "never book flights before noon"]


def test_the_same_thing_in_other_words_stands_once(host):
    tell(host, "以后叫我老王", "你就喊我老王吧")
    assert lines(host.memory) == ["以后叫我老王"]


def test_remember_replaces_at_once(host):
    host("remember", SAM, now=NOON)
    assert SAM in host("remember", CAPTAIN).text
    assert lines(host.memory) == [CAPTAIN]


@pytest.mark.parametrize(
    "edit", [lambda text: "- Call me Sam\n", lambda text: text.replace("Sam”", "Sam” (never Sammy)")]
)
def test_a_line_that_somebody_else_wrote_or_added_to_is_asked_about(host, edit):
    tell(host, SAM)
    host.memory.write_text(edit(host.memory.read_text()))
    say(host, 1, CAPTAIN)
    night(host, 1)
    assert len(lines(host.memory)) == 2
    assert ["Sam" in rival for rival in rivals(host)] == [True]


def test_a_guarded_file_is_left_alone_and_the_owner_is_asked(host):
    tell(host, SAM)
    host.guard(host.memory)
    say(host, 1, CAPTAIN)
    night(host, 1)
    assert lines(host.memory) == [SAM]
    assert lines(host.companion) == [CAPTAIN]
    assert rivals(host) == [SAM]


def test_two_agents_in_one_workspace_keep_their_own(host):
    host.configure("main", {"id": "coder", "workspace": str(host.workspace)})
    say(host, 0, SAM)
    say(host, 1, CAPTAIN, agent="coder")
    night(host, 1, "--since", DAY)
    assert lines(host.memory) == [SAM, CAPTAIN]
    assert rivals(host) == []


def test_what_the_agent_saved_gets_no_copy_but_retires_our_line(host, judged):
    tell(host, SAM)
    judged(saved_in="USER.md")
    host.file("USER.md", "- **What to call them:** Captain\n")
    say(host, 1, CAPTAIN)
    report = night(host, 1, "--date", DAY + timedelta(1))
    assert [item["verdict"] for item in report.data["agents"][0]["items"]] == ["keep"]
    assert lines(host.memory) == []
    assert f"was “{SAM}” (main saved it in USER.md)" in host("today", now=NIGHT + timedelta(1)).text


@pytest.mark.parametrize("content", [None, "# Soul\n\nBe kind.\n", "- 日报在早上8点发\n"])
def test_a_note_that_the_agent_lost_is_kept_by_us(host, judged, content):
    judged(saved_in="SOUL.md")
    host.file("SOUL.md", content)
    tell(host, NINE)
    assert lines(host.memory) == [NINE]


def test_a_note_that_was_taken_out_of_the_agents_file_stays_out(host, judged):
    judged(saved_in="SOUL.md")
    host.file("SOUL.md", "## 习惯\n\n- 日报：早上 9 点发给主人\n")
    tell(host, NINE)
    host.file("SOUL.md", "## 习惯\n")
    night(host, 1)
    assert lines(host.memory) == []


def test_forgetting_what_the_agent_saved_clears_our_records_and_names_its_file(host, judged):
    judged(saved_in="SOUL.md")
    host.file("SOUL.md", "- 日报：早上 9 点发给主人\n")
    tell(host, NINE)
    assert "also wrote it into SOUL.md" in host("forget", fingerprint(NINE)[:6]).text
    night(host, 1)
    assert NINE not in host("list").text
    assert NINE not in host.summary.read_text()
    assert lines(host.memory) == []


def test_the_agents_wording_is_marked_as_such_and_replaces_the_owners(host, judged):
    promise = "I will call you Captain from now on"
    tell(host, SAM)
    judged(text=promise, pointer="Captain, please", evidence=("restated",))
    say(host, 1, CAPTAIN)
    night(host, 1, "--date", DAY + timedelta(1))
    assert lines(host.memory) == [promise]
    assert "Owner's wish, in main's words" in host.memory.read_text()
    assert "told main “Captain, please”" in host("why", promise, now=NIGHT + timedelta(1)).text


def test_a_restated_line_is_read_back_in_chinese(host):
    host.env["CLAWDIARY_LANG"] = "zh"
    item = structs.replace(dictated("以后我先问再删", Kind.RULE, "main", NOON), evidence=("restated",))
    assert said_in(line_of(host.context().world.memory_of(host.workspace), item)) == item.text
