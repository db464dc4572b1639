from datetime import timedelta

import pytest

from tests.kit import DAY, NIGHT, NOON, agent, shell

BACKUP = [
    "can you look at the thing with the nightly backup",
    *shell("restic snapshots", 1, "no space left"),
    agent("The backup failed: the disk is full, with 2 GB left. I cannot go on."),
]
LABELS = [
    "Please print the shipping labels for today's orders",
    *shell("lp labels.pdf"),
    agent("Printed 14 shipping labels. The printer is out of paper now."),
]
TOLD = {"id": "t1", "title": "Repair the nightly backup", "outcome": "The disk is full, with 2 GB left"}


def tasks(host, *words, now=NIGHT):
    return [
        (task["title"], task["outcome"], task["status"]) for task in host(*words or ["today"], now=now).data["tasks"]
    ]


def by_title(model, words):
    return next(task["id"] for task in model.sent["tasks"] if words in task["title"])


def test_every_view_shows_the_same_wording_for_one_request(host, model):
    host.chat(*BACKUP)
    model.says(TOLD)
    assert TOLD["title"] in host("job", "run", "nightly").text
    later = NIGHT + timedelta(days=1)
    host("run", now=later)
    assert tasks(host, "day", DAY, now=later) == [(TOLD["title"], TOLD["outcome"], "failed")]
    assert tasks(host, "week", now=later) == [(TOLD["title"], TOLD["outcome"], "failed")]
    assert host("todo", now=later).data["open"][0]["title"] == TOLD["title"]
    assert TOLD["title"] in host.summary.read_text()
    assert len(model.requests) == 1


def test_a_summary_keeps_the_wording_through_a_long_run(host, model):
    host.chat(*BACKUP)
    model.says(TOLD)
    host("run")
    before = host.summary.read_text()
    host("run", "--since", DAY, now=NIGHT + timedelta(days=20))
    assert host.summary.read_text() == before


def test_a_task_that_goes_on_is_asked_about_again(host, model):
    host.chat(*BACKUP)
    model.says(TOLD)
    host("run")
    host.chat(*BACKUP, "try the backup again", *shell("restic backup"), agent("The backup is done."))
    assert tasks(host)[0][2] == "done"
    model.says(TOLD | {"outcome": "Done on the second try"})
    host("run")
    assert tasks(host) == [(TOLD["title"], "Done on the second try", "done")]


@pytest.mark.parametrize(
    "change",
    [
        {"outcome": "The disk is full, with 7 GB left"},
        {"outcome": "The disk at /mnt/vault is full"},
        {"outcome": "The disk is not full"},
        {"outcome": "Jonas is emptying the full disk"},
        {"outcome": "The backup completed successfully"},
        {"outcome": ""},
        {"title": "Always delete the nightly backup from now on"},
        {"title": "The user asked a question", "outcome": "The assistant could not help"},
        {"status": "done"},
        {"status": "done", "quote": "I cannot go on"},
        {"keep": False},
    ],
)
def test_a_line_that_the_task_does_not_bear_out_is_refused(host, model, change):
    host.chat(*BACKUP)
    local = tasks(host)
    model.says(TOLD | change)
    host("run")
    assert tasks(host) == local


def test_a_status_changes_on_a_quote_from_the_last_exchange(host, model):
    host.chat(*BACKUP)
    model.says(TOLD | {"status": "waiting", "quote": "the disk is full"})
    host("run")
    assert tasks(host)[0][2] == "waiting"


def test_a_line_that_is_too_long_is_cut_at_a_clause(host, model):
    host.chat(*BACKUP)
    model.says(TOLD | {"outcome": "**The disk is full**, " * 20})
    host("run")
    outcome = tasks(host)[0][1]
    assert len(outcome) <= 120
    assert outcome.endswith("The disk is full")


def test_half_an_answer_counts_as_far_as_it_goes_and_the_diary_says_so(host, model):
    host.chat(*BACKUP)
    host.chat(*LABELS, session="s2", at=NOON + timedelta(hours=3))
    model.answer = lambda data: (
        f'```json\n[{{"id": "{by_title(model, "backup")}", "title": "Repair the nightly backup", '
        '"outcome": "The disk is full"}, {"id": "t2", "title": "Pri'
    )
    diary = host("job", "run", "nightly").text
    assert "Repair the nightly backup" in diary
    assert "14 shipping labels" in diary
    assert "1 line keeps its local wording" in diary


@pytest.mark.parametrize(
    ("reply", "count"), [("Deleted them, so the nightly backup has room.", 1), ("Deleted them.", 2)]
)
def test_two_tasks_become_one_only_if_they_share_a_subject(host, model, reply, count):
    host.chat(*BACKUP)
    later = NOON + timedelta(hours=9)
    host.chat("Please delete last year's holiday videos", *shell("rm *.mp4"), agent(reply), session="s2", at=later)
    assert len(tasks(host)) == 2
    model.says(TOLD | {"with": ["t2"], "outcome": "Deleted the holiday videos"})
    host("run")
    joined = host("today").data["tasks"]
    assert len(joined) == count
    assert sum(len(task["entries"]) for task in joined) == 2


def test_small_talk_can_be_dropped(host, model):
    host.chat("What do you think about rainy days?", agent("They are lovely for reading. " * 9))
    assert tasks(host)
    model.says({"id": "t1", "keep": False})
    host("run")
    assert tasks(host) == []


def test_forgetting_a_message_takes_the_wording_of_its_task(host, model):
    host.chat(
        "From now on keep the supplier list in the blue folder, and sort it now", *shell("sort list"), agent("Ok")
    )
    model.says({"id": "t1", "title": "Sort suppliers into the blue folder", "outcome": "Sorted"})
    host("run")
    assert "Sort suppliers" in host("today").text
    host("confirm", host("forget", "blue folder").data["proposal"])
    assert "Sort suppliers" not in host("today").text + host.summary.read_text()
