"""`search`."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from adapters.chat.reply import Reply
from bot.arguments import Search
from bot.context import Context
from bot.wording import search as says
from bot.wording import usage
from core.openclaw.installation import Agent
from core.search import search as recall
from core.search.index import Origin
from core.search.indexer import Holder
from core.search.passages import Voice
from core.search.query import Query, read_query
from core.search.search import Hit
from core.store.markdown import unescaped
from core.text.strings import one_line, simplified
from core.wording import UsageProblem

_SHOWN, _IN_JSON = 200, 1000  # characters of a hit
_PROBLEMS_SHOWN = 3
_SESSION_SHOWN = 8


def search(context: Context, arguments: Search) -> Reply:
    world, say = context.world, context.say
    shared = arguments.both or arguments.user or not arguments.repo
    own = arguments.both or arguments.repo or not arguments.user
    named = context.agents(arguments.agent) if shared else (context.agent(arguments.agent),)
    agents, query = _about_one(context, named, arguments.query)
    holders = _holders(context, arguments.within, agents if own else (), shared=shared)
    on_step = partial(context.on_progress, 0, 1)
    results = recall.search(world, holders, query, arguments.limit, on_step, for_agent=bool(context.caller))
    how = says.BY_MEANING() if results.by_meaning else says.BY_WORDS()
    blocks = [say(says.FOUND if results.hits else says.NOTHING_FOUND, count=len(results.hits), how=how)]
    rows = []
    for number, hit in enumerate(results.hits, 1):
        names = _names(context, hit, agents)
        about = [", ".join(names) or say(says.SHARED), str(hit.day or ""), _source(context, hit)]
        text = _excerpt(one_line(unescaped(hit.text)), results.queries, _SHOWN)
        blocks.append(f"{number}. {text}\n   {' · '.join(filter(None, about))}")
        rows.append(_data(hit, names, results.queries))
    errors, warnings = ([one.say(context.lang) for one in listed] for listed in (results.problems, results.warnings))
    blocks += [f"⚠️ {text}" for text in (*errors[:_PROBLEMS_SHOWN], *warnings)]
    matched = "hybrid" if results.by_meaning else "words"
    data = {"hits": rows, "matched": matched, "warnings": warnings, "errors": errors}
    return Reply("\n\n".join(blocks), data, int(bool(errors)))


def _about_one(context: Context, agents: Sequence[Agent], query: str) -> tuple[Sequence[Agent], str]:
    """In "what did coder do yesterday", the name says where to look and not what for."""
    today = context.world.today
    for agent in agents:
        names = "|".join(re.escape(name) for name in (agent.id, agent.name) if name)
        rest = re.sub(rf"(?<![a-z0-9])(?:{names})(?![a-z0-9])", " ", query, flags=re.IGNORECASE)
        if rest != query and read_query(rest, today, today)[0].is_only_a_date:
            return [agent], rest
    return agents, query


def _holders(context: Context, within: str, agents: Sequence[Agent], *, shared: bool) -> list[Holder]:
    closed = context.caller and not context.settings.mcp_conversations
    if within == "conversations" and (closed or not agents):
        raise UsageProblem(usage.NO_CONVERSATIONS() if closed else says.SHARED_HAS_NO_CONVERSATIONS())
    workspaces = [*(agent.workspace for agent in agents), *[context.world.shared_workspace] * shared]
    return [
        *dict.fromkeys(workspaces if within != "conversations" else ()),
        *(() if closed or within == "memory" else agents),
    ]


def _names(context: Context, hit: Hit, agents: Sequence[Agent]) -> list[str]:
    """Nobody's, for the shared workspace."""
    if not isinstance(hit.holder, Path):
        return [hit.holder.id]
    return [agent.id for agent in agents if agent.workspace == hit.holder]


def _source(context: Context, hit: Hit) -> str:
    if hit.file is None:
        who = says.OWNER_SAID if hit.voice is Voice.OWNER else says.AGENT_SAID
        return context.say(who, session=hit.session[:_SESSION_SHOWN])
    source = says.IN_FILE(path=hit.place, line=hit.line)
    return (says.ARCHIVED(source=source) if hit.origin is Origin.ARCHIVE else source).say(context.lang)


def _data(hit: Hit, names: Sequence[str], queries: Sequence[Query]) -> dict[str, object]:
    common = {
        "agent": names[0] if names else "shared",
        "text": _excerpt(unescaped(hit.text), queries, _IN_JSON),
        "date": str(hit.day) if hit.day else None,
        "score": round(hit.score, 3),
    }
    if hit.file is None:
        return common | {"session": hit.session, "entry": hit.entry, "speaker": hit.voice.name.lower()}
    retrieved = str(hit.retrieved) if hit.retrieved else None
    where = {"path": str(hit.file.path), "line": hit.line, "heading": hit.heading}
    return common | where | {"archived": hit.origin is Origin.ARCHIVE, "retrieved": retrieved}


def _excerpt(text: str, queries: Sequence[Query], length: int) -> str:
    """The stretch that holds the most of what was asked for."""
    if len(text) <= length:
        return text
    terms = sorted({term.text for query in queries for term in query.terms if term.decisive}, key=len, reverse=True)
    finds = re.finditer("|".join(map(re.escape, terms)) or "^", simplified(text), re.IGNORECASE)
    found = [(one.start(), one[0].lower()) for one, _ in zip(finds, range(100), strict=False)]
    starts = [0, *(max(0, min(at - length // 4, len(text) - length)) for at, _ in found)]
    start = max(
        starts, key=lambda start: len({term for at, term in found if start <= at <= start + length - len(term)})
    )
    return "…" * bool(start) + text[start : start + length].strip() + "…" * (start + length < len(text))
