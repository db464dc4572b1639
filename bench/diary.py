"""How well the diary tells real days: `python -m bench.diary LABELS HOMES [SET...] [--write]`.

Each set is measured with weights that were fitted on the others. `--write` then fits on all of them, and stores the
tables in `core/diary/tasks/weights.py`. `bench/real.py` says what the folders hold.
"""

import json
import sys
from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from bench import diary_lines
from bench.real import fit, holds, read_sets, write_tables
from core.diary.quotes import Quoter
from core.diary.selection import shown_tasks
from core.diary.tasks import grouping, status, weights
from core.diary.tasks.importance import importance_signals
from core.diary.tasks.requests import requests_in
from core.diary.tasks.subjects import term_signals
from core.diary.tasks.tasks import tasks_of
from core.text.words import terms_of

SHARES = {  # each figure, and what it is a share of
    "told": "main",
    "found": "main",
    "worth": "shown",
    "named": "worth",
    "status": "worth",
    "open_found": "open",
}


@dataclass
class Day:
    set: str
    lang: str
    turns: dict  # by agent
    labelled: list

    def __post_init__(self):
        self.quoters = {agent: Quoter(turns, agent.workspace, (), ()) for agent, turns in self.turns.items()}
        self.requests = [requests_in(turns) for turns in self.turns.values()]
        self.places = {entry: place for place, task in enumerate(self.labelled) for entry in task["entries"]}

    def match(self, entries):
        """Return the place of the labelled task that holds most of these entries."""
        counts = Counter(self.places[entry] for entry in entries if entry in self.places)
        return max(counts, key=lambda place: (counts[place], place), default=None)

    def match_of(self, part):
        return self.match(request.turn.entry for request in part.requests)

    def tasks(self):
        by_agent = (
            tasks_of(agent.id, turns, (), self.quoters[agent], self.lang) for agent, turns in self.turns.items()
        )
        return [task for tasks in by_agent for task in tasks]


def days_in(real):
    for line in (real.labels / f"{real.name}.days.jsonl").read_text(encoding="utf-8").splitlines():
        day = json.loads(line)
        yield Day(real.name, real.lang, real.turns[date.fromisoformat(day["day"])], day["tasks"])


def cuts(day):
    for requests in day.requests:
        known = [(place, day.places[r.turn.entry]) for place, r in enumerate(requests) if r.turn.entry in day.places]
        for (_, before), (place, task) in pairwise(known):
            yield grouping.cut_signals(requests, place), task != before


def joins(day):
    for requests in day.requests:
        groups = {}
        for part in grouping.cut(requests):
            if (task := day.match_of(part)) is not None:
                yield from ((grouping.join_signals(group, part), other == task) for other, group in groups.items())
                groups[task] = grouping.joined(groups[task], part) if task in groups else part


def statuses(day):
    for requests in day.requests:
        for place, task in enumerate(day.labelled):
            if members := [request for request in requests if day.places.get(request.turn.entry) == place]:
                yield status.status_signals(members), task["status"] != "done"


def key_terms(day):
    for part in (part for requests in day.requests for part in grouping.group(requests)):
        if (task := day.match_of(part)) is not None:
            wanted = set(terms_of(" ".join(day.labelled[task]["terms"]))[0])
            yield from ((signals, term in wanted) for term, signals in term_signals(part.requests))


def ranks(day):
    seen = set()
    parts = (part for requests in day.requests for part in grouping.group(requests))
    for part in sorted(parts, key=lambda part: -len(part.requests)):
        task = day.match_of(part)
        yield (
            importance_signals(part.requests),
            task is not None and task not in seen and day.labelled[task]["weight"] == "main",
        )
        seen.add(task)


def fit_on(days, cases):
    """Fit each table in turn, since the later ones depend on the earlier ones."""

    def examples(find, among):
        return [example for each in among for example in find(each)]

    weights.NEW_SUBJECT = fit(examples(cuts, days))
    weights.SAME_TASK = fit(examples(joins, days), penalty=0.3)
    weights.NOT_DONE = fit(examples(statuses, days) + examples(diary_lines.statuses, cases))
    weights.KEY_TERM = fit(examples(key_terms, days))
    weights.IMPORTANCE = fit(examples(ranks, days))
    weights.TITLE = fit(examples(diary_lines.titles, cases))
    weights.OUTCOME = fit(examples(diary_lines.outcomes, cases))


def measure(day):
    shown, matched = shown_tasks(day.tasks()), {}
    text = "\n".join(f"{task.title} {task.outcome}" for task in shown)
    for task in shown:
        matched.setdefault(day.match(task.entries), task)
    count = Counter(shown=len(shown))
    for place, label in enumerate(day.labelled):
        task = matched.get(place)
        if label["weight"] == "main":
            count.update(main=1, found=bool(task), told=any(holds(text, term) for term in label["terms"]))
            if label["status"] != "done":
                count.update(open=1, open_found=bool(task and task.status != "done"))
        if task:
            named = any(holds(task.title + task.outcome, term) for term in label["terms"])
            count.update(worth=1, named=named, status=task.status == label["status"])
    return count


def figures(count):
    return ", ".join(f"{name} {count[name] / count[whole]:.0%}" for name, whole in SHARES.items() if count[whole])


def main(labels, homes, *names):
    sets = list(read_sets(labels, homes, [name for name in names if name != "--write"]))
    days = [day for real in sets for day in days_in(real)]
    cases = [case for real in sets for case in diary_lines.cases_in(real)]
    total = Counter()
    for name in (real.name for real in sets):
        fit_on([day for day in days if day.set != name], [case for case in cases if case.set != name])
        count = sum((measure(day) for day in days if day.set == name), Counter())
        print(f"{name}: {figures(count)}")
        total += count
    print(f"all, {total['main']} main tasks: {figures(total)}")
    if "--write" in names:
        fit_on(days, cases)
        write_tables(weights, {title: table for title, table in vars(weights).items() if title.isupper()})


if __name__ == "__main__":
    main(*sys.argv[1:])
