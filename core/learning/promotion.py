"""Making a learning part of an agent's instructions, or a skill. Either is only ever a proposal."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from core.learning import learnings, rules
from core.learning.learnings import Book, Learning, Revision
from core.learning.recurrences import Count, counts_of
from core.memory import category_entries
from core.memory.archive import retire
from core.memory.categories import safe_name
from core.memory.long_term import LongTermMemory
from core.openclaw.installation import Agent
from core.store.draft import Draft, MemoryFile
from core.store.items import ID_LENGTH
from core.store.markdown import as_text
from core.store.proposals import Promote
from core.store.questions import Question
from core.text.secrets import Secrets
from core.text.strings import characters, md5, shorten, tokens
from core.text.words import fingerprint
from core.wording import Lang, Problem, learning, problems
from core.world import World

INSTRUCTIONS = ("SOUL.md", "AGENTS.md", "TOOLS.md")

_ASKED_FOR, _UNASKED = 2.0, 0.5  # ranks among the day's questions
_WORTH_IT = 4
_WEIGHTS = {"critical": 3, "high": 2, "medium": 1, "low": 0.5}
_MOST_DAYS = 5
_LONGEST_LINE = 400


def offers(draft: Draft, world: World, agent: Agent, day: date, sessions: set[str]) -> Iterator[Question]:
    """Offer to promote what we filed and has just come up again. In `sessions` the owner asked for a skill."""
    recent = [
        count
        for count in counts_of(draft, agent.workspace).values()
        if any(key >= str(day - timedelta(days=1)) and key.endswith(f" {agent.id}") for key in count.days)
    ]
    if not recent:
        return
    held = {entry.id: entry for entry in learnings.learnings_of(draft, agent.workspace, [Book.LRN, Book.ERR])}
    ready = [count for count in recent if count.id in held and (count.is_whole or held[count.id].book is Book.LRN)]
    latest = {count.session: count.id for count in sorted(ready, key=lambda count: held[count.id].field("logged"))}
    for count in ready:
        entry, asked = held[count.id], count.session in sessions and latest[count.session] == count.id
        to = skill_path(entry) if asked else target_of(entry)
        if asked or _value(entry, count, world.lang) >= _WORTH_IT:
            with suppress(Problem):  # promoted already, or there is no room
                yield proposal(draft, world, agent, entry, to, asked=asked)


def proposal(draft: Draft, world: World, agent: Agent, entry: Learning, to: str, *, asked: bool) -> Question:
    """Try the promotion on a copy of the draft, and return the question with its diff."""
    rehearsal = draft.branch()
    promote(rehearsal, world.memory_of(agent.workspace), entry, to, world.today)
    intent = Promote(agent.id, entry.id, to, shown_diff(rehearsal, to))
    return Question(md5(f"promote {agent.id} {entry.id} {to}")[:ID_LENGTH], intent, _ASKED_FOR if asked else _UNASKED)


def accept(draft: Draft, world: World, offer: Promote) -> None:
    """Make a confirmed promotion. A heading may have come or gone since, but no line that the owner has not seen."""
    entry = learnings.with_id(draft, world.installation.agent(offer.agent).workspace, offer.learning)
    promote(draft, world.memory_of(entry.file.workspace), entry, offer.to, world.today)
    if any(line not in offer.diff and line[1:2] != "#" for line in shown_diff(draft, offer.to)):
        raise Problem(learning.CHANGED_SINCE(id=offer.learning, program=world.program))


def target_of(entry: Learning) -> str:
    """Choose the instruction file. Newer hosts have retired `TOOLS.md`, so it is used only where it exists."""
    area = entry.field("area").lower() or ("tool" if entry.book is Book.ERR else "")
    if area.startswith("tool") and (entry.file.workspace / "TOOLS.md").is_file():
        return "TOOLS.md"
    return "SOUL.md" if area.startswith("behav") else "AGENTS.md"


def skill_path(entry: Learning, name: str = "") -> str:
    """The host takes only lower-case letters, digits and hyphens for a skill's name."""
    wanted = name or (f"{entry.title} fix" if entry.book is Book.ERR else entry.summary)
    slug = "-".join(re.findall(r"[a-z0-9]+", safe_name(wanted))[:5])
    return f"skills/{slug if name or len(slug) > 4 else entry.id.lower()}/SKILL.md"


def promote(draft: Draft, memory: LongTermMemory, entry: Learning, to: str, today: date) -> None:
    """Write the learning to `to`. It leaves long-term memory if it can, so that one text is not loaded twice."""
    file, lang, revision = MemoryFile(memory.workspace, to), memory.lang, Revision(entry)
    if entry.status.startswith("promoted"):
        raise Problem(learning.PROMOTED_ALREADY(id=entry.id))
    if draft.is_guarded(file):
        raise Problem(problems.GUARDED(path=file.path))
    if to in INSTRUCTIONS:
        document = draft.document(file).titled(to).with_bullets(learning.LEARNT.wordings(lang), [_line(entry, lang)])
        content = document.to_bytes()
        if characters(content.decode()) > memory.load_cap:
            raise Problem(learning.NO_ROOM(path=file.path, cap=memory.load_cap))
        revision.set("Status", "promoted")
        revision.set("Promoted", to)
    elif draft.read(file) is None:
        content = _skill(entry, file.path.parent.name, lang).encode()
        revision.set("Status", "promoted_to_skill")
        revision.set("Skill-Path", to.removesuffix("/SKILL.md"))
    else:
        raise Problem(learning.SKILL_EXISTS(path=file.path))
    if Secrets().within("\n".join([entry.summary, entry.advice, _background(entry)])):
        raise Problem(learning.HOLDS_SECRET(id=entry.id))
    draft.write(file, content)
    learnings.revise(draft, [revision])
    if to in INSTRUCTIONS and entry.book is Book.LRN:
        mark = fingerprint(entry.summary)
        for rule in rules.rules_of(draft, memory.workspace):
            if rule.fingerprint == mark and rule.is_live:
                rules.update(draft, rule, rules.Status.GRADUATED)
        retire(draft, memory, entry.summary, today)
        category_entries.archive_orphans(draft, memory, today, lambda other: other == mark)


def shown_diff(draft: Draft, to: str) -> list[str]:
    """Return the lines that the instructions gain, and those that long-term memory loses."""
    lines: list[str] = []
    for edit in sorted(draft.edits, key=lambda edit: edit.file.relative != to):
        if edit.changes_file and edit.file.relative.lower() in (to.lower(), "memory.md", "memory/long-term.md"):
            lines.append(edit.file.relative)
            lines += (line for line in edit.diff().split("\n")[2:] if line[0] in "+-" and line[1:].strip())
    return lines


def _value(entry: Learning, count: Count, lang: Lang) -> float:
    """The days on which it came up times its priority, divided by what it adds to every prompt."""
    days = min(_MOST_DAYS, len({day[:10] for day in count.days}))
    return round(days * _WEIGHTS.get(entry.field("priority"), 1) / (1 + tokens(_line(entry, lang)) / 100), 1)


def _background(entry: Learning) -> str:
    return entry.text_of("details", "context", "user context")


def _line(entry: Learning, lang: Lang) -> str:
    is_quoted = entry.field("source") == "user_feedback"
    said = learning.OWNER_SAYS.say(lang, text=entry.summary) if is_quoted else entry.summary
    return as_text(shorten(f"{said} → {entry.advice}" if entry.advice else said, _LONGEST_LINE))


def _description(entry: Learning, lang: Lang) -> str:
    phrase = learning.USE_WHEN_IT_FAILS if entry.book is Book.ERR else learning.USE_WHEN_IT_APPLIES
    return shorten(phrase.say(lang, summary=entry.summary), 200)


def _skill(entry: Learning, name: str, lang: Lang) -> str:
    parts = {
        learning.WHEN: [entry.summary],
        learning.STEPS: [entry.advice or entry.summary],
        learning.BACKGROUND: [_background(entry), f"{entry.file.relative} {entry.id}"],
    }
    description = json.dumps(_description(entry, lang), ensure_ascii=False)
    lines = ["---", f"name: {json.dumps(name) if name.isdecimal() else name}", f"description: {description}", "---"]
    lines += ["", f"# {name}"]
    for title, texts in parts.items():
        lines += ["", f"## {title.say(lang)}", "", *(f"- {as_text(text)}" for text in texts if text)]
    return "\n".join(lines) + "\n"
