"""`doctor`: what was found, what is wrong, and what to do about it."""

from adapters.chat.reply import Reply, Section
from bot.arguments import Doctor
from bot.context import Context
from bot.setup.checks import ERROR, OK, WARNING
from bot.setup.doctor import examine
from bot.wording import doctor as says

_SIGNS = {OK: "✓", WARNING: "!", ERROR: "✗"}


def doctor(context: Context, arguments: Doctor) -> Reply:
    groups, report = examine(context, send=arguments.send)
    sections, rows = [], []
    for title, checks in groups.items():
        distinct = dict.fromkeys((level, message.say(context.lang)) for level, message in checks)
        sections.append(Section(title, [f"  {_SIGNS[level]} {text}" for level, text in distinct]))
        rows += [{"about": title, "level": level, "text": text} for level, text in distinct]
    errors, warnings = (sum(row["level"] == level for row in rows) for level in (ERROR, WARNING))
    verdict = context.say(says.VERDICT if errors or warnings else says.HEALTHY, errors=errors, warnings=warnings)
    agents = [
        {"id": result.agent.id, "workspace": str(result.agent.workspace), "status": result.status}
        for result in report.agents
    ]
    world = context.world
    data = {"state": str(world.installation.state), "zone": str(world.zone), "agents": agents, "checks": rows}
    return Reply("", data, int(errors > 0), sections=[*sections, Section(verdict)])
