"""How many plain messages reach the right command, and the learning of the reader's weights.

    python -m bench.words [--misses]          each file of data/words, read with weights learnt from the others
    python -m bench.words --write             learn bot/words/weights.txt from all of them
    python -m bench.words FILE... [--misses]  type new messages in a private chat of a small installation

Each line of a file is {"text": ..., "ok": [the commands that would do, with null for none]}.
"""

import json
import shutil
import sys
import tempfile
from collections import Counter
from datetime import date
from pathlib import Path

import numpy as np

from bot.chat.command_line import after_prefix
from bot.words.clauses import read_all
from bot.words.clues import WEIGHTS
from bot.words.reader import read

EXAMPLES = Path(__file__).parent / "data/words"
AGENTS = {name: name for name in ("main", "coder", "writer")}
TODAY = date(2026, 5, 12)
MEMORIES = (
    "发票都存成 PDF",
    "服务器端口是 3000",
    "周会在周三下午",
    "My dentist is Dr. Lee",
    "The staging port is 3000",
)
CHOICES = {"today": "diary", "day": "diary", "week": "diary", None: "chat"}  # the time decides among the first three
STEPS, RATE, DECAY, DROPPED = 50, 0.35, 0.03, 0.3
LEAST_WEIGHT = 0.45


def cases_in(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def examples_of(cases):
    """Return the clues and the right choices of each message that the reader has to choose for."""
    examples = []
    for case in cases:
        seen = []
        read(after_prefix(case["text"]), TODAY, AGENTS, lambda clues, seen=seen: seen.append(clues) or "chat")
        examples += [(sorted(clues), {CHOICES.get(ok, ok) for ok in case["ok"]}) for clues in seen]
    return examples


def learn(examples):
    """Return each clue's weights in tenths. They are fitted, the small ones dropped, and the rest fitted again."""
    counts = Counter(clue for clues, _ in examples for clue in clues)
    columns = {clue: at for at, clue in enumerate(sorted(clue for clue in counts if counts[clue] > 1))}
    commands = sorted({command for _, right in examples for command in right})
    rows = [[columns[clue] for clue in clues if clue in columns] for clues, _ in examples]
    right = np.array([[command in ok for _, ok in examples] for command in commands])
    weights = fit(rows, right, np.ones((len(commands), len(columns)), bool))
    tenths = np.rint(10 * fit(rows, right, abs(weights) > LEAST_WEIGHT)).astype(int).T.tolist()
    table = {clue: {c: w for c, w in zip(commands, tenths[at], strict=True) if w} for clue, at in columns.items()}
    return {clue: row for clue, row in table.items() if row}


def fit(rows, right, free):
    """Fit a logistic regression. Each step hides some clues, so that no message rests on a single one."""
    all_rows = np.repeat(np.arange(len(rows)), list(map(len, rows)))
    all_columns, random = np.concatenate(rows), np.random.default_rng(0)
    weights, speed, size = np.zeros((3, *free.shape))
    for step in range(STEPS):
        shown = random.random(len(all_rows)) > DROPPED
        row, column = all_rows[shown], all_columns[shown]
        odds = np.exp([np.bincount(row, of_one[column], len(rows)) for of_one in weights])
        errors = odds / odds.sum(0) - odds * right / (odds * right).sum(0)
        slope = np.array([np.bincount(column, of_one[row], free.shape[1]) for of_one in errors]) + DECAY * weights
        speed, size = 0.7 * speed + 0.3 * slope, 0.9 * size + 0.1 * slope**2
        weights -= free * RATE * (1 - step / STEPS) * speed / (np.sqrt(size) + 0.3)
    return weights


def write(table):
    lines = []
    for clue, row in table.items():
        weights = (f"{command.replace(' ', '_')}{weight:+}" for command, weight in Counter(row).most_common())
        lines.append(f"{clue}\t{' '.join(weights)}\n")
    WEIGHTS.write_text("".join(lines), "utf-8")


def read_with(table, case):
    """Return the command that a message reaches, and whether it is saved at once."""

    def choose(clues):
        scores = Counter()
        for clue in sorted(clues):
            scores.update(table.get(clue, {}))
        return max(scores, key=scores.get, default="search")

    reading, _ = read_all(after_prefix(case["text"]), TODAY, AGENTS, choose)
    return reading.command, reading.command == "remember" and bool(reading.text) and not reading.is_guess


def typed(cases, folder):
    """Yield the command that each message reaches in a chat of its own, and whether a file changed."""
    from tests.kit import Host

    host, spare = Host(folder / "home").configure(*AGENTS), folder / "spare"
    host.chat("帮我整理一下报销单")
    for text in MEMORIES:
        host("remember", text)
    shutil.copytree(host.home, spare)
    before = notes(host)
    for case in cases:
        reply = host.talk(case["text"])
        changed = notes(host) != before
        yield reply.data["understood"], changed
        if changed or reply.choices or reply.buttons:
            shutil.rmtree(host.home)
            shutil.copytree(spare, host.home)


def notes(host):
    return {path: path.read_bytes() for path in host.state.rglob("*.md")}


def report(name, cases, results):
    """Print the figures. Only an accepted `remember` may change anything."""
    right = unasked = 0
    for case, (command, changed) in zip(cases, results, strict=True):
        is_unasked = changed and not (command == "remember" and command in case["ok"])
        right, unasked = right + (command in case["ok"]), unasked + is_unasked
        if "--misses" in sys.argv and (is_unasked or command not in case["ok"]):
            print(f"{'CHANGED ' if is_unasked else ''}{case['text'][:80]} -> {command}, not {case['ok']}")
    print(f"{name}: {right} of {len(cases)} right ({right / len(cases):.1%}); {unasked} changed something unasked")


def main():
    if paths := [Path(name) for name in sys.argv[1:] if not name.startswith("--")]:
        for path in paths:
            with tempfile.TemporaryDirectory() as folder:
                report(path.name, cases_in(path), typed(cases_in(path), Path(folder)))
        return
    files = {path.stem: cases_in(path) for path in sorted(EXAMPLES.glob("*.jsonl"))}
    examples = {name: examples_of(cases) for name, cases in files.items()}
    if "--write" in sys.argv:
        write(learn([example for some in examples.values() for example in some]))
        return
    for name, cases in files.items():
        if name.startswith(("zh", "en")):  # the others were written with the reader in view
            table = learn([example for other in examples if other != name for example in examples[other]])
            report(name, cases, [read_with(table, case) for case in cases])


if __name__ == "__main__":
    main()
