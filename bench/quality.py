"""How well `search` and `cleanup` find things. It takes files to score, and honours `CLAWDIARY_EMBED_MODEL`."""

import json
import os
import sys
import tempfile
from collections import Counter
from datetime import datetime
from pathlib import Path

from tests.kit import Host, agent, owner

DATA = Path(__file__).parent / "data"


def search(host, path):
    """The mean share of a question's evidence among the first ten hits."""
    histories = json.loads(path.read_text())
    host.configure(*(f"a{number}" for number in range(len(histories))))
    shares = []
    for number, history in enumerate(histories):
        names = {}
        for place, session in enumerate(history["sessions"]):
            said = [(owner if turn["role"] == "user" else agent)(turn["text"]) for turn in session["turns"]]
            host.chat(*said, session=f"s{place}", agent=f"a{number}", at=datetime.fromisoformat(session["time"]))
            names |= {f"s{place}-{at}": turn["id"] for at, turn in enumerate(session["turns"])}
        for question in history["questions"]:
            hits = host("search", "--agent", f"a{number}", "--", question["text"], now=None).data["hits"]
            wanted = set(question["evidence"])
            shares.append(len(wanted & {names[hit["entry"]] for hit in hits}) / len(wanted))
    return f"recall at ten {100 * sum(shares) / len(shares):.1f}"


def cleanup(host, path):
    """All pairs stand in one file, the older lines under one date and the newer under another."""
    pairs = [json.loads(line) for line in path.read_text().splitlines()]
    halves = ("".join(f"- {pair[side]}\n" for pair in pairs) for side in ("older", "newer"))
    host.configure().memory.write_text("## 2026-05-01\n{}## 2026-05-08\n{}".format(*halves))
    labels = {(at + 2, at + 3 + len(pairs)): pair["relation"] for at, pair in enumerate(pairs)}
    found = Counter(
        (finding["kind"], labels.get(tuple(sorted(entry["line"] for entry in finding["entries"]))) == finding["kind"])
        for finding in host("cleanup").data["findings"]
        if finding["kind"] != "slim"
    )
    right, labelled = {kind: found[kind, True] for kind in ("duplicate", "conflict")}, Counter(labels.values())
    recalls = ", ".join(f"{kind}s {100 * count / labelled[kind]:.0f}" for kind, count in right.items())
    return f"precision {100 * sum(right.values()) / found.total():.0f}, unsafe {found['duplicate', False]}, {recalls}"


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or [*sorted(DATA.glob("search-*")), DATA / "pairs.jsonl"]):
        with tempfile.TemporaryDirectory() as folder:
            host = Host(Path(folder))
            host.env |= {
                name: value for name, value in os.environ.items() if name.startswith(("CLAWDIARY_EMBED", "HF_"))
            }
            print(f"{path.name}: {(cleanup if path.suffix == '.jsonl' else search)(host, path)}")
