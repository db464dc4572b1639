"""What a message holds besides one request: whom it is for, a second request, or a word that corrects the last one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from functools import partial

from bot.wording.plain_words import LEFT_ALONE
from bot.words import phrases
from bot.words.message import message_of
from bot.words.patterns import any_of
from bot.words.reader import Choose, Reading, best_of, read
from core.text.dates import is_time, time_named
from core.text.strings import width
from core.text.words import folded

EVERYONE = "*"  # in place of an agent's id

_MOST_BREAKS = 4
_WIDEST_VALUE, _WIDEST_COMMAND = 12, 10
_DIARIES = ("today", "day", "week")
_SHOWS = (*_DIARIES, "todo", "list", "news", "search")
_EVERYONE = (
    r"(?:所有|全部|每个|各个)的? ?(?:agents?|助[手理]|人)|大家|你们|它们"
    r"|every(?:one|body)|(?:all(?: of)?(?: my| the)?|every|each) (?:agent|bot|assistant)s?"
)
_ADDRESSES = (
    r"(?:(?P<tells>告诉|跟|tell|let)|[让叫给]|ask|have|make)? ?WHO"
    r"(?:[ ,:都也说]|知道|(?:to|that|know|should) )*(?P<rest>.+)",
    r"(?P<keeps>remember) for WHO[ ,:]*(?P<rest>.+)",
    r"(?P<rest>.+?)[,;。] ?(?:(?:这[条个])?是?(?:记?给|告诉)|(?:this is |that'?s )?for) ?WHO的?",
)
_BREAK = any_of(
    r"[,;.?!]? (?P<en>and(?: then| also)?|then|also)\b,? |\. ",
    r"[,;。?!]? ?(?P<zh>然后|顺便|另外|并且)[再也, ]*|[,;。?!] ?(?P<also>再|还有[, ])?| (?=记[住一])",
)
_OUR_VERBS = any_of(r"^(?:忘[掉记]|撤销|(?:forget|undo)\b)|[那这]一?条|\b(?:the|that) (?:\w+ ){1,3}one\b")
# The steps of a habit are one note.
_HABIT = any_of(r"先|以后|每|时候|\b(?:always|every|each|when(?:ever)?|if|first|before|after)\b")
_CORRECTION = any_of(
    r"(?:(?:no+|nope|actually|sorry|oops|wait|wrong)\b\W*"
    r"|[哦啊呃]?(?:不对|[说写打记搞]?错了|不(?=[, ]))\W*|(?=make|i meant|我是说))+"
    r"(?P<says>(?:it'?s|it is|it should be|make (?:that|it)|i meant) |(?:应该|其实)?是|我是说|改成)?"
    r"(?P<new>[^,]{1,30}?)(?: instead|[吧啊哦])?[.!。]*"
)


def read_all(line: str, today: date, agents: Mapping[str, str], choose: Choose = best_of) -> tuple[Reading, str]:
    """Read a message's first request. Return it with the words of a second one, if there is one."""
    read_one = partial(_addressed, agents=agents, read_rest=partial(read, today=today, agents=agents, choose=choose))
    whole, message = read_one(line), message_of(line)
    for gap in list(_BREAK.finditer(message.text))[:_MOST_BREAKS]:
        head, tail = message.typed[: gap.start()], message.typed[gap.end() :]
        if not head or not tail or re.search(r"[:：](?!\d\d)", head):  # what follows a colon is dictated
            break
        first, second = read_one(head), read_one(tail)
        is_joined = bool(gap.lastgroup)  # by a word, where a comma alone may follow a lead-in
        if whole.remark is LEFT_ALONE and (asked := [part for part in (first, second) if part.command in _SHOWS]):
            return asked[0], ""  # "don't delete it, just show me"
        if first.command == "remember" and first.text:
            if second.command == "remember" and _is_request(second, tail):
                return replace(whole, is_guess=True), ""
            if is_joined and _is_request(second, tail) and not _HABIT.search(folded(head)):
                return replace(first, is_guess=True), tail
        elif len(whole.agents) > 1:
            continue  # the gap is between their names
        elif _is_request(first, head, is_joined) and _is_request(second, tail, is_joined):
            is_the_same_day = second.command in _DIARIES and not time_named(folded(tail), today)
            if first != second and not is_the_same_day:
                return first, tail
        elif second.command == "remember" and _is_request(second, tail) and whole.command != "remember":
            return replace(second, is_guess=True), ""
    return whole, ""


def correction_in(line: str, reading: Reading) -> str:
    """Return the new words of "no, Wednesday". They are a correction only if a memory has just been shown."""
    typed = " ".join(line.split())
    match = _CORRECTION.fullmatch(folded(typed).replace("，", ",").replace("’", "'"))
    if not match or (reading.command == "edit" and reading.new) or reading.command in ("forget", "undo"):
        return ""
    new = typed[slice(*match.span("new"))]
    if message_of(new).is_question or phrases.SMALL_TALK.fullmatch(folded(new)):
        return ""
    is_a_value = reading.is_guess and width(new) <= _WIDEST_VALUE and not phrases.STATES.search(folded(new))
    return new if match["says"] or is_a_value or is_time(new) else ""


def _is_request(reading: Reading, words: str, is_joined: bool = False) -> bool:
    """Whether a clause asks for something by itself, and does not only lead up to another."""
    message = message_of(words.rstrip("?？"))  # the mark may be the whole sentence's
    if reading.command in ("forget", "edit"):
        return bool(reading.text and _OUR_VERBS.search(message.text))
    if reading.is_guess or reading.command == "remember":
        return bool(reading.text) and not reading.is_guess
    if reading.command == "undo":
        return bool(_OUR_VERBS.match(message.text))
    if is_joined and width(words) <= _WIDEST_COMMAND:
        return reading.command in (*_SHOWS, "cleanup", "status")
    return reading.command in _SHOWS and bool(message.is_question or phrases.ASKS_TO_SEE.match(message.text))


def _addressed(line: str, agents: Mapping[str, str], read_rest: Callable[[str], Reading]) -> Reading:
    """Read a request that may name the agents that it is for."""
    message, whole = message_of(line), read_rest(line)
    ids = {folded(name): agent for name, agent in agents.items()}
    one = "|".join([*map(re.escape, sorted(ids, key=len, reverse=True)), _EVERYONE])
    who = rf"(?P<who>(?:{one})(?:(?:[ ,、和跟与]|and )+(?:{one}))*)(?![a-z0-9])"
    match = next(filter(None, (re.fullmatch(form.replace("WHO", who), message.text) for form in _ADDRESSES)), None)
    if not match:
        return whole
    rest = message.part(match, "rest")
    reading = read_rest(f"remember {rest}" if message.part(match, "keeps") else rest)
    named = tuple(dict.fromkeys(ids.get(name, EVERYONE) for name in re.findall(one, match["who"])))
    named = (EVERYONE,) if EVERYONE in named else named
    if EVERYONE in named and (reading == Reading("remember") or (reading.is_guess and whole.command == "share")):
        return whole if whole.command == "share" else Reading("share")
    if reading == Reading("remember"):  # "have coder remember that too"
        return replace(reading, agents=named)
    is_said_of_them = match.start("who") == 0 and (reading.is_guess or reading.command == "forget")
    if reading.command in ("remember", "forget") and reading.text and not is_said_of_them:
        is_named_last = match.start("rest") == 0  # then the name may be part of the note
        return replace(reading, agents=named, is_guess=reading.is_guess or is_named_last)
    is_news = reading.command in (None, "remember", "search", *_DIARIES) and not _is_request(reading, rest)
    if message.part(match, "tells") and is_news and not message.is_question:
        return Reading("remember", text=rest, is_guess=True, agents=named)
    return whole
