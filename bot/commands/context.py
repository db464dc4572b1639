"""`context`."""

import re

from adapters.chat.reply import Reply, Section
from bot.arguments import Recall
from bot.context import Context
from bot.wording import search as says
from core.context.context import Request, recall
from core.context.tiers import Tier
from core.openclaw.speakers import Session
from core.text.strings import tokens


def context(context: Context, arguments: Recall) -> Reply:
    public = arguments.audience == "group" or (context.caller and context.caller.in_public)
    request = Request(
        context.agent(arguments.agent),
        arguments.message,
        context.settings.context_budget if arguments.budget is None else arguments.budget,
        audience=Session("") if public else None,
        tier=Tier(arguments.tier) if arguments.tier else None,
        restore=arguments.restore,
    )
    recalled = recall(context.world, request)
    errors = [problem.say(context.lang) for problem in recalled.problems]
    text = re.sub("</?clawdiary-context>", "", recalled.text).strip() if context.by_number else recalled.text
    section = Section(text or context.say(says.NO_CONTEXT), context.warnings(recalled.problems))
    data = {"tier": recalled.tier, "tokens": tokens(recalled.text), "text": recalled.text, "errors": errors}
    return Reply("", data, 1 if errors else 0, sections=[section])
