"""A task's title: the owner's sentence that best states the goal, or else the agent's name for it."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from msgspec import Struct

from core.diary.quotes import Passage, Quoter
from core.diary.tasks import cues, weights
from core.diary.tasks.lines import capitalised, fitted, plain_line, terms_in, trimmed, without_address
from core.diary.tasks.requests import Request, Terms, closeness, together
from core.diary.tasks.subjects import coverage
from core.judge.patterns import QUESTION, RANT, TASK
from core.text.evidence import Signals, weigh
from core.text.strings import width
from core.text.words import folded
from core.wording import Lang

LONGEST = {"zh": 40, "en": 80}
_REQUESTS_READ, _PASSAGES_READ, _REPLIES_READ = 10, 8, 4
_LATE, _LAST = 5, 3  # messages into a task


class Title(Struct, frozen=True, dict=True):
    text: str
    source: str  # the words that it was made from
    request: Request
    signals: Signals

    @cached_property
    def score(self) -> float:
        return weigh(weights.TITLE, self.signals)

    @cached_property
    def is_a_question(self) -> bool:
        return bool(self.signals.get("question") or QUESTION.search(folded(self.text)))

    @property
    def is_an_order(self) -> bool:
        return not (self.is_a_question or self.is_a_remark or "agents" in self.signals)

    @cached_property
    def is_a_remark(self) -> bool:
        """Whether the owner only said something, and neither asked nor ordered."""
        wants = self.is_a_question or self.signals.get("asks") or self.signals.get("orders")
        return not wants and bool(cues.REMARK.match(folded(self.text)) or not self.request.calls)


def titles_for(requests: Sequence[Request], subject: Terms, quoter: Quoter, lang: Lang) -> Iterator[Title]:
    """Yield every line that could be the title."""
    stated = [request for request in requests if request.said and not request.is_ping]
    later = [request for request in stated[_REQUESTS_READ:] if request.verdict or request in stated[-_LAST:]]
    whole_task = together([request.subject for request in requests])
    for place, request in enumerate(stated[:_REQUESTS_READ] + later[-_REQUESTS_READ:]):
        of_request = {
            "first_message": place == 0,
            "later_message": math.log1p(min(place, _LATE)),
            "worked": bool(request.calls),
            "typical": closeness(request.subject, whole_task) ** 2,
        }
        for number, passage in enumerate(islice(quoter.passages_said(request.turn), _PASSAGES_READ)):
            if request.is_an_error and not _is_said_of_an_error(passage, request):
                continue
            text = fitted(without_courtesy(plain_line(passage.text)), LONGEST[lang], lang)
            if terms_in(text)[1] >= 2 and not cues.PASTED.search(text):
                signals = _signals(text, subject) | _signals_of_a_passage(text, passage) | of_request
                yield Title(text, passage.text, request, signals | {"later_passage": math.log1p(number)})
    answered = [request for request in requests if request.answer.reply and (stated or request.calls)]
    for place, request in enumerate(answered[:_REPLIES_READ]):
        for number, sentence in enumerate(quoter.reply_sentences(request.answer)[:3]):
            if number and not sentence.is_heading:
                continue
            text = without_courtesy(cues.WORDS_OF_A_VERDICT.sub("", without_address(plain_line(sentence.text))))
            if _is_a_name(text, lang):
                signals = {
                    "agents": 1,
                    "heading": sentence.is_heading,
                    "verdict": bool(cues.SUCCESS.search(folded(sentence.text))),
                    "later_reply": math.log1p(place),
                }
                yield Title(text, sentence.text, request, _signals(text, subject) | signals)


def without_courtesy(text: str) -> str:
    """Take away the politeness and the small words at both ends."""
    plain = folded(text)
    start = lead.end() if (lead := cues.COURTESY_BEFORE.match(plain)) else 0
    end = tail.start() if (tail := cues.COURTESY_AFTER.search(plain, start)) else len(text)
    rest = trimmed(text[start:end])
    if start and cues.POLITE_QUESTION.search(plain, 0, start):
        rest = rest.rstrip("?？吗么")
    return capitalised(rest)


def _is_said_of_an_error(passage: Passage, request: Request) -> bool:
    """Whether these are the owner's own words, in a message that opens with a pasted error."""
    plain = folded(passage.text)
    is_apart = not plain.isascii() or plain not in request.text.partition("\n")[0]  # an error gives orders too
    is_a_wish = plain.endswith(("?", "？")) or (is_apart and (cues.ASKS.match(plain) or TASK.match(plain)))
    return bool(is_a_wish) and not cues.PASTED_ERROR.match(plain)


def _is_a_name(text: str, lang: Lang) -> bool:
    fits = fitted(text, LONGEST[lang], lang) == text and not text.endswith("…")
    talk = (cue.search(folded(text)) for cue in (cues.THINKS_ALOUD, cues.CHAT, cues.TROUBLE))
    return fits and not any(talk) and terms_in(text)[1] >= 2


def _signals(text: str, subject: Terms) -> dict[str, float]:
    plain = folded(text)
    return {
        "always": 1,
        "subject": coverage(text, subject),
        "short": max(0, 1 - width(text) / 24),
        "length": width(text) / 80,
        "points": bool(cues.POINTS.search(plain)),
        "name": bool(cues.NAME.search(text)),
    }


def _signals_of_a_passage(text: str, passage: Passage) -> dict[str, float]:
    plain, as_said = folded(text), folded(passage.text)
    return {
        "asks": bool(cues.ASKS.search(as_said)),
        "orders": bool(TASK.search(plain)),
        "question": text.endswith(("?", "？")),
        "goes_on": bool(cues.GOES_ON.match(plain)),
        "complains": bool(cues.COMPLAINS.search(plain) or RANT.search(plain)),
        "thanks": bool(cues.THANKS.match(plain) or cues.GIVES_UP.search(plain)),
        "cut": text.endswith("…"),
        "starts_late": not passage.opens,
        "stops_early": not passage.closes,
    }
