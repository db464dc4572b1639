"""`INDEX.md` and each category's `README.md`, generated from one scan. What stands outside their marks is kept."""

from contextlib import suppress
from functools import partial

from core.memory.categories import FOLDERS, INDEX
from core.memory.category_entries import filed_entries
from core.memory.long_term import CORE_TOKENS, LongTermMemory
from core.store.draft import Draft, MemoryFile
from core.store.markdown import BEGIN, END, as_text
from core.text.strings import tokens
from core.wording import Lang, Message, Problem, workspace_files
from core.workspace.now import now_file, write_open_items
from core.workspace.status import Health, health_of, tokens_of
from core.workspace.tree import CategoryFile, list_category_files
from core.world import World

_MOST_TOKENS = 1200
_SPARE_TOKENS = 150  # for what is added to MEMORY.md and NOW.md before the next refresh


def refresh(world: World) -> None:
    """Rewrite every workspace's open items and index. The nightly upkeep reports a file that cannot be written."""
    with world.writing("index", undoable=False) as writer:
        for memory in map(world.memory_of, world.own_workspaces):
            if memory.is_layered:
                with suppress(Problem):
                    writer.apply(partial(write_open_items, world=world, workspace=memory.workspace))
            if memory.has_tree:
                with suppress(Problem):
                    writer.apply(partial(write_index, world=world, memory=memory))


def write_index(draft: Draft, world: World, memory: LongTermMemory) -> list[Message]:
    """List as many files as the tokens allow. Return why the index could not be written, if so.

    A tree that grows by itself has an index only while it holds something of ours, or of an agent that was told of it.
    """
    file, lang, tree = MemoryFile(memory.workspace, INDEX), memory.lang, list_category_files(draft, world, memory)
    is_needless = memory.grows and not (tree and (memory.is_layered or filed_entries(draft, memory.workspace)))
    if is_needless and BEGIN.encode() not in (draft.read(file) or b""):
        return []
    for folder in FOLDERS:
        with suppress(Problem):  # the index names its files all the same
            _write_readme(draft, memory, folder, [branch for branch in tree if branch.category == folder])
    try:
        document = draft.document(file)
    except Problem as problem:
        return [problem.message]
    if is_needless:
        draft.write(file, document.edited({}, document.region).to_bytes() or None)
        draft.effects(file).prune_folders.append(str(file.path.parent))
        return []
    others = tokens_of(draft, memory.main, now_file(memory.workspace)) + tokens("".join(document.as_read().lines))
    head = [BEGIN, f"# {workspace_files.INDEX_TITLE.say(lang)}"]
    if tokens_of(draft, memory.companion):
        head.append(workspace_files.SEE_COMPANION.say(lang))
    health = _health(tree, health_of(draft, world, memory, tree), lang)
    for most in 1000, 20, 10, 5, 3, 2, 1, 0:
        lines = [*head, *_categories(tree, most, lang), *health, END]
        if tokens("\n".join(lines)) <= min(_MOST_TOKENS, CORE_TOKENS - _SPARE_TOKENS - others):
            break
    draft.save(file, document.with_region(lines))
    return []


def _categories(tree: list[CategoryFile], most: int, lang: Lang) -> list[str]:
    """List up to `most` files of each category: the important ones, and then the latest."""
    lines, ordered = [], sorted(tree, key=lambda branch: not branch.important)
    for category in dict.fromkeys([*FOLDERS, *sorted(branch.category for branch in tree)]):
        if files := [branch for branch in ordered if branch.category == category]:
            lines += [f"## {as_text(category) or 'memory'}/ ({len(files)})", *map(_line, files[:most])]
            if len(files) > most and category in FOLDERS:
                lines.append(workspace_files.SEE_README.say(lang))
    return lines


def _health(tree: list[CategoryFile], health: Health, lang: Lang) -> list[str]:
    important, stale = sum(branch.important for branch in tree), sum(branch.stale for branch in tree)
    plain, size = len(tree) - important - stale, f"{health.memory_bytes / 1024:.1f}"
    return [
        f"## {workspace_files.HEALTH_TITLE.say(lang)}",
        workspace_files.TOTALS.say(lang, files=len(tree), plain=plain, important=important, stale=stale),
        workspace_files.IN_BRIEF.say(lang, size=size, hot=health.hot_days, pending=health.pending_learnings),
    ]


def _write_readme(draft: Draft, memory: LongTermMemory, folder: str, files: list[CategoryFile]) -> None:
    """The README of a folder that has been emptied goes, unless somebody wrote in it."""
    file = MemoryFile(memory.workspace, f"memory/{folder}/README.md")
    document = draft.document(file)
    if not (files or document.region) or draft.is_guarded(file):
        return
    if files or "".join(document.edited({}, document.region).lines).strip():
        title = f"# {workspace_files.CATEGORIES[folder].say(memory.lang)}"
        lines = map(_line, sorted(files, key=lambda branch: branch.name))
        draft.save(file, document.with_region([BEGIN, title, *lines, END]))
    else:
        draft.write(file, None)
        draft.effects(file).prune_folders.append(str(file.path.parent))


def _line(branch: CategoryFile) -> str:
    mark = " 🔴" if branch.important else " ⚠️" if branch.stale else ""
    return f"- {as_text(branch.name.removeprefix(f'{branch.category}/'))} {branch.modified}{mark}"
