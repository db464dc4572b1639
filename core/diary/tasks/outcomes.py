"""A task's outcome: the sentence in which the agent gave its own verdict, or its answer to a question."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from core.diary.quotes import Quoter
from core.diary.tasks import cues, weights
from core.diary.tasks.lines import fitted, plain_line, terms_in, without_address
from core.diary.tasks.requests import Request, Terms, verdict_in
from core.diary.tasks.subjects import coverage
from core.store.tasks import Status
from core.text.evidence import Signals, weigh
from core.text.prose import Sentence
from core.text.strings import width
from core.text.words import folded
from core.wording import Lang

LONGEST = {"zh": 60, "en": 120}
_OPENING, _ENDING = 3, 2  # statements at either end of a reply


class Outcome(Struct, frozen=True):
    text: str
    source: Sentence
    request: Request
    signals: Signals

    def score(self, age: int = 0) -> float:
        """Return how well it tells the ending, when so many replies came after it."""
        return weigh(weights.OUTCOME, self.signals_at(age))

    def signals_at(self, age: int) -> Signals:
        return {**self.signals, "earlier_reply": math.sqrt(age)}

    @property
    def is_a_verdict(self) -> bool:
        return any(self.signals[name] for name in ("success_when_done", "opens_with_a_verdict", "follows_a_verdict"))

    @property
    def is_good_news(self) -> bool:
        """Whether it can stand under "Done": no question, offer, promise or trouble, and no mere talk."""
        signals, plain = self.signals, folded(self.text)
        if (
            signals["question"]
            or cues.OFFERS.search(plain)
            or (signals["trouble_when_done"] and cues.YET.search(plain))
        ):
            return False
        if verdict_in(plain) is Status.DONE:
            return True
        is_doubtful = signals["chat"] or signals["trouble_when_done"] or signals["waits_when_done"]
        return not (is_doubtful or cues.PROMISE.search(plain))

    @property
    def says_why(self) -> bool:
        """Whether it tells why a task is open, however plain the words."""
        says_why = self.signals["trouble_when_not"] or (self.signals["waits_when_not"] and not self.source.leads_in)
        return bool(says_why and not cues.OFFERS.search(folded(self.text)))


def outcomes_in(request: Request, status: Status, subject: Terms, quoter: Quoter, lang: Lang) -> Iterator[Outcome]:
    """Yield every sentence of the answer that could be the outcome."""
    sentences = quoter.reply_sentences(request.answer)
    opening = list(islice(_statements(sentences), _OPENING))
    ending = [one for one in _statements(sentences[-_ENDING - 1 :]) if all(one[1] is not other[1] for other in opening)]
    for place, (text, sentence, follows_a_verdict) in enumerate([*opening, *ending[-_ENDING:]]):
        line = fitted(text, LONGEST[lang], lang)
        signals = _signals(line, sentence, status) | {
            "worked": bool(request.calls),
            "reply_has_a_verdict": request.verdict is status,
            "few_sentences": 1 / len(sentences),
            "subject": coverage(line, subject),
            "follows_a_verdict": follows_a_verdict,
            "first_sentence": place == 0,
            "later_sentence": math.log1p(place),
        }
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


def _statements(sentences: Sequence[Sentence]) -> Iterator[tuple[str, Sentence, bool]]:
    """Yield the sentences that say something, without the form of address, and whether a bare "Done." came before."""
    follows_a_verdict = False
    for sentence in sentences:
        text = cues.POINTS_ON.sub("", without_address(plain_line(sentence.text)))
        plain = folded(text)
        if cues.BARE_VERDICT.fullmatch(plain) or terms_in(text)[1] < 2:
            follows_a_verdict |= bool(cues.SUCCESS.search(folded(sentence.text)))
        elif not (cues.THINKS_ALOUD.search(plain) or text.endswith("…") or _is_half_a_sentence(sentence, plain)):
            yield text, sentence, follows_a_verdict
            follows_a_verdict = False


def _is_half_a_sentence(sentence: Sentence, plain: str) -> bool:
    """Whether its point is in the list, table or code that follows."""
    if not (sentence.is_heading or sentence.leads_in):
        return False
    is_verdict = cues.SUCCESS.search(plain) or cues.TROUBLE.search(plain) or cues.NEEDS_OWNER.search(plain)
    return bool(cues.DANGLES.search(plain) or not is_verdict)
