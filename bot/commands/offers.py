from bot.commands.review import question_lines
from bot.context import Context
from core.store.proposals import Offer


def put(context: Context, offer: Offer) -> tuple[list[str]]:
    return (question_lines(context, offer),)
