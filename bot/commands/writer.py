"""`writer`: have OpenClaw's own model word the diary, or stop that."""

from adapters.chat.reply import Reply, Section
from bot.arguments import Writer
from bot.context import Context
from bot.setup.writer import in_words, with_writer
from bot.wording import writer as says
from core.nightly.consultation import try_model
from core.wording import Message, collecting


def writer(context: Context, arguments: Writer) -> Reply:
    problems: list[Message] = []
    if arguments.action != "status":
        context = with_writer(context, is_on=arguments.action == "on")
    lines = []
    if arguments.action == "on" and context.world.model:
        with collecting(problems):
            try_model(context.world, context.world.model)
            lines.append(context.say(says.ANSWERED))
    data = {"on": context.settings.llm_openclaw, "errors": [problem.say(context.lang) for problem in problems]}
    section = Section(lines=[*lines, *context.warnings(problems)])
    return Reply(in_words(context).say(context.lang), data, 1 if problems else 0, sections=[section])
