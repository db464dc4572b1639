"""A task's outcome: the sentence in which the agent gave its own verdict, or its answer to a question."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.diary.quotes import Quoter
from core.diary.tasks import cues, weights
from core.diary.tasks.lines import fitted, plain_line, without_address
from core.diary.tasks.requests import Request, Terms, closeness
from core.diary.tasks.subjects import coverage
from core.diary.tasks.titles import Title
from core.store.tasks import Status
from core.text.evidence import Signals, weigh
from core.text.prose import Sentence
from core.text.strings import width
from core.text.words import folded, terms_of
from core.wording import Lang

LONGEST = {"zh": 60, "en": 120}
_WORTH_SAYING = -0.3
_FITS_THE_TITLE = 2.0  # where two tasks were taken for one, title and outcome must still be of the same
_REPLIES_READ, _OPENING, _ENDING = 5, 5, 2  # replies, and statements at either end of each


@dataclass(frozen=True)
class Outcome:
    text: str
    source: Sentence
    request: Request
    signals: Signals

    @property
    def score(self) -> float:
        return weigh(weights.OUTCOME, self.signals)

    @property
    def rank(self) -> float:
        return self.score + _FITS_THE_TITLE * self.signals["shares_the_title"]


def outcome_of(
    requests: Sequence[Request], title: Title, status: Status, subject: Terms, quoter: Quoter, lang: Lang
) -> Outcome | None:
    """Return the outcome, unless no sentence is worth a line. The last of the requests has the last word."""
    outcomes = outcomes_for(requests, title, status, subject, quoter, lang)
    fitting = (outcome for outcome in outcomes if _fits(outcome, status) and outcome.source.text != title.source)
    best = max(fitting, key=lambda outcome: outcome.rank, default=None)
    return best if best and (best.score > _WORTH_SAYING or status is not Status.DONE) else None


def outcomes_for(
    requests: Sequence[Request], title: Title, status: Status, subject: Terms, quoter: Quoter, lang: Lang
) -> Iterator[Outcome]:
    """Yield every sentence that could be the outcome."""
    answered = [request for request in reversed(requests) if request.answer.reply]
    named = {term: math.sqrt(subject.get(term, 0)) for term in terms_of(title.text)[0]}
    last_work = next((request for request in answered if request.calls), None)
    for age, request in enumerate(answered):
        if age >= _REPLIES_READ and request is not title.request:
            continue
        statements = list(_statements(quoter.reply_sentences(request.answer)))
        of_reply = {
            "last_reply": age == 0,
            "earlier_reply": math.sqrt(age),
            "last_work": request is last_work,
            "worked": bool(request.calls),
            "answers_the_title": request is title.request,
            "near_the_title": closeness(title.request.subject, request.subject),
            "reply_has_a_verdict": request.verdict is status,
            "few_sentences": 1 / max(len(statements), 1),
            "messages": math.log(len(requests)),
        }
        for place, (text, sentence, follows_a_verdict) in enumerate(statements):
            if place < _OPENING or place >= len(statements) - _ENDING:
                line = fitted(text, LONGEST[lang], lang)
                signals = _signals(line, sentence, status) | of_reply
                signals |= {"subject": coverage(line, subject), "shares_the_title": coverage(line, named)}
                signals["follows_a_verdict"] = follows_a_verdict
                signals |= {"first_sentence": place == 0, "later_sentence": math.log1p(min(place, _OPENING))}
                yield Outcome(line, sentence, request, signals)


def _signals(text: str, sentence: Sentence, status: Status) -> dict[str, float]:
    plain, is_done = folded(text), status is Status.DONE
    success, trouble = bool(cues.SUCCESS.search(plain)), bool(cues.TROUBLE.search(plain))
    waits = bool(cues.NEEDS_OWNER.search(plain) or cues.UNDER_WAY.search(plain))
    return {
        "always": 1,
        "done": is_done,
        "success_when_done": success and is_done,
        "success_when_not": success and not is_done,
        "trouble_when_done": trouble and is_done,
        "trouble_when_not": trouble and not is_done,
        "waits_when_done": waits and is_done,
        "waits_when_not": waits and not is_done,
        "opens_with_a_verdict": bool(cues.VERDICT_BEFORE.match(folded(sentence.text).strip())),
        "state_now": bool(cues.STATE_NOW.search(plain)),
        "leads_in": sentence.leads_in,
        "heading": sentence.is_heading,
        "listed": sentence.is_listed,
        "question": text.endswith(("?", "？")),
        "chat": bool(cues.CHAT.search(plain)),
        "personal": bool(cues.PERSONAL.search(plain)),
        "points": bool(cues.POINTS.match(plain)),
        "goes_on": bool(cues.GOES_ON.match(plain)),
        "quotes": text.startswith(('"', "“", "「")),
        "particulars": bool(cues.PARTICULARS.search(text)),
        "short": max(0, 1 - width(text) / 30),
        "length": width(text) / 120,
        "cut": text.endswith("…"),
    }


def _fits(outcome: Outcome, status: Status) -> bool:
    """Whether it can stand beside this status. Why a task is open is worth saying, however plain the words."""
    if status is Status.DONE:
        return not outcome.signals["question"]
    says_why = outcome.signals["trouble_when_not"] or (status is Status.WAITING and outcome.signals["waits_when_not"])
    return bool(says_why and outcome.signals["earlier_reply"] < 1.5 and not cues.OFFERS.search(folded(outcome.text)))


def _statements(sentences: Sequence[Sentence]) -> Iterator[tuple[str, Sentence, bool]]:
    """Yield the sentences that say something, without the form of address, and whether a bare "Done." came before."""
    follows_a_verdict = False
    for sentence in sentences:
        text = without_address(plain_line(sentence.text))
        plain = folded(text)
        if cues.BARE_VERDICT.fullmatch(plain) or terms_of(text)[1] < 2:
            follows_a_verdict |= bool(cues.SUCCESS.search(folded(sentence.text)))
        elif not (cues.THINKS_ALOUD.search(plain) or text.endswith("…") or _is_half_a_sentence(sentence, plain)):
            yield text, sentence, follows_a_verdict
            follows_a_verdict = False


def _is_half_a_sentence(sentence: Sentence, plain: str) -> bool:
    """Whether its point is in the list, table or code that follows."""
    is_verdict = cues.SUCCESS.search(plain) or cues.TROUBLE.search(plain) or cues.NEEDS_OWNER.search(plain)
    return (sentence.is_heading or sentence.leads_in) and bool(cues.DANGLES.search(plain) or not is_verdict)
