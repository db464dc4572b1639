"""Reading a model's answer line by line, and checking each against the messages that it is tied to."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from core.diary.exchanges import GAP, Exchange
from core.diary.tasks import cues, outcomes, titles
from core.diary.tasks.lines import fitted, plain_line
from core.judge.scope import STANDING
from core.opinion.request import MOST_FOUND, Request, Topic
from core.store.items import Item, Kind, Verdict
from core.store.opinions import Found, Opinion
from core.store.tasks import Status, Task
from core.text.claims import claim_of
from core.text.grounding import adds_particulars, flips, is_negative, numbers_in
from core.text.overlap import share, subjects
from core.text.patterns import lazy
from core.text.secrets import Secrets
from core.text.strings import one_line, width
from core.text.words import fingerprint, folded, has_words, spaced, word_terms
from core.wording import Lang, Problem, problems

_OBJECT = lazy(r'\{(?:[^{}"]|"(?:[^"\\\n]|\\.)*+")*+\}')  # a flat one, wherever it stands
# What a rewording is to replace.
_OPTION = lazy(r"(?i)第[\d一二三四五][个种条]?|(?:option|plan|number|方案|选项?) ?[\d一二三四五abc](?![a-z])")
_LONGEST_ANSWER = 100_000  # characters
_WIDEST_MEMORY = 400
_FROM_THE_SOURCE = 0.7  # of a memory's terms
_OF_THE_DRAFT = 0.3  # of the subjects of a draft that stood alone
_OF_THE_TASK = 0.3  # of the subjects of a title and its outcome


class _Line(Struct):
    id: str | None = None
    keep: bool | None = None
    title: str | None = None
    outcome: str | None = None
    status: Status | None = None
    parts: list[str] | None = msgspec.field(default=None, name="with")
    text: str | None = None
    message: int | None = None
    kind: Literal["rule", "preference", "decision", "fact", "correction"] | None = None
    quote: str | None = None


class Reading(NamedTuple):
    opinions: dict[str, Opinion]  # on everything that was asked; empty where no answer held
    refused: int  # tasks and items


def read_answer(
    answer: str, request: Request, lang: Lang, secrets: Secrets, is_filed: Callable[[Item], bool]
) -> Reading:
    """Raises `Problem` if none of it is of use. An item that `is_filed` keeps its words, or it would be added twice."""
    lines = [line for line in _lines(answer) if not secrets.within(f"{line.title or ''}\n{line.outcome or ''}")]
    lines = [line for line in lines if not secrets.within(line.text or "")]
    held: dict[str, Opinion] = {}
    for line in lines:
        topic = request.topics.get(line.id or "")
        if not topic or topic.key in held:
            continue
        if isinstance(topic.about, Item):
            opinion = _on_item(line, topic.about, topic, may_reword=not is_filed(topic.about))
        else:
            parts = [request.topics.get(name) for name in dict.fromkeys([line.id or "", *(line.parts or ())])]
            opinion = _on_task(line, [part for part in parts if part and part.key not in held], lang)
        if opinion:
            held |= dict.fromkeys(opinion.joins, Opinion()) | {topic.key: opinion}
    refused = len(request.topics) - len(held)
    for line in [line for line in lines if line.message in request.unread and not line.id][:MOST_FOUND]:
        topic = request.unread[line.message or 0]
        earlier = held.get(topic.key, Opinion()).found
        if (found := _missed(line, topic)) and found.quote not in (other.quote for other in earlier):
            held[topic.key] = Opinion(found=(*earlier, found))
    if not held and (request.topics or not lines):
        raise Problem(problems.MODEL_NONSENSE())
    asked = [topic.key for topic in (*request.topics.values(), *request.unread.values())]
    return Reading(dict.fromkeys(asked, Opinion()) | held, refused)


def _lines(answer: str) -> Iterator[_Line]:
    """Yield the whole objects, whether they stand in lines, in a list or in a code block that was cut short."""
    for found in _OBJECT.finditer(answer[:_LONGEST_ANSWER]):
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            yield msgspec.json.decode(found[0], type=_Line, strict=False)


def _on_task(line: _Line, topics: Sequence[Topic], lang: Lang) -> Opinion | None:
    tasks = [topic.about for topic in topics if isinstance(topic.about, Task)]
    if len(tasks) < len({line.id, *(line.parts or ())}) or not all(_may_join(topics[0], part) for part in topics[1:]):
        return None
    last = max(tasks, key=lambda task: task.end)
    exchanges = sorted((exchange for topic in topics for exchange in topic.exchanges), key=lambda one: one.time)
    if line.keep is False:  # no work and no open item can be talked away
        is_talk = len(tasks) == 1 and last.status is Status.DONE and not any(one.used_tools for one in exchanges)
        return Opinion(keep=False) if is_talk else None
    title, outcome = plain_line(line.title or ""), plain_line(line.outcome or "")
    status, ending = line.status or last.status, f"{_whole(exchanges[-2:])}\n{last.outcome}"
    source = "\n".join([_whole(exchanges), *(f"{task.title}\n{task.outcome}" for task in tasks)])
    is_sound = (
        has_words(title, 2)
        and (outcome or not last.outcome)
        and not any(adds_particulars(text, source) for text in (title, outcome))
        and share(_terms(f"{title} {outcome}"), _terms(source)) >= _OF_THE_TASK
        and not flips(outcome, ending)
        and _fits(outcome, status, ending)
        and (is_negative(source) or not is_negative(title))
        and (STANDING.search(folded(source)) or not STANDING.search(folded(f"{title} {outcome}")))
        and (status is last.status or _proves(line.quote, status, exchanges[-1]))
    )
    if not is_sound:
        return None
    entries = dict.fromkeys(entry for task in sorted(tasks, key=lambda task: task.time) for entry in task.entries)
    return Opinion(
        entries=(*(entry for entry in entries if entry != last.entries[-1]), last.entries[-1]),
        title=fitted(title, titles.LONGEST[lang], lang),
        outcome=fitted(outcome, outcomes.LONGEST[lang], lang),
        status=status,
        joins=tuple(topic.key for topic in topics[1:]),
    )


def _may_join(first: Topic, second: Topic) -> bool:
    """Whether they are of one agent's day, and the messages of one take up much of the other's title."""
    shares = []
    for titled, other in (first, second), (second, first):
        title = titled.about.title if isinstance(titled.about, Task) else ""
        shares.append(share(set(filter(word_terms, subjects(title))), subjects(_whole(other.exchanges[-2:]))))
    return first.digest is second.digest and max(shares) >= _OF_THE_TASK


def _fits(outcome: str, status: Status, ending: str) -> bool:
    """Whether a task that is done reports no trouble that its end lacks, and a failed one no plain success."""
    is_trouble = bool(cues.TROUBLE.search(folded(outcome)))
    if status is Status.DONE:
        return not is_trouble or bool(cues.TROUBLE.search(folded(ending)))
    return status is Status.WAITING or is_trouble or is_negative(outcome) or not cues.SUCCESS.search(folded(outcome))


def _proves(quote: str | None, status: Status, last: Exchange) -> bool:
    """Whether the task's last exchange holds the words given for another status. No denial proves that it is done."""
    is_there = _is_quote(quote or "", _whole([last]), least=2)
    return is_there and not (status is Status.DONE and is_negative(quote or ""))


def _on_item(line: _Line, item: Item, topic: Topic, *, may_reword: bool) -> Opinion | None:
    if line.keep is False:
        return Opinion(keep=False)
    text = _sentence(line.text)
    if not text or fingerprint(text) == item.fingerprint:
        return Opinion(keep=True) if line.keep else None
    is_still_about_it = item.verdict is not Verdict.KEEP or share(_terms(item.text), _terms(text)) >= _OF_THE_DRAFT
    if not (is_still_about_it and _says_the_same(text, item.text, topic.exchanges)):
        return None
    return Opinion(keep=True, text=text, original=item.text) if may_reword else Opinion()


def _missed(line: _Line, topic: Topic) -> Found | None:
    exchange, quote = topic.exchanges[-1], _sentence(line.quote)
    text = _sentence(line.text) or quote
    listed = [item for item in topic.digest.items if item.entry == exchange.entry and item.verdict is not Verdict.NOTE]
    is_new = all(share(_terms(quote), _terms(f"{item.text} {item.pointer}")) < _FROM_THE_SOURCE for item in listed)
    if is_new and _is_quote(quote, exchange.said, least=3) and _says_the_same(text, quote, topic.exchanges):
        return Found(text, Kind(line.kind or Kind.FACT), quote)
    return None


def _says_the_same(text: str, draft: str, exchanges: Sequence[Exchange]) -> bool:
    """Whether a memory is the owner's: all of it from their words, or from replies for which nothing was read."""
    said = "\n".join(exchange.said for exchange in exchanges)
    trusted = "\n".join([draft, said, *(exchange.reply for exchange in exchanges if not exchange.read_outside)])
    outside = "\n".join(exchange.reply for exchange in exchanges if exchange.read_outside)
    new, stated = _terms(text) - _terms(trusted), _OPTION.sub(" ", draft)
    return (
        has_words(text, 3)
        and width(text) <= _WIDEST_MEMORY
        and not adds_particulars(text, trusted)
        and len(new) <= max(1, (1 - _FROM_THE_SOURCE) * len(_terms(text)))
        and not new & _terms(outside)
        and numbers_in(stated) <= numbers_in(text)
        and not (adds_particulars(text, f"{draft}\n{exchanges[-1].said}") and adds_particulars(stated, text))  # a swap
        and (is_negative(text) or not is_negative(draft))
        and (is_negative(trusted) or not is_negative(text))
        and not any(flips(text, source) for source in (exchanges[-1].said, trusted))
    )


def _terms(text: str) -> set[str]:
    return {term for line in text.split("\n") for term in claim_of(line).weighty}


def _sentence(text: str | None) -> str:
    return one_line(text or "").rstrip("。.")


def _is_quote(quote: str, text: str, least: int) -> bool:
    return has_words(quote, least) and any(spaced(quote) in spaced(part) for part in text.split(GAP))


def _whole(exchanges: Sequence[Exchange]) -> str:
    return "\n".join(f"{exchange.said}\n{exchange.reply}" for exchange in exchanges)
