"""What a release stored, frozen in `tests/stored/`. `python -m tests.releases` adds the current format's."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from core.store import pairing
from core.store.database import MIGRATIONS
from core.store.outbox import Address
from tests.kit import NIGHT, NOON, OTHER_RULE, ROOT, RULE, Host, agent, shell

STORED = ROOT / "tests/stored"
NOWHERE = "/home/owner"
BY_HAND = "# Mine\n\n- tea, no sugar\n- tea, no sugar\n"
OWNER = Address("discord", "42")
DELETED = "以后周报都在周五发"


def relocate(database, old, new):
    """The journal and the ledger know a workspace by its path."""
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        columns = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE c.type = 'TEXT'"
        for table, column in db.execute(columns).fetchall():
            db.execute(f'UPDATE {table} SET "{column}" = replace("{column}", ?, ?)', (str(old), str(new)))
        db.executescript("PRAGMA page_size = 1024; VACUUM")


def thaw(host, folder):
    shutil.copytree(folder / "openclaw", host.state, dirs_exist_ok=True)
    host.own.mkdir()
    relocate(shutil.copy(folder / "state.db", host.own), NOWHERE, host.home)


def freeze(folder):
    with tempfile.TemporaryDirectory() as home:
        host = Host(Path(home)).configure()
        host.memory.write_text(BY_HAND)
        host.lay_out(now=NOON - timedelta(hours=1))
        fix = [*shell("./deploy.sh", 126, "Permission denied"), *shell("chmod +x deploy.sh && ./deploy.sh")]
        host.chat(RULE, DELETED, agent("好的"), "不对，日报不要用表格，以后都用列表", "部署一下", *fix)
        host("run")
        host("remember", OTHER_RULE)
        host("now", "todo", "renew the domain")
        host("confirm", host.say(f"/memory forget {DELETED}").data["proposal"])
        waiting = host.say("/memory cleanup").buttons[0].command
        pairing.redeem(host.own, OWNER, pairing.new_code(host.own, NIGHT), NIGHT)
        shutil.copytree(host.state, folder / "openclaw")
        relocate(shutil.copy(host.own / "state.db", folder), host.home, NOWHERE)
        (folder / "button.txt").write_text(f"{waiting}\n")


if __name__ == "__main__":
    freeze(STORED / f"format-{len(MIGRATIONS)}")
