"""`context`."""

from adapters.chat.reply import Reply
from bot.arguments import Recall
from bot.context import Context
from bot.wording import search as says
from core.context.context import Request, recall
from core.context.tiers import Tier
from core.text.strings import tokens


def context(context: Context, arguments: Recall) -> Reply:
    request = Request(
        context.agent(arguments.agent),
        arguments.message,
        context.settings.context_budget if arguments.budget is None else arguments.budget,
        public=arguments.audience == "group" or bool(context.caller and context.caller.in_public),
        tier=Tier(arguments.tier) if arguments.tier else None,
        restore=arguments.restore,
    )
    recalled = recall(context.world, request)
    errors = [problem.say(context.lang) for problem in recalled.problems]
    lines = [recalled.text or context.say(says.NO_CONTEXT), *(f"⚠️ {error}" for error in errors)]
    data = {"tier": recalled.tier, "tokens": tokens(recalled.text), "text": recalled.text, "errors": errors}
    return Reply("\n".join(lines), data, int(bool(errors)))
