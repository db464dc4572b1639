"""Which older lines a newer one retires, on labelled pairs. A wrong retirement loses a memory."""

import json
from collections import Counter
from pathlib import Path

from core.text.succession import includes, succession

DATA = Path(__file__).parent / "data"


def figures(path):
    found = Counter()
    for pair in map(json.loads, path.read_text().splitlines()):
        older, newer = pair["older"], pair["newer"]
        is_repeat = includes(older, newer) or includes(newer, older)
        found[pair["relation"], "replaces" if succession(older, newer) else "same" if is_repeat else "both"] += 1
    labelled = Counter(label for label, _ in found.elements())
    wrong = sum(count for (label, answer), count in found.items() if answer not in (label, "both"))
    shares = (f"{label} {found[label, label]} of {labelled[label]}" for label in ("replaces", "same", "both"))
    return f"{', '.join(shares)}; wrongly replaced or merged {wrong}"


if __name__ == "__main__":
    for path in sorted(DATA.glob("successions*.jsonl")):
        print(f"{path.name}: {figures(path)}")
