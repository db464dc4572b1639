"""A task's title: the owner's sentence that best states the goal, or else the agent's name for it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.diary.quotes import Quoter
from core.diary.tasks import cues, weights
from core.diary.tasks.lines import fitted, plain_line, trimmed
from core.diary.tasks.requests import Request, Terms
from core.diary.tasks.subjects import coverage
from core.judge.patterns import RANT, TASK
from core.text.evidence import Signals, weigh
from core.text.strings import width
from core.text.words import folded, terms_of
from core.wording import Lang

LONGEST = {"zh": 40, "en": 80}
_REQUESTS_READ, _CLAUSES_READ, _REPLIES_READ = 12, 8, 3


@dataclass(frozen=True)
class Title:
    text: str
    request: Request
    signals: Signals


def title_of(requests: Sequence[Request], subject: Terms, quoter: Quoter, lang: Lang) -> Title | None:
    titles = titles_for(requests, subject, quoter, lang)
    return max(titles, key=lambda title: weigh(weights.TITLE, title.signals), default=None)


def titles_for(requests: Sequence[Request], subject: Terms, quoter: Quoter, lang: Lang) -> Iterator[Title]:
    """Yield every line that could be the title."""
    stated = [request for request in requests if request.said and not request.is_ping]
    for place, request in enumerate(stated[:_REQUESTS_READ]):
        for number, (sentence, is_whole) in enumerate(quoter.passages_said(request.turn)[:_CLAUSES_READ]):
            whole = without_courtesy(plain_line(sentence))
            text = fitted(whole, LONGEST[lang], by_width=lang == "en")
            if terms_of(text)[1] >= 2:
                signals = _signals(text, subject) | _signals_of_a_request(text, folded(sentence))
                signals |= {"later_message": math.log1p(place), "later_sentence": math.log1p(number)}
                signals |= {"cut": text.endswith("…"), "mid_sentence": not is_whole, "worked": bool(request.calls)}
                yield Title(text, request, signals)
    for place, request in enumerate([request for request in requests if request.answer.reply][:_REPLIES_READ]):
        for number, line in enumerate(quoter.reply_sentences(request.answer)[:3]):
            text = without_courtesy(cues.WORDS_OF_A_VERDICT.sub("", plain_line(line.text)))
            if (line.is_heading or number == 0) and _is_a_name(text, lang) and (stated or request.calls):
                signals = {"agents": 1, "heading": line.is_heading, "later_message": math.log1p(place)}
                yield Title(text, request, _signals(text, subject) | signals)


def without_courtesy(text: str) -> str:
    """Take away the politeness and the small words at both ends."""
    plain = folded(text)
    start = lead.end() if (lead := cues.COURTESY_BEFORE.match(plain)) else 0
    end = tail.start() if (tail := cues.COURTESY_AFTER.search(plain, start)) else len(text)
    rest = trimmed(text[start:end])
    if start and cues.POLITE_QUESTION.search(plain, 0, start):
        rest = rest.rstrip("?？吗么")
    first = rest.partition(" ")[0]
    return rest[:1].upper() + rest[1:] if rest.isascii() and first.replace("'", "").isalpha() else rest


def _is_a_name(text: str, lang: Lang) -> bool:
    fits = fitted(text, LONGEST[lang], by_width=lang == "en") == text
    return fits and terms_of(text)[1] >= 2 and not cues.THINKS_ALOUD.search(folded(text))


def _signals(text: str, subject: Terms) -> dict[str, float]:
    plain = folded(text)
    return {
        "always": 1,
        "subject": coverage(text, subject),
        "short": max(0, 1 - width(text) / 24),
        "points": bool(cues.POINTS.search(plain)),
        "name": bool(cues.NAME.search(text)),
    }


def _signals_of_a_request(text: str, sentence: str) -> dict[str, float]:
    plain = folded(text)
    return {
        "asks": bool(cues.ASKS.search(sentence) or TASK.search(plain)),
        "goes_on": bool(cues.GOES_ON.match(plain)),
        "complains": bool(cues.COMPLAINS.search(plain) or RANT.search(plain)),
        "thanks": bool(cues.THANKS.match(plain) or cues.GIVES_UP.search(plain)),
    }
