"""What the diary of one day holds, taken from a run's report."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property

from msgspec import Struct, structs

from core.diary.digest import Counts
from core.diary.open_items import OpenItem
from core.memory.long_term import AddStatus, LongTermMemory, Outcome, still_remembered
from core.memory.replacements import earlier_values
from core.nightly import agenda
from core.nightly.report import AgentReport, Report, not_taken_out
from core.nightly.run import Request, run
from core.nightly.todo import open_items
from core.nightly.totals import Routine, routine_of
from core.nightly.workers import OnProgress
from core.openclaw.installation import Agent
from core.store import exposures
from core.store.database import open_state
from core.store.draft import Draft
from core.store.exposures import Exposure
from core.store.items import Item, best_first
from core.store.questions import Question
from core.store.spending import spent
from core.store.tasks import Status, Task
from core.text.succession import succession
from core.wording import Problem
from core.world import World


class Memory(Struct, frozen=True):
    item: Item
    is_written: bool
    is_shared: bool = False
    saved_in: str = ""  # the agent's own file, where that holds it in place of long-term memory
    was: Item | None = None  # the line that it retired
    others: tuple[str, ...] = ()  # the further agents that were told the same

    @property
    def agents(self) -> tuple[str, ...]:
        return self.item.agent, *self.others


class Diary(Struct, frozen=True, dict=True):
    day: date
    report: Report  # cut down to the day; its outcomes are the memories to list, the best first
    tokens: tuple[date, int]  # that our own model was paid, and on which day
    tasks: Sequence[Task]  # of all agents, the most important first
    open_items: Sequence[OpenItem]  # at the day's end, those of earlier days too
    routine: Routine
    exposures: Sequence[Exposure] = ()
    earlier: Sequence[Item] = ()  # added from late last night or from missed nights; no other diary would list them
    questions: Sequence[Question] = ()
    retired: Mapping[Item, Item] = {}  # by the item that gave a new value

    @property
    def done(self) -> list[Task]:
        return [task for task in self.tasks if task.status is Status.DONE]

    @property
    def counts(self) -> Counts:
        each = [structs.astuple(digest.counts) for digest in self.report.digests]
        return Counts(*map(sum, zip((0, 0, 0, 0), *each, strict=True)))

    @property
    def memories(self) -> list[Memory]:
        """The day's own, the best first, and then the earlier ones. But changed values lead, since a line has gone."""
        memories = []
        for agent in self.report.agents:
            shared = {kept.item.fingerprint: kept for kept in agent.floated}
            for mark, kept in (shared | {kept.item.fingerprint: kept for kept in agent.outcomes}).items():
                saved_in = kept.item.saved_in if kept.fate is AddStatus.BY_AGENT else ""
                is_written = kept.fate is not AddStatus.ADDED
                memories.append(Memory(kept.item, is_written, mark in shared, saved_in, self.retired.get(kept.item)))
        memories.sort(key=lambda memory: best_first(memory.item))
        memories += [Memory(item, is_written=True, was=self.retired.get(item)) for item in self.earlier]
        return _each_wording_once(sorted(memories, key=lambda memory: not memory.was))

    @cached_property
    def busy_agents(self) -> set[str]:
        """The agents that a task, an open item, a memory or a pasted secret belongs to."""
        names = {task.agent for task in self.tasks} | {item.task.agent for item in self.open_items}
        names.update(*(memory.agents for memory in self.memories))
        return names | {secret.agent for secret in self.exposures}

    @property
    def is_quiet(self) -> bool:
        return not (self.report.digests or self.report.failed or self.memories or self.routine.is_notable)


def read_diary(world: World, agents: Sequence[Agent], day: date, on_progress: OnProgress) -> Diary:
    """The diary of a day as it stands now. Nothing is written."""
    report = run(world, Request(agents, (day, day), dry_run=True), on_progress)
    with open_state(world.home, writing=False) as db:
        pasted = exposures.of_day(db, report.exposures, day)
    names = {agent.id for agent in agents}
    diary = diary_of(world, report, day, on_progress, [exposure for exposure in pasted if exposure.agent in names])
    return diary if diary.is_quiet else structs.replace(diary, questions=agenda.of_day(world, report, day))


def nightly_diary(world: World, report: Report, day: date, on_progress: OnProgress) -> Diary:
    """The diary to push after a run. It also tells the secrets and memories that no earlier diary has told."""
    with open_state(world.home, writing=True) as db:
        untold = exposures.take_untold(db, day)
    earlier = sorted((item for item in report.added if item.day != day), key=best_first)
    diary = structs.replace(diary_of(world, report, day, on_progress, untold), earlier=earlier)
    return diary if diary.is_quiet else structs.replace(diary, questions=agenda.tonight(world, report))


def diary_of(
    world: World, report: Report, day: date, on_progress: OnProgress, pasted: Sequence[Exposure] = ()
) -> Diary:
    tasks = [task for digest in report.digests if digest.day == day for task in digest.tasks]
    tasks.sort(key=lambda task: -task.importance)
    still_open = open_items(world, [part.agent for part in report.agents], day, on_progress, report)
    with open_state(world.home, writing=False) as db:
        draft = Draft(db, world.guard)
        agents = [_agents_day(draft, world, agent, day) for agent in report.agents]
        paid_on = world.today if spent(db, world.today) and not spent(db, day) else day  # as after a late run
        return Diary(
            day=day,
            report=replace(report, agents=agents, warnings=[*report.warnings, *still_open.problems]),
            tokens=(paid_on, spent(db, paid_on)),
            tasks=tasks,
            open_items=still_open.items,
            routine=routine_of(db, report, day, tasks, world.now),
            exposures=_once_each(pasted),
            retired=dict(pair for part in (*report.agents, *agents) for pair in _retired(draft, world, part)),
        )


def _agents_day(draft: Draft, world: World, whole: AgentReport, day: date) -> AgentReport:
    """One day of an agent's report, with the memories of that day that no transcript accounts for."""

    def of_day(memory: LongTermMemory, outcomes: list[Outcome]) -> list[Outcome]:
        saved = [Outcome(item, AddStatus.SAVED) for item in still_remembered(draft, memory, whole.agent.id, day)]
        marks = {outcome.item.fingerprint for outcome in saved}
        return saved + [kept for kept in outcomes if kept.item.day == day and kept.item.fingerprint not in marks]

    report = replace(whole, digests=[digest for digest in whole.digests if digest.day == day])
    try:
        report.outcomes = of_day(world.memory_of(whole.agent.workspace), whole.outcomes)
        report.floated = of_day(world.memory_of(world.shared_workspace), whole.floated)
    except Problem as problem:
        report.problems = report.problems or [problem.message]
    return replace(report, outcomes=_listed(report.outcomes), floated=_listed(report.floated))


def _retired(draft: Draft, world: World, report: AgentReport) -> Iterator[tuple[Item, Item]]:
    """Pair each item that changed a value with the line that it retired, in this run or an earlier one."""
    earlier = earlier_values(draft, world.memory_of(report.agent.workspace)) if report.outcomes else {}
    for outcome in report.outcomes:
        changed = [old for old in outcome.replaced if succession(old.owners_view, outcome.item.owners_view)]
        if was := changed[-1] if changed else earlier.get((outcome.item.fingerprint, outcome.item.day)):
            yield outcome.item, was


def _listed(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """Each kept item once, the best first."""
    listed: dict[str, Outcome] = {}
    for outcome in sorted(not_taken_out(outcomes), key=lambda outcome: best_first(outcome.item)):
        listed.setdefault(outcome.item.fingerprint, outcome)
    return list(listed.values())


def _each_wording_once(memories: Iterable[Memory]) -> list[Memory]:
    """Join what several agents were told in the same words. It has one id, so one line serves to change it."""
    joined: dict[object, Memory] = {}
    for memory in memories:
        key = memory.item.fingerprint, memory.is_written, memory.saved_in and (memory.item.agent, memory.saved_in)
        first = joined.setdefault(key, memory)
        if memory.item.agent not in first.agents:
            is_shared = first.is_shared or memory.is_shared
            joined[key] = structs.replace(first, others=(*first.others, memory.item.agent), is_shared=is_shared)
    return list(joined.values())


def _once_each(pasted: Iterable[Exposure]) -> list[Exposure]:
    """The first secret of each sort in a conversation, and every one that the owner asked us to keep."""
    firsts: dict[object, Exposure] = {}
    for secret in pasted:
        firsts.setdefault(secret if secret.was_to_be_kept else (secret.agent, secret.session, secret.sort), secret)
    return list(firsts.values())
