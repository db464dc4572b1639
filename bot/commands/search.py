"""`search`, and `open` for one of its hits."""

from datetime import date
from functools import partial

from msgspec import structs

from adapters.chat.reply import Button, Item, Reply, Section
from bot.arguments import OneHit, Search
from bot.commands.lists import (
    answer_by_number,
    in_chat,
    memory_commands,
    next_page,
)
from bot.context import Context
from bot.wording import answers, usage
from bot.wording import search as says
from core.openclaw.installation import Agent
from core.search.index import Origin
from core.search.opening import code_of, open_hit
from core.search.passages import Voice
from core.search.scope import Hit
from core.search.search import Request, Results, find
from core.store.attribution import said_in
from core.store.choices import Act, Choice
from core.store.items import ID_LENGTH
from core.store.markdown import unescaped
from core.text.patterns import lazy
from core.text.strings import one_line, shorten
from core.text.words import fingerprint
from core.wording import Message, UsageProblem

_ANSWER, _GLIMPSE = 400, 120  # characters of one of the first hits, and of a later one
_FIRST_HITS = 3
_LINE_IN_JSON = 1000
_TITLE = 40
_BUTTONS = 5
_A_PAGE, _LINES_OF_A_HIT = 5, 3  # in a chat
_PROBLEMS_SHOWN = 3
_OPENED, _OPENED_PROMPT, _OPENED_STEP = 3000, 600, 200  # characters of the hit or the last reply, and of the others
_STEPS_SHOWN = 4
_MARKUP = lazy(r"(?m)^(?:[-|: ]{3,}$|```\w*$|#{2,} )|(?<!/)\*\*(?!/)")  # clutter on a phone
_LIST_NUMBER = lazy(r"^\d{1,2}[.)] ")
_SESSION_MARK = lazy(r" \[[0-9a-f]{8}\]$")  # ends a line of a day's summary


def search(context: Context, arguments: Search) -> Reply:
    results = find(context.world, _request(context, arguments), partial(context.on_progress, 0, 1))
    if in_chat(context):
        results = structs.replace(results, hits=_each_memory_once(results.hits))
    first = min(arguments.first, len(results.hits))
    page = range(first, first + (_A_PAGE if in_chat(context) else len(results.hits)))
    sections, rows, choices = [], [], []
    titles: set[str] = set()
    for number, hit in enumerate(results.hits, 1):
        is_first = number <= (1 if in_chat(context) else _FIRST_HITS)
        text, shown = results.excerpts(
            hit, _LINE_IN_JSON if hit.in_file else _ANSWER, _ANSWER if is_first else _GLIMPSE
        )
        rows.append(_row(context, hit, text, results))
        if number in page:
            lines = shown.split("\n") if hit.exchange and is_first else [one_line(shown)]
            if in_chat(context):
                item = _item(context, hit, _for_a_phone(hit, lines), has_title=_title(hit) not in titles)
                titles.add(_title(hit))
            else:
                item = _item(context, hit, lines, has_title=True)
            sections.append(Section(items=[item], numbered=True, first_number=number))
            choices.append(Choice(number, shorten(item.text, _GLIMPSE), _commands(hit)))
    can_open, more = results.hits and not context.world.caller, ""
    if can_open:
        hints = [context.say(answers.HOW_TO_OPEN if in_chat(context) else says.HOW_TO_OPEN, number=first)]
        if page.stop <= len(rows) and (more := _next_page(arguments, page.stop)):
            hints.append(context.say(answers.HOW_TO_SEE_MORE, count=len(rows) - page.stop + 1))
        sections.append(Section(lines=hints))
    sections += map(Section, context.warnings([*results.problems[:_PROBLEMS_SHOWN], *results.warnings]))
    how = says.BY_MEANING() if results.by_meaning else says.BY_WORDS()
    title = context.say(says.FOUND if rows else says.NOTHING_FOUND, count=len(rows), how=how)
    data = {
        "hits": rows,
        "matched": "hybrid" if results.by_meaning else "words",
        "warnings": [warning.say(context.lang) for warning in results.warnings],
        "errors": [problem.say(context.lang) for problem in results.problems],
    }
    buttons = tuple(
        Button(context.say(says.OPEN_NUMBER, number=choice.number), choice.commands[Act.OPEN], number=choice.number)
        for choice in (choices[:_BUTTONS] if can_open else ())
    )
    return Reply(title, data, 1 if results.problems else 0, buttons, sections, more=more, choices=tuple(choices))


def _each_memory_once(hits: list[Hit]) -> list[Hit]:
    """Leave out the copies of a line, such as the one in shared memory."""
    firsts: dict[object, Hit] = {}
    for place, hit in enumerate(hits):
        firsts.setdefault((said_in(hit.text), hit.day) if hit.in_file else place, hit)
    return list(firsts.values())


def _for_a_phone(hit: Hit, lines: list[str]) -> list[str]:
    """Return a hit in a few lines. None begins with a number, which would look like one to answer."""
    if hit.in_file and lines == [one_line(unescaped(hit.text))]:
        lines = [one_line(said_in(hit.text))]  # its date is under it
    lines = [*lines[: _LINES_OF_A_HIT - 1], " ".join(lines[_LINES_OF_A_HIT - 1 :])]
    lines = [_LIST_NUMBER.sub("", line) for line in lines if line] or [""]
    return [_SESSION_MARK.sub("", line) for line in lines] if hit.in_file else lines


def _commands(hit: Hit) -> dict[Act, str]:
    opening = dict.fromkeys((Act.OPEN, Act.PICK), f"open {code_of(hit)}")
    return memory_commands(fingerprint(said_in(hit.text))[:ID_LENGTH]) | opening if hit.in_file else opening


def _next_page(arguments: Search, first: int) -> str:
    scopes = {"--user": arguments.user, "--repo": arguments.repo, "--both": arguments.both}
    words = ["search", "--in", arguments.within, "--limit", str(arguments.limit), *filter(scopes.get, scopes)]
    return next_page(" ".join(words), first, arguments.agent, arguments.query)


def read_around(context: Context, arguments: OneHit) -> Reply:
    if reply := answer_by_number(context, Act.OPEN, arguments.hit):
        return reply
    opened = open_hit(context.world, one_line(arguments.hit).lstrip("#").lower())
    if not opened:
        raise UsageProblem(says.NO_SUCH_HIT(program=context.program))
    hit, passages = opened.hit, opened.passages
    rows = [{"text": unescaped(passage.text)} | _place(passage) for passage in passages]
    if hit.in_file:
        sections = [Section(hit.heading, items=[shorten(unescaped(line.text), _OPENED_PROMPT) for line in passages])]
    else:
        told = [passages[0], *passages[-_STEPS_SHOWN:]]
        chief = hit.id, passages[-1].id
        sections = [_message(context, part, part.id in chief) for part in passages if part in told or part.id in chief]
    ways = (says.EARLIER, opened.earlier), (says.LATER, opened.later)
    buttons = tuple(Button(context.say(label), f"open {code}") for label, code in ways if code)
    more = f"open {opened.later}" if opened.later else ""
    if more and in_chat(context):
        sections.append(Section(context.say(answers.HOW_TO_READ_ON)))
    title = " · ".join(filter(None, [hit.title, _about(context, hit)]))
    return Reply(title, {"passages": rows}, buttons=buttons, sections=sections, more=more)


def _message(context: Context, message: Hit, is_chief: bool) -> Section:
    by_owner = message.voice == Voice.OWNER
    text = shorten(message.text, _OPENED if is_chief else _OPENED_PROMPT if by_owner else _OPENED_STEP)
    speaker = says.YOU_SAID() if by_owner else says.IT_SAID(agent=_names(context, message)[0])
    if in_chat(context) and not by_owner:
        text = _MARKUP.sub("", text)
    return Section(speaker.say(context.lang), [line for line in text.split("\n") if line.strip()])


def _item(context: Context, hit: Hit, lines: list[str], *, has_title: bool) -> Item:
    """An exchange stands under its title, unless it opens with those words."""
    title = _title(hit) if has_title else ""
    if title and title.rstrip("…").lower() not in lines[0].lower():
        lines = [title, *lines]
    return Item(lines[0], [*lines[1:], _about(context, hit)])


def _title(hit: Hit) -> str:
    return hit.title or shorten(one_line(_asked(hit)), _TITLE)


def _asked(hit: Hit) -> str:
    return hit.exchange[0].text if hit.exchange and hit.exchange[0].voice == Voice.OWNER else ""


def _about(context: Context, hit: Hit) -> str:
    parts = [", ".join(_names(context, hit)) or context.say(says.SHARED), _day(hit)]
    if hit.in_file and (not in_chat(context) or hit.document.origin is Origin.ARCHIVE):  # a phone opens no file
        parts.append(_source(hit).say(context.lang))
    return " · ".join(filter(None, parts))


def _row(context: Context, hit: Hit, text: str, results: Results) -> dict[str, object]:
    searched = {agent.id for agent in results.agents}
    agent = next((name for name in _names(context, hit) if name in searched), "shared")
    row = {"agent": agent, "text": text, "date": _day(hit), "score": round(hit.score, 3), "id": code_of(hit)}
    if hit.exchange:
        row |= {"title": hit.title, "asked": shorten(_asked(hit), _ANSWER)}
    return _place(hit) | row


def _names(context: Context, hit: Hit) -> list[str]:
    agents = [hit.holder] if isinstance(hit.holder, Agent) else context.world.sharers(hit.holder)
    return [agent.id for agent in agents]


def _day(hit: Hit) -> str | None:
    return str(date.fromordinal(hit.day)) if hit.day else None


def _request(context: Context, arguments: Search) -> Request:
    shared = arguments.both or arguments.user or not arguments.repo
    own = arguments.both or arguments.repo or not arguments.user
    agents = context.agents(arguments.agent) if shared else (context.agent(arguments.agent),)
    closed = context.caller and not context.settings.mcp_conversations
    if arguments.within == "conversations" and (closed or not own):
        raise UsageProblem(usage.NO_CONVERSATIONS() if closed else says.SHARED_HAS_NO_CONVERSATIONS())
    return Request(arguments.query, agents, "memory" if closed else arguments.within, arguments.limit, own, shared)


def _source(hit: Hit) -> Message:
    source = says.IN_FILE(path=hit.document.place, line=hit.line)
    return says.ARCHIVED(source=source) if hit.document.origin is Origin.ARCHIVE else source


def _place(hit: Hit) -> dict[str, object]:
    if not hit.in_file:
        return {"session": hit.document.session, "entry": hit.entry, "speaker": Voice(hit.voice).name.lower()}
    return {
        "path": str(hit.file.path),
        "line": hit.line,
        "heading": hit.heading,
        "archived": hit.document.origin is Origin.ARCHIVE,
        "retrieved": str(hit.retrieved) if hit.retrieved else None,
    }
