"""How many plain messages reach the right command: `python -m bench.words [FILE...] [--misses]`.

Each line of a file is {"text": ..., "ok": [the commands that would do, with null for none]}. Every message is typed in
a private chat of its own, in the same small installation. Only an accepted `remember` may change a file.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.kit import Host

DATA = Path(__file__).parent / "data"
MEMORIES = (
    "发票都存成 PDF",
    "服务器端口是 3000",
    "周会在周三下午",
    "My dentist is Dr. Lee",
    "The staging port is 3000",
)


def figures(path, folder):
    host, spare = Host(folder / "home").configure("main", "coder", "writer"), folder / "spare"
    host.chat("帮我整理一下报销单")
    for text in MEMORIES:
        host("remember", text)
    shutil.copytree(host.home, spare)
    before, cases = notes(host), [json.loads(line) for line in path.read_text().splitlines()]
    right = unasked = 0
    for case in cases:
        reply = host.talk(case["text"])
        command, changed = reply.data["understood"], notes(host) != before
        is_unasked = changed and not (command == "remember" and command in case["ok"])
        right, unasked = right + (command in case["ok"]), unasked + is_unasked
        if "--misses" in sys.argv and (is_unasked or command not in case["ok"] or reply.status == 1):
            print(f"{'CHANGED ' if is_unasked else ''}{case['text'][:80]} -> {command}, not {case['ok']}")
        if changed or reply.choices or reply.buttons:
            shutil.rmtree(host.home)
            shutil.copytree(spare, host.home)
    return f"{right} of {len(cases)} right ({right / len(cases):.1%}); {unasked} changed something unasked"


def notes(host):
    return {path: path.read_bytes() for path in host.state.rglob("*.md")}


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:] if name != "--misses"] or sorted(DATA.glob("*-words.jsonl")):
        with tempfile.TemporaryDirectory() as folder:
            print(f"{path.name}: {figures(path, Path(folder))}")
