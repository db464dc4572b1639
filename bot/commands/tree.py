"""`tree`: the categories, one category's files, or one file's entries."""

from collections import Counter
from collections.abc import Sequence

from adapters.chat.reply import Button, Reply
from bot import arguments as takes
from bot.context import Context
from bot.wording import workspace as says
from core.memory.categories import FOLDERS
from core.openclaw.installation import Agent
from core.openclaw.trust import read_trust
from core.store.draft import Draft
from core.text.strings import md5, one_line, shorten
from core.wording import UsageProblem, workspace_files
from core.workspace.tree import Branch, branches, leaves

_MOST_SHOWN = 30
_MOST_BUTTONS = 10


def tree(context: Context, arguments: takes.Tree) -> Reply:
    world, agent = context.world, context.agent(arguments.agent)
    query = one_line(arguments.path).removeprefix("memory/").strip("/").casefold()

    def plan(draft: Draft) -> Reply:
        trust, every = read_trust(world.installation), branches(draft, world, world.shelf(agent.workspace))
        found = [one for one in every if not (context.caller and trust.distrusts(agent.workspace, one.file.relative))]
        if not query:
            return _categories(context, agent, found)
        category = takes.in_english(query)
        if (own := [one for one in found if one.category.casefold() == category]) or category in FOLDERS:
            return _files(context, agent, own)
        exact = [one for one in found if query in (_id(one), one.name.casefold(), one.name.casefold()[:-3])]
        own = exact or [one for one in found if query in one.name.casefold()]
        if not own:
            raise UsageProblem(says.NO_SUCH_BRANCH(name=query[:40], program=context.program))
        return _entries(context, draft, own[0]) if len(own) == 1 else _files(context, agent, own)

    return context.world.look(plan)


def _categories(context: Context, agent: Agent, found: Sequence[Branch]) -> Reply:
    if not found:
        layered = context.world.shelf(agent.workspace).is_layered
        return Reply(
            context.say(says.BARE_TREE if layered else says.NOT_LAID_OUT, agent=agent.label), {"categories": []}
        )
    counts = Counter(one.category for one in found if one.category)
    names = {
        name: context.say(workspace_files.CATEGORIES[name]) if name in FOLDERS else name for name in sorted(counts)
    }
    lines = [context.say(says.CATEGORY, title=title, name=name, count=counts[name]) for name, title in names.items()]
    lines += [_line(one) for one in found if not one.category][:_MOST_SHOWN]
    return Reply(
        "\n".join(
            [
                context.say(says.TREE, agent=agent.label),
                *lines,
                "",
                context.say(says.GO_ON, example=next(iter(names), found[0].name)),
            ]
        ),
        {
            "categories": [{"name": name, "files": counts[name]} for name in names],
            "files": _data([one for one in found if not one.category]),
        },
        buttons=_buttons(agent, {name: title for name, title in names.items() if name in FOLDERS}),
    )


def _files(context: Context, agent: Agent, own: Sequence[Branch]) -> Reply:
    if not own:
        return Reply(context.say(says.BARE_CATEGORY), {"files": []})
    lines = [
        *map(_line, own[:_MOST_SHOWN]),
        *_more(context, len(own)),
        "",
        context.say(says.GO_ON, example=own[0].name[:-3]),
    ]
    labels = {_id(one): shorten(one.file.path.stem.lstrip("0123456789-") or one.file.path.stem, 10) for one in own}
    return Reply("\n".join(lines), {"files": _data(own)}, buttons=_buttons(agent, labels))


def _entries(context: Context, draft: Draft, branch: Branch) -> Reply:
    found = list(leaves(draft.view(branch.file), branch.file.relative))
    lines = [f"📄 {branch.name}"]
    for leaf in found[-_MOST_SHOWN:]:
        origin = " ".join(filter(None, [str(leaf.day or ""), leaf.time, leaf.source or f"L{leaf.line}"]))
        lines.append(f"- {shorten(leaf.text, 300)}\n  {origin}" + f" #{leaf.id}" * bool(leaf.source))
    rows = [
        {"text": one.text, "line": one.line, "date": one.day and str(one.day), "time": one.time, "source": one.source}
        for one in found
    ]
    return Reply("\n".join([*lines, *_more(context, len(found))]), {"path": str(branch.file.path), "entries": rows})


def _line(branch: Branch) -> str:
    return f"- {branch.name[:-3]} · {branch.modified}{' 🔴' * branch.important}{' ⚠️' * branch.stale}"


def _more(context: Context, count: int) -> list[str]:
    return [context.say(says.OLDER, count=count - _MOST_SHOWN)] * (count > _MOST_SHOWN)


def _id(branch: Branch) -> str:
    """A button's command is short, and has no spaces in a word."""
    return md5(branch.name)[:8]


def _buttons(agent: Agent, labels: dict[str, str]) -> tuple[Button, ...]:
    listed = list(labels.items())[:_MOST_BUTTONS]
    return tuple(Button(label, f"tree --agent {agent.id} {name}", at // 3) for at, (name, label) in enumerate(listed))


def _data(own: Sequence[Branch]) -> list[dict[str, object]]:
    return [{"path": str(one.file.path), "bytes": one.size, "modified": str(one.modified)} for one in own]
