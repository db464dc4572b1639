"""The owner changes their mind, hesitates, or answers in words that do not quite fit."""

from datetime import timedelta

import pytest

from bot.chat.clicks import run_words
from tests.bot.chat.test_answers import DOUBTS, diary, in_chat, number_of  # noqa: F401
from tests.kit import NIGHT, OTHER_RULE, RULE

TWICE = "# Mine\n\n" + "- tea, no sugar\n- the van is green\n- ferns need shade\n" * 2


@pytest.fixture
def asked(host):
    """Two questions, numbered 1 and 2. It returns their texts in that order."""
    host.chat(*DOUBTS)
    review = host.talk("review")
    return sorted(DOUBTS, key=lambda doubt: number_of(doubt, review))


@pytest.fixture
def kept(host):
    host("remember", RULE)
    host("remember", OTHER_RULE)
    return host


def talk(host, *lines):
    return [host.talk(line) for line in lines][-1]


def held(host):
    return [memory["text"] for memory in host("list").data["memories"]]


def test_what_was_dropped_can_be_kept_and_what_was_kept_goes_after_a_yes(host, asked):
    talk(host, "drop 1", "actually keep 1", "keep 2")
    assert asked[0] in host.talk("drop 1").text
    assert sorted(held(host)) == sorted(asked)
    host.talk("yes")
    assert held(host) == asked[1:]


def test_undo_takes_back_all_of_one_message_and_it_can_be_said_again(host, asked):
    talk(host, "keep 1 and 2", "undo", "yes")
    assert held(host) == []
    host.talk("keep 2")
    assert held(host) == asked[1:]


def test_undo_after_a_drop_opens_that_question_again(host, asked):
    talk(host, "keep 1", "drop 2", "thanks")
    assert asked[1] in host.talk("undo").text
    assert held(host) == asked[:1]
    assert [question["text"] for question in host("review").data["questions"]] == asked[1:]


def test_a_click_is_no_change_of_mind_and_can_be_undone(host, asked):
    keep, drop = (button.command.split() for button in host.talk("review").buttons[:2])
    run_words(drop, in_chat(host))
    assert "settled already" in run_words(keep, in_chat(host)).text
    assert asked[0] in host.talk("undo").text


@pytest.mark.parametrize(
    "line", ["all but 2", "除了2都要", "keep one, not two", "1👍 2👎", "don't forget 1", "remember 1"]
)
def test_an_answer_in_other_words_keeps_just_what_it_says(host, asked, line):
    host.talk(line)
    assert held(host) == asked[:1]


@pytest.mark.parametrize("line", ["keep 1 no wait 2", "1 要吗", "三个都要", "yes", "不对，是2", "undo 1"])
def test_what_cannot_be_read_changes_nothing_and_leaves_the_list(host, asked, line):
    assert "You can say" in host.talk(line).text
    assert held(host) == []
    host.talk("both")
    assert sorted(held(host)) == sorted(asked)


def test_a_number_after_an_overview_is_shown_before_it_acts(host, asked):
    host.file("MEMORY.md", "# Mine\n\n" + "".join(f"- shelf {number} is full\n" for number in range(40)))
    host.talk("what do you remember")
    assert asked[1] in host.talk("forget 2").text
    assert host("status").data["waiting"] == 2
    host.talk("forget 2")
    assert host("status").data["waiting"] == 1


def test_an_item_that_is_not_done_stays_open_and_undoing_done_names_it(host, diary):  # noqa: F811
    host.talk("1 isn't done")
    assert len(host("todo").data["open"]) == 1
    assert "Upload the price list" in talk(host, "1 done", "undo").text


@pytest.mark.parametrize("line", ["undo", "好的，不过先别删", "don't delete it"])
def test_holding_back_cancels_the_pending_question(kept, line):
    question = kept.talk("/memory forget 发票")
    assert "Cancelled" in kept.talk(line).text
    kept("confirm", question.data["proposal"], status=1)
    assert len(held(kept)) == 2


@pytest.mark.parametrize("line", ["hmm wait", "yes and the other one too"])
def test_hesitating_brings_the_question_up_again(kept, line):
    assert RULE in talk(kept, "/memory forget 发票", line).text
    assert len(held(kept)) == 2
    kept.talk("yes")
    assert held(kept) == [OTHER_RULE]


def test_a_late_confirmation_is_shown_its_question_first(kept):
    kept.talk("/memory forget 发票")
    assert RULE in kept.talk("confirm", now=NIGHT + timedelta(hours=20)).text
    assert len(held(kept)) == 2


@pytest.mark.parametrize("line", ["恢复刚才撤销的", "撤销错了", "bring it back", "redo"])
def test_reversing_an_undo_brings_the_memory_back_and_removes_no_other(kept, line):
    talk(kept, "undo", "yes", "thanks", line, "yes")
    assert sorted(held(kept)) == sorted([RULE, OTHER_RULE])


def test_undo_takes_the_numbers_that_history_shows(kept):
    talk(kept, "history", "undo 1", "yes")
    assert held(kept) == [OTHER_RULE]


@pytest.mark.parametrize("line", ["remember 2", "do not forget 2", "remember 1 and 2"])
def test_a_number_is_never_a_note(kept, line):
    assert "stays as it is" in talk(kept, "list", line).text
    assert len(held(kept)) == 2


def test_a_number_that_is_not_listed_may_be_a_word_of_a_memory(host):
    host("remember", "Rent is 900 a month")
    assert "Rent is 950 a month" in talk(host, "list", "change 900 to 950").text


def test_a_list_whose_words_were_cleared_is_not_shown_as_bare_numbers(kept):
    assert "Number" not in talk(kept, "list", "forget 1", "yes", "forget 7").text


def test_the_first_page_keeps_its_numbers_after_more(host):
    host.file("MEMORY.md", "# Mine\n\n" + "".join(f"- shelf {letter * 3} is full\n" for letter in "abcdefg"))
    host.talk(f"/memory {host.talk('search shelf').more}")
    assert "Remove this" in host.talk("forget 2").text


def test_a_finding_can_be_skipped_and_stays_open(host):
    host.file("MEMORY.md", TWICE)
    assert talk(host, "cleanup", "one by one", "跳过", "confirm").data["done"] == [2]
    assert host.talk("confirm").data["done"] == [3]
    assert host.talk("confirm").data["done"] == [1]


def test_findings_are_confirmed_with_an_exception_and_undo_shows_their_lines(host):
    host.file("MEMORY.md", TWICE)
    talk(host, "cleanup", "yes to all except 2")
    assert host.memory.read_text().count("- ") == 4
    assert host.talk("undo").text.count("\n- ") == 2
    host.talk("yes")
    assert host.memory.read_text() == TWICE


@pytest.mark.parametrize("line", ["嗯……", "嗯。。。", "好...", "ok…"])
def test_a_yes_that_trails_off_removes_nothing_and_leaves_the_question_open(kept, line):
    talk(kept, "/memory forget 发票", line)
    assert RULE in kept.memory.read_text()
    kept.talk("嗯")
    assert RULE not in kept.memory.read_text()


@pytest.mark.parametrize("line", ["好吧算了", "不是这条", "not that one"])
def test_turning_away_cancels_the_question(kept, line):
    talk(kept, "/memory forget 发票", line, "确认")
    assert RULE in kept.memory.read_text()
