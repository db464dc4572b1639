"""The sections of a diary, in as much detail as there is room for."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from adapters.chat.reply import Section
from bot.commands.lists import (
    Numbering,
    how_to_close,
    in_chat,
    memory_commands,
    open_item_commands,
    singled_out,
)
from bot.commands.routine import routine_lines
from bot.commands.task_lines import clipped, day_name, since_note, task_line, with_notes
from bot.context import Context
from bot.wording import answers, learning, replies
from bot.wording import diary as says
from core.diary.open_items import CARRIED_FOR, OpenItem
from core.diary.quotes import brief
from core.diary.selection import MOST_TASKS, is_worth_a_line, shown_tasks
from core.diary.summary import short_session
from core.nightly.diary import Diary, Memory
from core.store.exposures import Exposure
from core.store.items import Item
from core.store.tasks import Status, Task
from core.wording import Lang, Message, Phrase, files

_NO_LIMIT = sys.maxsize
_AROUND_A_MEMORY = 28  # characters: its title, "now" and "was", and brackets


class Room(Struct, frozen=True):
    """The most that a page shows of each thing."""

    outcome: int  # characters
    line: int  # characters of a line that is no task
    memories: int
    questions: int
    carried: int  # open items of earlier days
    warnings: int  # of each kind


EVERYTHING = Room(_NO_LIMIT, _NO_LIMIT, _NO_LIMIT, _NO_LIMIT, _NO_LIMIT, _NO_LIMIT)
# Tried in turn until the diary fits one message. None of them drops one of the day's chosen tasks.
ROOMS = (
    Room(outcome=120, line=400, memories=5, questions=3, carried=3, warnings=3),
    Room(outcome=120, line=240, memories=3, questions=2, carried=2, warnings=2),
    Room(outcome=120, line=160, memories=2, questions=1, carried=1, warnings=1),
    Room(outcome=80, line=160, memories=2, questions=1, carried=1, warnings=1),
    Room(outcome=45, line=120, memories=2, questions=1, carried=0, warnings=1),
    Room(outcome=30, line=100, memories=1, questions=0, carried=0, warnings=1),
    Room(outcome=0, line=70, memories=1, questions=0, carried=0, warnings=1),
)


def headline(context: Context, diary: Diary, notes: Sequence[str] = ()) -> str:
    """The day and its counts. Without notes, a group may see it."""
    say, counts, parts = context.say, diary.counts, []
    statuses = Counter(item.task.status for item in diary.open_items if item.task in diary.tasks)
    statuses[Status.DONE] = len(diary.done)
    statuses[Status.FAILED] += sum(task.is_given_up and is_worth_a_line(task) for task in diary.tasks)
    if statuses.total():
        parts += [say(phrase, count=statuses[status]) for status, phrase in says.COUNTS.items() if statuses[status]]
    elif counts.owner:
        parts.append(say(says.NO_TASKS, count=counts.owner))
    elif counts.automatic and not counts.guests:
        parts.append(say(says.ONLY_AUTOMATIC, count=counts.automatic))
    elif not (counts.guests or diary.report.failed):
        parts.append(say(says.QUIET_DAY))
    if counts.guests and not statuses.total():
        parts.append(say(says.FROM_GUESTS, count=counts.guests))
    if unread := sum(bool(report.problems) for report in diary.report.agents):
        parts.append(say(says.INCOMPLETE, count=unread))
    date = day_name(diary.day, context.lang)
    if diary.day.year != context.world.today.year:
        date = say(says.IN_YEAR, date=date, year=diary.day.year)
    news = with_notes(say(says.COMMA).join(parts), notes, context.lang)
    return say(says.HEADLINE, date=date, weekday=replies.WEEKDAYS[diary.day.weekday()](), news=news)


def describe(item: Item, lang: Lang, *, with_id: bool = True) -> str:
    """A memory with its kind, and perhaps its id."""
    return files.NAMED.say(
        lang, what=files.KINDS[item.kind](), name=f"{item.text} #{item.id}" if with_id else item.text
    )


@dataclass
class Page:
    """One wording of a diary, without its questions."""

    context: Context
    diary: Diary
    room: Room
    numbering: Numbering
    is_cut: bool = field(default=False, init=False)  # whether `sections` has left something out

    def title(self) -> str:
        """The headline. Where one of several agents did everything, it is named here and in no line."""
        asked_about = singled_out(self.context, [part.agent for part in self.diary.report.agents])
        is_named = self._has_several_agents() and self._has_one_worker()
        return headline(self.context, self.diary, list(self.diary.busy_agents) if is_named else asked_about)

    def sections(self) -> list[Section]:
        sections = [
            self._unread(),
            self._needs_you(),
            Section(lines=self._secrets()),
            self._done(),
            self._given_up(),
            *self._facts(),
            self._retrospective(),
            self._list(says.NOTICES, self._notices(), self.room.warnings),
        ]
        return [section for section in sections if section.title or section.lines]

    def open_shown(self) -> list[OpenItem]:
        """The day's own open items that are among its chosen tasks, and earlier ones in the places that are left."""
        items = self.diary.open_items
        if self.room is EVERYTHING:
            return list(items)
        if self.diary.is_quiet:
            return []
        own = [item for item in items if item.task in self._chosen()]
        carried = [item for item in items if item.task not in self.diary.tasks]
        return own + carried[: max(0, min(self.room.carried, MOST_TASKS - len(self._chosen())))]

    def _chosen(self) -> list[Task]:
        still_open = [item.task for item in self.diary.open_items]
        tasks = [
            task for task in self.diary.tasks if task.status is Status.DONE or task.is_given_up or task in still_open
        ]
        return tasks if self.room is EVERYTHING else shown_tasks(tasks)

    def _needs_you(self) -> Section:
        say, shown = self.context.say, self.open_shown()
        left_out = len(self.diary.open_items) - len(shown)
        is_in_todo = self.context.world.today - self.diary.day <= CARRIED_FOR
        self.is_cut |= bool(left_out) and not is_in_todo
        self.is_cut |= any(item.task in self.diary.tasks and item not in shown for item in self.diary.open_items)
        if not shown:
            is_told = left_out and is_in_todo and not self.diary.is_quiet
            return Section(lines=[say(says.OPEN, count=left_out)] if is_told else [])
        items = [self._open_item(item) for item in shown]
        hints = [say(says.MORE_OPEN if is_in_todo else says.MORE_DONE, count=left_out)] if left_out else []
        carried = [item for item in shown if item.since < self.diary.day or in_chat(self.context)]
        if carried and is_in_todo:
            hints.append(how_to_close(self.context, shown.index(carried[0]) + 1, carried[0].id))
        return Section(say(says.NEEDS_YOU), items=items, numbered=True, sections=[Section(lines=hints)])

    def _open_item(self, item: OpenItem) -> str:
        """One that has lasted beyond its day gets its id, since the owner may have settled it elsewhere."""
        since = since_note(item.since, self.diary.day, self.context.lang)
        line = self._task(item.task, since)
        with_id = self.numbering.add(line, item.id, open_item_commands(item.id))
        return with_id if since else line

    def _done(self) -> Section:
        if self.room is EVERYTHING and len({task.agent for task in self.diary.done}) > 1:
            return self._done_by_agent()
        chosen = self._chosen()
        items = [self._task(task) for task in chosen if task.status is Status.DONE]
        left_out = [task for task in self.diary.done if task not in chosen]
        self.is_cut |= bool(left_out)
        if items and left_out:
            phrase = says.MORE_SMALL if all(task.is_small for task in left_out) else says.MORE_DONE
            items.append(self.context.say(phrase, count=len(left_out)))
        return Section(self.context.say(says.DONE), items=items) if items else Section()

    def _done_by_agent(self) -> Section:
        """The chief tasks, and then each agent's others, which a card folds away."""
        context, chief = self.context, shown_tasks(self._chosen())
        others: dict[str, list[str]] = {}
        for task in self.diary.done:
            if task not in chief:
                others.setdefault(task.agent, []).append(task_line(task, context.lang))
        panels = [
            Section(context.say(says.OTHERS_OF, agent=agent, count=len(items)), items=items, foldable=True)
            for agent, items in others.items()
        ]
        items = [self._task(task) for task in self.diary.done if task in chief]
        return Section(context.say(says.DONE), items=items, sections=panels)

    def _given_up(self) -> Section:
        items = [self._task(task) for task in self._chosen() if task.is_given_up]
        return Section(self.context.say(says.GIVEN_UP), items=items) if items else Section()

    def _task(self, task: Task, since: str = "") -> str:
        self.is_cut |= len(task.outcome) > self.room.outcome
        return task_line(task, self.context.lang, [self._name(task.agent), since], self.room.outcome)

    def _facts(self) -> list[Section]:
        """Changes, scheduled jobs, memories and usage: the single lines together, and then the lists."""
        routine = routine_lines(self.diary.routine, self.context.lang, len(self.diary.report.agents) > 1)
        memories = self.diary.memories
        parts = [
            self._line(routine.changes),
            self._line(routine.jobs),
            self._memories(says.REMEMBERED, [memory for memory in memories if memory.is_written]),
            self._memories(says.TO_REMEMBER, [memory for memory in memories if not memory.is_written]),
            self._line("" if self.diary.is_quiet and self.room is not EVERYTHING else routine.usage),
            self._line(self._own_spending()),
        ]
        lines = [part.title for part in parts if part.title and not part.items]
        return [Section(lines=lines), *(part for part in parts if part.items)]

    def _memories(self, title: Phrase, memories: Sequence[Memory]) -> Section:
        lang, lines = self.context.lang, []
        for memory in memories:
            item = memory.item
            notes = [
                *([] if memory.saved_in else map(self._name, memory.agents)),
                day_name(item.day, lang) if item.day != self.diary.day else "",
                says.SHARED.say(lang) if memory.is_shared else "",
                says.SAVED_BY.say(lang, agent=item.agent, file=memory.saved_in) if memory.saved_in else "",
            ]
            lines.append(with_notes(self._memory(memory, len("".join(notes))), notes, lang))
        if lines and self.context.by_number:
            return self._numbered_memories(title, memories, lines)
        if len(lines) == 1:
            return self._line(files.NAMED.say(lang, what=title(), name=lines[0]))
        return self._list(title, lines, self.room.memories)

    def _numbered_memories(self, title: Phrase, memories: Sequence[Memory], lines: Sequence[str]) -> Section:
        say, first, most = self.context.say, self.numbering.next, self.room.memories
        items = [
            self.numbering.add(self._clipped(line), memory.item.id, memory_commands(memory.item.id))
            for memory, line in zip(memories[:most], lines, strict=False)
        ]
        self.is_cut |= len(lines) > most
        notes = [say(replies.AND_MORE, count=len(lines) - most)] if len(lines) > most else []
        if in_chat(self.context):
            notes.append(say(answers.HOW_TO_CHANGE, number=first))
        return Section(say(title), items=items, numbered=True, first_number=first, sections=[Section(lines=notes)])

    def _memory(self, memory: Memory, taken: int) -> str:
        """Word a memory so that its line has room for the value before it, and for `taken` characters of notes."""
        whole = describe(memory.item, self.context.lang, with_id=not self.context.by_number)
        text = whole if self.room is EVERYTHING else memory.item.text
        room = max(self.room.line - taken - _AROUND_A_MEMORY, _AROUND_A_MEMORY)
        if not memory.was:
            self.is_cut |= len(text) > room
            return clipped(text, room)
        self.is_cut |= max(len(text), len(memory.was.text)) > room // 2
        return self.context.say(says.NOW_AND_WAS, now=clipped(text, room // 2), was=clipped(memory.was.text, room // 2))

    def _own_spending(self) -> str:
        (day, tokens), model = self.diary.tokens, self.context.world.model
        if not (model and tokens):
            return ""
        return self.context.say(
            says.SPENT, day=day_name(day, self.context.lang), tokens=tokens, limit=model.daily_tokens
        )

    def _retrospective(self) -> Section:
        lines = []
        for report in self.diary.report.agents:
            if report.digests and (retrospective := report.learnt.retrospective):
                for mistake in retrospective.mistakes:
                    cause = learning.CAUSES[mistake.cause]()
                    text = self.context.say(learning.IN_THE_DIARY, text=brief(mistake.text), cause=cause)
                    lines.append(with_notes(text, [self._name(report.agent.id)], self.context.lang))
        return self._list(learning.LOOKED_BACK, lines, self.room.warnings)

    def _secrets(self) -> list[str]:
        lines = list(dict.fromkeys(map(self._secret, self.diary.exposures)))
        self.is_cut |= len(lines) > self.room.warnings
        return lines[: self.room.warnings]

    def _secret(self, exposure: Exposure) -> str:
        say, lang, time = self.context.say, self.context.lang, exposure.time.astimezone(self.context.world.zone)
        when = f"{time:%H:%M}" if time.date() == self.diary.day else f"{day_name(time.date(), lang)} {time:%H:%M}"
        phrase = says.NOT_KEPT if exposure.was_to_be_kept else says.EXPOSED
        has_ids = self.room is EVERYTHING and not in_chat(self.context)
        session = say(says.IN_SESSION, session=short_session(exposure.session)) if has_ids else ""
        text = say(phrase, time=when, sort=says.SORTS_OF_SECRET[exposure.sort]())
        return with_notes(text, [self._name(exposure.agent), session], lang)

    def _unread(self) -> Section:
        agents = self.diary.report.agents
        lines = [self._about(report.agent.label, problem) for report in agents for problem in report.problems]
        return self._list(says.NOT_READ, lines, self.room.warnings)

    def _notices(self) -> list[str]:
        report = self.diary.report
        general = [notice.say(self.context.lang) for notice in (*self.context.world.warnings, *report.warnings)]
        return general + [self._about(part.agent.label, notice) for part in report.agents for notice in part.warnings]

    def _about(self, agent: str, message: Message) -> str:
        if len(self.diary.report.agents) > 1:
            message = files.NAMED(what=agent, name=message)
        return message.say(self.context.lang)

    def _name(self, agent: str) -> str:
        """An agent's name for the end of a line, or nothing where there is no other to take it for."""
        return agent if self._has_several_agents() and not self._has_one_worker() else ""

    def _has_several_agents(self) -> bool:
        return len(self.context.world.installation.agents) > 1

    def _has_one_worker(self) -> bool:
        return len(self.diary.busy_agents) == 1 and (bool(self.diary.tasks) or len(self.diary.report.agents) == 1)

    def _line(self, text: str) -> Section:
        return Section(self._clipped(text))

    def _list(self, title: Phrase, lines: Sequence[str], most: int) -> Section:
        """A titled list whose lines beyond the most are counted, or an empty section."""
        items = [self._clipped(line) for line in lines[:most]]
        if len(lines) > most:
            self.is_cut = True
            items.append(self.context.say(replies.AND_MORE, count=len(lines) - most))
        return Section(self.context.say(title), items=items) if items else Section()

    def _clipped(self, text: str) -> str:
        self.is_cut |= len(text) > self.room.line
        return clipped(text, self.room.line)
