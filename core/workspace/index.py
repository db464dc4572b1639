"""`INDEX.md` and each category's `README.md`, generated from one scan. What stands outside their marks is kept."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from core.memory.categories import FOLDERS, INDEX
from core.memory.long_term import CORE_TOKENS, Shelf
from core.store.database import open_state
from core.store.draft import Draft, MemoryFile
from core.store.journal import Operation
from core.store.markdown import BEGIN, END, as_text
from core.text.strings import tokens
from core.wording import Lang, Message, Problem, workspace_files
from core.workspace import now
from core.workspace.health import Health, health_of, tokens_of
from core.workspace.tree import Branch, branches
from core.world import World

_MOST_TOKENS = 1200
_SPARE_TOKENS = 150  # for what is added to the other two before the next refresh


def refresh(world: World) -> None:
    """Rewrite every workspace's index. The nightly upkeep reports a file that cannot be written."""
    with open_state(world.home, writing=True) as db:
        writer = world.writer(db, Operation("index", world.now, undoable=False))
        for workspace in world.own_workspaces:
            if (shelf := world.shelf(workspace)).is_layered:
                with suppress(Problem):
                    writer.apply(partial(write_index, world=world, shelf=shelf))


def write_index(draft: Draft, world: World, shelf: Shelf) -> list[Message]:
    """Returns what could not be written."""
    workspace, lang, tree = shelf.workspace, shelf.lang, branches(draft, world, shelf)
    for folder in FOLDERS:
        with suppress(Problem):  # the index names its files all the same
            _write_readme(draft, MemoryFile(workspace, f"memory/{folder}/README.md"), folder, tree, lang)
    file = MemoryFile(workspace, INDEX)
    try:
        document = draft.document(file)
    except Problem as problem:
        return [problem.message]
    others = tokens_of(draft, shelf.main, now.now_file(workspace)) + tokens("".join(document.as_read().lines))
    room, health = min(_MOST_TOKENS, CORE_TOKENS - _SPARE_TOKENS - others), health_of(draft, world, shelf, tree)
    has_more = bool(tokens_of(draft, shelf.companion))
    for most in 1000, 20, 10, 5, 3, 2, 1, 0:
        lines = [BEGIN, *_index(tree, most, health, lang, has_more=has_more), END]
        if tokens("\n".join(lines)) <= room:
            break
    draft.write(file, document.with_region(lines).to_bytes())
    return []


def _index(tree: Sequence[Branch], most: int, health: Health, lang: Lang, *, has_more: bool) -> list[str]:
    """Of each category, the important files and then the latest, up to `most`."""
    lines = [f"# {workspace_files.INDEX_TITLE.say(lang)}", *[workspace_files.SEE_COMPANION.say(lang)] * has_more]
    for category in dict.fromkeys([*FOLDERS, *sorted(one.category for one in tree)]):
        if own := sorted((one for one in tree if one.category == category), key=lambda one: not one.important):
            lines.append(f"## {as_text(category) or 'memory'}/ ({len(own)})")
            lines += (_line(one, one.name.removeprefix(f"{category}/")) for one in own[:most])
            lines += [workspace_files.SEE_README.say(lang)] * (len(own) > most and category in FOLDERS)
    important, stale = sum(one.important for one in tree), sum(one.stale for one in tree)
    return [
        *lines,
        f"## {workspace_files.HEALTH_TITLE.say(lang)}",
        workspace_files.TOTALS.say(
            lang, files=len(tree), plain=len(tree) - important - stale, important=important, stale=stale
        ),
        workspace_files.IN_BRIEF.say(
            lang, size=f"{health.memory_bytes / 1024:.1f}", hot=health.hot_days, pending=health.pending_learnings
        ),
    ]


def _write_readme(draft: Draft, file: MemoryFile, folder: str, tree: Sequence[Branch], lang: Lang) -> None:
    own, document = (
        sorted((one for one in tree if one.category == folder), key=lambda one: one.name),
        draft.document(file),
    )
    if not (own or document.region) or draft.is_guarded(file):
        return
    lines = [
        f"# {workspace_files.CATEGORIES[folder].say(lang)}",
        *(_line(one, one.name.partition("/")[2]) for one in own),
    ]
    if own or "".join(document.edited({}, document.region).lines).strip():
        draft.write(file, document.with_region([BEGIN, *lines, END]).to_bytes())
    else:
        draft.write(file, None)
        draft.effects(file).prune_folders.append(str(file.path.parent))


def _line(branch: Branch, name: str) -> str:
    return f"- {as_text(name)} {branch.modified}{' 🔴' * branch.important}{' ⚠️' * branch.stale}"
