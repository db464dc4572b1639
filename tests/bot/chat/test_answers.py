import asyncio
import re
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from adapters.chat.reply import Reply, Section
from bot.chat.answers import answer, note_delivered
from bot.chat.channels import Target
from bot.chat.courier import Courier
from bot.chat.parts import pushes
from bot.commands.chat import CONSOLE
from bot.context import Place
from bot.dispatch import dispatch
from core.store import outbox
from core.store.database import open_state
from core.store.outbox import Address
from tests.bot.chat.test_access import ME, Recording
from tests.fakes.openclaw import obliging_agent
from tests.kit import NIGHT, OTHER_RULE, RULE, agent, shell

DOUBTS = ["合同只能用公司的模板", "冻品只能用仓库的冷柜"]
MINUTE = timedelta(minutes=1)


def number_of(words, reply):
    return int(re.search(rf"(?m)^(\d+)\. .*{words}", reply.text)[1])


def in_chat(host, chat=CONSOLE, now=NIGHT, **fields):
    return replace(host.context(now), place=Place.PRIVATE, chat=chat, **fields)


@pytest.fixture
def diary(host):
    """It has an open item, a memory and two questions, numbered in that order."""
    host.chat(RULE, *DOUBTS)
    failure = [*shell("./upload.sh", 1, "Connection refused"), agent("The upload failed: connection refused.")]
    host.chat("Upload the price list to the shop", *failure, session="s2")
    host("run")
    return host.talk("/memory today")


def test_a_diary_numbers_every_line_that_can_be_answered_and_shows_no_id(diary):
    assert re.findall(r"(?m)^(\d)\. ", diary.text) == ["1", "2", "3", "4"]
    assert not re.search("[0-9a-f]{6}", diary.text)
    assert [button.number for button in diary.buttons if button.number] == [3, 3, 4, 4]


def test_an_answer_shifts_no_number_and_works_once(host, diary):
    kept, dropped = (number_of(doubt, diary) for doubt in DOUBTS)
    assert DOUBTS[0] in host.talk(f"{kept} 要").text
    assert DOUBTS[1] in host.talk(f"/memory reject {dropped}").text
    assert "Upload" in host.talk("1 搞定了").text
    before = host.files()
    again = host.talk(f"1 搞定了，{dropped} 不要，{kept} 要").text
    assert "no longer on the to-do list" in again
    assert again.count("settled already") == 2
    assert host.files() == before
    assert DOUBTS[0] in host.memory.read_text()
    assert DOUBTS[1] not in host.memory.read_text()


def test_all_means_the_questions_alone(host, diary):
    host.talk("都不要")
    assert host("review").data["questions"] == []
    assert len(host("todo").data["open"]) == 1
    assert RULE in host.memory.read_text()


@pytest.mark.parametrize(
    "line", ["好的", "确认", "3", "3 9 要", "2 3 搞定了", "3 要 3 不要", "忘掉 2", "2 改成存成 PNG"]
)
def test_what_is_unclear_or_only_asked_changes_nothing(host, diary, line):
    before = host.files()
    host.talk(line)
    assert host.files() == before
    assert len(host("review").data["questions"]) == 2


def test_a_memory_is_corrected_after_a_yes(host, diary):
    assert RULE in host.talk("第二个不对，应该是发票都存成 PNG").text
    assert host.talk("好").data["understood"] == "confirm"
    assert "发票都存成 PNG" in host.memory.read_text()
    assert RULE not in host.memory.read_text()


def test_a_corrected_question_is_kept_in_the_new_words(host, diary):
    host.talk(f"{number_of(DOUBTS[0], diary)} 改成合同都用法务的模板")
    host.talk("yes")
    assert "法务的模板" in host.memory.read_text()
    assert len(host("review").data["questions"]) == 1


def test_a_casual_yes_counts_only_straight_after_the_question(host, diary):
    host.talk("忘掉 2")
    host.talk("/memory help")
    host.talk("好")
    host.talk("忘掉 2")
    assert "a while ago" in host.talk("好", now=NIGHT + 60 * MINUTE).text
    assert RULE in host.memory.read_text()
    host.talk("确认", now=NIGHT + 61 * MINUTE)
    assert RULE not in host.memory.read_text()


def test_forgotten_words_leave_the_stored_lists(host, diary):
    with open_state(host.own, writing=True) as db:
        outbox.append(db, pushes([Target(ME)], diary, "", 0))
        host.talk("忘掉 2")
        host.talk("好")
        assert RULE not in str(db.execute("SELECT * FROM shown").fetchall())
        assert [choice.text for choice in outbox.parts(db)[0].shown.choices] == [""] * 4
    assert DOUBTS[0] in host.talk("都要").text


def test_a_number_never_falls_back_to_an_older_list(host, diary):
    host.talk("/memory todo")
    assert "no number 3" in host.talk("3 要").text
    note_delivered(in_chat(host), Reply(sections=[Section(items=["a story"], numbered=True)]))
    assert host.talk("1 搞定了").status == 2


@pytest.mark.parametrize("line", ["22号", "3-22", "666"])
def test_a_date_is_no_answer(host, line):
    assert answer(line, in_chat(host)) is None


def test_an_answer_that_may_have_crossed_a_push_is_asked_again(host, diary):
    host.talk("/memory list")
    later = NIGHT + 10 * MINUTE
    note_delivered(in_chat(host, now=later), diary, is_push=True)
    delayed = in_chat(host, now=later + MINUTE, written_at=(later - MINUTE).timestamp())
    assert "newer list" in answer("1 不要", delayed).text
    assert "Upload" in host.talk("1 不要", now=later + MINUTE / 20).text
    assert len(host("todo").data["open"]) == 1
    host.talk("1 不要", now=later + MINUTE / 6)
    assert host("todo").data["open"] == []


def test_a_push_counts_once_it_is_delivered_and_never_in_a_group(host, diary):
    group = Address("qq", "G", group=True)
    with open_state(host.own, writing=True) as db:
        outbox.append(db, pushes([Target(ME), Target(group)], diary, "", time.time()))
    assert "no list" in answer("3", in_chat(host, ME)).text
    asyncio.run(Courier(Recording(), host.own, lambda to: True, "en").drain())
    now = datetime.now(UTC)
    assert RULE in answer("2", in_chat(host, ME, now)).text
    assert answer("2", in_chat(host, group, now)) is None


def test_all_sweeps_in_no_clean_up_whose_findings_keep_their_numbers(host):
    host.file("MEMORY.md", "# Mine\n\n" + "- tea, no sugar\n- the van is green\n- ferns need shade\n" * 2)
    report, before = host.talk("/memory cleanup"), host.files()
    assert report.data["proposal"] not in report.text
    host.talk("都要")
    assert host.files() == before
    assert host.talk("1 要").data["done"] == [1]
    assert host.talk("3 要").data["done"] == [3]


def test_forget_that_means_the_memory_just_named(host):
    host.talk(f"/memory remember {RULE}")
    assert RULE in host.talk("忘掉这条").text
    host.talk("算了")
    assert RULE in host.memory.read_text()


def test_a_hit_is_opened_or_forgotten_by_number(host):
    host("remember", RULE)
    host.talk("/memory search 发票")
    assert host.talk("1").data["understood"] == "open"
    host.talk("忘掉 1")
    host.talk("好")
    assert RULE not in host.memory.read_text()


def test_a_terminal_takes_numbers_and_asks_before_forgetting(host):
    host("remember", OTHER_RULE)
    terminal = replace(host.context(), chat=Address("terminal", "pts"))
    note_delivered(terminal, dispatch(["list"], terminal))
    asked = dispatch(["forget", "1"], terminal)
    assert OTHER_RULE in host.memory.read_text()
    host("confirm", asked.data["proposal"])
    assert OTHER_RULE not in host.memory.read_text()


def test_a_failed_hand_over_can_be_tried_again(host):
    host("remember", RULE)
    host.guard(host.memory)
    obliging_agent(host, "sys.exit(1)")
    host.talk("/memory forget 发票")
    host.talk("确认")
    assert "try again" in host.talk("确认").text
    obliging_agent(host)
    assert host.talk("确认").status == 0
    assert RULE not in host.memory.read_text()
