import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from core.store import database
from tests.kit import ROOT, RULE


@pytest.mark.parametrize("version", range(1, len(database.MIGRATIONS)))
def test_what_an_earlier_release_stored_opens_whole(host, version):
    """Each dump is of that release's own `state.db`, after one run over this chat."""
    host.chat(RULE)
    before = host.files()
    host.own.mkdir()
    with closing(sqlite3.connect(host.own / "state.db")) as db:
        db.executescript((ROOT / f"tests/formats/{version}.sql").read_text().replace("HOME", str(host.home)))
        for workspace, relative, content in db.execute("SELECT workspace, relative, after FROM edits"):
            Path(workspace, relative).parent.mkdir(exist_ok=True)
            Path(workspace, relative).write_bytes(content)
    assert host("run").data["files"] == []
    assert RULE in host("why", host.items()[0]["id"]).text
    host("confirm", host.say("/memory undo").data["proposal"])
    assert host.files() == before
    with closing(sqlite3.connect(host.own / "state.db")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(database.MIGRATIONS),)


def test_the_upgrade_clears_secrets_and_forgotten_words_from_our_databases(host):
    host.own.mkdir()
    with closing(sqlite3.connect(host.own / "state.db")) as db:
        db.executescript((ROOT / "tests/formats/7-with-secrets.sql").read_text().replace("HOME", str(host.home)))
        for workspace, relative, content in db.execute("SELECT workspace, relative, after FROM edits ORDER BY id"):
            Path(workspace, relative).parent.mkdir(exist_ok=True)
            Path(workspace, relative).write_bytes(content)
    (host.own / "index.db").write_text("aspen7302")
    before = host.files()
    assert len(host("history").data["operations"]) == 2
    stored = b"".join(path.read_bytes() for path in host.own.glob("*.db"))
    assert b"aspen7302" not in stored
    assert b"birch4410" not in stored
    assert host.files() == before

    offer = host("cleanup")
    assert "aspen7302" not in offer.text
    host("confirm", offer.data["proposal"])
    assert "aspen7302" not in host.written()
    assert all(words in host.memory.read_text() for words in (RULE, "birch4410"))  # the latter was written by hand


@pytest.mark.parametrize("place", [0.3, 0.6, 0.9])
@pytest.mark.parametrize("command", ["status", "history"])
def test_damage_in_the_middle_is_found_by_doctor_and_mended_by_any_command(host, place, command):
    host.chat(RULE, "以后周报都在周五发")
    host("run")
    host.memory.write_text(host.memory.read_text().replace(RULE, ""))
    path = host.own / "state.db"
    with path.open("r+b") as file:
        file.seek(int(path.stat().st_size * place) // 4096 * 4096)
        file.write(b"\x5a" * 3 * 4096)
    damaged = path.read_bytes()
    assert "spare" in host("doctor", status=1).text
    assert path.read_bytes() == damaged
    assert "state-damaged.db" in host(command).text
    assert "damaged" not in host.say("/memory status").text
    host("run")
    assert RULE not in host.memory.read_text()
