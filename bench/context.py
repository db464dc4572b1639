"""The size of the context on real installations: `python -m bench.context LABELS HOMES [SET...] [--init] [--show N]`.

Each set is lived again in a copy. A sample of each day's messages gets its context, and then that night's run takes
place, so no message meets its own outcome. `bench/real.py` describes LABELS and HOMES.
"""

import argparse
import json
import random
import shutil
import statistics
import tempfile
from datetime import datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from bench.real import read_sets
from core.context.context import Request, recall
from core.text.strings import tokens
from core.transcripts.turns import Speaker
from tests.kit import Host

SAMPLE = 150
BUDGET = 3000


def contexts(host, real, zone):
    """Yield each sampled message, with what the command shows for it and what the plugin adds in a private chat."""
    asked = [
        (agent.id, turn)
        for agents in real.turns.values()
        for agent, turns in agents.items()
        for turn in turns
        if turn.speaker is Speaker.OWNER and turn.text
    ]
    sample = random.Random(0).sample(asked, min(SAMPLE, len(asked)))
    for day in sorted({turn.day for _, turn in asked}):
        for name, turn in sample:
            if turn.day == day:
                world = host.context(turn.time).world
                agent = world.installation.agent(name)
                shown = recall(world, Request(agent, turn.text, BUDGET))
                added = recall(world, Request(agent, turn.text, BUDGET, host_loads_memory=True))
                yield turn.text, shown.text, added.text
        host("run", "--date", day, now=datetime.combine(day + timedelta(days=1), time(2), zone))


def report(name, rows):
    figures = []
    for title, column in ("command", 1), ("plugin", 2):
        sizes = sorted(tokens(row[column]) for row in rows)
        figures.append(f"{title}: median {statistics.median(sizes):.0f}, 95% {sizes[int(len(sizes) * 0.95)]}")
    print(f"{name}, {len(rows)} messages, in tokens. {'; '.join(figures)}", flush=True)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("labels", type=Path)
    parser.add_argument("homes", type=Path)
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--init", action="store_true", help="lay out the memory layers first")
    parser.add_argument("--show", type=int, default=0, help="print so many contexts of each set")
    options = parser.parse_args()
    sets, everything = json.loads((options.labels / "sets.json").read_text(encoding="utf-8")), []
    for real in read_sets(options.labels, options.homes, options.sets):
        with tempfile.TemporaryDirectory() as folder:
            host, zone = Host(Path(folder)), sets[real.name]["zone"]
            shutil.copytree(options.homes / real.name / ".openclaw", host.state)
            config = host.state / "openclaw.json"
            if config.exists():  # it may name the workspaces by their full paths
                config.write_text(config.read_text().replace(str(options.homes / real.name), str(host.home)))
            host.env |= {"CLAWDIARY_TIMEZONE": zone, "CLAWDIARY_LANG": real.lang}
            if options.init:
                host.lay_out()
            rows = list(contexts(host, real, ZoneInfo(zone)))
        for message, shown, _ in random.Random(0).sample(rows, min(options.show, len(rows))):
            print(f"\n> {message[:200]}\n{shown}")
        if rows:
            report(real.name, rows)
        everything += rows
    report("all", everything)


if __name__ == "__main__":
    main()
