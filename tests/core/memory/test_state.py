import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from core.memory import state
from tests.kit import ROOT, RULE


@pytest.mark.parametrize("version", range(1, len(state.MIGRATIONS)))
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
        assert db.execute("PRAGMA user_version").fetchone() == (len(state.MIGRATIONS),)
