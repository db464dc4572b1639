"""Model-made labels on which titles and outcomes read well, and on how the tasks ended.

`data/diary_lines.jsonl` has a task a line: its messages' ids, and the digests of the sentences that make a good title
or outcome, with a star on the best. It holds no text of the conversations.
"""

import json
from collections import Counter
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from core.diary.quotes import Quoter
from core.diary.tasks.outcomes import outcomes_in
from core.diary.tasks.requests import requests_in
from core.diary.tasks.status import last_word, status_of, status_signals
from core.diary.tasks.subjects import subject_of
from core.diary.tasks.titles import titles_for
from core.text.strings import md5

LABELS = Path(__file__).parent / "data/diary_lines.jsonl"


@dataclass
class Case:
    set: str
    lang: str
    requests: list
    quoter: Quoter
    label: dict

    def grades(self, kind, candidates):
        """Return each candidate's text with 0 for bad, 1 for good and 2 for the best."""
        marks = {mark.rstrip("*"): 1 + mark.endswith("*") for mark in self.label[kind].split()}
        grades = Counter()
        for text, source in candidates:
            grades[text] = max(grades[text], marks.get(md5(source)[:6], 0))
        return grades

    def titles(self):
        titles = list(titles_for(self.requests, subject_of(self.requests), self.quoter, self.lang))
        return titles, self.grades("titles", [(title.text, title.source) for title in titles])

    def outcomes(self):
        subject, status = subject_of(self.requests), status_of(self.requests)
        told = self.requests[: self.requests.index(last_word(self.requests)) + 1]
        latest = [request for request in reversed(told) if request.answer.reply][:5]
        aged = [
            (age, outcome)
            for age, request in enumerate(latest)
            for outcome in outcomes_in(request, status, subject, self.quoter, self.lang)
        ]
        return aged, self.grades("outcomes", [(outcome.text, outcome.source.text) for _, outcome in aged])


def cases_in(real):
    days = {}
    for label in map(json.loads, LABELS.read_text(encoding="utf-8").splitlines()):
        if label["set"] != real.name or not label["weight"]:
            continue
        if label["day"] not in days:
            agents = real.turns[date.fromisoformat(label["day"])].items()
            days[label["day"]] = [
                (requests_in(turns), Quoter(turns, agent.workspace, (), ())) for agent, turns in agents
            ]
        for requests, quoter in days[label["day"]]:
            if members := [request for request in requests if request.turn.entry in label["entries"].split()]:
                yield Case(real.name, real.lang, members, quoter, label)


def statuses(case):
    yield status_signals(case.requests), case.label["status"] != "done"


def titles(case):
    """The best ones count twice."""
    candidates, grades = case.titles()
    for title in candidates:
        yield from [(title.signals, grades[title.text] > 0)] * max(grades[title.text], 1)


def outcomes(case):
    candidates, grades = case.outcomes()
    for age, outcome in candidates:
        yield from [(outcome.signals_at(age), grades[outcome.text] > 0)] * max(grades[outcome.text], 1)
