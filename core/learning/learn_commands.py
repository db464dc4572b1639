"""What `learn list`, `add`, `resolve`, `promote` and `skill` do."""

import unicodedata
from collections.abc import Sequence

from msgspec import Struct

from core.learning import learnings, promotion
from core.learning.forms import Form
from core.learning.learnings import Book, Learning, Revision, learnings_of
from core.memory.subjects import subject_of
from core.openclaw.installation import Agent
from core.store import questions
from core.store.database import open_state, transaction
from core.store.draft import Draft, MemoryFile
from core.store.markdown import as_lines, as_text
from core.store.questions import Question
from core.text.secrets import refuse_secrets
from core.text.strings import one_line
from core.text.words import fingerprint
from core.wording import Problem, UsageProblem, learning
from core.world import World

_KINDS = {
    "correction": (Book.LRN, "correction", "behavior", learning.GO_BY_THIS),
    "practice": (Book.LRN, "best_practice", "workflow", learning.GO_BY_THIS),
    "error": (Book.ERR, "", "tool", learning.NO_FIX_YET),
    "feature": (Book.FEAT, "", "workflow", learning.NO_PLAN_YET),
}


class OnFile(Struct, frozen=True):
    agent: Agent
    learnings: list[Learning]
    loose_notes: list[tuple[MemoryFile, int, str]]


def list_learnings(world: World, agents: Sequence[Agent]) -> list[OnFile]:
    def read(draft: Draft, agent: Agent) -> OnFile:
        return OnFile(agent, learnings_of(draft, agent.workspace), list(learnings.loose_notes(draft, agent.workspace)))

    return world.look(lambda draft: [read(draft, agent) for agent in agents])


def add(world: World, agent: Agent, kind: str, text: str, action: str, priority: str) -> tuple[str, bool]:
    """Return the learning's id, and whether it is new."""
    text = one_line(text)
    refuse_secrets(text, action)
    book, title, area, no_action = _KINDS[kind]
    (summary,), (advice,) = as_lines(text), as_lines(one_line(action)) or [no_action.say(world.lang)]
    details = (learning.BY_THE_AGENT if world.caller else learning.BY_THE_OWNER).say(world.lang, agent=agent.id)
    form = Form(book, title or subject_of(text), world.local_now, summary, details, advice, area, priority, text)
    metadata = {"Source": "conversation" if world.caller else "user_feedback"}

    def plan(draft: Draft) -> tuple[str, bool]:
        for entry in learnings_of(draft, agent.workspace, [book]):
            if fingerprint(entry.summary) == fingerprint(text):
                return entry.id, False
        name = learnings.next_id(draft, agent.workspace, book, world.today)
        learnings.append(draft, agent.workspace, book, [form.lines(name, metadata)])
        return name, True

    return world.change("learn", agent, plan, text, action)


def resolve(world: World, agents: Sequence[Agent], name: str, notes: str, commit: str) -> tuple[Agent, Learning]:
    agent, named = _find(world, agents, name)
    refuse_secrets(notes, commit)

    def plan(draft: Draft) -> Learning:
        entry = learnings.with_id(draft, agent.workspace, named.id)
        if entry.status.startswith("promoted"):
            raise Problem(learning.PROMOTED_ALREADY(id=entry.id))
        if notes or entry.status not in ("resolved", "implemented"):
            revision = Revision(entry)
            revision.resolve(world.local_now, as_text(notes), as_text(commit))
            learnings.revise(draft, [revision])
        return learnings.with_id(draft, agent.workspace, named.id)

    return agent, world.change("learn", agent, plan)


def promote(world: World, agents: Sequence[Agent], name: str, to: str | None) -> Question:
    agent, entry = _find(world, agents, name)
    file = f"{to.upper().removesuffix('.MD')}.md" if to else promotion.target_of(entry)
    return _propose(world, agent, entry, file)


def skill(world: World, agents: Sequence[Agent], name: str, skill_name: str) -> Question:
    agent, entry = _find(world, agents, name)
    return _propose(world, agent, entry, promotion.skill_path(entry, skill_name))


def _propose(world: World, agent: Agent, entry: Learning, to: str) -> Question:
    with open_state(world.home, writing=True) as db:
        draft = Draft(db, world.guard)
        entry = learnings.with_id(draft, agent.workspace, entry.id)  # as this draft reads it
        question = promotion.proposal(draft, world, agent, entry, to, asked=True)
        with transaction(db):
            questions.ask_now(db, question, world.now)
    return question


def _find(world: World, agents: Sequence[Agent], name: str) -> tuple[Agent, Learning]:
    """Each workspace numbers its own learnings, so one id can stand in several."""
    name, listed = unicodedata.normalize("NFKC", name).upper().strip("[]#"), list_learnings(world, agents)
    holders = {held.agent: entry for held in listed for entry in reversed(held.learnings) if entry.id == name}
    if len(holders) > 1:
        raise UsageProblem(learning.WHOSE(id=name, agents=", ".join(agent.id for agent in holders)))
    if not holders:
        raise UsageProblem(learning.NO_SUCH_LEARNING(id=name[:40]))
    return holders.popitem()
