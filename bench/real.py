"""What the benchmarks on real installations share: reading them, and fitting a table of weights.

Neither the conversations nor their labels are in this repository. LABELS is a folder with `sets.json`, which gives each
set's `zone` and `lang`, and the sets' label files. HOMES holds a home folder for each set, with `.openclaw` in it.
"""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy

from core.openclaw.installation import find_installation
from core.openclaw.reader import Reader
from core.text.days import Days


@dataclass
class RealSet:
    name: str
    lang: str
    labels: Path
    turns: dict  # by day, and then by agent


def read_sets(labels, homes, names=()):
    sets = json.loads((Path(labels) / "sets.json").read_text(encoding="utf-8"))
    for name in names or sets:
        installation = find_installation({}, Path(homes) / name)
        reader = Reader(installation, Days(date(2020, 1, 1), date(2100, 1, 1), ZoneInfo(sets[name]["zone"])))
        turns = defaultdict(lambda: defaultdict(list))
        for agent in installation.agents:
            for turn in reader.read(agent).turns:
                turns[turn.day][agent].append(turn)
        yield RealSet(name, sets[name]["lang"], Path(labels), turns)


def holds(text, part):
    return "".join(part.lower().split()) in "".join(text.lower().split())


def fit(examples, penalty=1.0, importances=1.0):
    """Fit a logistic model to (signals, truth) pairs by Newton's method. The penalty keeps the weights small."""
    names = list(dict.fromkeys(name for signals, _ in examples for name in signals))
    rows = numpy.array([[signals.get(name, 0) for name in names] for signals, _ in examples], dtype=float)
    truths = numpy.array([truth for _, truth in examples], dtype=float)
    penalties = numpy.diag([0.01 if name == "always" else penalty for name in names])
    weights = numpy.zeros(len(names))
    for _ in range(25):
        chances = 1 / (1 + numpy.exp(-rows @ weights))
        slope = rows.T @ ((truths - chances) * importances) - penalties @ weights
        weights += numpy.linalg.solve((rows.T * chances * (1 - chances) * importances) @ rows + penalties, slope)
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def write_tables(module, tables):
    """Replace these tables in a module of weights."""
    path = Path(module.__file__)
    text = path.read_text(encoding="utf-8")
    for title, table in tables.items():
        rows = "".join(f'    "{name}": {weight},\n' for name, weight in table.items())
        text = re.sub(rf"(?m)^{title} = \{{[^}}]*\}}", f"{title} = {{\n{rows}}}", text)
    path.write_text(text, encoding="utf-8")
