import json
from contextlib import closing
from datetime import timedelta

import pytest

from core.openclaw.sources import MAX_LINE
from core.wording import Problem
from tests.kit import DAY, NOON, agent, entries, envelope, owner, packed, shell, tool, user

STAMP = "2026-05-12T05-00-00.000Z"


def said(host, **which):
    return [turn.text for turn in host.read(**which).turns]


def test_archives_are_read_and_copies_are_not(host):
    host.chat("live")
    host.chat("before new", session="s2", suffix=f".reset.{STAMP}")
    (host.sessions() / f"s3.jsonl.reset.{STAMP}.ab12.zst").write_bytes(packed(entries("s3", [owner("packed")])))
    for session, suffix in ("a.trajectory", ""), ("b.checkpoint.1", ""), ("c", ".bak.1"), ("d", ".lock"), ("._e", ""):
        host.chat("copy", session=session, suffix=suffix)
    assert said(host) == ["live", "before new", "packed"]


def test_deleted_sessions_are_read_only_on_request(host):
    host.chat("file", suffix=f".deleted.{STAMP}")
    with closing(host.connect()) as db:
        blob = packed(entries("s2", [owner("row")]))
        db.execute("INSERT INTO session_transcript_archives VALUES ('s2', '', 'deleted', 'zstd', 'x', 1, ?)", [blob])
    assert said(host) == []
    host.env["CLAWDIARY_READ_DELETED"] = "true"
    assert said(host) == ["file", "row"]


def test_rows_compressed_rows_and_cold_archives(host):
    def cold(session):
        rows = [{"kind": "event", "row": {"event_json": line.decode()}} for line in entries(session, [owner(session)])]
        return packed([json.dumps(row).encode() + b"\n" for row in [{"kind": "header"}, *rows]])

    with closing(host.connect()) as db:
        host.rows(db, owner("plain"), session="a")
        host.rows(db, owner("packed"), session="b", compress=True)
        db.execute("INSERT INTO session_transcript_cold_archives VALUES ('c', 'sqlite', 'c.zst', 1, ?)", [cold("c")])
        db.execute("INSERT INTO session_transcript_cold_archives VALUES ('d', 'file', 'd.jsonl.zst', 1, NULL)")
    assert "d.jsonl.zst" in host.read().problems[0].say("en")
    (host.sessions() / "cold").mkdir()
    (host.sessions() / "cold/d.jsonl.zst").write_bytes(cold("d"))
    assert said(host) == ["plain", "packed", "c", "d"]


def test_a_long_session_is_read_across_pages(host):
    with closing(host.connect()) as db:
        db.execute("PRAGMA synchronous = OFF")
        host.rows(db, *(owner(f"m{number}") for number in range(1100)))
    assert len(said(host)) == 1100


def test_a_message_in_both_stores_counts_once_and_its_fuller_copy_stands(host):
    old = envelope("Sender", id="cli") + "hello"
    host.chat(user(old), suffix=f".reset.{STAMP}")
    with closing(host.connect()) as db:
        host.rows(db, user(old.replace(" (untrusted metadata):", ": ⟦openclaw:ctx⟧")), agent("hi"))
    assert [(turn.text, turn.reply) for turn in host.read().turns] == [("hello", "hi")]


def test_a_live_database_is_read_with_its_log_and_a_closed_one_is_left_as_it_was(host):
    with closing(host.connect()) as db:
        host.rows(db, owner("still in the log"))
        assert said(host) == ["still in the log"]
    before = host.files()
    assert said(host) == ["still in the log"]
    assert host.files() == before


def test_a_database_without_transcripts_is_an_older_releases(host):
    host.chat("file")
    with closing(host.connect()) as db:
        db.executescript("DROP TABLE transcript_events; DROP TABLE session_windows; PRAGMA user_version = 1")
    assert said(host) == ["file"]


@pytest.mark.parametrize(
    "change", ["ALTER TABLE transcript_events RENAME TO later", "ALTER TABLE transcript_events RENAME event_json TO e"]
)
def test_an_unknown_schema_is_no_quiet_day(host, change):
    with closing(host.connect()) as db:
        db.execute(change)
    with pytest.raises(Problem, match="unknown schema"):
        host.read()


def test_a_locked_database_is_no_quiet_day(host, monkeypatch):
    monkeypatch.setattr("core.openclaw.sqlite.BUSY_SECONDS", 0.01)
    with closing(host.connect()) as db:
        db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        with pytest.raises(Problem, match="locked"):
            host.read()


def test_relocated_and_shared_stores(host):
    host.configure("main", "coder", session={"store": "~/all/sessions.json"})
    host.chat("for main")
    host.chat("for coder", session="s2", key="agent:coder:main")
    host.sessions().rename(host.home / "all")
    assert said(host) == ["for main"]
    assert said(host, agent="coder") == ["for coder"]


@pytest.mark.parametrize(
    "bad",
    [
        b'{"type":"message","message":{"role":"us',
        b"\xff\xfe\x00garbage",
        b'{"type":"hologram"}',
        b"[1, 2]",
        b'{"type":"message"}',
        b'{"type":"message","message":{"role":"user","content":7}}',
        b'{"type":"message","message":{"role":"user","content":"\xff"}}',
        pytest.param(b'{"type":"message","x":' + b"[" * 100_000, id="deep"),
    ],
)
def test_a_bad_line_is_skipped_and_counted(host, bad):
    head, first, second = entries("s1", [owner("one"), owner("two")])
    (host.sessions() / "s1.jsonl").write_bytes(head + first + bad + b"\n\n" + second)
    reading = host.read()
    assert [turn.text for turn in reading.turns] == ["one", "two"]
    assert reading.skipped == 1
    assert host.read(day=DAY + timedelta(days=1)).skipped == 0


def test_a_transcript_of_nothing_but_bad_lines_is_no_quiet_day(host):
    (host.sessions() / "s1.jsonl").write_bytes(b"garbage\n")
    assert "No message" in host.read().problems[0].say("en")


def test_a_day_of_torn_lines_in_a_long_transcript_is_no_quiet_day(host):
    yesterday = entries("s0", [owner("fine")], NOON - timedelta(days=1))
    today = [line[:-20] + b"\n" for line in entries("s1", [owner("torn")])[1:]]
    (host.sessions() / "s1.jsonl").write_bytes(b"".join([*yesterday, *today]))
    assert "No message" in host.read().problems[0].say("en")


def test_the_reply_to_a_torn_message_is_not_taken_for_an_earlier_ones(host):
    lines = entries("s1", [owner("mine"), agent("for you"), user("a guest's"), agent("for the guest")])
    lines[3] = lines[3][:-9] + b"\n"
    (host.sessions() / "s1.jsonl").write_bytes(b"".join(lines))
    assert host.read().turns[0].reply == "for you"


def test_a_damaged_index_is_mentioned_and_stops_nothing(host):
    host.chat("fine")
    (host.sessions() / "sessions.json").write_text('{"agent:')
    assert said(host) == ["fine"]
    assert "sessions.json" in host.read().warnings[0].say("en")


def test_a_bom_crlf_a_missing_header_and_half_an_emoji_are_harmless(host):
    _, line = entries("s1", [owner("cut HALF here")])
    (host.sessions() / "s1.jsonl").write_bytes(
        b"\xef\xbb\xbf" + line.replace(b"HALF", rb"\ud83d").replace(b"\n", b"\r\n")
    )
    assert said(host) == ["cut  here"]


def test_half_an_emoji_in_a_clean_line_is_harmless(host):
    _, line = entries("s1", [owner("cut HALF here")])
    (host.sessions() / "s1.jsonl").write_bytes(line.replace(b"HALF", rb"\ud83d"))
    assert said(host) == ["cut  here"]


@pytest.mark.parametrize("extra", [0, 1, 2, 100_000])
def test_lines_are_read_up_to_the_limit(host, extra):
    head, big, last = entries("s1", [owner("big"), owner("last")])
    big = big[:-1].ljust(MAX_LINE + extra) + b"\n"
    (host.sessions() / "s1.jsonl").write_bytes(head + big + last)
    reading = host.read()
    assert [turn.text for turn in reading.turns] == (["last"] if extra else ["big", "last"])
    assert ["16 MB" in warning.say("en") for warning in reading.warnings] == ([True] if extra else [])


def test_a_compressed_row_cannot_expand_past_the_limit_and_a_damaged_one_is_counted(host):
    with closing(host.connect()) as db:
        host.rows(db, owner("fine"))
        for seq, blob in enumerate([packed([b" " * 4 * MAX_LINE]), b"not zstd", None], start=5):
            db.execute("INSERT INTO transcript_events VALUES ('s1', ?, NULL, ?)", (seq, blob))
    reading = host.read()
    assert len(reading.turns) == 1
    assert reading.skipped == 3


def test_a_cut_off_archive_is_reported(host):
    (host.sessions() / f"s1.jsonl.reset.{STAMP}.zst").write_bytes(packed(entries("s1", [owner("lost")]))[:-9])
    assert "cut short" in host.read().problems[0].say("en")


def test_each_message_has_its_own_day_and_a_reply_stays_with_it(host):
    host.chat("late", agent("reply after midnight"), "early", at=NOON.replace(hour=23, minute=59, second=59))
    assert [(turn.text, turn.reply) for turn in host.read().turns] == [("late", "reply after midnight")]
    assert said(host, day=DAY + timedelta(days=1)) == ["early"]


def test_an_echo_of_a_delivery_is_not_a_reply(host):
    host.chat("hello", agent("hi"), agent("diary", provider="openclaw", model="delivery-mirror"))
    assert host.read().turns[0].reply == "hi"


NESTED = {"result": {"content": [], "details": {"status": "error"}}}


@pytest.mark.parametrize(
    ("messages", "failed", "error"),
    [
        (shell("make", 2, "boom"), True, "exit 2"),
        (tool("exec", {"command": "./x"}, "Permission denied", {"status": "failed"}), True, "Permission denied"),
        (tool("exec", {"command": "make"}, "boom\n\n(Command exited with code 2)"), True, "exit 2"),
        (tool("read", {"path": "x"}, "", {"status": "error", "error": "ENOENT: gone"}), True, "ENOENT"),
        (tool("read", {"path": "x"}, '{"status": "error", "tool": "read", "error": "ENOENT"}'), True, "ENOENT"),
        (tool("web_search", {}, '{\n  "error": "rate limit"}'), True, "rate limit"),
        (tool("tool_call", {"id": "cron", "args": {}}, "{}", NESTED), True, ""),
        (tool("edit", {"path": "x"}, "no", is_error=True), True, ""),
        (shell("cat log", 0, "ERROR: Permission denied"), False, ""),
        (tool("read", {"path": "reply.json"}, '{"error": "a file may say so"}'), False, ""),
        (shell("ps ax | grep nginx", 1, ""), False, ""),
        (tool("exec", {"command": "make"}, "", {"status": "running"}), None, ""),
    ],
)
def test_failures_are_seen_where_is_error_is_false(host, messages, failed, error):
    host.chat("go", *messages)
    (call,) = host.read().turns[0].calls
    assert call.failed == failed
    assert call.error == error
