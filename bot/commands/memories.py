"""`list` and `share`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from pathlib import Path

from adapters.chat.reply import Reply, Section
from adapters.chat.splitter import ONE_MESSAGE
from bot.arguments import Entry, Memories
from bot.commands.questions import first_few, shown, which_one
from bot.commands.results import result_reply
from bot.commands.task_lines import clipped
from bot.context import Context
from bot.wording import memories as says
from bot.wording import replies
from core.memories import Listing, Memory, all_memories, find_memory, find_saved
from core.share import share_memory, share_saved
from core.store.entries import Shape
from core.store.items import Item
from core.text.strings import one_line, shorten, width
from core.wording import UsageProblem

_MOST_IN_OVERVIEW = 12  # memories of one agent, and as many sections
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
    how = [say(says.HOW_TO_CHANGE, id=next(iter(places.values()))[0].id)] if places else []
    sections = [*_in_full(context, places), _saved(context, saved, len(saved)), Section(lines=[*notes, *how])]
    reply = Reply(title, data, status, sections=sections)
    if query or arguments.all:
        return reply
    more = f"list --all --agent {agents[0].id}" if arguments.agent else "list --all"
    ending = Section(lines=[*notes, say(says.SEE_MORE), *how])
    for most in range(_MOST_IN_OVERVIEW, -1, -1):
        if len(reply.text) <= ONE_MESSAGE:
            break
        sections = [_overview(context, name, memories, most) for name, memories in places.items()]
        reply = Reply(title, data, status, sections=[*sections, _saved(context, saved, most), ending], more=more)
    return reply


def share(context: Context, arguments: Entry) -> Reply:
    world, query, agents = context.world, one_line(arguments.id), context.agents(arguments.agent)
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


def no_single_match(context: Context, command: str, query: str, matches: Sequence[Sequence[Memory]]) -> Reply:
    if not matches:
        raise UsageProblem(replies.NO_SUCH_ENTRY(query=shorten(shown(query), 40)))
    return which_one(context, command, {places[0].entry.fingerprint: shown(_plain(places[0])) for places in matches})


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


def _saved(context: Context, items: Sequence[Item], most: int) -> Section:
    lines = [
        context.say(says.SAVED_IN, text=item.text, agent=item.agent, file=Path(item.saved_in).name, id=item.id)
        for item in items
    ]
    return first_few(context, context.say(says.SAVED, count=len(items)), lines, most) if items else Section()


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


def _in_full(context: Context, places: Places) -> Iterator[Section]:
    """Give every line under its heading: ours first, then each document in its own order."""
    for name, memories in places.items():
        groups: list[Section] = []
        ours_first = sorted(memories, key=lambda memory: memory.entry.by_hand)
        for headings, group in groupby(ours_first, key=lambda memory: memory.headings):
            title = context.say(says.HEADING, title=" › ".join(map(_without_emphasis, headings)) or says.NO_HEADING())
            lines = [f"{'  ' * _depth(memory)}- {_plain(memory)} #{memory.id}" for memory in group]
            groups.append(Section(title if headings or groups else "", lines))
        yield Section(context.say(says.PLACE, name=name, count=len(memories)), sections=groups)


def _overview(context: Context, name: str, memories: Sequence[Memory], most: int) -> Section:
    """Give our newest entries, and of what others wrote only the chapters."""
    say = context.say
    ours = [memory for memory in reversed(memories) if not memory.entry.by_hand]
    ours.sort(key=lambda memory: memory.entry.day or date.min, reverse=True)
    by_hand = [memory for memory in memories if memory.entry.by_hand]
    parts = [Section(items=[f"{_fitted(_plain(memory), _LINE_WIDTH)} #{memory.id}" for memory in ours[:most]])]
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
