"""`post` and `posted`."""

from adapters.chat.reply import Reply, Section
from bot.arguments import Post, Posted
from bot.commands.notes import written
from bot.commands.questions import shown
from bot.context import Context
from bot.wording import workspace as says
from core.workspace import posts


def posted(context: Context, arguments: Posted) -> Reply:
    agent, platform = context.agent(arguments.agent), posts.platform_named(arguments.platform)
    alike = posts.find_posts(context.world, agent, platform, arguments.text)
    rows = [
        {
            "time": old.time,
            "title": shown(old.title),
            "url": shown(old.url),
            "path": str(old.file.path),
            "line": old.line,
        }
        for old in alike
    ]
    return Reply("", {"posted": bool(alike), "posts": rows}, sections=[_section(context, platform, alike)])


def post(context: Context, arguments: Post) -> Reply:
    agent, platform = context.agent(arguments.agent), posts.platform_named(arguments.platform)
    url, about = arguments.url or "", arguments.about or ""
    file, alike = posts.add_post(context.world, agent, platform, arguments.title, url, about)
    reply = written(context, agent, file)
    if not alike:
        return reply
    return Reply("", reply.data, sections=[Section(reply.title, sections=[_section(context, platform, alike)])])


def _section(context: Context, platform: str, alike: list[posts.Post]) -> Section:
    items = [" ".join(filter(None, [old.time, shown(old.title), shown(old.url)])) for old in alike]
    return Section(context.say(says.POSTED_BEFORE if alike else says.NOT_POSTED, platform=platform), items=items)
