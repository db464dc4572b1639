"""`demo`: the real pipeline, on an invented installation."""

import tempfile
from dataclasses import replace
from pathlib import Path

from adapters.chat.reply import Reply, Section
from bot.arguments import Arguments
from bot.commands.diary import show_day
from bot.context import Context, Place
from bot.environment import Environment
from bot.setup.demo.installation import build
from bot.wording import replies
from core.nightly.run import Request, run
from core.text.days import ONE_DAY
from core.text.strings import cause_of
from core.wording import Problem, problems


def demo(context: Context, arguments: Arguments) -> Reply:
    zone = context.zone()
    day = context.now.astimezone(zone).date() - ONE_DAY
    try:
        folder = Path(tempfile.mkdtemp(prefix="clawdiary-demo-")).resolve()
        build(folder / ".openclaw", day, zone, context.lang)
    except OSError as error:
        raise Problem(problems.CANNOT_WRITE(path=error.filename or "TMPDIR", cause=cause_of(error))) from error
    # None of the owner's own variables, which would lead back to their real files.
    variables = {
        "HOME": str(folder),
        "CLAWDIARY_HOME": str(folder / "clawdiary"),
        "CLAWDIARY_LANG": context.lang,
        "CLAWDIARY_TIMEZONE": context.settings.timezone,
        "CLAWDIARY_EMBED_MODEL": "off",
    }
    inside = replace(context, environment=Environment(variables))
    report = run(inside.world, Request(inside.agents(None), (day, day)), context.on_progress)
    reply = show_day(replace(inside, place=Place.PRIVATE), day)  # as it looks in a chat
    paths = [f"  {path.relative_to(folder)}" for path in report.files]
    data = {**reply.data, "folder": str(folder), "files": [str(path) for path in report.files]}
    return replace(reply, data=data, status=int(report.failed) or reply.status, buttons=()).followed_by(
        Section("—", [context.say(replies.DEMO_FILES, folder=folder), *paths]), Section(context.say(replies.DEMO_NEXT))
    )
