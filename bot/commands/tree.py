"""`tree`: the categories, one category's files, or one file's entries."""

from collections import Counter
from collections.abc import Sequence

from adapters.chat.reply import Button, Item, Reply, Section
from bot.arguments import Tree, in_english
from bot.context import Context
from bot.wording import workspace as says
from core.memory.categories import FOLDERS
from core.openclaw.installation import Agent
from core.store.items import ID_LENGTH
from core.text.strings import one_line, shorten
from core.text.words import fingerprint
from core.wording import UsageProblem, workspace_files
from core.workspace.tree import CategoryFile, OpenedFile, browse

_MOST_SHOWN = 30
_FILES_IN_A_CHAT, _ENTRIES_IN_A_CHAT = 15, 10
_MOST_BUTTONS = 10


def tree(context: Context, arguments: Tree) -> Reply:
    agent, name = context.agent(arguments.agent), one_line(arguments.path).removeprefix("memory/").strip("/").casefold()
    result = browse(context.world, agent.workspace, name, str(in_english(name)))
    if result is None:
        raise UsageProblem(says.NO_SUCH_BRANCH(name=name[:40], program=context.program))
    if isinstance(result, OpenedFile):
        return _entries(context, result)
    return _files(context, agent, result) if name else _categories(context, agent, result)


def _categories(context: Context, agent: Agent, files: Sequence[CategoryFile]) -> Reply:
    say = context.say
    if not files:
        return Reply(say(says.BARE_TREE, agent=agent.label), {"categories": []})
    counts = Counter(sorted(file.category for file in files if file.category))
    titles = {name: say(workspace_files.CATEGORIES[name]) for name in counts if name in FOLDERS}
    loose = [file for file in files if not file.category]
    lines = [say(says.CATEGORY, title=titles.get(name, name), name=name, count=counts[name]) for name in counts]
    listing = Section(say(says.TREE, agent=agent.label), lines, items=list(map(_label, loose[:_MOST_SHOWN])))
    hint = Section(say(says.GO_ON, example=next(iter(counts), files[0].name)))
    data = {"categories": [{"name": name, "files": count} for name, count in counts.items()], "files": _data(loose)}
    return Reply(data=data, buttons=_buttons(agent, titles), sections=[listing, hint])


def _files(context: Context, agent: Agent, files: Sequence[CategoryFile]) -> Reply:
    if not files:
        return Reply(context.say(says.BARE_CATEGORY), {"files": []})
    most = _FILES_IN_A_CHAT if context.by_number else _MOST_SHOWN
    listing = Section(items=list(map(_label, files[:most])), sections=_older(context, len(files) - most))
    hint = Section(context.say(says.GO_ON, example=files[0].name[:-3]))
    stems = {file.id: file.file.path.stem for file in files}
    labels = {name: shorten(stem.lstrip("0123456789-") or stem, 10) for name, stem in stems.items()}
    return Reply(data={"files": _data(files)}, buttons=_buttons(agent, labels), sections=[listing, hint])


def _entries(context: Context, opened: OpenedFile) -> Reply:
    items, rows = [], []
    for entry, time, source in opened.entries:
        day = str(entry.day) if entry.day else None
        origin = f"{source} #{fingerprint(entry.text)[:ID_LENGTH]}" if source else f"L{entry.line}"
        details = " ".join(filter(None, [day, time, "" if context.by_number else origin]))
        items.append(Item(shorten(entry.text, 300), [details] if details else []))
        rows.append({"text": entry.text, "line": entry.line, "date": day, "time": time, "source": source})
    most = _ENTRIES_IN_A_CHAT if context.by_number else _MOST_SHOWN
    listing = Section(f"📄 {opened.file.name}", items=items[-most:], sections=_older(context, len(items) - most))
    return Reply(data={"path": str(opened.file.file.path), "entries": rows}, sections=[listing])


def _label(file: CategoryFile) -> str:
    mark = " 🔴" if file.important else " ⚠️" if file.stale else ""
    return f"{file.name[:-3]} · {file.modified}{mark}"


def _older(context: Context, count: int) -> list[Section]:
    return [Section(context.say(says.OLDER, count=count))] if count > 0 else []


def _buttons(agent: Agent, labels: dict[str, str]) -> tuple[Button, ...]:
    listed = list(labels.items())[:_MOST_BUTTONS]
    return tuple(Button(label, f"tree --agent {agent.id} {name}", at // 3) for at, (name, label) in enumerate(listed))


def _data(files: Sequence[CategoryFile]) -> list[dict[str, object]]:
    return [{"path": str(file.file.path), "bytes": file.size, "modified": str(file.modified)} for file in files]
