"""A task's outcome: the sentence in which the agent gave its own verdict, or its answer to a question."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.diary.quotes import Quoter
from core.diary.tasks import cues, weights
from core.diary.tasks.lines import fitted, plain_line, without_address
from core.diary.tasks.requests import Request, Terms
from core.diary.tasks.subjects import coverage
from core.store.tasks import Status
from core.text.evidence import Signals, weigh
from core.text.prose import Sentence
from core.text.strings import width
from core.text.words import folded, terms_of
from core.wording import Lang

LONGEST = {"zh": 60, "en": 120}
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


def outcomes_for(
    requests: Sequence[Request], status: Status, subject: Terms, quoter: Quoter, lang: Lang
) -> Iterator[Outcome]:
    """Yield every sentence that could be the outcome. The last of the requests has the last word."""
    answered = [request for request in reversed(requests) if request.answer.reply]
    for age, request in enumerate(answered):
        if age >= _REPLIES_READ and request is not answered[-1]:
            continue
        statements = list(_statements(quoter.reply_sentences(request.answer)))
        for place, (text, sentence, follows_a_verdict) in enumerate(statements):
            if place < _OPENING or place >= len(statements) - _ENDING:
                signals = {"follows_a_verdict": follows_a_verdict, "earlier_reply": math.sqrt(age)}
                yield Outcome(fitted(text, LONGEST[lang], lang), sentence, request, signals)


def _statements(sentences: Sequence[Sentence]) -> Iterator[tuple[str, Sentence, bool]]:
    """Yield the sentences that say something, without the form of address, and whether a bare "Done." came before."""
    follows_a_verdict = False
    for sentence in sentences:
        text = without_address(plain_line(sentence.text))
        plain = folded(text)
        if cues.BARE_VERDICT.fullmatch(plain) or terms_of(text)[1] < 2:
            follows_a_verdict |= bool(cues.SUCCESS.search(folded(sentence.text)))
        elif not cues.THINKS_ALOUD.search(plain) and not text.endswith("…"):
            yield text, sentence, follows_a_verdict
            follows_a_verdict = False
