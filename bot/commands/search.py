"""`search`."""

from datetime import date
from functools import partial

from adapters.chat.reply import Reply, Section
from bot.arguments import Search
from bot.context import Context
from bot.wording import search as says
from bot.wording import usage
from core.openclaw.installation import Agent
from core.search.index import Origin
from core.search.passages import Voice
from core.search.scope import Hit
from core.search.search import Request, find
from core.wording import Message, UsageProblem

_SHOWN, _IN_JSON = 200, 1000  # characters of a hit
_PROBLEMS_SHOWN = 3
_SESSION_SHOWN = 8


def search(context: Context, arguments: Search) -> Reply:
    results = find(context.world, _request(context, arguments), partial(context.on_progress, 0, 1))
    sections, rows = [], []
    for number, hit in enumerate(results.hits, 1):
        if isinstance(hit.holder, Agent):
            names = [hit.holder.id]
        else:
            names = [agent.id for agent in results.agents if agent.workspace == hit.holder]
        day = str(date.fromordinal(hit.day)) if hit.day else None
        about = [", ".join(names) or context.say(says.SHARED), day, _source(hit).say(context.lang)]
        text = results.excerpt(hit, 400)
        sections.append(Section(f"{number}. {text}", [f"   {' · '.join(filter(None, about))}"]))
        longer = text
        row = {"agent": names[0] if names else "shared", "text": longer, "date": day, "score": round(hit.score, 3)}
        rows.append(row | _place(hit))
    sections += map(Section, context.warnings([*results.problems[:_PROBLEMS_SHOWN], *results.warnings]))
    how = says.BY_MEANING() if results.by_meaning else says.BY_WORDS()
    title = context.say(says.FOUND if rows else says.NOTHING_FOUND, count=len(rows), how=how)
    data = {
        "hits": rows,
        "matched": "hybrid" if results.by_meaning else "words",
        "warnings": [warning.say(context.lang) for warning in results.warnings],
        "errors": [problem.say(context.lang) for problem in results.problems],
    }
    return Reply(title, data, 1 if results.problems else 0, sections=sections)


def _request(context: Context, arguments: Search) -> Request:
    shared = arguments.both or arguments.user or not arguments.repo
    own = arguments.both or arguments.repo or not arguments.user
    agents = context.agents(arguments.agent) if shared else (context.agent(arguments.agent),)
    closed = context.caller and not context.settings.mcp_conversations
    if arguments.within == "conversations" and (closed or not own):
        raise UsageProblem(usage.NO_CONVERSATIONS() if closed else says.SHARED_HAS_NO_CONVERSATIONS())
    return Request(arguments.query, agents, "memory" if closed else arguments.within, arguments.limit, own, shared)


def _source(hit: Hit) -> Message:
    if not hit.in_file:
        who = says.OWNER_SAID if hit.voice == Voice.OWNER else says.AGENT_SAID
        return who(session=hit.document.session[:_SESSION_SHOWN])
    source = says.IN_FILE(path=hit.document.place, line=hit.line)
    return says.ARCHIVED(source=source) if hit.document.origin is Origin.ARCHIVE else source


def _place(hit: Hit) -> dict[str, object]:
    if not hit.in_file:
        return {"session": hit.document.session, "entry": hit.entry, "speaker": Voice(hit.voice).name.lower()}
    return {
        "path": str(hit.file.path),
        "line": hit.line,
        "heading": hit.heading,
        "archived": hit.document.origin is Origin.ARCHIVE,
        "retrieved": str(hit.retrieved) if hit.retrieved else None,
    }
