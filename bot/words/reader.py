"""From a message in plain words to the command that it means."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from bot.words import clues, hints, requests, subjects
from bot.words.message import Message, message_of, respelt
from bot.words.patterns import any_of
from bot.words.weights import LIKELY, SURE, weighed
from core.text.dates import Period, is_day, time_named
from core.text.strings import width
from core.text.words import CJK, folded

_LONGEST_READ = 600  # characters; a longer text is something pasted
_KEYWORDS_WIDTH, _MOST_KEYWORDS = 30, 4
_MOST_DAYS_OF_A_WEEK = 14
_FEW_HITS = ("--limit", "5")
_QUOTES = "\"“”「」'"
_ENOUGH = 3  # a likely clue and a faint one
_FIRST_VERB = 0.5  # so that the order of `hints.CHANGES` settles a tie
_LEAST_KEPT = 3  # characters
_CLAUSE_END = re.compile(r"(?<=[?])|[,。!;]+|\.+(?: |$)|(?<=[^ -~]) +(?=[^ -~])")


@dataclass(frozen=True)
class Reading:
    command: str | None  # None for small talk, and for a statement
    arguments: tuple[str, ...] = ()
    text: str = ""  # to keep, to look for, or that names what to change; empty for "that"
    old: str = ""
    new: str = ""
    is_guess: bool = False  # no cue led to it


def read(line: str, today: date, agents: Mapping[str, str]) -> Reading:
    """Read a message. `agents` gives the id for each name that an agent goes by."""
    message = message_of(line[:_LONGEST_READ])
    if len(line) > _LONGEST_READ:
        is_to_keep = (request := _request(message, agents)) and request.command == "remember"
        return Reading("remember", text=line) if is_to_keep else Reading(None, text=line, is_guess=True)
    if message.text.strip("?") == "" and message.text:
        return Reading("help")
    if subjects.SMALL_TALK.fullmatch(message.text):
        return Reading(None, is_guess=True)
    if re.search(hints.HOW_TO, message.text):
        return Reading("help")
    request = _request(message, agents)
    if request and request.command not in ("search", "done"):
        return request
    question = _question(message, today, agents)
    likely = _most_likely(message, question)
    return question.whole() or (likely if likely.command == "cleanup" else request) or likely


def _request(message: Message, agents: Mapping[str, str]) -> Reading | None:
    only_asks = requests.ONLY_ASKS.search(message.text)
    for command, *forms in requests.FORMS:
        if only_asks and command not in ("search", "cleanup", "undo"):
            continue
        text = message.text if command == "remember" else message.text.rstrip("? ")
        match = next(filter(None, (re.fullmatch(form, text) for form in forms)), None)
        if match and not (command in ("edit", "done", "share") and _asks_within(match)):
            return _reading(command, message, match, agents)
    return None


def _asks_within(match: re.Match[str]) -> bool:
    """Tell "端口改成多少了" from "端口改成 8080". A question mark alone may be politeness."""
    return Message("", match[0]).is_question


def _reading(command: str, message: Message, match: re.Match[str], agents: Mapping[str, str]) -> Reading:
    it, old, new = (message.part(match, name) for name in ("it", "old", "new"))
    if command == "search":
        return _search(it)
    if command != "remember":
        if not it and _name(old) != old:  # "the invoice one" says which memory, and not which of its words
            it, old = old, ""
        return Reading(command, text=_name(it), old=old.strip(_QUOTES), new=_new(new))
    if requests.THAT.fullmatch(folded(it)) or subjects.SMALL_TALK.fullmatch(folded(it)):
        return Reading("remember")
    named = folded(message.part(match, "agent"))
    agent = next((agent for name, agent in agents.items() if folded(name) == named), None)
    return Reading("remember", ("--agent", agent) if agent else (), it.rstrip("?？"), is_guess=it[-1] in "?？")


def _name(typed: str) -> str:
    """Return the words that name a memory or a task, or nothing if they only point at one."""
    return "" if requests.THAT.fullmatch(folded(typed)) else _without(requests.AROUND_A_NAME, typed)


def _new(typed: str) -> str:
    return _without(requests.AFTER_NEW, typed).strip(_QUOTES)


def _without(pattern: re.Pattern[str], typed: str) -> str:
    for match in reversed(list(pattern.finditer(folded(typed)))):
        typed = typed[: match.start()] + typed[match.end() :]
    return typed.strip(" ?？")


def _search(typed: str) -> Reading:
    return Reading("search", _FEW_HITS, _without(subjects.ASKING, typed) or typed)


def _most_likely(message: Message, question: "_Question") -> Reading:
    """Weigh the clues of a message that has none of the usual forms."""
    text = message.text
    scores = weighed(question.marked + (" ASKS" if message.is_question else " TELLS"))
    scores["week"] += scores["diary"] if scores["week"] else 0
    is_wish = not message.is_question or re.search(hints.POLITE, text)
    verbs: dict[str, re.Match[str]] = {}
    for command, cue in hints.CHANGES:
        match = any_of(cue).search(text)
        if match and command not in verbs and (is_wish or not _asks_near(text, match)):
            verbs[command] = match
            scores[command] += SURE + _FIRST_VERB * (len(verbs) == 1)
    for command in clues.CHANGING:
        if re.search(hints.ABOUT_THE_PAST, text) or not (is_wish or command in (*verbs, "undo", "cleanup")):
            scores[command] = 0
    for clause in _CLAUSE_END.split(question.rest):
        if (name := _subject_of(clause.strip())) in scores and name != "diary":
            scores[name] += 1
    best = max(scores, key=scores.__getitem__)
    if best in ("search", "chat") or scores[best] < _ENOUGH + scores["search"] / 2:
        return _last_resort(message, scores)
    if best in ("remember", "edit", "done", "forget", "share"):
        return _change(best, message, verbs.get(best))
    return _command(best, question.period, question.today, question.flags) or _last_resort(message, scores)


def _change(command: str, message: Message, verb: re.Match[str] | None) -> Reading:
    before, after = (message.typed[: verb.start()], message.typed[verb.end() :]) if verb else (message.typed, "")
    if command == "remember":
        kept = after if len(after.strip()) > _LEAST_KEPT else before
        kept = _without(hints.BEFORE_THE_VERB, kept).strip(" ,，:：。.!！")
        return Reading(command, text=kept if len(kept) > _LEAST_KEPT else "", is_guess=True)
    if command == "edit":
        stated = verb if verb and verb.groupdict().get("new") else hints.STATES_THE_NEW.search(message.text)
        if stated:
            return Reading(command, text=_name(message.typed[: stated.start()]), new=_new(message.part(stated, "new")))
    return Reading(command, text=_name(f"{before}, {after}" if after else before))


def _asks_near(text: str, match: re.Match[str]) -> bool:
    """Whether the cue's own clause is a question. "那条" shows that a question before it only names a memory."""
    before = re.split(r"[,。!;?]|\. |[那这]一?条", text[: match.start()])[-1]
    after = re.split(r"[,。!;]|\. ", text[match.end() :])[0]
    return Message("", (before + match[0] + after).strip()).is_question


@dataclass(frozen=True)
class _Question:
    """A message with its time and its agent taken out."""

    marked: str  # with TIME and AGENT in their places
    period: Period | None
    flags: tuple[str, ...]
    today: date

    @property
    def rest(self) -> str:
        return re.sub("TIME|AGENT", " ", self.marked)

    def whole(self) -> Reading | None:
        """Read a message that speaks of one subject and of nothing else."""
        name = _subject_of(self.rest)
        is_bare = (self.period or self.flags) and not _topic_size(self.rest, subjects.SUBJECTS[-1])
        if not name and (is_bare or (self.period and subjects.SOMEBODYS_DAY.search(" ".join(self.rest.split())))):
            name = "diary"
        if name == "diary" and not (self.period or self.flags) and weighed(self.marked)["todo"] >= SURE:
            name = "todo"
        return _command(name, self.period, self.today, self.flags) if name else None


def _question(message: Message, today: date, agents: Mapping[str, str]) -> _Question:
    known = {word for word in re.findall("[a-z']+", message.text) if any_of(*subjects.EMPTY).fullmatch(word)}
    spelt = respelt(message.text, [*subjects.SPELLINGS, *filter(str.isascii, map(str.lower, agents))], known)
    marked, flags = _with_agent_marked(spelt, agents)
    period = time_named(marked, today)
    return _Question(marked.replace(period.words, "TIME") if period else marked, period, flags, today)


def _subject_of(text: str) -> str | None:
    for subject in subjects.SUBJECTS:
        if any_of(subject.cue).search(text) and _topic_size(text, subject) <= subject.spare:
            return subject.command
    return None


def _with_agent_marked(text: str, agents: Mapping[str, str]) -> tuple[str, tuple[str, ...]]:
    for name in sorted(agents, key=len, reverse=True):
        rest, count = re.subn(rf"(?<![a-z0-9]){re.escape(folded(name))}(?![a-z0-9])", "AGENT", text)
        if count:
            return rest, ("--agent", agents[name])
    return text, ()


def _topic_size(text: str, subject: subjects.Subject) -> int:
    """Count the words that are neither the subject's own nor empty. Two Chinese characters make one."""
    patterns = filter(None, (subject.cue, subject.beside, *subjects.EMPTY))
    spans = [match.span() for pattern in patterns for match in any_of(pattern).finditer(text)]
    covered = {at for start, end in spans for at in range(start, end)}
    rest = "".join(" " if at in covered else character for at, character in enumerate(text))
    return len(re.findall("[a-z0-9]+", rest)) + len(re.findall(f"[{CJK}]", rest)) // 2


def _command(name: str, period: Period | None, today: date, flags: tuple[str, ...]) -> Reading | None:
    if name in ("list", "status", "review") and period:  # what was kept on a day is in its diary
        name = "diary" if name == "list" or period.first != today else name
    if name not in ("diary", "usage", "week"):
        return Reading(name, flags if name in ("todo", "list", "status", "rule list", "learn list") else ())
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
    if requests.STANDING_WISH.search(text) and not message.is_question:
        return Reading("remember", text=message.typed, is_guess=True)
    if scores["chat"] > scores["search"] + message.is_question:
        return Reading(None, is_guess=True)
    is_short = width(text) <= _KEYWORDS_WIDTH and len(text.split()) <= _MOST_KEYWORDS
    looks_back = scores["search"] >= LIKELY or subjects.LOOKS_BACK.search(text)
    if message.is_question or looks_back or (is_short and not subjects.STATES.search(text)):
        return replace(_search(message.typed), is_guess=True)
    return Reading(None, text=message.typed, is_guess=True)
