"""From a message in plain words to the command that it means."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date

from bot.wording import plain_words as says
from bot.words import forms, phrases
from bot.words.clues import clues_in, scores_of
from bot.words.message import Message, message_of, respelt
from bot.words.patterns import any_of
from bot.words.table import ALIKE
from core.text.dates import is_this_week, parse_period, time_named
from core.text.grounding import is_negative
from core.text.strings import width
from core.text.words import folded
from core.wording import Phrase, UsageProblem

_LONGEST_READ = 600  # characters; a longer text is something pasted
_KEYWORDS_WIDTH, _MOST_KEYWORDS = 30, 4
_QUOTES = "\"“”「」'"
_SHORTEST_NAME = 2
_LEAST_KEPT = 3  # characters
_CHANGES = ("remember", "edit", "done", "forget", "share")
_NEGATABLE = ("edit", "done", "forget", "share", "undo", "cleanup")
# The marks that lead to one command's help. The overview explains the other commands better.
_TOPICS = {"UNDO": "undo", "FIND": "search", "TIDY": "cleanup", "SHARE": "share"}
_OF_ONE_AGENT = ("todo", "list", "status", "rule list", "learn list")


@dataclass(frozen=True)
class Reading:
    command: str | None  # None for small talk, and for a statement
    arguments: tuple[str, ...] = ()
    text: str = ""  # to keep, to look for, or that names what to change; empty for "that"
    old: str = ""
    new: str = ""
    is_guess: bool = False  # no cue led to it
    unknown_agent: str = ""  # a name that stands where an agent's would, and is none
    agents: tuple[str, ...] = ()  # whom a change is for
    remark: Phrase | None = None  # said before the reply, or in place of one where there is no command


Choose = Callable[[set[str]], str]
_LEFT_ALONE = Reading(None, remark=says.LEFT_ALONE)


def best_of(clues: set[str]) -> str:
    scores = scores_of(clues)
    return max(scores, key=scores.__getitem__, default="search")


def read(line: str, today: date, agents: Mapping[str, str], choose: Choose = best_of) -> Reading:
    """Read a request. `agents` gives the id for each name that an agent goes by, and `choose` the command for clues."""
    message = message_of(line[:_LONGEST_READ])
    if len(line) > _LONGEST_READ:
        is_to_keep = (request := _request(message)) and request.command == "remember"
        return Reading("remember", text=line) if is_to_keep else Reading(None, text=line, is_guess=True)
    if message.text.strip("?") == "" and message.text:
        return Reading("help")
    if phrases.SMALL_TALK.fullmatch(message.text):
        return Reading(None, is_guess=True)
    if re.fullmatch(phrases.WHICH_AGENTS, message.text):
        return Reading("status", ("--all",))
    if numbered := re.fullmatch(r"(?:撤销|undo no\.?) ?第?([0-9]+) ?号?", message.text):
        return Reading("undo", (numbered[1],))
    if forms.KEEP_THAT.fullmatch(message.text):
        return Reading("remember")
    request = _request(message)
    text, time, flags = _marked(message, today, agents)
    clues = _clues(message, text, request)
    best = choose(clues)
    if request and request.command in ("remember", "now") and _is_meant(request, best, message):
        return _as_a_note(request)
    if phrases.ANOTHER_SCHEDULE.search(message.text) and best != "search":
        return Reading("help", remark=says.IS_A_SETTING)
    if _is_negated(request.command if request else best, message) or (best == "chat" and "LEAVE" in clues):
        return _LEFT_ALONE
    if request and _is_meant(request, best, message):
        return request
    if request and request.command == "remember" and not message.is_question:
        return _as_a_note(replace(request, is_guess=True))  # an offer loses no note
    if forms.FORGETS.match(message.text) and best not in (*_NEGATABLE, "chat") and not message.is_question:
        best = "forget"  # whatever the memory speaks of
    if best in ("forget", "edit") and not forms.VERBS[best].search(message.text):  # "the … one" has misled the weights
        if phrases.ASKS_TO_SEE.match(message.text):
            return _search(_name(_search(message.typed).text) or message.typed)
        if phrases.KEEPS.search(message.text) and not is_negative(message.text):
            return _LEFT_ALONE
    if best in _CHANGES:
        return _change(best, message)
    is_guess = "UNMARKED" in clues
    if best == "chat":
        is_statement = "CHAT" not in clues and not message.is_question
        return Reading(None, text=message.typed if is_statement else "", is_guess=True)
    if best == "search":
        return replace(_search(message.typed), is_guess=True)
    reading = _command(best, time, today, flags, clues)
    if reading.command in ("today", "day", "week") and phrases.MORE_OF_A_TIME.search(text):
        return replace(reading, is_guess=is_guess, remark=says.TIME_UNCLEAR)
    is_of_somebody = not flags and best in ("diary", *_OF_ONE_AGENT)
    return replace(reading, is_guess=is_guess, unknown_agent=_subject(text) if is_of_somebody else "")


def _clues(message: Message, text: str, request: Reading | None) -> set[str]:
    """Add what kind of sentence it is to the clues of its marked text."""
    clues = clues_in(text)
    is_short = width(text) <= _KEYWORDS_WIDTH and len(text.split()) <= _MOST_KEYWORDS
    kind = "QUESTION" if message.is_question else "BARE" if is_short and not phrases.STATES.search(text) else "SENTENCE"
    if clues.isdisjoint((*ALIKE, "TIME", "AGENT")):
        clues |= {"UNMARKED", f"UNMARKED {kind}"}
    if re.search(phrases.HOW_TO, message.text):
        clues.add("HOW-TO")
    if forms.ONLY_ASKS.search(message.text):
        clues.add("ONLY-ASKS")
    return clues | {kind, f"FORM {request.command if request else 'none'}"}


def _is_meant(request: Reading, best: str, message: Message) -> bool:
    """Whether a sentence means what its form says. "查一下待办" is no search."""
    if request.command == "now":
        return not message.is_question
    if request.command == "search" and best in (*_CHANGES, "chat"):
        return True
    return best == request.command or bool(forms.UNMISTAKABLE.search(message.text))


def _is_negated(command: str | None, message: Message) -> bool:
    """Whether a change is spoken of only to say that it is not wanted, or has not happened."""
    if command not in _NEGATABLE:
        return False
    verb = forms.VERBS[command].search(message.text) if command in forms.VERBS else None
    if verb:
        return bool(forms.NOT_BEFORE_A_VERB.search(message.text[: verb.start()]))
    return bool(forms.NOT_DONE.search(message.text) if command == "done" else forms.DO_NOT.match(message.text))


def _as_a_note(reading: Reading) -> Reading:
    """Keep nothing that is no note, and ask before keeping one that has no word in it."""
    if reading.text and forms.NO_NOTE.fullmatch(folded(reading.text)):
        return _LEFT_ALONE
    return reading if any(map(str.isalpha, reading.text)) or not reading.text else replace(reading, is_guess=True)


def _subject(text: str) -> str:
    """Return the name of whom a question asks about, if it has one."""
    matches = (re.match(pattern, text.replace("TIME", " ").strip()) for pattern in forms.ABOUT_SOMEBODY)
    match = next(filter(None, matches), None)
    return match["name"] if match and _is_a_name(match["name"]) else ""


def _is_a_name(words: str) -> bool:
    return len(any_of(forms.NOBODY, *phrases.EMPTY).sub("", words).strip()) >= _SHORTEST_NAME


def _request(message: Message) -> Reading | None:
    only_asks = forms.ONLY_ASKS.search(message.text)
    for command, *patterns in forms.FORMS:
        may_dictate = command == "remember" and forms.DICTATES.search(message.text)
        if only_asks and command != "search" and not may_dictate:
            continue
        text = message.text if command == "remember" else message.text.rstrip("? ")
        match = next(filter(None, (re.fullmatch(pattern, text) for pattern in patterns)), None)
        if match and not (command == "edit" and _asks_within(match)):
            reading = _reading(command, message, match)
            return replace(reading, is_guess=True) if only_asks and may_dictate else reading
    return None


def _asks_within(match: re.Match[str]) -> bool:
    """Tell "端口改成多少了" from "端口改成 8080". A question mark alone may be politeness."""
    return Message("", match[0]).is_question


def _reading(command: str, message: Message, match: re.Match[str]) -> Reading:
    it, old, new = (message.part(match, name) for name in ("it", "old", "new"))
    if command == "search":
        return _search(it)
    if command == "now":
        return Reading(command, ("todo",), it)
    if command == "edit":
        if not it and (parts := forms.WHICH_WORDS.fullmatch(old)):
            it, old = parts["it"], parts["old"]
        elif not it and _name(old) != old:  # "the invoice one" says which memory, and not which of its words
            it, old = old, ""
        return Reading(command, text=_name(it), old=old.strip(_QUOTES), new=_new(new))
    if forms.THAT.fullmatch(folded(it)) or phrases.SMALL_TALK.fullmatch(folded(it)):
        return Reading("remember", is_guess=True)
    named, it = folded(message.part(match, "agent")), re.sub('^[“「"]([^“”「」"]+)[”」"]$', r"\1", it)
    if _is_a_name(named):
        return Reading("remember", text=it.rstrip("?？"), is_guess=True, unknown_agent=named)
    return Reading("remember", text=it.rstrip("?？"), is_guess=it[-1] in "?？")


def _name(typed: str) -> str:
    """Return the words that name a memory or a task, or nothing if they only point at one."""
    return "" if forms.THAT.fullmatch(folded(typed)) else _without(forms.AROUND_A_NAME, typed)


def _new(typed: str) -> str:
    return _without(forms.AFTER_NEW, typed).strip(_QUOTES)


def _without(pattern: re.Pattern[str], typed: str) -> str:
    for match in reversed(list(pattern.finditer(folded(typed)))):
        typed = typed[: match.start()] + typed[match.end() :]
    return typed.strip(" ?？")


def _search(typed: str) -> Reading:
    return Reading("search", text=_without(phrases.ASKING, typed) or typed)


def _change(command: str, message: Message) -> Reading:
    """Find what a change is about, around its verb. Whatever this leads to is shown first, and waits for a yes."""
    verb = forms.VERBS[command].search(message.text)
    before, after = (message.typed[: verb.start()], message.typed[verb.end() :]) if verb else (message.typed, "")
    if command == "remember" and (refused := forms.VERBS["forget"].search(message.text)) and verb:
        if refused.start() < verb.start() < refused.end():  # "don't remember that"
            return _change("forget", message)
        if verb.start() < refused.start() < verb.end() and 0 < len(after.strip()) <= _LEAST_KEPT:  # "不要忘掉香菜"
            return _LEFT_ALONE
    if command == "remember":
        kept = after if len(after.strip()) > _LEAST_KEPT else before
        kept = _without(forms.BEFORE_THE_VERB, kept).strip(" ,，:：。.!！")
        return _as_a_note(Reading(command, text=kept if len(kept) > _LEAST_KEPT else "", is_guess=True))
    if command == "edit" and (verb := verb or forms.IS.search(message.text)):
        new = forms.NEW.match(message.text, verb.end())
        text = _name(message.typed[: verb.start()])
        return Reading(command, text=text, new=_new(message.part(new, "new")) if new else "")
    return Reading(command, text=" ".join(filter(None, (_name(before.strip()), _name(after.strip(" ?？"))))))


def _marked(message: Message, today: date, agents: Mapping[str, str]) -> tuple[str, str, tuple[str, ...]]:
    """Mend the spelling, and put TIME and AGENT in their places. Return the text, the time and the agent's flag."""
    known = {word for word in re.findall("[a-z']+", message.text) if any_of(*phrases.EMPTY).fullmatch(word)}
    spelt = respelt(message.text, [*phrases.SPELLINGS, *filter(str.isascii, map(str.lower, agents))], known)
    text, flags = _with_agent_marked(spelt, agents)
    time = time_named(text, today)
    return text.replace(time, "TIME") if time else text, time, flags


def _with_agent_marked(text: str, agents: Mapping[str, str]) -> tuple[str, tuple[str, ...]]:
    for name in sorted(agents, key=len, reverse=True):
        rest, count = re.subn(rf"(?<![a-z0-9]){re.escape(folded(name))}(?![a-z0-9])", "AGENT", text)
        if count:
            return rest, ("--agent", agents[name])
    return text, ()


def _command(name: str, time: str, today: date, flags: tuple[str, ...], clues: set[str]) -> Reading:
    if name == "help":
        topics = [command for mark, command in _TOPICS.items() if mark in clues]
        return Reading(name, tuple(topics) if len(topics) == 1 and "SUMMARY" not in clues else ())
    if name not in ("diary", "list", "review"):
        return Reading(name, flags if name in _OF_ONE_AGENT else ())
    try:
        period = parse_period(time or str(today), today)
    except UsageProblem:
        return Reading("day", (time,))  # which says what is wrong with it
    if (name == "list" and not time) or (name == "review" and period.first == today):
        return Reading(name, flags if name == "list" else ())  # what was kept or asked on another day is in its diary
    if "COST" in clues:
        flags = (*flags, "--tokens")
    is_weekly = "周 报" in clues or ("WEEK" in clues and not time)
    if is_weekly or period.first != period.last or is_this_week(time):
        return Reading("week", (time or str(today), *flags))
    is_today = not time or (period.last == today and not re.search(r"[周期拜\d]|[^o]day", time))
    return Reading("today", flags) if is_today else Reading("day", (str(period.last), *flags))
