"""A few busy days of three agents, and ways to make a real run over them go wrong."""

import os
import signal
import sqlite3
import subprocess
import sys
from datetime import timedelta
from itertools import count

from tests.kit import OTHER_RULE, RULE, Host, agent, shell, this_morning

FIRST = this_morning() - timedelta(days=4, hours=-9)
RUN = ("run", "--since", FIRST.date(), "--json")
_CHANGES = {"os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod", "os.chown"}


def eventful(folder):
    """A run here writes every kind of file: one agent is laid out in layers, one guarded, and one plain."""
    host = Host(folder).configure("main", "coder", "scout")
    host.memory.write_text("# Mine\n\n- tea\n")
    host("init", "--yes", "--agent", "main", now=FIRST)
    (coder := host.state / "workspace-coder").mkdir(exist_ok=True)
    (coder / "MEMORY.md").write_text("# The agent's own\n")
    host.guard(coder / "MEMORY.md", workspace=coder)
    fix = [*shell("./deploy.sh", 126, "Permission denied"), *shell("chmod +x deploy.sh && ./deploy.sh")]
    host.chat(RULE, agent("好的"), "不对，日报不要用表格，以后都用列表", at=FIRST)
    host.chat("发日报", agent("今天一共 86 单，比昨天多 12%。"), session="s2", at=FIRST + timedelta(days=1))
    host.chat("以后安装 skill 之前都先看源码", "部署一下", *fix, agent="coder", at=FIRST + timedelta(days=2))
    host.chat(OTHER_RULE, agent="scout", at=FIRST + timedelta(days=2))
    return host


def workspaces(host):
    return {name: content for name, content in host.files().items() if name.startswith("workspace")}


def killed_at(host, step, *words):
    """Run the program and kill it before that change to the disk. With 0, return how many changes it makes."""
    command = [sys.executable, "-m", "tests.faults", str(step), *map(str, words)]
    done = subprocess.run(command, env=host.process_env(), cwd=host.home, capture_output=True, text=True, timeout=120)
    assert done.returncode == (-signal.SIGKILL if step else 0), done.stderr
    return None if step else int(done.stderr.split()[-1])


def _main():
    from bot.cli import main

    fatal, steps, pid, connect = int(sys.argv.pop(1)), count(1), os.getpid(), sqlite3.connect

    def step():
        if os.getpid() == pid and next(steps) == fatal:
            os.kill(pid, signal.SIGKILL)

    def on_event(name, arguments):
        is_write = name == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if is_write or name in _CHANGES:
            step()

    def traced(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_trace_callback(lambda statement: statement.startswith(("BEGIN", "COMMIT")) and step())
        return db

    sqlite3.connect, sys.dont_write_bytecode = traced, True  # or a first run would count more changes
    sys.addaudithook(on_event)
    status = main()
    print(next(steps) - 1, file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(_main())
