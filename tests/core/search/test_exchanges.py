import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from bot.context import Place
from core.search import indexer
from tests.kit import NOON, agent, guest, shell, user

DAY = timedelta(days=1)
CHATTER = "".join(f"Remark {word} has no bearing on anything that follows here.\n" for word in "abcdefghijklmnop")
MOVE = (
    "Please move the shop's photos to the new disk",
    *shell("rsync -a photos /mnt/big"),
    agent("Moved all 412 photos to /mnt/big."),
    "how much room is left there?",
    agent("About 80 GB are free."),
)


def hits(host, *words):
    return host("search", *words).data["hits"]


def test_the_question_finds_the_exchange_and_the_hit_shows_the_answer(host):
    host.chat("今天有点累", agent("注意休息"))
    host.chat("上次订的酒店在哪里？", agent("西湖区文三路，叫湖畔居。"), session="s2")
    reply = host("search", "酒店订在哪儿？")
    (hit,) = reply.data["hits"]
    assert hit["text"] == "西湖区文三路，叫湖畔居。"
    assert hit["asked"] == "上次订的酒店在哪里？"
    assert hit["session"] == "s2"
    assert "main · 2026-05-12" in reply.text


def test_the_entry_is_the_message_that_matched_best(host):
    host.chat("My kettle is a green one from Osaka", agent("Good to know."), "and now?", agent("Descale the boiler."))
    assert hits(host, "kettle")[0]["entry"] == "s1-0"
    assert hits(host, "boiler")[0]["entry"] == "s1-3"


def test_what_the_owner_stated_is_shown_as_their_words(host):
    host.chat("My kettle is a green one from Osaka", agent("Good to know."))
    assert hits(host, "where is my kettle from?")[0]["text"] == "“My kettle is a green one from Osaka”\nGood to know."


def test_a_long_reply_shows_the_lines_that_answer(host):
    host.chat("set up the printer", agent(f"{CHATTER}**The printer's queue:**\n- `office-laser-2`\n{CHATTER}"))
    text = hits(host, "what is the printer queue called?")[0]["text"]
    assert "The printer's queue:\n`office-laser-2`" in text
    assert len(text) <= 400


def test_a_table_row_comes_with_its_header(host):
    rows = "".join(f"| van {number} | {number} kg | depot {number} |\n" for number in range(60))
    host.chat("list the fleet", agent(f"| Vehicle | Load | Parked at |\n|---|---|---|\n{rows}| tractor | 9 t | barn |"))
    text = hits(host, "tractor")[0]["text"]
    assert text.startswith("Vehicle | Load | Parked at")
    assert text.endswith("tractor | 9 t | barn")


def test_a_hit_has_the_title_of_its_task(host):
    host.chat(*MOVE[:-2], "??", agent("Yes, the checksums agree."))
    reply = host("search", "checksums")
    assert reply.data["hits"][0]["title"] == "Move the shop's photos to the new disk"
    assert "1. Move the shop's photos to the new disk" in reply.text


def test_the_night_finds_the_tasks_that_a_large_first_search_left(host):
    for day in range(indexer._TASKS_IN_A_SEARCH // 500 + 1):
        host.chat(*(f"ok {n}0 {n}1" for n in range(501)), session=f"a{day}", at=NOON - (50 + day) * DAY)
    host.chat(*MOVE, session="z", at=NOON - 40 * DAY)
    assert hits(host, "photos")[0]["title"] == ""
    indexer.catch_up(host.context().world, lambda place: None)
    assert "photos" in hits(host, "photos")[0]["title"]


def test_repeats_of_a_question_collapse_into_the_one_that_got_the_answer(host):
    question = "when does the bakery open?"
    host.chat(question, question, agent("Sorry, the request failed."), question, agent("At 6:30."), question)
    assert [hit["text"] for hit in hits(host, "when does the bakery open")] == ["At 6:30."]


def test_questions_that_differ_in_a_number_are_no_repeats(host):
    host.chat("track the parcel for order 17", "track the parcel for order 18", agent("It is in Leeds."))
    assert len(hits(host, "parcel")) == 2


def test_a_nudge_belongs_to_the_message_that_got_no_reply(host):
    host.chat("when does the bakery open?", "??", agent("At 6:30."))
    assert [hit["text"] for hit in hits(host, "when does the bakery open")] == ["At 6:30."]


def test_a_later_answer_comes_before_the_one_that_it_replaced(host):
    question = "which port does the wiki use?"
    host.chat(question, agent("The wiki uses port 8100."), at=NOON - 9 * DAY)
    host.chat(question, agent("Since the move it is 8200."), session="s2")
    first, second = hits(host, "which port is the wiki on?")
    assert "8200" in first["text"]
    assert "8100" in second["text"]
    assert first["score"] >= second["score"]


def test_scheduled_runs_do_not_crowd_out_a_conversation(host):
    host.chat("where do the copies go?", agent(f"The backup goes to the attic disk.\n{CHATTER}"), at=NOON - 9 * DAY)
    runs = [(user("[cron:1 backup] Run it"), agent(f"Backup {number}: {number * 7} files.")) for number in range(150)]
    host.chat(*(message for run in runs for message in run), session="cron")
    assert any("attic" in hit["text"] for hit in hits(host, "backup")[:3])


def test_a_hit_opens_by_its_number_and_the_buttons_walk_the_conversation(host):
    host.chat(*MOVE)
    host("search", "room")
    opened = host.say("/记忆 打开 1")
    assert "You:\nhow much room is left there?" in opened.text
    assert "About 80 GB are free." in opened.text
    (earlier,) = opened.buttons
    assert "Moved all 412 photos" in host(*earlier.command.split()).text


def test_a_button_opens_its_own_hit_after_another_search_and_a_new_index(host):
    host.chat(*MOVE)
    button = host("search", "room").buttons[0]
    host("search", "photos")
    (host.own / "index.db").unlink()
    assert "80 GB" in host(*button.command.split()).text


def test_a_line_of_memory_opens_with_its_section(host):
    host.memory.write_text("## Garden\n- roses by the gate\n- mint in pots\n\n## Car\n- tyres in May\n")
    host("search", "mint")
    assert [line["text"] for line in host("open", "1").data["passages"]] == ["roses by the gate", "mint in pots"]


def test_opening_shows_no_secret_and_no_stranger_and_nothing_to_a_group(host):
    host.chat(
        guest("my walrus"), agent("your walrus"), "the router is upstairs, password is hunter2abc", "thanks a lot"
    )
    host("search", "router")
    opened = host("open", "1")
    assert "upstairs" in opened.text
    assert "hunter" not in str(opened.as_json())
    assert [button.label for button in opened.buttons] == ["Later"]
    assert "upstairs" not in host.say("/memory open 1", place=Place.GROUP).text


def test_a_hit_that_is_gone_cannot_be_opened(host):
    path = host.chat(*MOVE)
    host("search", "room")
    path.unlink()
    for name in "1", "7", "nonsense":
        assert "Search again" in host("open", name, status=2).text


def test_a_password_that_is_learnt_later_leaves_the_titles_too(host):
    host.chat("Please name the new folder maple77leaf", *shell("mkdir x"), agent("Created the folder."))
    assert "maple77leaf" in hits(host, "folder")[0]["title"]
    host.chat("the router password is maple77leaf", session="s2")
    hits(host, "folder")
    with closing(sqlite3.connect(host.own / "index.db")) as db:
        assert "maple77" not in "".join(db.iterdump())


@pytest.mark.parametrize("is_indexed_before", [False, True])
def test_a_reply_loses_only_the_line_with_a_password_that_is_learnt_later(host, is_indexed_before):
    host.chat("list the shelves", agent("The top shelf holds the atlas.\nThe label says maple77leaf."))
    if is_indexed_before:
        assert "maple77leaf" in hits(host, "label")[0]["text"]
    host.chat("the router password is maple77leaf", session="s2")
    assert [hit["text"] for hit in hits(host, "atlas")] == ["The top shelf holds the atlas."]
    assert b"maple77" not in (host.own / "index.db").read_bytes()
