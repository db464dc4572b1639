"""Turning the optional writer on and off, in `init` or by command."""

from contextlib import suppress

from adapters.chat import console
from adapters.openclaw.plugins import NAME
from bot.context import Context
from bot.environment import PREFIX
from bot.setup import questions
from bot.wording import writer as says
from core.wording import Message, UsageProblem

_SETTING = f"{PREFIX}LLM_OPENCLAW"


def with_writer(context: Context, *, is_on: bool) -> Context:
    if context.settings.llm_openclaw == is_on:
        return context
    if is_on and NAME not in context.world.installation.plugins:
        raise UsageProblem(says.NEEDS_PLUGIN())
    context = questions.saved(context, {_SETTING: str(is_on).lower()})
    if context.settings.llm_openclaw != is_on:
        raise UsageProblem(says.SET_ELSEWHERE(name=_SETTING))
    return context


def offer_writer(context: Context) -> None:
    """Ask, where the plugin is there to lend the model and the owner has not chosen yet. Enter leaves it off."""
    settings, world = context.settings, context.world
    if world.model or settings.was_given("llm_openclaw") or NAME not in world.installation.plugins:
        return
    with suppress(KeyboardInterrupt):  # all that matters is done
        if questions.yes_or_no(context, context.say(says.QUESTION, limit=settings.llm_daily_tokens)) == "y":
            console.tell(in_words(with_writer(context, is_on=True)).say(context.lang))


def in_words(context: Context) -> Message:
    settings = context.settings
    if settings.llm_openclaw:
        return says.ON(limit=settings.llm_daily_tokens)
    return says.OWN_ENDPOINT(name=settings.llm_model) if settings.llm_model else says.OFF()
