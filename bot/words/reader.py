"""From a message in plain words to the command that it means."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from bot.words import forms, phrases
from bot.words.message import Message, message_of, respelt
from bot.words.patterns import any_of
from bot.words.scores import LIKELY, SURE, is_only_about, scores_of, verb_in
from bot.words.table import CHANGING
from core.text.dates import Period, is_day, time_named
from core.text.strings import width
from core.text.words import folded

_LONGEST_READ = 600  # characters; a longer text is something pasted
_KEYWORDS_WIDTH, _MOST_KEYWORDS = 30, 4
_MOST_DAYS_OF_A_WEEK = 14
_QUOTES = "\"“”「」'"
_ENOUGH = 3  # a likely clue and a faint one
_OPENING_VERB = 8  # "forget the news one" is not about the news
_SHORTEST_NAME = 2
_LEAST_KEPT = 3  # characters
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


def read(line: str, today: date, agents: Mapping[str, str]) -> Reading:
    """Read a message. `agents` gives the id for each name that an agent goes by."""
    message = message_of(line[:_LONGEST_READ])
    if len(line) > _LONGEST_READ:
        is_to_keep = (request := _request(message, agents)) and request.command == "remember"
        return Reading("remember", text=line) if is_to_keep else Reading(None, text=line, is_guess=True)
    if message.text.strip("?") == "" and message.text:
        return Reading("help")
    if phrases.SMALL_TALK.fullmatch(message.text):
        return Reading(None, is_guess=True)
    if re.search(phrases.HOW_TO, message.text):
        return Reading("help")
    if re.fullmatch(phrases.WHICH_AGENTS, message.text):
        return Reading("status", ("--all",))
    if numbered := re.fullmatch(r"(?:撤销|undo no\.?) ?第?([0-9]+) ?号?", message.text):
        return Reading("undo", (numbered[1],))
    request = _request(message, agents)
    if request and request.command != "search":
        return request
    text, period, flags = _marked(message, today, agents)
    scores = scores_of(text)
    verbs = _verbs(message, scores)
    best = max(scores, key=scores.__getitem__)
    if request and not is_only_about(best, re.sub(forms.LOOK_FOR, "", text)):  # "查一下待办" is no search
        return request
    if best in ("search", "chat") or scores[best] < _ENOUGH + scores["search"] / 2:
        return _last_resort(message, scores)
    if best in ("remember", "edit", "done", "forget", "share"):
        return _change(best, message, verbs.get(best))
    reading = _command(best, period, today, flags, text)
    if reading and not flags and best in ("diary", "usage", "week", *_OF_ONE_AGENT):
        return replace(reading, unknown_agent=_subject(text))
    return reading or _last_resort(message, scores)


def _subject(text: str) -> str:
    """Return the name of whom a question asks about, if it has one."""
    matches = (re.match(pattern, text.replace("TIME", " ").strip()) for pattern in forms.ABOUT_SOMEBODY)
    match = next(filter(None, matches), None)
    return match["name"] if match and _is_a_name(match["name"]) else ""


def _is_a_name(words: str) -> bool:
    return len(any_of(forms.NOBODY, *phrases.EMPTY).sub("", words).strip()) >= _SHORTEST_NAME


def _request(message: Message, agents: Mapping[str, str]) -> Reading | None:
    only_asks = forms.ONLY_ASKS.search(message.text)
    for command, *patterns in forms.FORMS:
        may_dictate = command == "remember" and forms.DICTATES.search(message.text)
        if only_asks and command != "search" and not may_dictate:
            continue
        text = message.text if command == "remember" else message.text.rstrip("? ")
        match = next(filter(None, (re.fullmatch(pattern, text) for pattern in patterns)), None)
        if match and not (command == "edit" and _asks_within(match)):
            reading = _reading(command, message, match, agents)
            return replace(reading, is_guess=True) if only_asks and may_dictate else reading
    return None


def _asks_within(match: re.Match[str]) -> bool:
    """Tell "端口改成多少了" from "端口改成 8080". A question mark alone may be politeness."""
    return Message("", match[0]).is_question


def _reading(command: str, message: Message, match: re.Match[str], agents: Mapping[str, str]) -> Reading:
    it, old, new = (message.part(match, name) for name in ("it", "old", "new"))
    if command == "search":
        return _search(it)
    if command == "edit":
        if not it and (parts := forms.WHICH_WORDS.fullmatch(old)):
            it, old = parts["it"], parts["old"]
        elif not it and _name(old) != old:  # "the invoice one" says which memory, and not which of its words
            it, old = old, ""
        return Reading(command, text=_name(it), old=old.strip(_QUOTES), new=_new(new))
    if forms.THAT.fullmatch(folded(it)) or phrases.SMALL_TALK.fullmatch(folded(it)):
        return Reading("remember")
    named = folded(message.part(match, "agent"))
    agent = next((agent for name, agent in agents.items() if folded(name) == named), None)
    if not agent and _is_a_name(named):
        return Reading("remember", text=it.rstrip("?？"), is_guess=True, unknown_agent=named)
    return Reading("remember", ("--agent", agent) if agent else (), it.rstrip("?？"), is_guess=it[-1] in "?？")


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


def _verbs(message: Message, scores: Counter[str]) -> dict[str, re.Match[str]]:
    """Find the verbs that ask for a change, and add them to the scores. A mere question scores for no change."""
    text = message.text
    is_wish = not message.is_question or re.search(phrases.POLITE, text)
    is_taken = scores["cleanup"] >= SURE or text.startswith(("撤", "undo"))  # as in "delete the duplicates"
    verbs: dict[str, re.Match[str]] = {}
    for row in CHANGING:
        verb = verb_in(row, text)
        if re.search(phrases.ABOUT_THE_PAST, text) or (is_taken and row.command == "forget"):
            scores[row.command] = 0
        elif verb and not _is_a_remark(text, verb) and (is_wish or not _asks_near(text, verb)):
            verbs[row.command] = verb
            scores[row.command] += SURE if verb.start() else _OPENING_VERB
        elif row.verb and not is_wish:
            scores[row.command] = 0
    return verbs


def _is_a_remark(text: str, verb: re.Match[str]) -> bool:
    return verb[0].startswith(("forget", "remember")) and bool(phrases.OF_ONESELF.search(text[: verb.start()]))


def _change(command: str, message: Message, verb: re.Match[str] | None) -> Reading:
    before, after = (message.typed[: verb.start()], message.typed[verb.end() :]) if verb else (message.typed, "")
    if command == "remember":
        kept = after if len(after.strip()) > _LEAST_KEPT else before
        kept = _without(forms.BEFORE_THE_VERB, kept).strip(" ,，:：。.!！")
        return Reading(command, text=kept if len(kept) > _LEAST_KEPT else "", is_guess=True)
    if command == "edit" and (verb := verb or forms.IS.search(message.text)):
        new = forms.NEW.match(message.text, verb.end())
        text = _name(message.typed[: verb.start()])
        return Reading(command, text=text, new=_new(message.part(new, "new")) if new else "")
    return Reading(command, text=" ".join(filter(None, (_name(before.strip()), _name(after.strip(" ?？"))))))


def _asks_near(text: str, match: re.Match[str]) -> bool:
    """Whether the cue's own clause is a question. "那条" shows that a question before it only names a memory."""
    before = re.split(r"[,。!;?]|\. |[那这]一?条", text[: match.start()])[-1]
    after = re.split(r"[,。!;]|\. ", text[match.end() :])[0]
    return Message("", (before + match[0] + after).strip()).is_question


def _marked(message: Message, today: date, agents: Mapping[str, str]) -> tuple[str, Period | None, tuple[str, ...]]:
    """Mend the spelling, and put TIME and AGENT in their places. Return the text, the time and the agent's flag."""
    known = {word for word in re.findall("[a-z']+", message.text) if any_of(*phrases.EMPTY).fullmatch(word)}
    spelt = respelt(message.text, [*phrases.SPELLINGS, *filter(str.isascii, map(str.lower, agents))], known)
    text, flags = _with_agent_marked(spelt, agents)
    period = time_named(text, today)
    return text.replace(period.words, "TIME") if period else text, period, flags


def _with_agent_marked(text: str, agents: Mapping[str, str]) -> tuple[str, tuple[str, ...]]:
    for name in sorted(agents, key=len, reverse=True):
        rest, count = re.subn(rf"(?<![a-z0-9]){re.escape(folded(name))}(?![a-z0-9])", "AGENT", text)
        if count:
            return rest, ("--agent", agents[name])
    return text, ()


def _command(name: str, period: Period | None, today: date, flags: tuple[str, ...], text: str) -> Reading | None:
    if name == "diary" and re.search("周报|周总结|weekly", text):
        name = "week"
    if period and (name == "list" or (name == "review" and period.first != today)):
        name = "diary"  # what was kept or asked on a day is in its diary
    if name not in ("diary", "usage", "week"):
        return Reading(name, flags if name in _OF_ONE_AGENT else ())
    first, last = (period.first, period.last) if period else (today, today)
    if name == "usage":
        flags = (*flags, "--tokens")
    elif (last - first).days > _MOST_DAYS_OF_A_WEEK and last != today:
        return None
    if name == "week" or first != last or (period and not is_day(period.words)):
        return Reading("week", (period.words if period else str(today), *flags))
    is_today = not period or (last == today and not re.search(r"[周期拜\d]|[^o]day", period.words))
    return Reading("today", flags) if is_today else Reading("day", (str(last), *flags))


def _last_resort(message: Message, scores: Mapping[str, float]) -> Reading:
    """Take a question or a few bare words for a search. Anything else is small talk or a statement."""
    text = message.text
    if phrases.STANDING_WISH.search(text) and not message.is_question:
        return Reading("remember", text=message.typed, is_guess=True)
    if scores["chat"] > scores["search"] + message.is_question:
        return Reading(None, is_guess=True)
    is_short = width(text) <= _KEYWORDS_WIDTH and len(text.split()) <= _MOST_KEYWORDS
    looks_back = scores["search"] >= LIKELY or phrases.LOOKS_BACK.search(text)
    if message.is_question or looks_back or (is_short and not phrases.STATES.search(text)):
        return replace(_search(message.typed), is_guess=True)
    return Reading(None, text=message.typed, is_guess=True)
