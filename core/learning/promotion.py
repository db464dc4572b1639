"""Making a learning part of an agent's instructions, or a skill. Either is only ever a proposal."""

import json
import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from core.learning import learnings, rules
from core.learning.forms import STOCK
from core.learning.learnings import Book, Learning, Revision
from core.learning.recurrences import Count
from core.memory import category_entries
from core.memory.archive import retire
from core.memory.categories import safe_name
from core.memory.long_term import Shelf
from core.store.draft import Draft, MemoryFile
from core.store.markdown import as_text
from core.text.secrets import Secrets
from core.text.strings import characters, fingerprint, shorten, tokens
from core.wording import Lang, Problem, learning, problems

TARGETS = ("SOUL.md", "AGENTS.md", "TOOLS.md")
WORTH_IT = 4

_WEIGHTS = {"critical": 3, "high": 2, "medium": 1, "low": 0.5}
_MOST_DAYS = 5
_LONGEST_LINE = 400


def target_of(entry: Learning, workspace: Path) -> str:
    """Newer hosts have retired `TOOLS.md`, so it is used only where it exists."""
    area = entry.field("area").lower() or ("tool" if entry.book is Book.ERR else "")
    if area.startswith("tool") and (workspace / "TOOLS.md").is_file():
        return "TOOLS.md"
    return "SOUL.md" if area.startswith("behav") else "AGENTS.md"


def skill_path(entry: Learning, name: str = "") -> str:
    """The host takes only lower-case letters, digits and hyphens for a name."""
    wanted = name or (f"{entry.title} fix" if entry.book is Book.ERR else entry.summary)
    slug = "-".join(re.findall(r"[a-z0-9]+", safe_name(wanted))[:5])
    return f"skills/{slug if name or len(slug) > 4 else entry.id.lower()}/SKILL.md"


def value_per_file(entry: Learning, count: Count, to: str, lang: Lang) -> float:
    """Days on which it came up times its priority, over one file and a hundredth of each token that a prompt gains."""
    days = min(_MOST_DAYS, len({day[:10] for day in count.days}))
    loaded = _line(entry, lang) if to in TARGETS else _description(entry, lang)
    return round(
        (days + len(entry.links) * (to not in TARGETS))
        * _WEIGHTS.get(entry.field("priority"), 1)
        / (1 + tokens(loaded) / 100),
        1,
    )


def promote(draft: Draft, shelf: Shelf, entry: Learning, to: str, today: date) -> None:
    """It leaves long-term memory if it can, so that one text is not loaded twice."""
    file, lang, revision = MemoryFile(shelf.workspace, to), shelf.lang, Revision(entry)
    if entry.is_promoted:
        raise Problem(learning.PROMOTED_ALREADY(id=entry.id))
    if draft.is_guarded(file):
        raise Problem(problems.GUARDED(path=file.path))
    if to in TARGETS:
        content = (
            draft.document(file)
            .titled(to)
            .with_bullets(learning.LEARNT.wordings(lang), [_line(entry, lang)])
            .to_bytes()
        )
        if characters(content.decode()) > shelf.load_cap:
            raise Problem(learning.NO_ROOM(path=file.path, cap=shelf.load_cap))
        revision.set("Status", "promoted")
        revision.set("Promoted", to)
    elif draft.read(file) is None:
        content = "\n".join(_skill(entry, file.path.parent.name, lang)).encode()
        revision.set("Status", "promoted_to_skill")
        revision.set("Skill-Path", to.removesuffix("/SKILL.md"))
    else:
        raise Problem(learning.SKILL_EXISTS(path=file.path))
    if Secrets().within("\n".join([entry.summary, advice_of(entry), _background(entry)])):
        raise Problem(learning.HOLDS_SECRET(id=entry.id))
    draft.write(file, content)
    learnings.revise(draft, [revision])
    if to in TARGETS and entry.book is Book.LRN:
        _leave_memory(draft, shelf, entry.summary, today)


def shown_diff(draft: Draft, to: str) -> list[str]:
    """The lines that the instructions gain, and those that long-term memory loses."""
    lines: list[str] = []
    for edit in sorted(draft.edits, key=lambda edit: edit.file.relative != to):
        if edit.changes_file and edit.file.relative.lower() in (to.lower(), "memory.md", "memory/long-term.md"):
            lines += [
                edit.file.relative,
                *(line for line in edit.diff().split("\n")[2:] if line[0] in "+-" and line[1:].strip()),
            ]
    return lines


def _leave_memory(draft: Draft, shelf: Shelf, text: str, today: date) -> None:
    mark = fingerprint(text)
    for rule in rules.rules_of(draft, shelf.workspace):
        if rule.fingerprint == mark and rule.is_live:
            rules.set_status(draft, rule, rules.Status.GRADUATED)
    retire(draft, shelf, text, today)
    category_entries.archive_orphans(draft, shelf, today, mark.__eq__)


def advice_of(entry: Learning) -> str:
    advice = entry.text_of("suggested fix", "suggested action", "suggested implementation")
    return entry.field("notes") if not advice or advice in STOCK else advice


def _background(entry: Learning) -> str:
    return entry.text_of("details", "context", "user context")


def _line(entry: Learning, lang: Lang) -> str:
    advice, is_quoted = advice_of(entry), entry.field("source") == "user_feedback"
    said = learning.OWNER_SAYS.say(lang, text=entry.summary) if is_quoted else entry.summary
    return as_text(shorten(f"{said} → {advice}" if advice else said, _LONGEST_LINE))


def _description(entry: Learning, lang: Lang) -> str:
    phrase = learning.USE_WHEN_IT_FAILS if entry.book is Book.ERR else learning.USE_WHEN_IT_APPLIES
    return shorten(phrase.say(lang, summary=entry.summary), 200)


def _skill(entry: Learning, name: str, lang: Lang) -> Sequence[str]:
    parts = {
        learning.WHEN: [as_text(entry.summary)],
        learning.STEPS: [as_text(advice_of(entry) or entry.summary)],
        learning.BACKGROUND: [
            as_text(_background(entry)),
            f"{entry.file.relative} {entry.id}",
        ],
    }
    front = [
        "---",
        f"name: {json.dumps(name) if name.isdecimal() else name}",
        f"description: {json.dumps(_description(entry, lang), ensure_ascii=False)}",
        "---",
    ]
    body = (
        line
        for title, lines in parts.items()
        for line in ("", f"## {title.say(lang)}", "", *(f"- {one}" for one in lines if one))
    )
    return [*front, "", f"# {name}", *body, ""]
