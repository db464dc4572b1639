import importlib
import pkgutil
import re
from pathlib import Path
from string import Formatter

import bot.wording
import core.wording
from bot.table import COMMANDS
from core.wording import Phrase, in_chat, problems


def phrases():
    for package in bot.wording, core.wording:
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            for value in vars(importlib.import_module(module.name)).values():
                yield from (
                    phrase
                    for phrase in (value.values() if isinstance(value, dict) else [value])
                    if isinstance(phrase, Phrase)
                )


def names(template):
    return {name.partition(".")[0] for _, name, _, _ in Formatter().parse(template) if name}


def test_no_phrase_gives_a_chat_a_shell_command():
    commands = "|".join(command.name.split()[0] for command in COMMANDS)
    shell = re.compile(rf"clawdiary (?:{commands}|--)(?![a-z])|openclaw [a-z]|\b(?:sudo|pip|pgrep|systemctl) |\.venv")
    said = [phrase.template(in_chat(lang)) for phrase in phrases() for lang in ("zh", "en")]
    assert [text for text in said if shell.search(text)] == []


def test_a_chat_is_told_the_cause_and_the_terminal_what_to_run():
    message = problems.DATABASE_DAMAGED(path=Path("/root/.openclaw/main/agent.db"), cause="torn")
    assert "run openclaw doctor" in message.say("en")
    assert message.say(in_chat("en")) == (
        "The database main/agent.db is damaged or cannot be opened (torn). That needs attention on the server."
    )


def test_the_owners_own_words_keep_their_commands_in_a_chat():
    assert Phrase("{text}", "{text}").say(in_chat("en"), text="Run clawdiary doctor.") == "Run clawdiary doctor."


def test_both_languages_take_the_same_details():
    found = list(phrases())
    found += [phrase.chat for phrase in found if phrase.chat]
    assert len(found) > 100
    assert [phrase for phrase in found if names(phrase.zh) != names(phrase.en) and "{chinese}" not in phrase.zh] == []


def test_counts_agree_in_english():
    phrase = Phrase("{n} 行", "{n:line|lines}")
    assert [phrase.say("en", n=1), phrase.say("en", n=2), phrase.say("zh", n=2)] == ["1 line", "2 lines", "2 行"]
