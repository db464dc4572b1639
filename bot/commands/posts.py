"""`post` and `posted`."""

from collections.abc import Sequence
from dataclasses import replace

from adapters.chat.reply import Reply
from bot import arguments as takes
from bot.commands.notes import written
from bot.commands.questions import shown
from bot.context import Context
from bot.wording import workspace as says
from core.store.draft import Draft, MemoryFile
from core.text.secrets import refuse_secrets
from core.wording import UsageProblem
from core.workspace import posts
from core.workspace.posts import Post

_SHOWN = 5


def posted(context: Context, arguments: takes.Posted) -> Reply:
    agent, platform = context.agent(arguments.agent), _platform(arguments.platform)
    found = context.world.look(lambda draft: posts.alike(draft, agent.workspace, platform, arguments.text))[:_SHOWN]
    lines = [context.say(says.POSTED_BEFORE if found else says.NOT_POSTED, platform=platform), *_lines(found)]
    rows = [
        {
            "time": one.time,
            "title": shown(one.title),
            "url": shown(one.url),
            "path": str(one.file.path),
            "line": one.line,
        }
        for one in found
    ]
    return Reply("\n".join(lines), {"posted": bool(found), "posts": rows})


def post(context: Context, arguments: takes.Post) -> Reply:
    agent, platform = context.agent(arguments.agent), _platform(arguments.platform)
    title, url, about = arguments.title, arguments.url or "", arguments.about or ""
    refuse_secrets(title, about, url)

    def plan(draft: Draft) -> tuple[list[Post], MemoryFile | None]:
        earlier = posts.alike(draft, agent.workspace, platform, title)[:_SHOWN]
        return earlier, posts.record(draft, agent.workspace, platform, context.world.local_now, title, url, about)

    earlier, file = context.world.change("post", agent, plan, about)
    reply = written(context, agent, file)
    lines = [context.say(says.POSTED_BEFORE, platform=platform), *_lines(earlier)] if earlier and file else []
    return replace(reply, title="\n".join([reply.text, *lines]))


def _platform(name: str) -> str:
    if not (platform := posts.platform_of(name)) or platform == "platform":
        raise UsageProblem(says.NO_SUCH_PLATFORM(name=name[:40]))
    return platform


def _lines(found: Sequence[Post]) -> list[str]:
    return [f"- {' '.join(filter(None, [one.time, shown(one.title), shown(one.url)]))}" for one in found]
