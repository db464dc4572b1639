import errno
import itertools
import os
import sqlite3
from contextlib import closing
from datetime import timedelta

import filelock
import pytest

from core.store import disk, journal
from core.store.database import open_state
from core.store.draft import MemoryFile
from core.wording import Problem
from tests.kit import DAY, NIGHT, NOON, RULE, Host

SKILL_RULE = "以后安装 skill 之前都先看源码"


class Crash(BaseException):
    """Nothing in the program catches this, so it leaves things as a kill would."""


def prepared(folder):
    host = Host(folder).configure()
    host.memory.write_text("# Mine\n\n- tea\n")
    host.chat(RULE, SKILL_RULE)
    return host


def crash_at(monkeypatch, number):
    """Before and after each thing that the write path does to the disk or the journal."""
    count = itertools.count()

    def fragile(function):
        def call(*args, **kwargs):
            if next(count) == number:
                raise Crash
            result = function(*args, **kwargs)
            if next(count) == number:
                raise Crash
            return result

        return call

    for module, names in (disk, ("stage", "land")), (journal, ("add_step", "set_status", "apply_effects")):
        for name in names:
            monkeypatch.setattr(module, name, fragile(getattr(module, name)))


@pytest.mark.parametrize("command", ["run", "undo"])
def test_after_a_crash_at_any_step_the_files_come_out_as_from_a_clean_go(tmp_path, monkeypatch, command):
    clean = prepared(tmp_path / "clean")
    untouched = clean.files()
    clean("run")
    for number in itertools.count():
        host = prepared(tmp_path / str(number))
        if command == "undo":
            host("run")
        with monkeypatch.context() as patch:
            crash_at(patch, number)
            try:
                host(command)
            except Crash:
                pass
            else:
                break
        assert host.memory.read_bytes() in (untouched["workspace/MEMORY.md"], clean.memory.read_bytes())
        host(command)
        assert host.files() == (clean.files() if command == "run" else untouched), number
    assert number > 20


def test_an_agents_edit_after_a_crash_is_kept(tmp_path, monkeypatch):
    host = prepared(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(Crash):
        patch.setattr(disk, "land", lambda *args, **kwargs: (_ for _ in ()).throw(Crash))
        host("run")
    host.memory.write_text("# Rewritten\n")
    host("run")
    assert host.memory.read_text().startswith("# Rewritten\n")
    assert host.memory.read_text().count(RULE) == 1


@pytest.mark.parametrize("moment", ["stage", "land"])
def test_an_agent_that_appends_during_the_run_loses_nothing(tmp_path, monkeypatch, moment):
    host, original, notes = prepared(tmp_path), getattr(disk, moment), ["- by the agent\n"]

    def interrupted(*args, **kwargs):
        original(*args, **kwargs)
        with host.memory.open("a") as file:
            file.write(notes.pop() if notes else "")

    monkeypatch.setattr(disk, moment, interrupted)
    host("run")
    assert [host.memory.read_text().count(text) for text in ("by the agent", RULE)] == [1, 1]
    assert host.summary.read_text().count(f"Rule: “{RULE}") == 1


def test_a_guard_that_appears_during_the_run_is_obeyed(tmp_path, monkeypatch):
    host, stage = prepared(tmp_path), disk.stage
    monkeypatch.setattr(disk, "stage", lambda *args: (stage(*args), host.guard(host.memory)))
    host("run")
    assert RULE not in host.memory.read_text()
    assert RULE in host.companion.read_text()


def test_the_write_path_itself_refuses_a_guarded_file(host):
    host.memory.write_text("# Mine\n")
    host.guard(host.memory)
    with open_state(host.own, writing=True) as db, pytest.raises(Problem, match="guarded"):
        writer = host.context().world.writer(db, journal.Operation("test", NIGHT))
        writer.apply(lambda draft: draft.write(MemoryFile(host.workspace, "MEMORY.md"), b"changed"))
    assert host.memory.read_text() == "# Mine\n"


@pytest.mark.parametrize(
    ("call", "code"), [("fchmod", errno.ENOSPC), ("fsync", errno.ENOSPC), ("replace", errno.EROFS)]
)
def test_a_full_or_read_only_disk_loses_nothing(tmp_path, monkeypatch, call, code):
    def refuse(*args):
        raise OSError(code, os.strerror(code))

    host = prepared(tmp_path)
    before = host.files()
    with monkeypatch.context() as patch:
        patch.setattr(os, call, refuse)
        assert os.strerror(code) in host("run", status=1).text
    assert host.files() == before
    host("run", now=NIGHT + timedelta(days=5))
    assert RULE in host.memory.read_text()


def test_a_link_and_a_mode_survive(host):
    real = host.home / "vault.md"
    real.write_text("# Mine\n")
    real.chmod(0o640)
    host.memory.symlink_to(real)
    host.chat(RULE)
    host("run")
    assert host.memory.is_symlink()
    assert real.stat().st_mode & 511 == 416
    assert RULE in real.read_text()


def test_a_writer_gives_up_on_a_lock_that_is_never_released(host):
    host.chat(RULE)
    host.own.mkdir()
    host.env["CLAWDIARY_STEP_TIMEOUT"] = "2"
    with filelock.FileLock(host.own / "write.lock"):
        assert "Another clawdiary" in host.program("run", "--date", "2026-05-12").stderr
    assert not host.memory.exists()


def test_our_own_files_are_private(host):
    host.chat(RULE)
    host("run")
    assert {path.stat().st_mode & 0o777 for path in host.own.glob("*.db")} == {0o600}


def test_damaged_or_newer_records_stop_the_run_before_it_writes(host):
    host.chat(RULE)
    host.own.mkdir()
    with closing(sqlite3.connect(host.own / "state.db")) as db:
        db.execute("PRAGMA user_version = 999")
    assert "newer clawdiary" in host("run", status=1).text
    (host.own / "state.db").write_bytes(b"damaged" * 100)
    assert "Move the file away" in host("run", status=1).text
    assert not host.memory.exists()


def test_the_journal_forgets_old_operations_and_the_ledger_does_not(host):
    host.chat(RULE)
    host("run")
    host.memory.unlink()
    later = timedelta(days=journal.KEEP_DAYS + 1)
    for number in range(journal.KEEP_LATEST):
        host("log", f"entry {number}", now=NOON + later)
    host("run", "--since", DAY, now=NIGHT + later)
    with closing(sqlite3.connect(host.own / "state.db")) as db:
        assert db.execute("SELECT min(id) FROM operations").fetchone() == (2,)
    assert not host.memory.exists()
