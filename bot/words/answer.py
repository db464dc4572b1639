"""Whether a line is an exact command or plain words, and the answer to plain words."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rapidfuzz.distance import OSA

from adapters.chat.reply import Reply
from bot import parsing
from bot.arguments import FREE_TEXT
from bot.chat.answers import act_on_last
from bot.chat.carry_out import line_of
from bot.chat.command_line import after_prefix, words_in
from bot.context import Context, Place
from bot.dispatch import answered, dispatch, understood
from bot.table import BY_NAME, Access, Command, find_command
from bot.wording import plain_words as says
from bot.wording import usage
from bot.words import phrases
from bot.words.clauses import correction_in, read_all
from bot.words.clues import clues_in
from bot.words.message import message_of
from bot.words.names import nearest_agents
from bot.words.reader import Reading
from core.store.choices import UNNUMBERED, Act
from core.text.dates import is_time
from core.text.secrets import refuse_bare_password, refuse_secrets
from core.text.strings import one_line, shorten
from core.wording import Problem, UsageProblem

_ID = r"#?[0-9a-f]{4,32}"
_CODE = r"#?(?=\S*\d)[a-z0-9:._-]+|(?!tasks|items|loops|todos)[a-z]{4,6}"
# What the words after a command look like when they are its arguments. `day` and `week` take a time.
_ARGUMENTS = {
    "undo": r"#?\d+",
    "news": r"(?:show|more|less|[多少]看?|查看)(?: \S+)?",
    **dict.fromkeys(("confirm", "reject", "open", "pair"), _CODE),
    **dict.fromkeys(("forget", "why", "done", "share"), _ID),
    "edit": r"#?[0-9a-f]{6}\b.*",
    "now": r"(?:todo|priority|待办|优先) .+",
}
# These change nothing, or ask by themselves, or are an answer.
_AT_ONCE = frozenset(
    "today|day|week|todo|search|open|list|forget|review|cleanup|why|undo|status|news|tree|posted|context|rule list"
    "|learn list|retro|history|confirm|reject|job list|more|pair|help|remember".split("|")
)
# Anything else after `remember` is a note, even one that ends like a question.
_ASKS_WHAT_IS_KEPT = r"记住(?![\s：:，,]).*[?？吗嗎没沒么麼啥][了有]?\W*|remember [^:：]*[?？]\W*"
_ALL_THAT_IS_KEPT = ("ALL", "KEEP", "KNOWS", "MEMORY")  # marks of `ALIKE`
# Such as "/today", but no path. Chat apps add the bot's name, and send "/start" to open a chat.
_SLASHED = re.compile(r"[/／](?P<name>[^\s/@]++)(?:@\w++)?(?P<rest>(?:\s.*)?)", re.DOTALL)
_CHANGES = ("forget", "edit", "share", "done")
_AGENTS_SHOWN, _LONGEST_QUOTE = 6, 40


def answer_command(line: str, words: list[str], context: Context) -> Reply:
    """Answer a line that begins with `/memory`. It is read as plain words only where it is no exact command."""
    command, taken = find_command(words)
    if not words or _has_flag(words) or (command and _fits(command, words[taken:])):
        return dispatch(words, context)
    if command and taken > 1 and _parses(command, words[taken:], context):
        return dispatch(words, context)
    text = after_prefix(line)
    reading, rest = _read(text, context)
    is_exact = not _is_speech(command, words[taken:], reading, text) if command else _is_typo(words, reading)
    if is_exact:
        return dispatch(words, context)
    if reading.command is None and reading.text:  # a statement that was addressed to memory
        reading = Reading("remember", text=reading.text, is_guess=True)
    return _answer_all(reading, rest, text, context)


def answer_plain(line: str, context: Context) -> Reply:
    """Answer a line in a private chat that does not begin with `/memory`."""
    text = after_prefix(line)
    if bare := _SLASHED.fullmatch(text):
        text = "help" if bare["name"] == "start" else _mended(bare["name"]) + bare["rest"]
    if (unslashed := re.fullmatch("(?:memory|记忆) (.+)", text, re.IGNORECASE)) and (
        is_time(unslashed[1]) or unslashed[1].lower() in BY_NAME
    ):
        text = unslashed[1]
    words: list[str] = []
    with suppress(Problem):
        words = words_in(f"/memory {text}") or []
    command, taken = find_command(words)
    if command and _is_exact(command, words, taken, context):
        if command.name in _AT_ONCE or command.access is Access.TERMINAL or "--help" in words:
            return dispatch(words, context)
        if command.name not in _CHANGES or _has_flag(words):
            return understood(answered(lambda: _ask_to_run(command, words, context), context), command.name)
        name, _, new = " ".join(word for word in words[taken:] if word != "--").partition(" ")
        return _answer(Reading(command.name, text=name, new=new), text, context)
    return _answer_all(*_read(text, context), text, context)


def _mended(name: str) -> str:
    """Return the one command that a word after a slash is nearly the name of, or else the word."""
    near = [known for known in BY_NAME if known.isascii() and OSA.distance(name.lower(), known) <= 1]
    return near[0] if len(near) == 1 and len(name) > 3 else name


def _is_typo(words: Sequence[str], reading: Reading) -> bool:
    """Whether the words are nearly a command's name, and mean nothing else."""
    typed = " ".join(words).lower()
    if not (reading.command or reading.text) or not typed.isascii():
        return False
    if not reading.is_guess:  # "retor" is nearer to `retro` than to "restore"
        return any(
            name != reading.command and sorted(name) == sorted(typed) and OSA.distance(typed, name) == 1
            for name in BY_NAME
        )
    is_group = len(words) <= 2 and any(name.startswith(f"{words[0].lower()} ") for name in BY_NAME)
    return is_group or any(OSA.distance(typed, name) <= 1 + len(name) // 6 for name in BY_NAME if name.isascii())


def _has_flag(words: Sequence[str]) -> bool:
    flags = words[: words.index("--")] if "--" in words else words
    return any(re.match(r"--[a-z]|-h$", word) for word in flags)


def _fits(command: Command, arguments: Sequence[str]) -> bool:
    """Whether these words can only be the command's arguments."""
    rest = " ".join(word for word in arguments if word != "--")
    if command.name in ("day", "week"):
        return not rest or is_time(rest)
    if command.name == "help":
        return not rest or rest == "all" or rest.lower() in BY_NAME
    return not rest or bool(re.fullmatch(_ARGUMENTS.get(command.name, ""), rest, re.IGNORECASE | re.ASCII))


def _is_exact(command: Command, words: list[str], taken: int, context: Context) -> bool:
    if _has_flag(words) or taken > 1:
        return True
    if not _fits(command, words[taken:]):
        return False
    # The complaint of `search` and `why` says what is missing.
    return command.name in ("search", "why", "help") or _parses(command, words[taken:], context)


def _parses(command: Command, arguments: Sequence[str], context: Context) -> bool:
    try:
        parsing.parse(command, arguments, context)
    except Problem:
        return False
    return True


def _is_speech(command: Command, arguments: Sequence[str], reading: Reading, text: str) -> bool:
    """Whether a command's name only happens to open a sentence, as in `/memory list what you know`."""
    if command.name == "remember":
        return reading.command in ("list", "search") and bool(re.fullmatch(_ASKS_WHAT_IS_KEPT, text, re.IGNORECASE))
    if command.name in ("forget", "share", "done"):
        return (
            reading.command == command.name and reading.text != one_line(arguments[-1]) and not _names_itself(arguments)
        )
    if command.name == "edit":
        is_of_a_form = not reading.text.startswith(text.split()[0])  # or else the reader has only split it at an "is"
        return reading.command == "edit" and bool(reading.new) and is_of_a_form
    if command.name == "list":
        return reading.command == "list" and not clues_in(message_of(arguments[-1]).text).isdisjoint(_ALL_THAT_IS_KEPT)
    if command.name == "search":
        return text.startswith(("搜索一下", "search for "))
    if any(FREE_TEXT in field.metadata for field in command.arguments.by_name().values()):
        return (command.name, reading.command) == ("note", "remember")
    return not reading.is_guess or (reading.command == "search" and message_of(text).is_question)


def _names_itself(arguments: Sequence[str]) -> bool:
    """Whether the words are taken from a memory, with nothing such as "that" or "the one about" around them."""
    return not re.search(
        r"^(?:it|that|this|about|what)\b|\b(?:one|about)\b|[那这刚關关]|^[掉它]", arguments[-1].lower()
    )


def _read(text: str, context: Context) -> tuple[Reading, str]:
    try:
        world = context.world
    except Problem:  # the command will say what is wrong, and help works all the same
        return read_all(text, context.now.date(), {})
    return read_all(text, world.today, _names(context))


def _names(context: Context) -> dict[str, str]:
    agents = context.world.installation.agents
    names = {name: agent.id for agent in agents for name in (agent.label, *agent.names)}
    return names | {agent.id: agent.id for agent in agents}


def _answer_all(reading: Reading, rest: str, text: str, context: Context) -> Reply:
    """Answer the first request. Of a second, keep a note, and say of anything else that it was not done."""
    from bot.commands.questions import shown

    if (new := correction_in(text, reading)) and (corrected := act_on_last(context, Act.EDIT, new)):
        return understood(corrected, "edit")
    reply = _answer(reading, text, context)
    if not rest:
        return reply
    second, more = _read(rest, context)
    is_asking = any(choice.number == UNNUMBERED and Act.YES in choice.commands for choice in reply.choices)
    if second.command == "remember" and not (is_asking or more or second.is_guess):
        return _after(_answer(second, rest, context).text, reply)
    phrase = says.REST_NOT_KEPT if reading.command == "remember" else says.REST_NOT_DONE
    return _after(context.say(phrase, words=shorten(shown(rest), _LONGEST_QUOTE)), reply)


def _after(remark: str, reply: Reply) -> Reply:
    """Put a remark first, where a long reply cannot push it out of sight."""
    return replace(reply, title=f"{remark}\n\n{reply.title}".strip())


def _answer(reading: Reading, text: str, context: Context) -> Reply:
    if reading.remark in (says.LEFT_ALONE, says.IS_A_SETTING):
        return understood(Reply(context.say(reading.remark)), reading.command)
    near = nearest_agents(reading.unknown_agent, _names(context)) if reading.unknown_agent else []
    if len(near) == 1 and reading.command == "remember":
        reading = replace(reading, agents=tuple(near))
    reply = answered(lambda: _reply(reading, text, context), context)
    if reading.remark and "error" not in reply.data:
        reply = _after(context.say(reading.remark), reply)
    if reading.unknown_agent and "error" not in reply.data:
        reply = _after(_no_such_agent(reading, near, context), reply)
    return understood(reply, reading.command)


def _no_such_agent(reading: Reading, near: Sequence[str], context: Context) -> str:
    """Say whom the reply is about instead. A group is told no agent's name."""
    from bot.commands.questions import shown

    name, agents = shown(reading.unknown_agent), context.world.installation.agents
    if reading.command == "remember":
        text = context.say(says.KEPT_BY_ANOTHER, name=name, agent=context.agent(next(iter(reading.agents), None)).label)
    else:
        text = context.say(says.OF_ALL_AGENTS, name=name)
    if context.place is Place.GROUP or reading.agents:
        return text
    if near:
        return f"{text}\n{context.say(says.DID_YOU_MEAN_AGENT, known=' / '.join(near))}"
    phrase = says.AGENTS if len(agents) <= _AGENTS_SHOWN else says.HOW_TO_SEE_AGENTS
    return f"{text}\n{context.say(phrase, known=', '.join(agent.id for agent in agents))}"


def _reply(reading: Reading, text: str, context: Context) -> Reply:
    if reading.command in (None, "search", "edit"):
        refuse_secrets(text)
    if reading.command is None and not reading.text:
        return Reply(context.say(says.HELLO if phrases.GREETING.search(text.lower()) else says.ANY_TIME))
    if context.place is Place.GROUP and BY_NAME[reading.command or "remember"].access is not Access.ANYWHERE:
        raise UsageProblem(usage.ONLY_IN_PRIVATE())
    if reading.command == "edit":
        refuse_bare_password(reading.new, about=text)
    if reading.command is None or reading.command == "remember":
        from bot.words import notes

        refuse_bare_password(reading.text, about=text)
        return notes.remember(context, reading) if reading.command else notes.not_saved(context, reading.text)
    if reading.command in _CHANGES:
        from bot.words import changes

        return changes.done(context, reading) if reading.command == "done" else changes.change(context, reading)
    free_text = ["--", reading.text] if reading.text else []
    return dispatch([*reading.command.split(), *reading.arguments, *free_text], context)


def _ask_to_run(command: Command, words: list[str], context: Context) -> Reply:
    from bot.words.changes import offer

    typed = " ".join(word for word in words if word != "--")
    refuse_secrets(typed)
    question = context.say(says.ASK_COMMAND, about=command.about(), text=typed)
    reply = offer(context, question, line := line_of(words))
    clicked = line.split()[len(command.name.split()) :]  # a click keeps no phrase together
    can_be_clicked = "'" not in line.partition(" -- ")[0] and _parses(command, clicked, context)
    return reply if can_be_clicked else replace(reply, buttons=())
