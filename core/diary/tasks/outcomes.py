"""A task's outcome: the sentence in which the agent gave its own verdict."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.diary.quotes import Quoter
from core.diary.tasks import cues, weights
from core.diary.tasks.lines import fitted, plain_line, trimmed
from core.diary.tasks.requests import Request, Terms
from core.diary.tasks.subjects import coverage
from core.store.tasks import Status
from core.text.evidence import Signals, weigh
from core.text.prose import Sentence
from core.text.strings import width
from core.text.words import folded, terms_of
from core.wording import Lang

LONGEST = {"zh": 60, "en": 120}
_REPLIES_READ, _LINES_READ = 4, 14
_WORTH_SAYING = 0.6
_SAYS_ENOUGH = 30  # in width


@dataclass(frozen=True)
class Outcome:
    text: str
    number: int  # of the sentence in its reply
    request: Request
    signals: Signals

    @property
    def score(self) -> float:
        return weigh(weights.OUTCOME, self.signals)


def outcome_of(requests: Sequence[Request], status: Status, subject: Terms, quoter: Quoter, lang: Lang) -> str:
    """Return the outcome, or nothing if no sentence is worth a line. The last of the requests has the last word."""
    outcomes = list(_outcomes(requests, status, subject, quoter))
    best = max(outcomes, key=lambda outcome: outcome.score, default=None)
    if best is None or best.score < _WORTH_SAYING:
        return ""
    text = best.text
    if width(text) < _SAYS_ENOUGH and (detail := _detail(best, outcomes)):
        longer = f"{text}{'. ' if text.isascii() else '，'}{detail}"
        text = longer if fitted(longer, LONGEST[lang], by_width=lang == "en") == longer else text
    return fitted(text, LONGEST[lang], by_width=lang == "en")


def _detail(best: Outcome, outcomes: Sequence[Outcome]) -> str:
    """Return the sentence right after a short verdict, if it is a statement that adds something."""
    for outcome in outcomes:
        if outcome.request is best.request and outcome.number == best.number + 1:
            adds = len(set(terms_of(outcome.text)[0]) & set(terms_of(best.text)[0])) <= 2
            is_plain = not any(outcome.signals[name] for name in ("heading", "leads_in", "chat"))
            return outcome.text if adds and is_plain and outcome.score > 0 else ""
    return ""


def _outcomes(requests: Sequence[Request], status: Status, subject: Terms, quoter: Quoter) -> Iterator[Outcome]:
    answered = [request for request in reversed(requests) if request.answer.reply]
    for age, request in enumerate(answered[:_REPLIES_READ]):
        lines = list(enumerate(quoter.reply_sentences(request.answer)))
        place = 0
        for number, line in [*lines[:_LINES_READ], *lines[_LINES_READ:][-3:]]:
            text = _without_address(plain_line(line.text))
            plain = folded(text)
            after_a_verdict = number > 0 and bool(
                cues.BARE_VERDICT.fullmatch(folded(_without_address(plain_line(lines[number - 1][1].text))))
            )
            if terms_of(text)[1] < 2 or cues.BARE_VERDICT.fullmatch(plain) or cues.THINKS_ALOUD.search(plain):
                continue
            if status is not Status.WAITING and line.text.rstrip(" *").endswith(("?", "？")):
                continue
            signals = _signals(text, line, status, after_a_verdict) | {
                "subject": coverage(text, subject),
                "earlier_reply": math.sqrt(age),
                "later_line": math.log1p(place),
                "worked": bool(request.calls),
            }
            place += 1
            yield Outcome(text, number, request, signals)


def _signals(text: str, line: Sentence, status: Status, after_a_verdict: bool) -> dict[str, float]:
    plain = folded(text)
    success, trouble = bool(cues.SUCCESS.search(plain)), bool(cues.TROUBLE.search(folded(line.text)))
    waits = bool(cues.NEEDS_OWNER.search(plain) or cues.UNDER_WAY.search(plain))
    agrees, contradicts = {
        Status.DONE: (
            success or bool(cues.VERDICT_BEFORE.match(folded(line.text).strip())) or after_a_verdict,
            trouble and not success,
        ),
        Status.FAILED: (trouble, not trouble),
        Status.WAITING: (waits or trouble, not (waits or trouble)),
    }[status]
    return {
        "always": 1,
        "verdict": agrees,
        "contradicts": contradicts,
        "leads_in": line.text.rstrip(" *").endswith((":", "：")) and not agrees,
        "heading": line.is_heading and not agrees,
        "listed": line.is_listed,
        "short": max(0, 1 - width(text) / 24),
        "long": max(0, width(text) / 120 - 1),
        "particulars": bool(cues.PARTICULARS.search(text)),
        "chat": bool(cues.CHAT.search(plain)) and status is not Status.WAITING,
    }


def _without_address(text: str) -> str:
    """Take away "Boss," or "Done —" at the start, and "…, boss" at the end."""
    start = lead.end() if (lead := cues.ADDRESS_BEFORE.match(folded(text))) else 0
    rest = trimmed(cues.ADDRESS_AFTER.sub("", text[start:]))
    return rest[:1].upper() + rest[1:] if start and rest.isascii() and rest.partition(" ")[0].isalpha() else rest
