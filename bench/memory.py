"""What is kept of real conversations: `python -m bench.memory LABELS HOMES [INVENTED.jsonl...] [--write]`.

Each set is measured with weights that were fitted on the others. `--write` then fits on all of them, and stores the
table in `core/judge/weights.py`. `bench/real.py` says what the folders hold. Invented sets, in the form of
`data/messages.jsonl`, teach the cues that real owners seldom use.

A message is labelled `keep` or `drop`. `data/statements.jsonl` adds a model's label on each line that could be cut from
the likeliest 1,000: G is good, f is a fragment and n does not last. It names the lines by digests, and holds no text.
"""

import csv
import json
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from bench.real import fit, holds, read_sets, write_tables
from core.diary.quotes import Quoter
from core.judge import grades, weights
from core.judge.clauses import split
from core.judge.items import judge, weighed
from core.judge.reaction import Reaction
from core.judge.statements import statements_in
from core.text.secrets import Secrets
from core.text.strings import md5
from core.transcripts.turns import Speaker, Turn
from tests.kit import NOON

LINES = Path(__file__).parent / "data/statements.jsonl"
ASK_FROM, KEEP_FROM = -1.1, 0.5  # log odds, which become 0 and 1 point
INVENTED = "invented"


@dataclass
class Case:
    set: str
    group: str  # messages with the same text count once
    label: str
    terms: list
    turn: Turn
    secrets: Secrets
    lines: dict = field(default_factory=dict)

    def __post_init__(self):
        self.clauses = split(self.turn.text, self.secrets)
        statements = statements_in(self.clauses)[0]
        self.candidates = list(weighed(self.turn.text, self.clauses, statements, Reaction(self.turn, self.secrets)))

    def examples(self):
        """Yield (signals, truth, importance). Where the two labels differ, the truth lies between them."""
        for candidate in self.candidates:
            signals = dict.fromkeys(sorted(candidate.evidence - {"statement"}), 1) | {"always": 1}
            line = self.lines.get(md5(candidate.text)[:6])
            if self.set == INVENTED:
                if self.label == "drop" or all(holds(candidate.text, term) for term in self.terms):
                    yield signals, self.label == "keep", 1 / len(self.candidates)
            elif line:
                yield signals, TRUTH[self.label][line], 1
            elif self.label == "drop":
                yield signals, 0, 1


TRUTH = {
    "keep": {"G": 1, "f": 0.3, "n": 0.05},
    "unsure": {"G": 0.7, "f": 0.15, "n": 0},
    "drop": {"G": 0.4, "f": 0.05, "n": 0},
}


def real_cases(labels, homes):
    lines = {(row["set"], row["entry"]): row["lines"] for row in map(json.loads, LINES.read_text().splitlines())}
    for real in read_sets(labels, homes):
        with (real.labels / f"{real.name}.tsv").open(encoding="utf-8") as file:
            rows = {row["entry"]: row for row in csv.DictReader(file, delimiter="\t")}
        KEEPS[real.name] = len({row["group"] for row in rows.values() if row["label"] == "keep"})
        for agent, turns in (pair for day in real.turns.values() for pair in day.items()):
            secrets = Quoter(turns, agent.workspace, (), ()).secrets
            for turn in turns:
                if turn.speaker is Speaker.OWNER and (row := rows.get(turn.entry)):
                    labelled = lines.get((real.name, turn.entry), {})
                    yield Case(real.name, row["group"], row["label"], row["terms"].split("|"), turn, secrets, labelled)


KEEPS = {}  # how many each set has, including those that we take for a guest's


def invented_cases(path):
    for row in map(json.loads, Path(path).read_text(encoding="utf-8").splitlines()):
        turn = Turn("s", "e", NOON, Speaker.OWNER, "i", row["user"], before=row["before"], reply=row["reply"])
        yield Case(INVENTED, row["id"], "keep" if row["keep"] else "drop", row["must"], turn, Secrets())


def fit_on(cases):
    once = {(case.set, case.group, case.turn.text): case for case in reversed(cases)}.values()
    examples = [example for case in once for example in case.examples()]
    odds = fit([example[:2] for example in examples], penalty=0.7, importances=[example[2] for example in examples])
    odds["statement"] = odds.pop("always") - ASK_FROM
    ranked = sorted(odds, key=lambda name: (-odds[name], name))
    weights.STATEMENT = {name: round(odds[name] / (KEEP_FROM - ASK_FROM), 2) for name in ranked}
    grades.grade_of.cache_clear()


def measure(cases):
    texts, count = defaultdict(lambda: defaultdict(str)), Counter()
    for case in cases:
        for item in judge(case.turn, case.clauses, "main", case.secrets):
            texts[case.group][item.verdict] += f"{item.text}\n"
            if item.verdict == "keep" and (line := case.lines.get(md5(item.text)[:6])):
                count.update(lines=1, good_lines=line == "G")
    for case in {case.group: case for case in cases if case.label != "unsure"}.values():
        kept, asked, is_right = texts[case.group]["keep"], texts[case.group]["ask"], case.label == "keep"
        count.update(kept=bool(kept), right=bool(kept and is_right))
        count.update(chosen=bool(kept or asked), chosen_right=bool((kept or asked) and is_right))
        count.update(whole=is_right and any(holds(kept, term) for term in case.terms))
    return count


def figures(count):
    def share(part, whole):
        return f"{count[part] / count[whole]:.0%}" if count[whole] else "-"

    return (
        f"keep {share('right', 'kept')} / {share('right', 'keeps')}, "
        f"keep or ask {share('chosen_right', 'chosen')} / {share('chosen_right', 'keeps')}, "
        f"whole {share('whole', 'right')}, good lines {share('good_lines', 'lines')}"
    )


def main(labels, homes, *rest):
    cases = list(real_cases(labels, homes))
    cases += [case for path in rest if path != "--write" for case in invented_cases(path)]
    total = Counter()
    for name, keeps in KEEPS.items():
        fit_on([case for case in cases if case.set != name])
        count = measure([case for case in cases if case.set == name]) + Counter(keeps=keeps)
        print(f"{name}: {figures(count)}")
        total += count
    print(f"all, {total['keeps']} worth keeping: {figures(total)}")
    if "--write" in rest:
        fit_on(cases)
        write_tables(weights, {"STATEMENT": weights.STATEMENT})


if __name__ == "__main__":
    main(*sys.argv[1:])
