"""`list` and `share`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby
from pathlib import Path

from adapters.chat.reply import Reply, Section
from bot.arguments import Entry, Memories
from bot.commands.lists import (
    Numbering,
    answer_by_number,
    first_that_fits,
    fits,
    in_chat,
    memory_commands,
    next_page,
)
from bot.commands.questions import shown, which_one
from bot.commands.results import result_reply
from bot.commands.task_lines import clipped
from bot.context import Context
from bot.wording import answers, replies
from bot.wording import memories as says
from core.memories import Listing, Memory, all_memories, find_memory, find_saved
from core.share import share_memory, share_saved
from core.store.choices import Act
from core.store.entries import Shape
from core.store.items import Item
from core.text.strings import one_line, shorten, width
from core.wording import UsageProblem

_MOST_IN_OVERVIEW = 12  # memories of one agent, and as many sections
_PAGES = (15, 12, 9, 6, 3, 1)  # memories on a page in a chat, tried until it fits
_LINE_WIDTH, _TITLE_WIDTH = 120, 50  # in an overview
_EMPHASIS = re.compile(r"\*\*|`")

Places = dict[str, list[Memory]]  # by the name of whoever remembers them


def list_memories(context: Context, arguments: Memories) -> Reply:
    say, query, agents = context.say, one_line(arguments.words), context.agents(arguments.agent)
    listing = all_memories(context.world, agents, query)
    places, notes = _places(context, listing.memories), _notes(context, listing)
    saved, status = listing.saved_by_agents, int(bool(listing.problems))
    rows = [*map(_row, listing.memories), *map(_row_of_saved, saved)]
    data, count, words = {"memories": rows}, sum(map(len, places.values())) + len(saved), shorten(shown(query), 40)
    if not rows:
        title = "" if listing.problems else say(says.NOTHING_WITH if query else says.NOTHING_YET, words=words)
        return Reply(title, data, status, sections=[Section(lines=notes)])
    title = say(says.TITLE_WITH if query else says.TITLE, count=count, words=words)
    bare = Reply(title, data, status)
    whole = _page(context, bare, listing, arguments, None)
    if (arguments.all and not in_chat(context)) or fits(context, whole):
        return whole
    if query or arguments.first or arguments.all:
        return (
            first_that_fits(context, (_page(context, bare, listing, arguments, most) for most in _PAGES))
            if in_chat(context)
            else whole
        )
    overviews = (_overviews(context, bare, listing, arguments.agent, most) for most in range(_MOST_IN_OVERVIEW, -1, -1))
    return first_that_fits(context, overviews)


def _page(context: Context, reply: Reply, listing: Listing, arguments: Memories, most: int | None) -> Reply:
    """Give every line from the first that was asked for, or only so many of them."""
    places, saved = _places(context, listing.memories), listing.saved_by_agents
    count = sum(map(len, places.values())) + len(saved)
    numbering = Numbering(context, min(arguments.first or 1, count))
    wanted = range(numbering.first, numbering.first + (most or count))
    sections = list(_in_full(numbering, places, wanted))
    numbered_saved = enumerate(saved, count - len(saved) + 1)
    sections.append(_saved(numbering, [item for number, item in numbered_saved if number in wanted], len(saved)))
    ending, more = [*_notes(context, listing), *_how_to_change(numbering)], ""
    if numbering.next <= count and (
        more := next_page("list", numbering.next, arguments.agent, one_line(arguments.words))
    ):
        ending.append(context.say(answers.HOW_TO_SEE_MORE, count=count - numbering.next + 1))
    return replace(reply, sections=[*sections, Section(lines=ending)], more=more, choices=tuple(numbering.choices))


def _overviews(context: Context, reply: Reply, listing: Listing, agent: str | None, most: int) -> Reply:
    numbering, saved = Numbering(context), listing.saved_by_agents
    sections = [_overview(numbering, *place, most) for place in _places(context, listing.memories).items()]
    sections.append(_saved(numbering, saved[:most], len(saved)))
    see_more = context.say(says.SEE_MORE_IN_CHAT if in_chat(context) else says.SEE_MORE)
    sections.append(Section(lines=[*_notes(context, listing), see_more, *_how_to_change(numbering)]))
    more = next_page("list", 1, context.agent(agent).id if agent else None)
    return replace(reply, sections=sections, more=more, choices=tuple(numbering.choices))


def _how_to_change(numbering: Numbering) -> list[str]:
    context = numbering.context
    if not numbering.choices:
        return []
    first = numbering.choices[0]
    if in_chat(context):
        return [context.say(answers.HOW_TO_CHANGE, number=first.number)]
    return [
        context.say(says.HOW_TO_CHANGE, id=first.number if context.by_number else first.commands[Act.EDIT].split()[-1])
    ]


def _line(numbering: Numbering, text: str, name: str, depth: int = 0) -> str:
    mark = f"{numbering.next}." if numbering.context.by_number else "-"
    return f"{'  ' * depth}{mark} {numbering.add(text, name, memory_commands(name))}"


def share(context: Context, arguments: Entry) -> Reply:
    world, query, agents = context.world, one_line(arguments.id), context.agents(arguments.agent)
    if reply := answer_by_number(context, Act.SHARE, query):
        return reply
    matches = find_memory(world, agents, query, context.on_progress)
    if len(matches) == 1:
        name, text = matches[0][0].id, _plain(matches[0][0])
        added, result = share_memory(world, matches[0])
    elif not matches and (item := find_saved(world, agents, query)):
        name, text = item.id, item.text
        added, result = share_saved(world, item)
    else:
        return no_single_match(context, "share", query, matches)
    title = context.say(says.SHARED if added else says.SHARED_BEFORE, text=shown(text))
    data = {"id": name, "added": added, "memories": [{"id": name, "agent": "shared", "text": text}]}
    return result_reply(context, result, data, Section(title))


def no_single_match(
    context: Context, command: str, query: str, matches: Sequence[Sequence[Memory]], words: str = ""
) -> Reply:
    if not matches:
        raise UsageProblem(replies.NO_SUCH_ENTRY(query=shorten(shown(query), 40)))
    return which_one(
        context, command, {places[0].entry.fingerprint: shown(_plain(places[0])) for places in matches}, words
    )


def _row(memory: Memory) -> dict[str, object]:
    return {
        "id": memory.id,
        "agent": memory.agent or "shared",
        "text": memory.wording,
        "path": str(memory.entry.file.path),
        "line": memory.entry.line,
    }


def _row_of_saved(item: Item) -> dict[str, object]:
    return {"id": item.id, "agent": item.agent, "text": item.text, "path": item.saved_in, "line": None}


def _saved(numbering: Numbering, items: Sequence[Item], count: int) -> Section:
    say = numbering.context.say
    lines = [
        _line(numbering, say(says.SAVED_IN, text=item.text, agent=item.agent, file=Path(item.saved_in).name), item.id)
        for item in items
    ]
    return Section(say(says.SAVED, count=count), lines) if items else Section()


def _places(context: Context, memories: Sequence[Memory]) -> Places:
    """Group them by agent, after those that are shared. What is shared is not shown under its agent again."""
    shared = [memory for memory in memories if not memory.agent]
    places = {context.say(says.EVERY_AGENT): shared} if shared else {}
    marks = {memory.entry.fingerprint for memory in shared}
    for memory in memories:
        if memory.entry.fingerprint not in marks:
            places.setdefault(context.world.installation.agent(memory.agent).label, []).append(memory)
    return places


def _notes(context: Context, listing: Listing) -> list[str]:
    secrets = [context.say(says.SECRETS, count=listing.secrets)] if listing.secrets else []
    return [*context.warnings(listing.problems), *secrets]


def _in_full(numbering: Numbering, places: Places, wanted: range) -> Iterator[Section]:
    """Give the wanted lines, each under its heading: ours first, then each document in its own order."""
    context, passed = numbering.context, 0
    for name, memories in places.items():
        groups: list[Section] = []
        ours_first = sorted(memories, key=lambda memory: memory.entry.by_hand)
        on_page = [memory for number, memory in enumerate(ours_first, passed + 1) if number in wanted]
        passed += len(memories)
        for headings, group in groupby(on_page, key=lambda memory: memory.headings):
            title = context.say(says.HEADING, title=" › ".join(map(_without_emphasis, headings)) or says.NO_HEADING())
            lines = [_line(numbering, _plain(memory), memory.id, _depth(memory)) for memory in group]
            groups.append(Section(title if headings or groups else "", lines))
        if groups:
            yield Section(context.say(says.PLACE, name=name, count=len(memories)), sections=groups)


def _overview(numbering: Numbering, name: str, memories: Sequence[Memory], most: int) -> Section:
    """Give our newest entries, and of what others wrote only the chapters."""
    say = numbering.context.say
    ours = [memory for memory in reversed(memories) if not memory.entry.by_hand]
    ours.sort(key=lambda memory: memory.entry.day or date.min, reverse=True)
    by_hand = [memory for memory in memories if memory.entry.by_hand]
    parts = [
        Section(lines=[_line(numbering, _fitted(_plain(memory), _LINE_WIDTH), memory.id) for memory in ours[:most]])
    ]
    if len(ours) > most > 0:
        parts.append(Section(say(says.EARLIER, count=len(ours) - most)))
    if by_hand and most:
        chapters = Counter(memory.headings[0] if memory.headings else say(says.NO_HEADING) for memory in by_hand)
        items = [
            say(says.CHAPTER, title=_fitted(_without_emphasis(title), _TITLE_WIDTH), count=count)
            for title, count in list(chapters.items())[:most]
        ]
        parts.append(Section(say(says.BY_HAND, count=len(by_hand)), items=items))
        if len(chapters) > most:
            parts.append(Section(say(says.MORE_CHAPTERS, count=len(chapters) - most)))
    return Section(say(says.PLACE, name=name, count=len(memories)), sections=parts)


def _plain(memory: Memory) -> str:
    """The owner's words stay as they are. A document's line loses its Markdown, which a phone shows as clutter."""
    if not memory.entry.by_hand:
        return memory.wording
    text = _without_emphasis(memory.wording)
    return text.strip("| ") if memory.entry.shape is Shape.ROW else text


def _depth(memory: Memory) -> int:
    return len(memory.entry.parents) if memory.entry.shape is Shape.NESTED else 0


def _without_emphasis(text: str) -> str:
    return _EMPHASIS.sub("", text)


def _fitted(text: str, most_width: int) -> str:
    limit = len(text) * most_width // max(width(text), 1)
    return clipped(text, limit) or shorten(text, limit)
