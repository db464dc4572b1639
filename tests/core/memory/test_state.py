import sqlite3
from contextlib import closing

from core.memory import state
from tests.kit import RULE


def test_the_first_format_opens_whole(host, monkeypatch):
    host.chat(RULE)
    before = host.files()
    with monkeypatch.context() as patch:
        patch.setattr(state, "MIGRATIONS", state.MIGRATIONS[:1])
        host("run")
    host("confirm", host.say("/memory undo").data["proposal"])
    assert host.files() == before
    with closing(sqlite3.connect(host.own / "state.db")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(state.MIGRATIONS),)
